"""`calc()` and the other maths functions of CSS Values Level 4, with their units."""

import math
from collections.abc import Callable
from typing import NamedTuple

from mizzle.motion import arithmetic
from mizzle.motion.tokens import Tokens

MAX_DEPTH = 100
"""How many brackets may be open at once, as in Chromium."""

Dimension = tuple[int, ...]
"""The power of each of: percentage, length, angle, time, frequency, resolution."""

NUMBER: Dimension = (0,) * 6
PERCENT, LENGTH, ANGLE, TIME, FREQUENCY, RESOLUTION = (
    tuple(int(i == k) for i in range(6)) for k in range(6)
)


class Quantity(NamedTuple):
    value: float
    dimension: Dimension = NUMBER


_SIZES: dict[Dimension, dict[str, float]] = {
    LENGTH: {"px": 1, "in": 96, "pt": 96 / 72, "pc": 16}
    | {"cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6},
    ANGLE: {"deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360},
    TIME: {"s": 1, "ms": 0.001},
    FREQUENCY: {"hz": 1, "khz": 1000},
    RESOLUTION: {"dppx": 1, "x": 1, "dpi": 1 / 96, "dpcm": 2.54 / 96},
}
UNITS = {unit: Quantity(size, of) for of in _SIZES for unit, size in _SIZES[of].items()}
CONSTANTS = {
    "e": math.e,
    "pi": math.pi,
    "infinity": math.inf,
    "-infinity": -math.inf,
    "nan": math.nan,
}


class Function(NamedTuple):
    compute: Callable[..., float]
    min_arguments: int = 1
    max_arguments: float = 1
    takes: tuple[Dimension, ...] = ()
    """Empty for any dimension. All of the arguments must be of the same one."""
    gives: Dimension | None = None
    """None for the dimension of the arguments."""


FUNCTIONS = {
    "calc": Function(float),
    "-webkit-calc": Function(float),
    "min": Function(lambda *values: min(values), 1, math.inf),
    "max": Function(lambda *values: max(values), 1, math.inf),
    "clamp": Function(lambda low, value, high: max(low, min(value, high)), 3, 3),
    "round": Function(arithmetic.rounded, 2, 2),
    "mod": Function(arithmetic.modulo, 2, 2),
    "rem": Function(math.fmod, 2, 2),
    "abs": Function(abs),
    "sign": Function(lambda value: value and math.copysign(1, value), gives=NUMBER),
    "hypot": Function(math.hypot, 1, math.inf),
    "progress": Function(arithmetic.progress, 3, 3, gives=NUMBER),
    "sin": Function(arithmetic.sine, takes=(NUMBER, ANGLE), gives=NUMBER),
    "cos": Function(arithmetic.cosine, takes=(NUMBER, ANGLE), gives=NUMBER),
    "tan": Function(arithmetic.tangent, takes=(NUMBER, ANGLE), gives=NUMBER),
    "asin": Function(lambda x: math.degrees(math.asin(x)), takes=(NUMBER,), gives=ANGLE),
    "acos": Function(lambda x: math.degrees(math.acos(x)), takes=(NUMBER,), gives=ANGLE),
    "atan": Function(lambda x: math.degrees(math.atan(x)), takes=(NUMBER,), gives=ANGLE),
    "atan2": Function(lambda y, x: math.degrees(math.atan2(y, x)), 2, 2, gives=ANGLE),
    "pow": Function(arithmetic.power, 2, 2, takes=(NUMBER,)),
    "sqrt": Function(math.sqrt, takes=(NUMBER,)),
    "exp": Function(lambda x: arithmetic.power(math.e, x), takes=(NUMBER,)),
    "log": Function(arithmetic.logarithm, 1, 2, takes=(NUMBER,)),
}


def calculate(tokens: Tokens) -> Quantity:
    """Read one maths function. A result of NaN becomes 0, as in CSS."""
    value, dimension = _call(tokens, 1)
    return Quantity(0 if math.isnan(value) else value, dimension)


def _sum(tokens: Tokens, depth: int) -> Quantity:
    if depth > MAX_DEPTH:
        raise ValueError(f"brackets may be nested {MAX_DEPTH} deep at most")
    total, dimension = _product(tokens, depth)
    while tokens.next.kind in {"+", "-"}:
        sign = tokens.take()
        if not (sign.spaced and tokens.next.spaced):
            raise ValueError(f"“{sign.kind}” needs a space on each side")
        term = _product(tokens, depth)
        if term.dimension != dimension:
            raise ValueError(f"the two sides of “{sign.kind}” have different units")
        total += term.value if sign.kind == "+" else -term.value
    return Quantity(total, dimension)


def _product(tokens: Tokens, depth: int) -> Quantity:
    value, dimension = _factor(tokens, depth)
    while tokens.next.kind in {"*", "/"}:
        power = 1 if tokens.take().kind == "*" else -1
        factor = _factor(tokens, depth)
        value = value * factor.value if power == 1 else arithmetic.divide(value, factor.value)
        dimension = tuple(a + power * b for a, b in zip(dimension, factor.dimension, strict=True))
    return Quantity(value, dimension)


def _factor(tokens: Tokens, depth: int) -> Quantity:
    token = tokens.next
    if token.kind == "function":
        return _call(tokens, depth + 1)
    if tokens.skip("("):
        inside = _sum(tokens, depth + 1)
        tokens.close()
        return inside
    if tokens.skip("number"):
        return Quantity(token.value)
    if tokens.skip("percent"):
        return Quantity(token.value, PERCENT)
    if tokens.word(*CONSTANTS):
        return Quantity(CONSTANTS[token.name])
    if token.kind != "dimension":
        raise tokens.unexpected("a number")
    if token.name not in UNITS:
        raise tokens.unexpected("a unit whose size is the same on every page")
    size, dimension = UNITS[tokens.take().name]
    return Quantity(token.value * size, dimension)


def _call(tokens: Tokens, depth: int) -> Quantity:
    if tokens.next.name not in FUNCTIONS:
        raise tokens.unexpected("a number or a maths function")
    name = tokens.take().name
    function, options = FUNCTIONS[name], []
    if name == "round" and (strategy := tokens.word(*arithmetic.ROUNDINGS)):
        options.append(strategy)
        tokens.expect(",")
    values: list[float] = []
    dimensions = set()
    while not values or tokens.skip(","):
        if name == "clamp" and len(values) != 1 and tokens.word("none"):
            values.append(math.inf if values else -math.inf)
        else:
            value, dimension = _sum(tokens, depth)
            values.append(value)
            dimensions.add(dimension)
    tokens.close()

    if name == "round" and len(values) == 1 and dimensions == {NUMBER}:
        values.append(1)
    if not function.min_arguments <= len(values) <= function.max_arguments:
        raise ValueError(f"{name}() has the wrong number of arguments")
    dimension = dimensions.pop()
    if dimensions or (function.takes and dimension not in function.takes):
        raise ValueError(f"{name}() has arguments in the wrong units")
    if ANGLE in function.takes and dimension == NUMBER:
        values = [math.degrees(values[0])]
    try:
        value = math.nan if any(map(math.isnan, values)) else function.compute(*values, *options)
    except ValueError:  # Outside the function's domain.
        value = math.nan
    return Quantity(value, function.gives or dimension)
