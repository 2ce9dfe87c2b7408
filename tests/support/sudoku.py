"""Brute force, which shares nothing with the solver that it checks, and puzzles made with it."""

import random
from itertools import islice

HOUSES = [(("row", k // 9), ("column", k % 9), (k // 27, k % 9 // 3)) for k in range(81)]
SEEN = [[j for j in range(81) if j != k and {*HOUSES[j]} & {*HOUSES[k]}] for k in range(81)]


def solutions(grid, most=2, order=sorted):
    if any(grid[k] != "." and grid[k] == grid[j] for k in range(81) for j in SEEN[k]):
        return []

    def fill(cells, free):
        if not free:
            yield "".join(cells)
            return
        k = min(free, key=lambda k: len(free[k]))
        for digit in order(free[k]):
            cells[k] = digit
            rest = free | {j: free[j] - {digit} for j in SEEN[k] if j in free}
            del rest[k]
            yield from fill(cells, rest)

    free = {k: {*"123456789"} - {grid[j] for j in SEEN[k]} for k in range(81) if grid[k] == "."}
    return list(islice(fill(list(grid), free), most))


def make_puzzle(seed):
    """A puzzle with one solution and no clue to spare, and that solution."""
    dice = random.Random(seed)
    [answer] = solutions("." * 81, 1, lambda digits: dice.sample(sorted(digits), len(digits)))
    puzzle = answer
    for k in dice.sample(range(81), 81):
        fewer = puzzle[:k] + "." + puzzle[k + 1 :]
        if len(solutions(fewer)) == 1:
            puzzle = fewer
    return puzzle, answer
