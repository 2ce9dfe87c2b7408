"""The machine's own browsers, for tests and benchmarks: Chromium, WebKitGTK and Firefox."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from selenium.webdriver.firefox.options import Options as FirefoxOptions
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.firefox.webdriver import WebDriver as Firefox
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.options import Options
from selenium.webdriver.webkitgtk.service import Service
from selenium.webdriver.webkitgtk.webdriver import WebDriver as WebKit

NO_WEBKIT = "WebKitGTK is absent: install Debian's webkit2gtk-driver and xvfb"
NO_FIREFOX = "Firefox or geckodriver is absent: see docs/phones.md"


def chromium_options(*, shell: bool = False) -> dict[str, Any]:
    """Prefer the Chromium named by MIZZLE_CHROMIUM, then the one on PATH, then Playwright's.

    The headless `shell` builds no window for each page, and so opens one with a quarter less work.
    """
    names = ["chromium-headless-shell"] * shell + ["chromium", "chromium-browser"]
    on_path = next(filter(None, map(shutil.which, names)), None)
    chatter = ("background-networking", "component-update", "quic", "sync")
    # Chromium profiles its own heap in a few pages, picked at random, and that crashes on the
    # second stack that Pyodide runs on.
    unprofiled = "HeapProfilerReporting:stable-probability/0/nonstable-probability/0"
    args = [*(f"--disable-{each}" for each in chatter), f"--enable-features={unprofiled}"]
    args += ["--font-render-hinting=slight"] * shell  # as in the whole browser
    return {
        "executable_path": os.environ.get("MIZZLE_CHROMIUM") or on_path,
        "args": args,
    }


def has_webkit() -> bool:
    return all(map(shutil.which, ("WebKitWebDriver", "Xvfb")))


@contextmanager
def virtual_screen() -> Iterator[str]:
    """Run Xvfb on a free display, and give that display's name."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    # It complains of each display that is taken, on its way to a free one.
    with Popen(command, stdout=PIPE, stderr=DEVNULL, text=True) as xvfb:
        try:
            number = xvfb.stdout.readline().strip() if xvfb.stdout else ""
            if not number:
                raise RuntimeError(f"`{' '.join(command)}` ended without opening a display")
            yield f":{number}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(width: int = 1280, height: int = 720) -> Iterator[WebDriver]:
    """A browser whose viewport, not its window, has this size."""
    with virtual_screen() as display:
        service = Service(env={**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11"})
        with WebKit(Options(), service) as driver:
            yield sized(driver, width, height)


def firefox_programs() -> tuple[str | None, str | None]:
    """Firefox and geckodriver. tools/browsers.sh puts the second in Python's environment."""
    return (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver") or shutil.which(f"{sys.prefix}/geckodriver/bin/geckodriver"),
    )


@contextmanager
def firefox(width: int = 1280, height: int = 720) -> Iterator[WebDriver]:
    program, geckodriver = firefox_programs()
    if not (program and geckodriver):
        raise RuntimeError(NO_FIREFOX)
    options = FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    # With no names and no proxy, it cannot call home.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    with Firefox(options, FirefoxService(geckodriver)) as driver:
        yield sized(driver, width, height)


def sized(driver: WebDriver, width: int, height: int) -> WebDriver:
    driver.set_script_timeout(60)
    across, down = evaluate(driver, "() => [outerWidth - innerWidth, outerHeight - innerHeight]")
    driver.set_window_size(width + across, height + down)
    wait_until(driver, f"innerWidth === {width} && innerHeight === {height}", seconds=10)
    return driver


def evaluate(driver: WebDriver, function: str, *arguments: object) -> Any:
    """Call a JavaScript function in the page, as Playwright's `evaluate` does."""
    return driver.execute_script(f"return ({function})(...arguments)", *arguments)


def wait_until(driver: WebDriver, condition: str, seconds: float = 60) -> None:
    WebDriverWait(driver, seconds, poll_frequency=0.05).until(
        lambda _: evaluate(driver, f"() => Boolean({condition})"), f"Never true: {condition}"
    )


def open_running(driver: WebDriver, url: str) -> None:
    """Open a page and wait for its first frame."""
    driver.get(url)
    wait_until(driver, "/running|error/.test(document.documentElement.dataset.mizzle)")
    if evaluate(driver, "() => document.documentElement.dataset.mizzle") == "error":
        raise RuntimeError(f"{url} says: {evaluate(driver, '() => document.body.innerText')}")
