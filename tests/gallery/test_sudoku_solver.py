"""The solver, checked against brute force."""

import random

import pytest

from gallery.scenes.sudoku import DEMOS, EMPTY, Board, attempt, solve
from support.server import ROOT
from support.sudoku import make_puzzle, solutions

PUBLIC = ROOT.parent / "shared/data/sudoku/by-technique"
STRATEGIES = {"naked single", "hidden single"} | {
    f"{kind} {size}" for kind in ("naked", "hidden", "pointing") for size in ("pair", "triple")
}


def put(grid, cell, digit):
    return grid[:cell] + str(digit) + grid[cell + 1 :]


def assert_sound(solution, answer):
    board = Board(solution.clues)
    for step in solution.steps:
        assert step.strategy in STRATEGIES
        assert set(step.digits) <= {int(answer[cell]) for cell in step.cells}
        assert all(str(digit) in step.explanation for digit in step.digits)
        assert bool(step.struck) != step.strategy.endswith("single")
        for cell, digit in step.struck:
            assert digit != int(answer[cell])
            assert digit in board.candidates[cell]
        board.take(step)
    assert board.grid == solution.grid
    for found, marks, right in zip(solution.grid, solution.candidates, answer, strict=True):
        assert found == right or (found == "." and int(right) in marks)


@pytest.mark.parametrize("technique", ["n1", "h1", "n2", "h2", "n3", "h3", "lc1", "bf2"])
def test_public_puzzles_are_solved_unless_they_need_an_x_wing(technique):
    if not PUBLIC.exists():
        pytest.skip("The public puzzles are not here")
    for line in (PUBLIC / f"{technique}.txt").read_text().splitlines():
        solution = solve(line)
        assert_sound(solution, line.split()[1])
        assert solution.solved == (technique != "bf2")
        assert solution.unique


def test_the_demos_are_solved_and_need_all_strategies_but_one():
    for demo in DEMOS:
        assert [solve(demo).grid] == solutions(demo)
        assert_sound(solve(demo), solve(demo).grid)
    used = {step.strategy for demo in DEMOS for step in solve(demo).steps}
    assert used == STRATEGIES - {"hidden triple"}


def test_three_digits_with_three_places_are_a_hidden_triple():
    solution = solve("." * 9 + "...123..." + "......123" + "." * 54)
    [step] = solution.steps
    assert (step.strategy, step.cells, step.digits) == ("hidden triple", (0, 1, 2), (1, 2, 3))
    assert solution.candidates[:4] == [(1, 2, 3)] * 3 + [(4, 5, 6, 7, 8, 9)]


@pytest.mark.parametrize("seed", range(6))
def test_a_made_puzzle_is_never_guessed_at_and_any_wrong_clue_is_caught(seed):
    puzzle, answer = make_puzzle(seed)
    assert_sound(solve(puzzle), answer)
    for cell in random.Random(seed).sample(range(81), 12):
        if puzzle[cell] != ".":
            looser = solve(put(puzzle, cell, "."))
            assert looser.unique is False
            for each in solutions(looser.clues, 3):
                assert_sound(looser, each)
        for digit in set(Board(puzzle).candidates[cell]) - {int(answer[cell])}:
            with pytest.raises(ValueError, match=r"row \d|column \d|box"):
                solve(put(puzzle, cell, digit))


def test_an_empty_grid_stays_empty():
    solution = solve(EMPTY)
    assert (solution.grid, solution.steps, solution.unique) == (EMPTY, [], False)


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ("5...5", "5 in row 1, column 1 clashes with the 5 in row 1, column 5"),
        ("7.........7", "row 1, column 1 clashes with the 7 in row 2, column 2"),
        ("12345678." + "........9", "no digit for row 1, column 9"),
        ("123456..." + "......7..", "no room for 7 in row 1"),
    ],
)
def test_a_contradiction_says_where(start, message):
    with pytest.raises(ValueError, match=message):
        solve(start.ljust(81, "."))


def test_an_editor_is_told_of_every_clash():
    assert attempt("11.....22".ljust(81, ".")).contradiction.cells == (0, 1, 7, 8)
