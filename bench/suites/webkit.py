"""The front page's frame rate at 1,000 drops in WebKitGTK, on each rendering path.

WebDriver cannot count the frames that reach the screen, so these are frames that the page produced.
"""

from collections import defaultdict
from functools import partial

import click

from bench.lab import Lab
from bench.probes import PRODUCED_RATE, require_rain
from bench.race import FPS, race
from bench.suites import rain
from mizzle.dom.trial import WINDOW
from tests.support.webdriver import NO_WEBKIT, evaluate, has_webkit, open_running, webkit

FILL = 3
"""Seconds for the rain to fill."""

TRIAL = "async frames => { while (frames--) await new Promise(requestAnimationFrame) }"
TRIAL_FRAMES = 4 * WINDOW
"""The sniffer counts frames, not seconds: a window on each path, and one to spare."""

PATH = "() => document.querySelector('.mizzle-drop[style*=translate3d]') ? '3D' : '2D'"

NOTES = rain.NOTES | {
    "forced-2d": "The front page with `?transform=2d`",
    "forced-3d": "The front page with `?transform=3d`",
}


def run(lab: Lab) -> None:
    drops = lab.drops or 1000
    title = f"Rain in WebKit, {drops:,} drops"
    if not has_webkit():
        click.echo(f"\n## {title}\n\nSkipped. {NO_WEBKIT}.\n")
        return
    pages = rain.pages(lab, drops)
    urls = {
        "mizzle": pages["mizzle"],
        "forced-2d": pages["mizzle"] + "&transform=2d",
        "forced-3d": pages["mizzle"] + "&transform=3d",
        "see-through": pages["see-through"],
        "classic": pages["classic"],
    }
    paths: dict[str, list[str]] = defaultdict(list)

    def note(row: str) -> str:
        sniffed = f"; the sniffer ended on {', '.join(paths[urls[row]])}"
        return NOTES[row] + (sniffed if row in rain.OURS else "")

    with webkit() as driver:

        def measure(url: str) -> float:
            open_running(driver, url)
            evaluate(driver, PRODUCED_RATE, FILL)
            evaluate(driver, TRIAL, TRIAL_FRAMES)
            rate = evaluate(driver, PRODUCED_RATE, 2)
            paths[url].append(evaluate(driver, PATH))
            require_rain(partial(evaluate, driver), drops, url)
            return float(rate)

        browser = f"WebKitGTK {driver.capabilities['browserVersion']} under Xvfb"
        race(lab, title, urls, measure, FPS, browser, note)
