"""Confetti against party-js: a usual burst, a heavy one, and many at once."""

from click import ClickException

from bench.lab import Lab
from bench.probes import PRODUCED_RATE
from bench.race import FPS, race

ON_SCREEN = """() => [...document.querySelectorAll('.mizzle-confetti, #party-js-particles > *')]
  .filter(piece => {
    const box = piece.getBoundingClientRect();
    return piece.checkVisibility({opacityProperty: true, visibilityProperty: true})
      && box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth;
  }).length"""


def run(lab: Lab) -> None:
    heavy = lab.drops or 900
    for pieces, bursts in ((150, 1), (heavy, 1), (heavy, min(heavy, 30))):
        _race(lab, pieces - pieces % bursts, bursts)


def _race(lab: Lab, pieces: int, bursts: int) -> None:
    def measure(url: str) -> float:
        with lab.chromium.open(url) as page:
            page.evaluate("fire()")
            page.evaluate(PRODUCED_RATE, 0.5)
            if (seen := page.evaluate(ON_SCREEN)) < 0.85 * pieces:
                raise ClickException(f"Not the same work: {seen} of {pieces} pieces show at {url}")
            return lab.chromium.watch(page, settle=0, seconds=1.8)

    urls = {
        "mizzle": lab.project("confetti", pieces=pieces, bursts=bursts),
        "party-js": lab.peer("confetti", pieces=pieces, bursts=bursts),
    }
    title = f"Confetti, {pieces:,} pieces" + f" in {bursts} bursts" * (bursts > 1)
    race(lab, title, urls, measure, FPS, lab.chromium.name)
