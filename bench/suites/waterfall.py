"""The liquid's frame rate at 500 stirred letters, and how a step's cost grows with the count."""

import click

from bench.lab import Lab
from bench.race import FPS, Unit, race

# Over half a second: how many letters are in view, how many moved, and how fast time passed.
CENSUS = """async () => {
  const letters = [...document.querySelectorAll('.mizzle-letter')];
  const look = () => letters.map(letter => letter.style.transform);
  const before = look(), clock = performance.now(), time = simulated();
  await new Promise(done => setTimeout(done, 500));
  return {
    pace: (simulated() - time) * 1000 / (performance.now() - clock),
    moved: look().filter((now, i) => now !== before[i]).length,
    shown: letters.filter(letter => letter.checkVisibility({visibilityProperty: true})).length,
  };
}"""


def run(lab: Lab) -> None:
    letters, chromium = lab.drops or 500, lab.chromium
    paces: list[float] = []

    def frame_rate(url: str) -> float:
        with chromium.open(url) as page:
            page.wait_for_function(f"simulated() > {letters / 200 + 2}", polling=200, timeout=0)
            rate = chromium.watch(page, settle=1)
            census = page.evaluate(CENSUS)
        if census["shown"] < letters or census["moved"] < 0.9 * letters:
            raise click.ClickException(f"Asked for {letters} moving letters, and saw {census}")
        paces.append(census["pace"])
        return rate

    def note(_row: str) -> str:
        return f"Three ledges and a spoon, at {min(paces):.0%} of real time or more"

    urls = {"mizzle": lab.project("waterfall", letters=letters)}
    race(lab, f"Waterfall, {letters:,} letters", urls, frame_rate, FPS, chromium.name, note)

    with chromium.open(lab.project("waterfall")) as page:

        def step_cost(count: int) -> float:
            return float(page.evaluate("count => stepCost(count)", count))

        counts = {f"{count}": count for count in (10 * letters, letters)}
        title = "A step of liquid, by particles at one density"
        race(lab, title, counts, step_cost, Unit("ms", 2), chromium.name)
