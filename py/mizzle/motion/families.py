"""The named easings. Each family is defined easing in, and mirrored for out and in-out."""

import math
from functools import partial

from mizzle.motion.curves import RealFunction

OVERSHOOT = 1.70158
"""Penner's constant, which makes `back` overshoot by 10%."""


def _expo(t: float) -> float:
    return (math.pow(1024, t) - 1) / 1023


def _back(t: float, overshoot: float = OVERSHOOT) -> float:
    return t * t * (t + overshoot * (t - 1))


def _elastic(t: float, period: float = 0.3) -> float:
    return _expo(t) * math.cos((1 - t) * math.tau / period)


def _bounce(t: float) -> float:
    """Four arcs under one gravity, each half as wide as the next."""
    arcs = ((0.125, 0.125), (0.5, 0.25), (1.25, 0.5), (2.75, 1))
    return max(half_width**2 - (2.75 * t - top) ** 2 for top, half_width in arcs)


FAMILIES: dict[str, RealFunction] = {
    "sine": lambda t: 1 - math.cos(t * math.pi / 2),
    "quad": lambda t: t**2,
    "cubic": lambda t: t**3,
    "quart": lambda t: t**4,
    "quint": lambda t: t**5,
    "expo": _expo,
    "circ": lambda t: 1 - math.sqrt(1 - t * t),
    "back": _back,
    "elastic": _elastic,
    "bounce": _bounce,
}

# Each half of an in-out is half size, so by convention these two are made stronger.
IN_OUT: dict[str, RealFunction] = {
    "back": partial(_back, overshoot=OVERSHOOT * 1.525),
    "elastic": partial(_elastic, period=0.45),
}


def _named(mode: str, family: str) -> RealFunction:
    whole = FAMILIES[family]
    half = IN_OUT.get(family, whole)

    def curve(t: float) -> float:
        if not 0 < t < 1:
            return float(t >= 1)
        if mode == "in-out":
            return half(2 * t) / 2 if t < 0.5 else 1 - half(2 - 2 * t) / 2
        return whole(t) if mode == "in" else 1 - whole(1 - t)

    return curve


NAMED = {
    f"{mode}-{family}": _named(mode, family)
    for family in FAMILIES
    for mode in ("in", "out", "in-out")
}
