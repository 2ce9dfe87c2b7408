"""The cloth scene's frame rate in its breeze, at the default size and the largest."""

import click

from bench.lab import Lab
from bench.race import FPS, race

# How many links are drawn, and how many letters move within half a second.
CENSUS = """async () => {
  const knots = [...document.querySelectorAll('.mizzle-knot')];
  const look = () => knots.map(knot => knot.style.transform), before = look();
  await new Promise(done => setTimeout(done, 500));
  const shape = document.querySelector('.mizzle-threads path').getAttribute('d');
  return [shape.split(' ').length - 1, look().filter((now, i) => now !== before[i]).length];
}"""


def run(lab: Lab) -> None:
    chromium = lab.chromium

    def frame_rate(size: tuple[int, int]) -> float:
        columns, rows = size
        with chromium.open(lab.gallery(scene="cloth", columns=columns, rows=rows)) as page:
            rate = chromium.watch(page, settle=2)
            links, moved = page.evaluate(CENSUS)
        if links != 2 * columns * rows - columns - rows or moved < 0.7 * columns * rows:
            raise click.ClickException(f"At {size}, {links} links showed and {moved} knots moved")
        return rate

    sizes = {"15x10": (15, 10), "40x25": (40, 25)}
    race(lab, "Cloth in a breeze, letters and links", sizes, frame_rate, FPS, chromium.name)
