"""The numbers that a world takes in."""

from math import hypot, inf

from mizzle import checks

MAX_PARTICLES = 20_000
LIGHTEST = 1e-6

WILDEST = 1e12
"""The largest number that a set takes in. No run of steps can take it on to infinity."""

count_check = checks.whole(0, MAX_PARTICLES)
mass_check = checks.number(LIGHTEST, checks.FAR)
rate_check = checks.whole(30, 960)
"""For steps a second."""

_tame = checks.number(-WILDEST, WILDEST)


def check_tame(**numbers: object) -> None:
    for name, value in numbers.items():
        _tame(name, value)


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
    """Thousands of particles start in a second, so the usual case gets one test of them all."""
    try:
        tame = hypot(x, y, vx, vy, angle, spin) <= WILDEST and life / 1.0 > 0
        if tame and LIGHTEST <= mass <= checks.FAR and 0 <= radius <= checks.FAR:
            return
    except (TypeError, OverflowError):
        pass
    check_tame(x=x, y=y, vx=vx, vy=vy, angle=angle, spin=spin)
    mass_check("mass", mass)
    checks.distance("radius", radius)
    if life != inf:
        checks.number(1e-6, WILDEST)("life", life)
