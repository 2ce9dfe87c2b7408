"""The named easings. Each family is written once, easing in, and turned about for the rest."""

import math
from functools import partial

from mizzle.motion.curves import Curve

OVERSHOOT = 1.70158
"""What makes `back` go a tenth too far."""


def _expo(t: float) -> float:
    return (math.pow(1024, t) - 1) / 1023


def _back(t: float, overshoot: float = OVERSHOOT) -> float:
    return t * t * (t + overshoot * (t - 1))


def _elastic(t: float, period: float = 0.3) -> float:
    return _expo(t) * math.cos((1 - t) * math.tau / period)


def _bounce(t: float) -> float:
    """Four arcs under one gravity, each half as wide as the next."""
    arcs = ((0.125, 0.125), (0.5, 0.25), (1.25, 0.5), (2.75, 1))
    return max(reach**2 - (2.75 * t - top) ** 2 for top, reach in arcs)


FAMILIES: dict[str, Curve] = {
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

# At half the size these two would swing too little, so by custom they are made stronger.
HALVES: dict[str, Curve] = {
    "back": partial(_back, overshoot=OVERSHOOT * 1.525),
    "elastic": partial(_elastic, period=0.45),
}


def _named(way: str, family: str) -> Curve:
    whole = FAMILIES[family]
    half = HALVES.get(family, whole)

    def curve(t: float) -> float:
        if not 0 < t < 1:
            return float(t >= 1)
        if way == "in-out":
            return half(2 * t) / 2 if t < 0.5 else 1 - half(2 - 2 * t) / 2
        return whole(t) if way == "in" else 1 - whole(1 - t)

    return curve


NAMED = {
    f"{way}-{family}": _named(way, family) for family in FAMILIES for way in ("in", "out", "in-out")
}
