"""In each engine: rain's frame rate on every rendering path, and where the sniffer ends."""

from collections import defaultdict
from functools import partial
from itertools import product

import click

from bench.engines import Tab, is_here, open_tab
from bench.lab import Lab
from bench.race import machine, table
from mizzle.render.sniffer import PATHS
from mizzle.render.trial import WINDOW

FADES = ("gradient", "mask")
TRIAL_FRAMES = (len(PATHS) + 2) * WINDOW
"""The sniffer counts frames: a window on each path, the first again, and one to spare."""


def frames_of(tab: Tab, seconds: float) -> list[float]:
    return list(tab.evaluate("seconds => timeFrames(seconds)", seconds)["frames"])


def measure(tab: Tab, drops: int, fade: str) -> dict[str, str]:
    start = partial(tab.evaluate, "options => startRain(...options)")
    start([drops, fade, ""])
    trial: list[float] = []
    while len(trial) < TRIAL_FRAMES:
        trial += frames_of(tab, 1)
    row = {
        "Ends on": tab.evaluate("() => currentPath()", None).replace(f", {fade}", ""),
        "Longest frame on the way, ms": f"{max(trial[WINDOW // 2 :]):.0f}",
    }
    for path in PATHS:
        name = str(path._replace(fade=fade))
        start([drops, fade, name])
        frames_of(tab, 1)
        frames, shown = tab.traced(partial(frames_of, tab, 2))
        rate = min(shown, 1000 * len(frames) / sum(frames))
        row[name.replace(f", {fade}", "")] = f"{rate:.1f}"
    return row


def run(lab: Lab) -> None:
    columns: dict[str, list[str]] = defaultdict(list)
    for browser in filter(is_here, lab.browsers):
        if browser == "phone":
            continue
        with open_tab(browser, lab.timed("sniffer"), lab.chromium) as tab:
            frames_of(tab, 4)
            for drops, fade in product([lab.drops] if lab.drops else [1000, 5000], FADES):
                row = {"Engine": tab.name, "Drops": f"{drops:,}", "Fade": fade}
                for heading, cell in (row | measure(tab, drops, fade)).items():
                    columns[heading].append(cell)
    click.echo(f"\n## The sniffer\n\n{table(columns)}\n\nFrames a second. {machine()}.\n")
