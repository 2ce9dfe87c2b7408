"""Each strategy gives the first step that it can see on a board, or None."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from gallery.scenes.sudoku.board import (
    MARKED,
    UNIT_NAMES,
    UNITS,
    UNITS_OF,
    Board,
    ContradictionError,
    Step,
    listed,
    name,
)

Strategy = Callable[[Board], Step | None]
GROUPS = {2: "pair", 3: "triple"}


def naked_single(board: Board) -> Step | None:
    """A cell with one mark."""
    for cell, marks in enumerate(board.marks):
        if not marks & (marks - 1) and not board.digits[cell]:
            if not marks:
                raise ContradictionError(f"The clues leave no digit for {name(cell)}.", [cell])
            return Step("naked single", (cell,), MARKED[marks])
    return None


def hidden_single(board: Board) -> Step | None:
    """A digit with one place in a unit."""
    marks = board.marks
    for unit, missing in enumerate(board.missing):
        once = twice = 0
        for cell in UNITS[unit] if missing else ():
            twice |= once & marks[cell]
            once |= marks[cell]
        if once != missing:
            raise _no_room(MARKED[missing & ~once], unit)
        if once != twice:
            digit = MARKED[once & ~twice][0]
            return Step("hidden single", _places(board, unit, digit), (digit,), (unit,))
    return None


def pointing(board: Board) -> Step | None:
    """A digit whose places in a box all lie on one line is nowhere else on that line."""
    for box in range(18, 27):
        for digit in MARKED[board.missing[box]]:
            cells = _places(board, box, digit)
            if len(cells) not in GROUPS:
                continue
            for line in UNITS_OF[cells[0]][:2]:
                if all(line in UNITS_OF[cell] for cell in cells):
                    others = (cell for cell in _places(board, line, digit) if cell not in cells)
                    if struck := tuple((cell, digit) for cell in others):
                        strategy = f"pointing {GROUPS[len(cells)]}"
                        return Step(strategy, cells, (digit,), (box, line), struck)
    return None


def naked(board: Board, size: int) -> Step | None:
    """Cells that have only as many digits between them keep those from the rest of the unit."""
    for unit, members in enumerate(UNITS):
        options = {cell: MARKED[board.marks[cell]] for cell in members}
        for cells, digits in _confined(options, size):
            if len(digits) < size:
                where = listed(f"({name(cell)})" for cell in cells)
                raise ContradictionError(f"The clues leave too few digits for {where}.", cells)
            others = (cell for cell in members if cell not in cells)
            if struck := tuple((c, d) for c in others for d in options[c] if d in digits):
                return Step(f"naked {GROUPS[size]}", cells, digits, (unit,), struck)
    return None


def hidden(board: Board, size: int) -> Step | None:
    """Digits that have only as many places in a unit leave no room there for others."""
    for unit, missing in enumerate(board.missing):
        options = {digit: _places(board, unit, digit) for digit in MARKED[missing]}
        for digits, cells in _confined(options, size):
            if len(cells) < size:
                raise _no_room(digits, unit)
            marked = ((cell, digit) for cell in cells for digit in MARKED[board.marks[cell]])
            if struck := tuple((cell, digit) for cell, digit in marked if digit not in digits):
                return Step(f"hidden {GROUPS[size]}", cells, digits, (unit,), struck)
    return None


# The easiest come first.
SINGLES = (naked_single, hidden_single)
STRATEGIES: tuple[Strategy, ...] = (
    *SINGLES,
    pointing,
    *(partial(strategy, size=size) for size in GROUPS for strategy in (naked, hidden)),
)


def _places(board: Board, unit: int, digit: int) -> tuple[int, ...]:
    marks, bit = board.marks, 1 << digit
    return tuple([cell for cell in UNITS[unit] if marks[cell] & bit])


def _confined(
    options: dict[int, tuple[int, ...]], size: int
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each group of `size` keys with no more than `size` options between them, and those."""
    for keys in combinations([key for key, own in options.items() if 0 < len(own) <= size], size):
        shared = {option for key in keys for option in options[key]}
        if len(shared) <= size:
            yield keys, tuple(sorted(shared))


def _no_room(digits: tuple[int, ...], unit: int) -> ContradictionError:
    message = f"The clues leave no room for {listed(digits)} in {UNIT_NAMES[unit]}."
    return ContradictionError(message, UNITS[unit])
