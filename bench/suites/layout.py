"""`split` and `flip` against GSAP's SplitText and Flip, anime.js and Motion."""

from functools import partial

from click import ClickException

from bench.lab import Lab
from bench.race import FPS, Unit, race

COUNTS = (100, 3000)
FULL_FLIP_UP_TO = 1000
"""GSAP's Flip is too slow to start on thousands of tiles, unless it is told `simple: true`."""

WORKS = {
    "split": ("Split text", "letters", ("gsap", "gsap-2d", "anime", "motion", "motion-played")),
    "flip": ("Flip", "tiles", ("gsap", "gsap-simple", "anime", "motion")),
}

# Some libraries put off their setting up, so the clock runs until a frame has shown a transform.
START = """async () => {
  const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  const shifted = (each) => {
    const { transform, translate } = getComputedStyle(each);
    return !new DOMMatrix(transform).isIdentity || /[1-9]/.test(translate);
  };
  await frame();
  const began = performance.now();
  go();
  do await frame(); while (!movers().slice(0, 10).some(shifted) && performance.now() - began < 6e4);
  return performance.now() - began;
}"""

MOVING = """async () => {
  const look = () => movers().map(each => each.getBoundingClientRect())
    .map(({x, y}) => `${x} ${y}`);
  const before = look();
  await new Promise(done => setTimeout(done, 200));
  await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  return look().filter((now, i) => now !== before[i]).length;
}"""


def run(lab: Lab) -> None:
    name = lab.chromium.name
    for work, (heading, things, _) in WORKS.items():
        for count in (lab.drops,) if lab.drops else COUNTS:
            title, urls = f"{heading}, {count:,} {things}", contestants(lab, work, count)
            start = partial(_start, lab)
            race(lab, f"{title}, to the first move", urls, start, Unit("ms", 1), name)
            race(lab, title, urls, partial(_rate, lab, count), FPS, name)


def contestants(lab: Lab, work: str, count: int) -> dict[str, str]:
    too_slow = "gsap" if work == "flip" and count > FULL_FLIP_UP_TO else None
    return {"mizzle": lab.project("layout", work=work, count=count)} | {
        peer: lab.peer("layout", library=peer, work=work, count=count)
        for peer in WORKS[work][2]
        if peer != too_slow
    }


def _start(lab: Lab, url: str) -> float:
    with lab.chromium.open(url) as page:
        return float(page.evaluate(START))


def _rate(lab: Lab, count: int, url: str) -> float:
    with lab.chromium.open(url) as page:
        page.evaluate(START)
        played = page.evaluate("document.getAnimations().length > 0")
        rate = lab.chromium.watch(page, settle=0.6, seconds=2, composited=played)
        if (moving := page.evaluate(MOVING)) < 0.9 * count:
            raise ClickException(f"Not the same work: {moving} of {count} move at {url}")
        return rate
