"""Every scene and effect, small and large, in four browsers. It runs once, for 20 minutes."""

from functools import partial
from math import ceil
from typing import NamedTuple

import click

from bench.engines import Tab, is_here, open_tab
from bench.lab import Lab
from bench.race import machine, table
from gallery.scenes import SCENES
from tests.support import tour

SECONDS = 2.5


class Work(NamedTuple):
    start: str
    """A scene's query, or the name of a function in projects/effects and its count."""
    settle: float = 1.5
    """Seconds before it is timed."""
    held: str | None = ""
    """What the circling mouse holds down: a selector, "" for nothing, or None for no mouse."""


# Seconds to fill, for scenes that start empty. The shattered article is timed as it falls.
SETTLE = {"rain": 3, "waterfall": 8, "weather": 4, "shatter": 0, "sudoku": 0}
HELD = {"building": "#stage", "invaders": "#stage", "cloth": ".mizzle-knot:nth-child(40)"}
HELD |= {"motion": ".ring"}

# Ten times the default, or the most that the scene allows. Other scenes have no size to set.
# The zoetrope's strobe shows 30 pictures a second on purpose, so it is timed without it too.
LARGER = {
    "rain": "drops=6000",
    "waterfall": "flow=300",
    "shatter": "pieces=letters",
    "weather": "amount=2600",
    "wells": "sky=cluster&collide=on",
    "fractals": "fractal=carpet&carpet_order=5",
    "cloth": "columns=40&rows=25",
    "cubefield": "cubes=300",
    "zoetrope": "strobe=off",
}

EFFECTS = {
    "rain": Work("300", 3),
    "rain-onto": Work("300", 3),
    "snow-onto": Work("300"),
    "confetti": Work("140", 0, None),
    "waterfall": Work("150", 3),
    "shatter": Work("100", 0, None),
    "animate": Work("100", 0.5, None),
    "draggable": Work("10", 0.5, ".tile"),
    "playback": Work("30", 0.5, None),
    "bodies": Work("50", 0.5),
    "sparks": Work("300"),
    "cloth": Work("150"),
    "view-svg": Work("500", 0.5, None),
    "view-ascii": Work("500", 0.5, None),
}

PRESS = """label => [...document.querySelectorAll('button')]
  .find(button => button.textContent === label)?.click()"""


def scene_rows() -> dict[str, Work]:
    rows = {}
    for name in SCENES:
        work = Work(f"scene={name}&seed=1", SETTLE.get(name, 1.5), HELD.get(name, ""))
        rows[f"?{name}"] = work
        if name in LARGER:
            rows[f"?{name}&{LARGER[name]}"] = work._replace(start=f"{work.start}&{LARGER[name]}")
    return rows


def effect_rows() -> dict[str, Work]:
    return {
        f"{name}:{count}": work._replace(start=f"{name} {count}")
        for name, work in EFFECTS.items()
        for count in (int(work.start), 10 * int(work.start))
    }


def measure(tab: Tab, work: Work) -> str:
    """Frames a second, the 99th percentile of frame time in milliseconds, and Python's share."""
    tab.evaluate("held => useHand(held)", None)
    if work.start.startswith("scene="):
        tab.evaluate(tour.GO, work.start)
        tab.evaluate(PRESS, tour.OPENERS.get(work.start.split("&")[0].removeprefix("scene=")))
    else:
        tab.evaluate("what => startEffect(what)", work.start)
    time_frames = partial(tab.evaluate, "seconds => timeFrames(seconds)")
    time_frames(0.05)
    tab.evaluate("held => useHand(held)", work.held)
    time_frames(work.settle)
    seen, shown = tab.traced(partial(time_frames, SECONDS))
    if faults := tab.evaluate("() => faults.splice(0)", None):
        raise click.ClickException(f"{work.start} failed in {tab.name}: {faults[0]}")

    frames = sorted(seen["frames"])
    rate = 1000 * len(frames) / sum(frames)
    if seen["moving"] and shown and "sudoku" not in work.start:  # Its demo goes digit by digit.
        rate = min(rate, shown)
    slowest = frames[ceil(0.99 * len(frames)) - 1]
    mark = "" if seen["moving"] else "*"
    return f"{rate:.0f}{mark} · {slowest:.0f} · {max(0, seen['python']) / sum(frames):.0%}"


def run(lab: Lab) -> None:
    pages = {None: scene_rows(), "effects": effect_rows()}
    for rows in pages.values():
        lab.rows_seen.update(rows)
        for row in [row for row in rows if lab.only and row not in lab.only]:
            del rows[row]
    columns = {"Work": [f"`{row}`" for rows in pages.values() for row in rows]}
    names = {}
    for browser in filter(is_here, lab.browsers):
        cells = columns[browser.title()] = []
        for project in filter(pages.get, pages):
            with open_tab(browser, lab.timed(project), lab.chromium) as tab:
                names[browser] = tab.name
                tab.evaluate(f"() => {{ {tour.LISTEN} }}", None)
                tab.evaluate("seconds => timeFrames(seconds)", 4)  # Start-up has its own suite.
                for row, work in pages[project].items():
                    cells.append(measure(tab, work))
                    click.echo(f"{browser}, {row}: {cells[-1]}", err=True)
    click.echo(
        f"\n## Everything\n\n{table(columns)}\n\nFrames a second · 99th-percentile frame in ms · "
        f"Python's share. * It was at rest for some of the time. {machine()}; "
        f"{'; '.join(names.values())}.\n"
    )
