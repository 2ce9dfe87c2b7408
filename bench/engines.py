"""Four browsers behind one face, for a suite that runs in all of them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import Any, NamedTuple

from bench.chromium import DESKTOP, PHONE, Chromium
from tests.support import webdriver

BROWSERS = ("chromium", "phone", "webkit", "firefox")
SLOWED = {"Emulation.setCPUThrottlingRate": {"rate": 4}}


class Tab(NamedTuple):
    name: str
    evaluate: Callable[[str, Any], Any]
    traced: Callable[[Callable[[], Any]], tuple[Any, float]]
    """As `Chromium.traced`. WebDriver cannot see the screen, and sets no bound."""


def is_here(browser: str) -> bool:
    if browser == "webkit":
        return webdriver.has_webkit()
    return browser != "firefox" or all(webdriver.firefox_programs())


@contextmanager
def open_tab(browser: str, url: str, chromium: Chromium) -> Iterator[Tab]:
    if browser in ("chromium", "phone"):
        slow = browser == "phone"
        device, commands = (PHONE, SLOWED) if slow else (DESKTOP, {})
        with chromium.open(url, device=device, commands=commands) as page:
            name = f"{chromium.name} at 390×844×3, slowed 4×" if slow else chromium.name
            yield Tab(name, page.evaluate, partial(chromium.traced, page))
        return
    with {"webkit": webdriver.webkit, "firefox": webdriver.firefox}[browser]() as driver:
        webdriver.open_running(driver, url)
        name = "WebKitGTK" if browser == "webkit" else "Firefox"
        name += f" {driver.capabilities['browserVersion']}"
        yield Tab(name, partial(webdriver.evaluate, driver), lambda work: (work(), inf))
