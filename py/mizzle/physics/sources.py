"""Where new particles come from, and how they leave."""

from collections.abc import Callable
from math import cos, inf, radians, sin
from random import Random
from typing import NamedTuple

from mizzle import checks
from mizzle.physics.particles import Particles

Span = float | tuple[float, float]
"""A number, or the two ends of a range to pick from."""

Source = Callable[[Random], tuple[float, float]]

life_check = checks.number(0.01, 3600)
spread_check = checks.number(0, 360)
_random_check = checks.instance(Random, "a random.Random")


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float

    def pick(self, random: Random) -> tuple[float, float]:
        t = random.random()
        return self.x1 + (self.x2 - self.x1) * t, self.y1 + (self.y2 - self.y1) * t


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def pick(self, random: Random) -> tuple[float, float]:
        return random.uniform(self.left, self.right), random.uniform(self.top, self.bottom)


def span(name: str, value: object, check: checks.Check[float] = checks.real) -> tuple[float, float]:
    ends = value if isinstance(value, (tuple, list)) else (value, value)
    if len(ends) != 2:
        raise checks.refusal(ValueError, name, "a number or a pair of numbers", value)
    return check(name, ends[0]), check(name, ends[1])


class Spray:
    """Launches particles from a source: `spread` degrees wide, about `direction` (-90 is up)."""

    @checks.options
    def __init__(
        self,
        source: Source,
        random: Random,
        *,
        speed: Span = (50, 200),
        direction: float = -90,
        spread: float = 360,
        spin: Span = 0,
        life: Span | None = 2,
        radius: float = 0,
    ) -> None:
        self._source = checks.function("source", source)
        self._random = _random_check("random", random)
        self._speed, self._spin = span("speed", speed), span("spin", spin)
        self._direction = checks.real("direction", direction)
        self._spread = spread_check("spread", spread)
        self._life = None if life is None else span("life", life, life_check)
        self._radius = checks.distance("radius", radius)

    def __call__(self, particles: Particles, slot: int) -> None:
        uniform = self._random.uniform
        heading = radians(self._direction + self._spread * uniform(-0.5, 0.5))
        speed = uniform(*self._speed)
        particles.add(
            *self._source(self._random),
            speed * cos(heading),
            speed * sin(heading),
            spin=uniform(*self._spin),
            life=uniform(*self._life) if self._life else inf,
            radius=self._radius,
            slot=slot,
        )
