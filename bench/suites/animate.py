"""`animate` and `Timeline` against GSAP, anime.js and Motion, and playing against writing."""

from functools import partial
from math import dist
from typing import NamedTuple

from click import ClickException
from playwright.sync_api import Page

from bench.lab import Lab
from bench.race import FPS, Unit, race

COUNTS = (100, 3000)
PATH_COUNTS = (100, 300, 1000, 3000)
PEERS = ("gsap", "gsap-2d", "anime", "motion", "motion-played")


class Row(NamedTuple):
    """One piece of work. Its name is a key of `WORKS` in the project, and of `works` in the peer.

    A gauge is a function in tiles.js from an element to a number.
    """

    gauges: dict[str, tuple[float, float]]
    """The least and the most that each must show in a whole loop. The first starts at once."""
    peers: tuple[str, ...] = PEERS
    pieces: str = ".tile"
    """What moves, once `go()` has been called."""


SLIDE: dict[str, tuple[float, float]] = {"x": (0, 240), "turn": (0, 180)}
ROWS = {
    "plain": Row(SLIDE),
    "staggered": Row(SLIDE),
    "colour": Row({"red": (153, 255), "blue": (71, 255)}, ("gsap", "anime", "motion")),
    "timeline": Row({**SLIDE, "y": (0, 60)}, ("gsap", "gsap-2d", "anime", "motion")),
}

# Some libraries put off their setting up, so the clock runs until a frame has shown movement.
START = """async ([pieces, gauge]) => {
  const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  const look = () => gauges[gauge](document.querySelector(pieces) ?? document.body);
  await frame();
  const before = look(), began = performance.now();
  go();
  do await frame(); while (look() === before);
  return performance.now() - began;
}"""

# How many pieces move at once, and how far some of them go in a loop of 3 s.
CENSUS = """async ([selector, names]) => {
  const pieces = [...document.querySelectorAll(selector)];
  const look = piece => names.map(name => gauges[name](piece));
  const before = pieces.map(piece => look(piece).join());
  await new Promise(done => setTimeout(done, 200));
  const moving = pieces.filter((piece, i) => look(piece).join() !== before[i]).length;
  const watched = [0, pieces.length >> 1, pieces.length - 1].map(i => [pieces[i], []]);
  for (const end = performance.now() + 3200; performance.now() < end; ) {
    await new Promise(requestAnimationFrame);
    for (const [piece, seen] of watched) seen.push(look(piece));
  }
  const ranges = watched.map(([, seen]) => names.map((_, k) => seen.map(each => each[k]))
    .map(values => [Math.min(...values), Math.max(...values)]));
  return {moving, ranges};
}"""


def run(lab: Lab) -> None:
    browser = lab.chromium.name
    for count in (lab.drops,) if lab.drops else COUNTS:
        for name, row in ROWS.items():
            title, urls = f"Animate, {name}, {count:,} elements", contestants(lab, name, count)
            start = partial(_start, lab, row)
            race(lab, f"{title}, to the first move", urls, start, Unit("ms", 1), browser)
            race(lab, title, urls, partial(_rate, lab, row, count), FPS, browser)
    for count in (lab.drops,) if lab.drops else PATH_COUNTS:
        urls = {
            path: lab.project("animate", work="plain", count=count, path=path)
            for path in ("written", "played")
        }
        rate = partial(_rate, lab, ROWS["plain"], count)
        race(lab, f"Animate's paths, {count:,} elements", urls, rate, FPS, browser)


def contestants(lab: Lab, work: str, count: int) -> dict[str, str]:
    return {"mizzle": lab.project("animate", work=work, count=count)} | {
        peer: lab.peer("animate", library=peer, work=work, count=count) for peer in ROWS[work].peers
    }


def require_same_work(page: Page, row: Row, count: int) -> None:
    """Refuse a figure from a page that moves fewer pieces than the others, or less far."""
    census = page.evaluate(CENSUS, [row.pieces, list(row.gauges)])
    if census["moving"] < 0.9 * count:
        raise ClickException(f"Not the same work: {census['moving']} of {count} move at {page.url}")
    for ranges in census["ranges"]:
        for (name, wanted), seen in zip(row.gauges.items(), ranges, strict=True):
            if dist(wanted, seen) > 0.15 * (wanted[1] - wanted[0]):
                raise ClickException(f"Not the same work: {name} spans {seen} at {page.url}")


def begin(page: Page, row: Row) -> float:
    """Start the work, and give the milliseconds to its first move."""
    return float(page.evaluate(START, [row.pieces, next(iter(row.gauges))]))


def _start(lab: Lab, row: Row, url: str) -> float:
    with lab.chromium.open(url) as page:
        return begin(page, row)


def _rate(lab: Lab, row: Row, count: int, url: str) -> float:
    with lab.chromium.open(url) as page:
        begin(page, row)
        played = page.evaluate("document.getAnimations().length > 0")
        rate = lab.chromium.watch(page, settle=1, seconds=2, composited=played)
        require_same_work(page, row, count)
        return rate
