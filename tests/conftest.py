"""Fixtures that every test may use: a browser, static servers and the built gallery."""

import subprocess
import sys
from contextlib import ExitStack

import pytest

from support.lab import Lab, write_site
from support.server import ROOT, static_server
from support.webdriver import chromium_options


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_name):
    if browser_name != "chromium":
        return browser_type_launch_args
    headless = browser_type_launch_args.get("headless", True)
    return browser_type_launch_args | chromium_options(shell=headless)


@pytest.fixture(scope="session")
def serve():
    """`serve(folder)` gives the address of a plain static server on loopback."""
    with ExitStack() as servers:
        yield lambda folder: servers.enter_context(static_server(folder))


@pytest.fixture(scope="session")
def gallery_folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("gallery") / "site"
    subprocess.run([sys.executable, "-m", "mizzle", "build", ROOT, "--out", out], check=True)
    return out


@pytest.fixture(scope="session")
def gallery_url(serve, gallery_folder):
    return serve(gallery_folder)


@pytest.fixture(scope="session")
def open_lab(browser, serve, tmp_path_factory):
    """`open_lab(**context_options)` starts Python in a new page, which takes a few seconds."""
    url = serve(write_site(tmp_path_factory.mktemp("lab")))
    with ExitStack() as pages:

        def start(**options):
            page = browser.new_page(**options)
            pages.callback(page.close)
            return Lab(page, url)

        yield start


@pytest.fixture(scope="session")
def desktop_lab(open_lab):
    return open_lab(viewport={"width": 1000, "height": 600})


@pytest.fixture(scope="session")
def phone_lab(open_lab, playwright):
    phone = playwright.devices["iPhone 13"]
    return open_lab(**{key: value for key, value in phone.items() if key != "default_browser_type"})


def cleaned(shared):
    shared.reset()
    yield shared
    assert shared.errors() == []
    shared.reset()


@pytest.fixture
def lab(desktop_lab):
    """An empty 1000 × 600 page with `mizzle` imported and the clock driven."""
    yield from cleaned(desktop_lab)


@pytest.fixture
def phone(phone_lab):
    """The same, as an iPhone 13."""
    yield from cleaned(phone_lab)
