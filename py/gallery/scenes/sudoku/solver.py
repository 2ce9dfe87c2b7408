"""Takes the easiest step there is, until none is left, and then says why none is."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gallery.scenes.sudoku.board import CELLS, MARKED, PEERS, Board, ContradictionError, Step, name
from gallery.scenes.sudoku.reader import read
from gallery.scenes.sudoku.strategies import SINGLES, STRATEGIES, Strategy

MOST_TRIALS = 2000


class Solution(NamedTuple):
    clues: str
    grid: str
    candidates: list[tuple[int, ...]]
    steps: list[Step]
    unique: bool | None
    """Whether the clues have just one solution. None if that would take too long to learn."""
    contradiction: ContradictionError | None

    @property
    def solved(self) -> bool:
        return "." not in self.grid and not self.contradiction


def solve(text: str) -> Solution:
    """Solve the first puzzle in `text`, as far as the strategies go. It never guesses.

    Raises ValueError, saying where, if the puzzle is malformed or contradictory.
    """
    solution = attempt(read(text).grid)
    if solution.contradiction:
        raise solution.contradiction
    return solution


def attempt(grid: str) -> Solution:
    """Like `solve`, for an editor: it takes a grid, and returns a contradiction, not raising it."""
    board, steps = Board(grid), []
    unique: bool | None = False
    contradiction = None
    try:
        _check_clues(grid)
        for step in _steps(board, STRATEGIES):
            steps.append(step)
        unique = _is_unique(board)
    except ContradictionError as error:
        contradiction = error
    return Solution(grid, board.grid, board.candidates, steps, unique, contradiction)


def _check_clues(grid: str) -> None:
    clues = (cell for cell in CELLS if grid[cell] != ".")
    if clashes := sorted((a, b) for a in clues for b in PEERS[a] if grid[a] == grid[b]):
        a, b = clashes[0]
        message = f"The {grid[a]} in {name(a)} clashes with the {grid[b]} in {name(b)}."
        raise ContradictionError(message, sorted({cell for cell, _ in clashes}))


def _steps(board: Board, strategies: Iterable[Strategy]) -> Iterator[Step]:
    while 0 in board.digits:
        for strategy in strategies:
            if step := strategy(board):
                board.take(step)
                yield step
                break
        else:
            return


def _is_unique(board: Board) -> bool | None:
    """Tell a hard puzzle from an open or impossible one, by trial. No digit tried is kept."""
    if 0 not in board.digits:
        return True
    trials, solutions = _trials(board), 0
    _, first, _ = trials[0]
    for _ in range(MOST_TRIALS):
        before, cell, digit = trials.pop()
        trial = before.with_digit(cell, digit)
        try:
            list(_steps(trial, SINGLES))
        except ContradictionError:
            pass
        else:
            trials += _trials(trial)
            solutions += 0 not in trial.digits
        if solutions > 1:
            return False
        if not trials:
            if solutions:
                return True
            message = f"Every digit that fits {name(first)} leads to a contradiction."
            raise ContradictionError(message, [first])
    return None


def _trials(board: Board) -> list[tuple[Board, int, int]]:
    """Each way to fill the open cell that has the fewest marks."""
    counts = [marks.bit_count() or 10 for marks in board.marks]
    cell = counts.index(min(counts))
    return [(board, cell, digit) for digit in MARKED[board.marks[cell]]]
