"""Reads a Sudoku and solves it as a person would, a step at a time. Needs no browser."""

from gallery.sudoku.board import EMPTY, Board, ContradictionError, Step, name
from gallery.sudoku.demos import DEMOS
from gallery.sudoku.reader import Puzzle, read
from gallery.sudoku.solver import Solution, attempt, solve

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
