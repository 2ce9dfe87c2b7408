"""1,000 drops onto 50 obstacles, and what a step costs at ten times both."""

import click

from bench.lab import Lab
from bench.race import FPS, Unit, race


def run(lab: Lab) -> None:
    drops, chromium = lab.drops or 1000, lab.chromium

    def frame_rate(url: str) -> float:
        with chromium.open(url) as page:
            rate = chromium.watch(page)
            if (seen := page.evaluate("inTheAir()")) < 0.9 * drops:
                raise click.ClickException(f"Only {seen} of {drops} are in the air at {url}")
        return rate

    def step(url: str) -> float:
        with chromium.open(url, before="window.mizzleClock = {}") as page:
            return float(page.evaluate("timeStep()"))

    skies = {sky: lab.project("obstacles", drops=drops, sky=sky) for sky in ("rain", "snow")}
    race(lab, f"{drops:,} onto 50 obstacles", skies, frame_rate, FPS, chromium.name)

    sizes = {f"x{n}": lab.project("obstacles", drops=drops, screens=n) for n in (10, 1)}
    title = f"One step of rain: {drops:,} drops and 50 obstacles, and ten times both"
    race(lab, title, sizes, step, Unit("ms", 2), chromium.name)
