"""The front page's frame rate at 1,000 drops in WebKitGTK, against the 2011 recipe.

WebDriver cannot count the frames that reach the screen, so these are frames that the page produced.
"""

from functools import partial

import click

from bench.lab import Lab
from bench.probes import PRODUCED_RATE, require_rain
from bench.race import FPS, race
from bench.suites import rain
from bench.suites.sniffer import TRIAL_FRAMES
from tests.support.webdriver import NO_WEBKIT, evaluate, has_webkit, open_running, webkit

FILL = 3
"""Seconds for the rain to fill."""

TRIAL = "async frames => { while (frames--) await new Promise(requestAnimationFrame) }"


def run(lab: Lab) -> None:
    drops = lab.drops or 1000
    title = f"Rain in WebKit, {drops:,} drops"
    if not has_webkit():
        click.echo(f"\n## {title}\n\nSkipped. {NO_WEBKIT}.\n")
        return
    pages = rain.pages(lab, drops)
    urls = {row: pages[row] for row in ("mizzle", "see-through", "classic")}

    with webkit() as driver:

        def measure(url: str) -> float:
            open_running(driver, url)
            evaluate(driver, PRODUCED_RATE, FILL)
            evaluate(driver, TRIAL, TRIAL_FRAMES)
            rate = evaluate(driver, PRODUCED_RATE, 2)
            require_rain(partial(evaluate, driver), drops, url)
            return float(rate)

        browser = f"WebKitGTK {driver.capabilities['browserVersion']} under Xvfb"
        race(lab, title, urls, measure, FPS, browser, rain.NOTES.__getitem__)
