"""Finds the first puzzle in pasted text. Where the text could mean two grids, it refuses."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from gallery.scenes.sudoku.lines import Line, classify

LONGEST = 250_000
COUNTING = "123456789"
INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\x00\x1a"
DASHES = str.maketrans("-*", "..")
DASHED_ROW = re.compile(r"(?=.*[1-9]).*[-*]")
DASHES_ALONE = re.compile(r"[\s,;|]*(?:[-*][\s,;|]*){9}")


class Puzzle(NamedTuple):
    grid: str
    several: bool
    """Whether more puzzles followed this one."""


def read(text: str) -> Puzzle:
    """Raises ValueError, naming the line, if the text is malformed. Clashing clues are kept."""
    if not isinstance(text, str):
        raise TypeError(f"A puzzle is text, not {type(text).__name__}.")
    if len(text) > LONGEST:
        raise ValueError(f"The text has {len(text):,} characters, and the limit is {LONGEST:,}.")
    # A character at a time: to normalise a long run of accents at once takes quadratic time.
    text = text.translate({ord(char): _plain(char) for char in set(text)})
    errors = []
    for reading in _readings(text.splitlines()):
        try:
            return _first_puzzle(reading)
        except ValueError as error:
            errors.append(error)
    raise errors[0]


def _readings(lines: list[str]) -> Iterator[list[str]]:
    """`-` and `*` are blanks among digits. Nine by themselves are an empty row, or else a rule."""
    dashed = [bool(DASHED_ROW.match(line)) for line in lines]
    if any(dashed):
        for empty_rows in (True, False):
            yield [
                line.translate(DASHES)
                if among_digits or (empty_rows and DASHES_ALONE.fullmatch(line))
                else line
                for line, among_digits in zip(lines, dashed, strict=True)
            ]
    yield lines


def _first_puzzle(text: list[str]) -> Puzzle:
    lines = [
        line
        for number, written in enumerate(text, 1)
        if written
        for line in classify(number, written)
        if line.kind != "nothing"
    ]
    # Empty rows of a spreadsheet are no puzzle by themselves.
    runs = [run for run in _runs(lines) if any(line.cells.strip() for line in run)]
    if not runs:
        faults = (line.fault for line in lines if line.fault)
        raise ValueError(next(faults, "There is no puzzle here: give 81 cells, or 9 rows of 9."))
    first, *others = runs
    several = any(run[0].kind == "puzzle" or len(run) >= 9 for run in others)
    if first[0].kind == "puzzle":
        if first[0].fault:
            raise ValueError(first[0].fault)
        return Puzzle(first[0].cells.replace(" ", "."), several)
    rows = _without_margins(first)
    if not _starts_with_nine(rows):
        raise ValueError(_miscount(rows, lines))
    return Puzzle(_join(rows[:9]), several or len(rows) >= 18)


def _plain(char: str) -> str:
    """Undo a word processor's ellipsis, a full-width digit and the like."""
    plain = "" if char in INVISIBLE else unicodedata.normalize("NFKC", char)
    return plain if len(plain) <= len("...") else char


def _runs(lines: list[Line]) -> Iterator[list[Line]]:
    """Each one-line puzzle, and each run of rows that no words interrupt."""
    for kind, run in groupby(lines, lambda line: line.kind):
        if kind == "row":
            yield list(run)
        elif kind == "puzzle":
            yield from ([line] for line in run)


def _without_margins(rows: list[Line]) -> list[Line]:
    """Drop a spreadsheet's spare rows and a heading of column numbers, if they are extra."""
    filled = [row for row in rows if row.cells.strip()]
    if len(rows) % 9 and len(filled) % 9 in {0, 1} and len(filled) >= 9:
        rows = filled
    return rows[1:] if len(rows) % 9 == 1 and rows[0].cells == COUNTING and rows[1:] else rows


def _starts_with_nine(rows: list[Line]) -> bool:
    """Whether the first nine rows surely belong together, with none borrowed or left over."""
    gaps = [k for k in range(1, len(rows)) if rows[k].number > rows[k - 1].number + 1]
    if 9 in gaps and gaps[0] >= 3:
        return True
    return len(rows) % 9 == 0 and (len(rows) == 9 or 9 in gaps or all(k % 3 == 0 for k in gaps))


def _miscount(rows: list[Line], lines: list[Line]) -> str:
    """Blame the broken row beside a short run, if there is one."""
    start, end = lines.index(rows[0]), lines.index(rows[-1])
    for line in lines[end + 1 : end + 2] + lines[:start][-1:]:
        if line.fault and len(rows) < 9:
            return line.fault
    if len(rows) == 1:
        return f"Line {rows[0].number} is a row by itself, and a puzzle has 9."
    where = f"Lines {rows[0].number} to {rows[-1].number}"
    advice = " Put # before a line that is no row." if len(rows) > 9 else ""
    return f"{where} hold {len(rows)} rows, and a puzzle has 9.{advice}"


def _join(rows: list[Line]) -> str:
    """Nine rows as a grid, less any row numbers and a spreadsheet's spare columns."""
    if fault := next((row.fault for row in rows if row.fault), None):
        raise ValueError(fault)
    table = [row.cells for row in rows]
    if all(len(cells) > 9 and cells[0] == n for cells, n in zip(table, COUNTING, strict=True)):
        table = [cells[1:] for cells in table]
    wide = [cells for cells in table if len(cells) > 9]
    used = sorted({k for cells in wide for k, cell in enumerate(cells) if cell != " "})
    if used and used[-1] - used[0] == 8:  # A column of the puzzle itself may be empty.
        used = list(range(used[0], used[-1] + 1))
    if wide and (len(used) != 9 or len({len(cells) for cells in wide}) > 1):
        row = next(row for row in rows if len(row.cells) > 9)
        raise ValueError(f"Line {row.number} has {len(row.cells)} cells, and a row has 9.")
    trimmed = (cells if len(cells) == 9 else "".join(cells[k] for k in used) for cells in table)
    return "".join(trimmed).replace(" ", ".")
