"""`animate` against GSAP, anime.js and Motion, and its two paths against each other."""

from functools import partial

from click import ClickException

from bench.lab import Lab
from bench.race import FPS, Unit, race

COUNTS = (10, 1000)
PATH_COUNTS = (100, 300, 1000, 3000)
PEERS = ("gsap", "gsap-2d", "anime", "motion", "motion-played")

# Some libraries put off their setting up, so the clock runs until a frame has shown movement.
START = """async () => {
  const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  const tile = [...document.querySelectorAll('.tile')].at(-1);
  await frame();
  const began = performance.now();
  go();
  do await frame(); while (!new DOMMatrix(getComputedStyle(tile).transform).e);
  return performance.now() - began;
}"""

MOVING = """async () => {
  const look = () => [...document.querySelectorAll('.tile')]
    .map(tile => getComputedStyle(tile).transform);
  const before = look();
  await new Promise(done => setTimeout(done, 200));
  return look().filter((now, i) => now !== before[i]).length;
}"""


def run(lab: Lab) -> None:
    name = lab.chromium.name
    counts = (lab.drops,) if lab.drops else COUNTS
    for count in counts:
        title, urls = f"Animate, {count:,} elements", _contestants(lab, count, 0)
        race(lab, f"{title}, to the first move", urls, partial(_start, lab), Unit("ms", 1), name)
        race(lab, title, urls, partial(_rate, lab, count), FPS, name)
    most = counts[-1]
    urls = _contestants(lab, most, 0.5 / most)
    race(lab, f"Animate, {most:,} elements, staggered", urls, partial(_rate, lab, most), FPS, name)
    for count in (lab.drops,) if lab.drops else PATH_COUNTS:
        urls = {way: lab.project("animate", count=count, path=way) for way in ("written", "played")}
        race(
            lab, f"Animate's paths, {count:,} elements", urls, partial(_rate, lab, count), FPS, name
        )


def _contestants(lab: Lab, count: int, stagger: float) -> dict[str, str]:
    return {"mizzle": lab.project("animate", count=count, stagger=stagger)} | {
        peer: lab.peer("animate", library=peer, count=count, stagger=stagger) for peer in PEERS
    }


def _start(lab: Lab, url: str) -> float:
    with lab.chromium.open(url) as page:
        return float(page.evaluate(START))


def _rate(lab: Lab, count: int, url: str) -> float:
    with lab.chromium.open(url) as page:
        page.evaluate(START)
        played = page.evaluate("document.getAnimations().length > 0")
        rate = lab.chromium.watch(page, settle=1, seconds=2, composited=played)
        if (moving := page.evaluate(MOVING)) < 0.9 * count:
            raise ClickException(f"Not the same work: {moving} of {count} tiles move at {url}")
        return rate
