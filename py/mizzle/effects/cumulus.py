"""The shape of one cloud: where its puffs and letters go. It needs no browser."""

from random import Random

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
CELL = 12


TONES = 8
"""From 0, in the shade of the underside, up to a sunlit top."""

NEAREST = sorted(
    ((half, up) for up in range(-4, 6) for half in range(-12, 13) if half % 2 == up % 2),
    key=lambda step: step[0] ** 2 / 4 + 1.15 * step[1] ** 2,
)
"""Steps across a lattice laid like bricks, in half cells and rows, the shortest first."""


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


def letters(centres: list[tuple[float, float]], random: Random) -> list[tuple[int, int, int]]:
    """The y, x and tone of each letter, in reading order.

    Each puff takes the free cells nearest to it, so no letter hides another.
    """
    tones: dict[tuple[int, int], int] = {}
    for x, y in centres:
        row = round((BASE - y) / CELL)
        middle = 2 * round((x / CELL * 2 - row) / 2) + row
        full = len(tones) + LETTERS_PER_PUFF
        for half, up in NEAREST:
            cell = (BASE - (row + up) * CELL, (middle + half) * CELL // 2)
            if row + up >= 0 and cell not in tones:
                light = 1.4 + 0.42 * row + 1.45 * up - 0.14 * half + 1.3 * random.random()
                tones[cell] = min(TONES - 1, max(0, int(light)))
                if len(tones) == full:
                    break
    return sorted((y, x, tone) for (y, x), tone in tones.items())
