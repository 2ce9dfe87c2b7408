"""Fixtures that every test may use: a browser, static servers and the built gallery."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from support.server import ROOT, static_server

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_name):
    """Prefer the Chromium named by MIZZLE_CHROMIUM, then the one on PATH, then Playwright's."""
    if browser_name != "chromium":
        return browser_type_launch_args
    found = (
        os.environ.get("MIZZLE_CHROMIUM")
        or shutil.which("chromium")
        or shutil.which("chromium-browser")
    )
    return {**browser_type_launch_args, "executable_path": found, "args": QUIET}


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
