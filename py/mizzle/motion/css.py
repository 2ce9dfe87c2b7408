"""Reads a CSS easing function, and gives its curve and its canonical text."""

import math
from itertools import pairwise

from mizzle.motion import curves
from mizzle.motion.curves import RealFunction
from mizzle.motion.sampling import linear_css
from mizzle.motion.tokens import Tokens

SMALLEST, LARGEST = 1e-38, 3.4028234e38
"""Browsers keep numbers within a 32-bit float, and counts within a 32-bit integer."""
MAX_STEPS = 2**31 - 1

KEYWORDS: dict[str, RealFunction] = {
    "linear": float,
    "ease": curves.bezier(0.25, 0.1, 0.25, 1),
    "ease-in": curves.bezier(0.42, 0, 1, 1),
    "ease-out": curves.bezier(0, 0, 0.58, 1),
    "ease-in-out": curves.bezier(0.42, 0, 0.58, 1),
    "step-start": curves.steps(1, "start"),
    "step-end": curves.steps(1, "end"),
}


def read_function(tokens: Tokens) -> tuple[RealFunction, str]:
    readers = {"cubic-bezier": _bezier, "steps": _steps, "linear": _linear}
    if tokens.next.kind != "function" or tokens.next.name not in readers:
        raise tokens.unexpected(
            "a name such as 'ease-out' or 'out-back', or cubic-bezier(), steps() or linear()"
        )
    result = readers[tokens.take().name](tokens)
    tokens.close()
    return result


def _amount(tokens: Tokens) -> tuple[float, bool]:
    """A number or a percentage, and whether it is a percentage."""
    if tokens.next.kind == "function":
        from mizzle.motion import calc  # Imported late, since few easings use calc().

        value, dimension = calc.calculate(tokens)
        if dimension not in {calc.NUMBER, calc.PERCENT}:
            raise ValueError("a calculation must come to a number or a percentage, with no unit")
        percent = dimension == calc.PERCENT
    elif tokens.next.kind in {"number", "percent"}:
        token = tokens.take()
        value, percent = token.value, token.kind == "percent"
    else:
        raise tokens.unexpected("a number")
    return min(max(value, -LARGEST), LARGEST) if abs(value) > SMALLEST else 0.0, percent


def _number(tokens: Tokens, what: str) -> float:
    value, percent = _amount(tokens)
    if percent:
        raise ValueError(f"{what} must be a number, not a percentage")
    return value


def _bezier(tokens: Tokens) -> tuple[RealFunction, str]:
    numbers: list[float] = []
    for name in ("x1", "y1", "x2", "y2"):
        if numbers:
            tokens.expect(",")
        numbers.append(_number(tokens, name))
        if "x" in name and not 0 <= numbers[-1] <= 1:
            raise ValueError(f"{name} must be from 0 to 1")
    return curves.bezier(*numbers), f"cubic-bezier({', '.join(f'{n:.12g}' for n in numbers)})"


def _steps(tokens: Tokens) -> tuple[RealFunction, str]:
    literal = tokens.next.kind == "number"
    if literal and not tokens.next.text.lstrip("+-").isdigit():
        raise tokens.unexpected("a whole number of steps")
    asked = _number(tokens, "the number of steps")
    if literal and asked < 1:
        raise ValueError("the number of steps must be at least 1")
    # CSS rounds and clamps a count that is calculated.
    count = min(max(math.floor(asked + 0.5), 1), MAX_STEPS)
    position = tokens.word(*curves.JUMPS) if tokens.skip(",") else "end"
    if not position:
        raise tokens.unexpected(" or ".join(curves.JUMPS))
    if position == "jump-none" and count < 2:
        raise ValueError("jump-none needs at least 2 steps")
    return curves.steps(count, position), f"steps({count}, {position})"


def _linear(tokens: Tokens) -> tuple[RealFunction, str]:
    stops = [_stop(tokens)]
    while tokens.skip(","):
        stops.append(_stop(tokens))
    if len(stops) < 2:
        raise ValueError("linear() needs at least two stops")

    values: list[float] = []
    known: list[tuple[int, float]] = []
    for k, (value, times) in enumerate(stops):
        implied = [0.0] if k == 0 else [1.0] if k == len(stops) - 1 else []
        for time in times or implied:
            known.append((len(values), max(time, known[-1][1]) if known else time))
            values.append(value)
        if not (times or implied):
            values.append(value)
    # Stops with no time of their own are spread evenly between those that have one.
    times = [
        t0 + (t1 - t0) * k / (j - i) for (i, t0), (j, t1) in pairwise(known) for k in range(j - i)
    ]
    points = list(zip([*times, known[-1][1]], values, strict=True))
    return curves.polyline(points), linear_css(points, 15)


def _stop(tokens: Tokens) -> tuple[float, list[float]]:
    parts = [_amount(tokens)]
    while tokens.next.kind not in {",", ")", "end"}:
        parts.append(_amount(tokens))
    values = [value for value, percent in parts if not percent]
    times = [value / 100 for value, percent in parts if percent]
    if len(values) > 1:
        raise ValueError("two numbers in linear() need a comma between them")
    if not values or len(times) > 2 or (parts[0][1] and parts[-1][1]):
        raise ValueError("a stop is one number, with up to two percentages before or after it")
    return values[0], times
