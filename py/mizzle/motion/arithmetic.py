"""Where CSS's arithmetic differs from Python's: it gives infinities and NaN, and never fails."""

import math
from collections.abc import Callable

ROUNDINGS: dict[str, Callable[[float], int]] = {
    "nearest": lambda value: math.floor(value + 0.5),
    "up": math.ceil,
    "down": math.floor,
    "to-zero": math.trunc,
}


def divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def rounded(value: float, step: float, strategy: str = "nearest") -> float:
    step = abs(step)
    if not step or (math.isinf(value) and math.isinf(step)):
        return math.nan
    if math.isinf(value / step):
        return value
    share = value / step if step < math.inf else value and math.copysign(0.25, value)
    steps = ROUNDINGS[strategy](share)
    return steps * step if steps else math.copysign(0, value)


def modulo(a: float, b: float) -> float:
    opposed = math.copysign(1, a) != math.copysign(1, b)
    return math.nan if not b or (math.isinf(b) and opposed) else a % b


def progress(value: float, start: float, end: float) -> float:
    return min(max(divide(value - start, end - start), 0), 1)


def power(base: float, exponent: float) -> float:
    if base < 0 and math.isfinite(base + exponent) and exponent % 1:
        return math.nan
    try:
        return math.pow(base, exponent)
    except (OverflowError, ValueError):  # Too large, or zero to a negative power.
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf


def logarithm(value: float, base: float = math.e) -> float:
    above, below = (math.log(each) if each else -math.inf for each in (value, base))
    return divide(above, below)


def sine(degrees: float) -> float:
    """Exactly 0 at a half turn, so that `sign()` and division see a zero."""
    return math.sin(math.radians(degrees)) if degrees % 180 or not degrees else 0


def cosine(degrees: float) -> float:
    return 0 if degrees % 180 == 90 else math.cos(math.radians(degrees))


def tangent(degrees: float) -> float:
    return divide(sine(degrees), cosine(degrees))
