"""The shape of one cloud: where its puffs and letters go. It needs no browser."""

from math import cos, pi, sin, sqrt
from random import Random
from typing import NamedTuple

WIDTH, HEIGHT = 460, 170
BASE = 140
"""The y of the cloud's flat underside."""

ROWS = (3, 5, 7)
"""Puffs in each row, from the top: 15 in all."""

LETTERS_PER_PUFF = 25
GOLDEN_ANGLE = pi * (3 - sqrt(5))


class Puff(NamedTuple):
    x: float
    y: float
    rx: float
    ry: float


class Letter(NamedTuple):
    x: int
    y: int
    size: int
    light: float
    """From 0, in the shade of the underside, to 1 on a sunlit top."""


def puffs(random: Random) -> list[Puff]:
    """A heap that leans to one side, on a flat base."""
    lean = random.uniform(-45, 45)
    heap = []
    for row, count in enumerate(ROWS):
        rise = len(ROWS) - 1 - row
        for k in range(count):
            across = (k - (count - 1) / 2) / 3
            radius = (41 - 12 * abs(across)) * random.uniform(0.88, 1.1)
            x = WIDTH / 2 + across * 178 + lean * rise / 2 + random.uniform(-9, 9)
            if rise:
                y = BASE - 20 - rise * (36 - 12 * abs(across)) + random.uniform(-8, 8)
                heap.append(Puff(x, y, radius, radius * 0.86))
            else:
                heap.append(Puff(x, BASE - radius * 0.55, radius * 1.2, radius * 0.55))
    return heap


def letters(puff: Puff, random: Random) -> list[Letter]:
    """Spread like the seeds of a sunflower, so that they neither clump nor line up."""
    start = random.uniform(0, 2 * pi)
    spread = []
    for k in range(LETTERS_PER_PUFF):
        out, turn = sqrt((k + 0.5) / LETTERS_PER_PUFF), start + k * GOLDEN_ANGLE
        dx, dy = out * cos(turn), out * sin(turn)
        y = puff.y + dy * puff.ry
        light = 0.3 + 0.55 * (BASE - y) / BASE - 0.3 * dy - 0.1 * dx + random.uniform(-0.08, 0.08)
        size = random.choice((20, 24) if out < 0.45 else (17, 20) if out < 0.8 else (14, 17))
        spread.append(Letter(round(puff.x + dx * puff.rx), round(y), size, min(1, max(0, light))))
    return spread
