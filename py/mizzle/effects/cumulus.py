"""The shape of one cloud: where its puffs and letters go. It needs no browser."""

from random import Random
from typing import NamedTuple

WIDTH, HEIGHT = 540, 200
BASE = 176
"""The y of the cloud's flat underside."""

HEAP = (
    *((0.0, 0.0), (-1.0, 0.0), (1.0, 0.0), (-2.0, 0.0), (2.0, 0.0), (-3.0, 0.2), (3.0, 0.15)),
    *((-0.2, 0.85), (-1.15, 0.85), (0.8, 0.8), (-2.25, 0.95), (1.95, 0.95)),
    *((-1.0, 1.75), (-0.3, 1.9), (0.95, 1.5)),
)
"""The 15 puffs, in steps from the middle and up from the base. Each rests on earlier ones."""

LETTERS_PER_PUFF = 25
RADIUS = 40
CELL_WIDTH, CELL_HEIGHT = 12, 12


class Letter(NamedTuple):
    y: int
    x: int
    light: float
    """From 0, in the shade of the underside, to 1 on a sunlit top."""


def puffs(random: Random) -> list[tuple[float, float]]:
    """The centres of a heap that leans to one side."""
    lean, side = random.uniform(-22, 22), random.choice((-1, 1))
    return [
        (
            WIDTH / 2 + side * across * 66 + lean * up + random.uniform(-8, 8),
            BASE - 17 - up * random.uniform(50, 56),
        )
        for across, up in HEAP
    ]


def letters(centres: list[tuple[float, float]], random: Random) -> list[Letter]:
    """Each puff takes the free cells of a lattice nearest to it, so no letter hides another.

    They come in reading order.
    """
    taken: dict[tuple[int, int], Letter] = {}
    for x, y in centres:
        column, row = round(x / CELL_WIDTH), round((BASE - y) / CELL_HEIGHT)
        free = [
            (
                ((c + r % 2 / 2) * CELL_WIDTH - x) / RADIUS,
                (BASE - r * CELL_HEIGHT - y) / RADIUS,
                c,
                r,
            )
            for r in range(max(0, row - 4), row + 6)
            for c in range(column - 6, column + 7)
            if (c, r) not in taken
        ]
        free.sort(key=lambda cell: cell[0] * cell[0] + 1.15 * cell[1] * cell[1])
        for dx, dy, c, r in free[:LETTERS_PER_PUFF]:
            light = 0.2 + 0.055 * r - 0.45 * dy - 0.12 * dx
            taken[c, r] = Letter(
                round(y + dy * RADIUS),
                round(x + dx * RADIUS),
                min(1.0, max(0.0, light + 0.16 * random.random() - 0.08)),
            )
    return sorted(taken.values())
