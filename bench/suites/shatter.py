"""Shattered words while they fall and pile up, against Matter.js moving divs."""

import click

from bench.lab import Lab
from bench.race import FPS, race

COUNTS = (300, 1000)
SECONDS = 2
NOTES = {
    "mizzle": "`shatter(wave=0)`, which lets every word go at once",
    "matter": "Matter.js with sleeping on, the same steps, and a div for each body",
    "mizzle-wave": "For reference: `shatter()` as it comes, which lets words go in a wave",
}

# The words are dropped on the first frame that is asked for, which is the first one measured.
ARM = """() => {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = callback => {
    window.requestAnimationFrame = request;
    dispatchEvent(new Event('drop'));
    return request(callback);
  };
}"""

CENSUS = """() => {
  const pieces = [...document.querySelectorAll('.mizzle-piece')];
  const moves = pieces.map(piece => new DOMMatrix(getComputedStyle(piece).transform));
  const boxes = pieces.map(piece => piece.getBoundingClientRect());
  return {
    shown: boxes.filter(box => box.bottom > 0 && box.top < innerHeight).length,
    fallen: moves.filter(move => move.f > 40).length,
  };
}"""


def run(lab: Lab) -> None:
    chromium = lab.chromium
    for words in (lab.drops,) if lab.drops else COUNTS:
        urls = {
            "mizzle": lab.project("shatter", words=words, wave=0),
            "matter": lab.peer("shatter", words=words),
            "mizzle-wave": lab.project("shatter", words=words, wave=0.6),
        }

        def measure(url: str, words: int = words, paced: str = urls["mizzle-wave"]) -> float:
            with chromium.open(url) as page:
                page.evaluate(ARM)
                rate = chromium.watch(page, settle=0, seconds=SECONDS)
                census = page.evaluate(CENSUS)
            if census["shown"] < words or (url != paced and census["fallen"] < 0.8 * words):
                raise click.ClickException(f"Not the same work: {words} words, {census} at {url}")
            return rate

        title = f"Shatter, {words:,} words, the first {SECONDS} s"
        race(lab, title, urls, measure, FPS, chromium.name, NOTES.__getitem__)
