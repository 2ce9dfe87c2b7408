"""Limits on the numbers that a world accepts."""

from math import hypot, inf

from mizzle import checks

MAX_PARTICLES = 20_000
MIN_MASS = 1e-6

MAX_VALUE = 1e12
"""The largest number that a set accepts: small enough that no run of steps overflows."""

count_check = checks.whole(0, MAX_PARTICLES)
mass_check = checks.number(MIN_MASS, checks.FAR)
friction_check = checks.number(0, 10)
rate_check = checks.whole(30, 960)
"""For steps a second."""

_bounded = checks.number(-MAX_VALUE, MAX_VALUE)


def check_bounded(**numbers: object) -> None:
    for name, value in numbers.items():
        _bounded(name, value)


def check_launch(
    x: float,
    y: float,
    vx: float,
    vy: float,
    angle: float,
    spin: float,
    mass: float,
    radius: float,
    life: float,
) -> None:
    """Thousands of particles start in a second, so one combined test covers the usual case."""
    try:
        bounded = hypot(x, y, vx, vy, angle, spin) <= MAX_VALUE and life / 1.0 > 0
        if bounded and MIN_MASS <= mass <= checks.FAR and 0 <= radius <= checks.FAR:
            return
    except (TypeError, OverflowError):
        pass
    check_bounded(x=x, y=y, vx=vx, vy=vy, angle=angle, spin=spin)
    mass_check("mass", mass)
    checks.distance("radius", radius)
    if life != inf:
        checks.number(1e-6, MAX_VALUE)("life", life)
