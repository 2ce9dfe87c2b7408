"""What a page holds before and after long use. It fails if anything has grown."""

from collections.abc import Callable
from functools import partial
from math import ceil

import click
from playwright.sync_api import Page

from bench.lab import Lab
from bench.race import table
from gallery.scenes import SCENES
from tests.support import soak
from tests.support.soak import PREPARE, SLACK, Gauge, Soak, Work


def run(lab: Lab) -> None:
    soaks: dict[str, Soak] = {}

    def measure(row: str, url: str, work: Callable[[Page], Work], warm_up: int, turns: int) -> None:
        lab.rows_seen.add(row)
        if row in lab.only or not lab.only:
            click.echo(f"Soak: {row}", err=True)
            with lab.chromium.open(url, before=PREPARE) as page:
                soaks[row] = soak.soak(Gauge(page), work(page), warm_up=warm_up, turns=turns)

    tours = ceil(500 / len(SCENES))
    measure("scenes", lab.gallery(), lambda page: soak.touring(page, list(SCENES)), 3, tours)
    measure("library", lab.project("soak"), lambda page: soak.cycling(page, 30), 2, 10)
    for scene in ("waterfall", "cubefield", "rain"):
        measure(scene, lab.gallery(), partial(soak.watching, scene=scene, seconds=10), 12, 180)

    columns = {"Measure": list(SLACK)}
    for row, (before, after) in soaks.items():
        columns[row] = [f"{before[name]:,} → {after[name]:,}" for name in SLACK]
    columns["May grow by"] = [f"{slack:,}" for slack in SLACK.values()]
    click.echo(
        f"\n## Soak\n\n{table(columns)}\n\nAfter a warm-up: half an hour of driven time in each of "
        f"three scenes, {tours * len(SCENES)} changes of scene, and 300 starts and stops of each "
        f"effect; {lab.chromium.name}.\n"
    )
    if grown := {row: each.growth for row, each in soaks.items() if each.growth}:
        raise click.ClickException(f"These grew too much: {grown}")
