"""The board, in Sudoku's own words.

cell    0 to 80, in reading order
unit    the nine cells of a row, a column or a box
peers   the 20 other cells that share a unit with a cell
grid    81 characters, with `.` for an open cell
clue    a digit that the puzzle gives
marks   the digits that an open cell could still take, as bits: 1 << digit
"""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

EMPTY = "." * 81
CELLS, DIGITS = range(81), range(1, 10)
ALL = sum(1 << digit for digit in DIGITS)
MARKED = [tuple(digit for digit in DIGITS if marks >> digit & 1) for marks in range(ALL + 1)]

# Units are numbered too: nine rows, nine columns, then nine boxes.
UNITS_OF = [(cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3) for cell in CELLS]
UNITS = [tuple(cell for cell in CELLS if unit in UNITS_OF[cell]) for unit in range(27)]
PEERS = [{peer for unit in UNITS_OF[cell] for peer in UNITS[unit]} - {cell} for cell in CELLS]
BOXES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)
UNIT_NAMES = [
    *(f"{line} {number}" for line in ("row", "column") for number in DIGITS),
    *(f"the {box} box" for box in BOXES),
]


def name(cell: int) -> str:
    return f"row {cell // 9 + 1}, column {cell % 9 + 1}"


def listed(things: Iterable[object], joint: str = "and") -> str:
    *others, last = map(str, things)
    return f"{', '.join(others)} {joint} {last}" if others else last


class ContradictionError(ValueError):
    """The puzzle has no solution, and `cells` are where that shows."""

    def __init__(self, message: str, cells: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.cells = tuple(cells)


class Step(NamedTuple):
    """One deduction: `digits` must go in `cells`. A single places its digit; the rest strike."""

    strategy: str
    cells: tuple[int, ...]
    digits: tuple[int, ...]
    units: tuple[int, ...] = ()
    struck: tuple[tuple[int, int], ...] = ()
    """Each is (cell, digit)."""

    @property
    def explanation(self) -> str:
        digits, units = listed(self.digits), [UNIT_NAMES[unit] for unit in self.units]
        if self.strategy == "naked single":
            return f"Only {digits} can go in {name(self.cells[0])}: all else is ruled out."
        if self.strategy == "hidden single":
            return f"In {units[0]}, the only place left for {digits} is {name(self.cells[0])}."
        cells = listed(f"r{cell // 9 + 1}c{cell % 9 + 1}" for cell in self.cells)
        if self.strategy.startswith("naked"):
            return f"{cells} can hold only {digits}, so no other cell in {units[0]} can."
        if self.strategy.startswith("hidden"):
            return f"In {units[0]}, {digits} fit only in {cells}, so nothing else can go there."
        return f"In {units[0]}, {digits} must be in {cells}, so it is nowhere else in {units[1]}."


class Board:
    """Each cell's digit (0 if open) and marks, and the digits that each unit is `missing`."""

    def __init__(self, grid: str, steps: Iterable[Step] = ()) -> None:
        self.digits, self.marks, self.missing = [0] * 81, [ALL] * 81, [ALL] * 27
        for cell, clue in enumerate(grid):
            if clue != ".":
                self.place(cell, int(clue))
        for step in steps:
            self.take(step)

    @property
    def grid(self) -> str:
        return "".join(map(str, self.digits)).replace("0", ".")

    @property
    def candidates(self) -> list[tuple[int, ...]]:
        return [MARKED[marks] for marks in self.marks]

    def place(self, cell: int, digit: int) -> None:
        marks, others = self.marks, ~(1 << digit)
        self.digits[cell], marks[cell] = digit, 0
        for peer in PEERS[cell]:
            marks[peer] &= others
        for unit in UNITS_OF[cell]:
            self.missing[unit] &= others

    def take(self, step: Step) -> None:
        for cell, digit in step.struck:
            self.marks[cell] &= ~(1 << digit)
        if len(step.cells) == 1:
            self.place(step.cells[0], step.digits[0])

    def with_digit(self, cell: int, digit: int) -> "Board":
        other = copy(self)
        other.digits, other.marks, other.missing = self.digits[:], self.marks[:], self.missing[:]
        other.place(cell, digit)
        return other
