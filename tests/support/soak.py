"""Work a page for a long time, and see whether what it holds has grown. Chromium only."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from playwright.sync_api import Page

from .tour import FAULTS, RUN, SHOW, WATCH

Reading = dict[str, int]
Work = Callable[[], object]

# How much each may grow, however long the work. Pools fill, V8 goes on compiling, wasm memory comes
# in steps of a fifth, and some stopped stages may be waiting for Python's collector.
SLACK = {
    "DOM nodes": 20,
    "DOM nodes with garbage": 40_000,
    "Listeners": 0,
    "Observers": 0,
    "Animations": 0,
    "Style sheets": 0,
    "Proxies of Python objects": 0,
    "Proxies of JavaScript objects": 20,
    "Python objects": 200,
    "Python heap, kB": 200,
    "Python heap with garbage, kB": 4000,
    "JavaScript heap, kB": 1000,
    "Wasm memory, kB": 8000,
}

HERE = Path(__file__).parent
PREPARE = "\n".join([WATCH, *((HERE / name).read_text() for name in ("probes.js", "soak.js"))])
"""To run in a page before its own scripts."""

RESTART = """([name, times]) => {
  while (times--) startEffect(name), mizzleClock.advance(0.1, 20);
}"""


class Gauge:
    """Reads a page that ran `PREPARE`, once an effect has started in it."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._devtools = page.context.new_cdp_session(page)
        page.evaluate("soak.open()")
        self.execute((HERE / "soak_census.py").read_text())

    def execute(self, python: str) -> None:
        self._page.evaluate("code => soak.execute(code)", python)

    def read(self) -> Reading:
        """Collects garbage, so read only at the two ends: between them a visitor's rules hold."""
        found = self._census()
        self._collect_javascript()
        littered = self._devtools.send("Memory.getDOMCounters")
        for _ in range(2):  # Each side's garbage holds some of the other's.
            self.execute("collect()")
            self._collect_javascript()
        kept = self._census()
        counters = self._devtools.send("Memory.getDOMCounters")
        heap = self._devtools.send("Runtime.getHeapUsage")
        counted = self._page.evaluate("soak.count()")
        return {
            "DOM nodes": counters["nodes"],
            "DOM nodes with garbage": littered["nodes"],
            "Listeners": counters["jsEventListeners"],
            "Observers": counted["observers"],
            "Animations": counted["animations"],
            "Style sheets": counted["sheets"],
            "Proxies of Python objects": counted["proxies"],
            "Proxies of JavaScript objects": kept["references"],
            "Python objects": kept["objects"],
            "Python heap, kB": kept["heap"] // 1000,
            "Python heap with garbage, kB": found["heap"] // 1000,
            "JavaScript heap, kB": int(heap["usedSize"] + heap["backingStorageSize"]) // 1000,
            "Wasm memory, kB": found["wasm"] // 1000,
        }

    def _census(self) -> Any:
        return json.loads(self._page.evaluate("soak.evaluate('census()')"))

    def _collect_javascript(self) -> None:
        self._devtools.send("HeapProfiler.collectGarbage")
        self._page.evaluate("realFrames(1)")  # Finalizers run in a later task.


class Soak(NamedTuple):
    before: Reading
    after: Reading

    @property
    def growth(self) -> Reading:
        """The measures that grew by more than their slack, and by how much."""
        changes = {name: self.after[name] - self.before[name] for name in SLACK}
        return {name: change for name, change in changes.items() if change > SLACK[name]}


def soak(gauge: Gauge, work: Work, *, warm_up: int, turns: int) -> Soak:
    """Read after `warm_up` turns of `work`, which ends each as it began, and after `turns` more."""
    readings = []
    for count in (warm_up, turns):
        for _ in range(count):
            work()
        readings.append(gauge.read())
    return Soak(*readings)


def show(page: Page, scene: str) -> None:
    page.evaluate(SHOW, scene)
    page.locator(f".scene-{scene}").wait_for(state="attached")  # A handle would keep it alive.


def watching(page: Page, scene: str, seconds: float) -> Work:
    """Show a scene. A turn lasts `seconds`, and in the first of them the mouse drags across it."""
    show(page, scene)
    random = Random(1)

    def turn() -> None:
        _drag(page, random, 1)
        page.evaluate(RUN, seconds - 1)
        _check(page, scene)

    return turn


def touring(page: Page, scenes: Sequence[str]) -> Work:
    """A turn shows every scene for a moment, with a drag across each."""

    def turn() -> None:
        random = Random(1)
        for scene in scenes:
            show(page, scene)
            _drag(page, random, 0.2)
            _check(page, scene)

    return turn


def cycling(page: Page, times: int) -> Work:
    """In bench/projects/soak, a turn starts and stops every effect `times` times, and drags it."""
    names = page.evaluate("effectNames").split()

    def turn() -> None:
        random = Random(1)
        for name in names:
            page.evaluate(RESTART, [name, times])
            _drag(page, random, 0.2)
            page.evaluate("stopEffect()")
            _check(page, name, "faults.splice(0)")

    return turn


def _drag(page: Page, random: Random, seconds: float) -> None:
    for press in (page.mouse.down, page.mouse.up):
        page.mouse.move(random.uniform(200, 1080), random.uniform(100, 560))
        page.evaluate("seconds => mizzleClock.advance(seconds, 20)", seconds / 2)
        press()


def _check(page: Page, name: str, ask: str = FAULTS) -> None:
    if faults := page.evaluate(ask):
        raise AssertionError(f"{name} failed: {faults}")
