"""Contestants take turns, and their medians make a Markdown table."""

import os
import platform
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

import click

from bench.lab import Lab

Entry = TypeVar("Entry")


class Unit(NamedTuple):
    name: str
    decimals: int

    def show(self, figure: float) -> str:
        return f"{figure:,.{self.decimals}f}"


FPS, MILLISECONDS = Unit("fps", 1), Unit("ms", 0)


def race(
    lab: Lab,
    title: str,
    entries: Mapping[str, Entry],
    measure: Callable[[Entry], float],
    unit: Unit,
    browser: str,
    note: Callable[[str], str] | None = None,
) -> dict[str, float]:
    """Measure each entry once a round, print the table, and give the medians by row.

    Ratios are of the first row. `note` describes a row, and is asked after the last round.
    """
    first = next(iter(entries))
    lab.rows_seen.update(entries)
    only = lab.only - lab.works
    figures: dict[str, list[float]] = {
        row: [] for row in entries if row == first or row in only or not only
    }
    for turn in range(1, lab.rounds + 1):
        for row, so_far in figures.items():
            click.echo(f"{title}: round {turn} of {lab.rounds}, {row}", err=True)
            so_far.append(measure(entries[row]))

    medians = {row: median(each) for row, each in figures.items()}
    columns = {
        "Row": list(figures),
        f"Median, {unit.name}": [unit.show(middle) for middle in medians.values()],
        f"{first} ÷ this": [f"{medians[first] / middle:.2f}" for middle in medians.values()],
        "Each round": [" ".join(map(unit.show, each)) for each in figures.values()],
    }
    if note:
        columns["What it is"] = [note(row) for row in figures]
    click.echo(f"\n## {title}\n\n{table(columns)}\n\n{machine()}; {browser}, 1280×720.\n")
    return medians


def table(columns: Mapping[str, Sequence[str]]) -> str:
    """Markdown that also lines up in a terminal."""
    padded = []
    for heading, cells in columns.items():
        width = max(map(len, [heading, *cells]))
        padded.append([cell.ljust(width) for cell in (heading, "-" * width, *cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*padded, strict=True))


def machine() -> str:
    about = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", about.read_text()) if about.exists() else None
    processor = model[1] if model else platform.machine()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}"
