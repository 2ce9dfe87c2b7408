"""Words as solid bodies while they fall and pile up, against Matter.js moving divs."""

from functools import partial

import click

from bench.lab import Lab
from bench.race import FPS, race

COUNTS = (1000, 2000)
SECONDS = 2
NOTES = {
    "mizzle": "`shatter(wave=0)`, which lets every word go at once",
    "matter": "Matter.js with sleeping on, the same steps, and a div for each body",
    "mizzle-wave": "For reference: `shatter()` as it comes, which lets words go in a wave",
}
HEARD = {
    "mizzle": "`adopt_all`, with an `on_collide` that counts",
    "matter": "Matter.js moving the same elements, with a `collisionStart` that counts",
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
    heard: window.heard?.() ?? 0,
    shown: boxes.filter(box => box.bottom > 0 && box.top < innerHeight).length,
    fallen: moves.filter(move => move.f > 40).length,
  };
}"""


def run(lab: Lab) -> None:
    chromium = lab.chromium

    def measure(url: str, words: int) -> float:
        with chromium.open(url) as page:
            page.evaluate(ARM)
            rate = chromium.watch(page, settle=0, seconds=SECONDS)
            census = page.evaluate(CENSUS)
        still, deaf = census["fallen"] < 0.8 * words, "adopted" in url and census["heard"] < words
        lost = words - census["shown"]  # Matter.js lets a few through the floor.
        if lost > 0.02 * words * ("peers" in url) or still or deaf:
            raise click.ClickException(f"Not the same work: {words} words, {census} at {url}")
        return rate

    for words in (lab.drops,) if lab.drops else COUNTS:
        urls = {
            "mizzle": lab.project("shatter", words=words, wave=0),
            "matter": lab.peer("shatter", words=words),
            "mizzle-wave": lab.project("shatter", words=words, wave=0.6),
        }
        title = f"Shatter, {words:,} words, the first {SECONDS} s"
        race(lab, title, urls, partial(measure, words=words), FPS, chromium.name, NOTES.__getitem__)

    words = lab.drops or COUNTS[0]
    urls = {
        "mizzle": lab.project("shatter", words=words, adopted=1),
        "matter": lab.peer("shatter", words=words, adopted=1),
    }
    title = f"{words:,} of the page's own elements, heard as they collide"
    race(lab, title, urls, partial(measure, words=words), FPS, chromium.name, HEARD.__getitem__)
