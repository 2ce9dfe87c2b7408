"""The command line."""

import importlib
import pkgutil
from contextlib import ExitStack

import click

from bench import suites
from bench.engines import BROWSERS
from bench.lab import Lab

SUITES = {
    found.name: importlib.import_module(f"{suites.__name__}.{found.name}")
    for found in pkgutil.iter_modules(suites.__path__)
}
LISTING = "\n".join(f"{name:8} {suite.__doc__}".splitlines()[0] for name, suite in SUITES.items())


@click.command(epilog=f"\b\n{LISTING}")
@click.argument("names", nargs=-1, type=click.Choice(list(SUITES)), metavar="[SUITE]...")
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True, help="Turns each.")
@click.option("--drops", type=click.IntRange(1, 20_000), help="Instead of a suite's own count.")
@click.option("--only", metavar="ROW,ROW", default="", help="Beside the first row, only these.")
@click.option(
    "--browser", "browsers", type=click.Choice(BROWSERS), multiple=True, help="For some suites."
)
@click.option("--pixels", type=click.IntRange(1, 4), default=1, help="Device pixels to one.")
@click.option("--slowed", type=click.IntRange(1, 20), default=1, help="Slow the processor so much.")
def main(
    names: tuple[str, ...],
    rounds: int,
    drops: int | None,
    only: str,
    browsers: tuple[str, ...],
    pixels: int,
    slowed: int,
) -> None:
    """Run the named suites, or all of them, and print a Markdown table for each.

    Contestants take turns and medians are reported: only ratios from one run mean anything.
    """
    with ExitStack() as undo:
        rows = frozenset(only.replace(",", " ").split())
        lab = Lab(undo, rounds, drops, rows, browsers or BROWSERS, pixels, slowed)
        for name in names or SUITES:
            SUITES[name].run(lab)
    if unknown := lab.only - lab.rows_seen:
        raise click.UsageError(f"--only names no row of these suites: {', '.join(sorted(unknown))}")


if __name__ == "__main__":
    main(prog_name="python -m bench")
