"""The wells scene's frame rate, with 1,000 particles round 5 wells."""

import click

from bench.lab import Lab
from bench.race import FPS, race

# Over a quarter of a second: how many wells there are, and how many particles show and move.
CENSUS = """async () => {
  const particles = [...document.querySelectorAll('.mizzle-particle')]
    .filter(each => each.checkVisibility({visibilityProperty: true}));
  const before = particles.map(each => each.style.transform);
  await new Promise(done => setTimeout(done, 250));
  return {
    wells: document.querySelectorAll('.well').length,
    shown: particles.length,
    moved: particles.filter((each, i) => each.style.transform !== before[i]).length,
  };
}"""


def run(lab: Lab) -> None:
    chromium = lab.chromium

    def frame_rate(url: str) -> float:
        with chromium.open(url) as page:
            rate = chromium.watch(page, settle=2)
            census = page.evaluate(CENSUS)
        if census["wells"] != 5 or census["shown"] < 1000 or census["moved"] < 950:
            raise click.ClickException(f"Asked for 1,000 particles round 5 wells, and saw {census}")
        return rate

    urls = {
        "mizzle": lab.gallery(scene="wells", sky="cluster", seed=1),
        "colliding": lab.gallery(scene="wells", sky="cluster", seed=1, collide="on"),
    }
    race(lab, "Wells, 1,000 particles round 5", urls, frame_rate, FPS, chromium.name)
