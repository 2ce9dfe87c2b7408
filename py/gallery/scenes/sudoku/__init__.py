"""Reads a Sudoku and solves it as a person would, a step at a time. Needs no browser."""

from gallery.scenes.sudoku.board import EMPTY, Board, ContradictionError, Step, name
from gallery.scenes.sudoku.demos import DEMOS
from gallery.scenes.sudoku.reader import Puzzle, read
from gallery.scenes.sudoku.solver import Solution, attempt, solve

__all__ = [
    "DEMOS",
    "EMPTY",
    "Board",
    "ContradictionError",
    "Puzzle",
    "Solution",
    "Step",
    "attempt",
    "name",
    "read",
    "solve",
]
