"""The checks for what space is made of: points, sizes and colours."""

import re
from numbers import Real
from typing import Any

from mizzle import checks
from mizzle.space.vectors import Vector

Color = str | tuple[float, float, float]
MAX_SIZE = 1e110
"""Larger than any model, and small enough that products stay finite."""


text = checks.instance(str, "a string")


def point(name: str, value: Any) -> Vector:
    accepts = "three finite numbers, (x, y, z)"
    try:
        x, y, z = value
        if -MAX_SIZE <= x <= MAX_SIZE and -MAX_SIZE <= y <= MAX_SIZE and -MAX_SIZE <= z <= MAX_SIZE:
            return float(x), float(y), float(z)
    except (TypeError, ValueError):
        raise checks.refusal(TypeError, name, accepts, value) from None
    raise checks.refusal(ValueError, name, accepts, value)


def points(name: str, value: object) -> tuple[Vector, ...]:
    each = f"each of {name}"
    return tuple([point(each, one) for one in checks.listed(name, value)])


def direction(name: str, value: object) -> Vector:
    checked = point(name, value)
    if not any(checked):
        raise checks.refusal(ValueError, name, "a direction, with some length", value)
    return checked


def _finite(accepts: str, low: float) -> checks.Check[float]:
    def check(name: str, value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, (float, int, Real)):
            raise checks.refusal(TypeError, name, accepts, value)
        if value <= low or not value < MAX_SIZE * 1e6:
            raise checks.refusal(ValueError, name, accepts, value)
        return float(value)

    return check


size = _finite("a finite number above 0", 1e-120)
angle = _finite("a finite number of degrees", -MAX_SIZE)
pixels = _finite("a finite number of pixels", -MAX_SIZE)


def rgb(name: str, value: Any) -> Vector:
    """A colour as red, green and blue from 0 to 1."""
    accepts = "a colour such as '#9cf', '#99ccff' or (0.6, 0.8, 1)"
    if isinstance(value, str):
        if not (found := re.fullmatch(r"\s*#((?:[0-9a-fA-F]{3}){1,2})\s*", value)):
            raise checks.refusal(ValueError, name, accepts, value)
        digits = found[1] if len(found[1]) == 6 else "".join(2 * each for each in found[1])
        red, green, blue = bytes.fromhex(digits)
        return red / 255, green / 255, blue / 255
    try:
        red, green, blue = value
        if 0 <= red <= 1 and 0 <= green <= 1 and 0 <= blue <= 1:
            return float(red), float(green), float(blue)
    except (TypeError, ValueError):
        raise checks.refusal(TypeError, name, accepts, value) from None
    raise checks.refusal(ValueError, name, accepts, value)


optional_rgb = checks.optional(rgb)


def color(name: str, value: Any) -> Color | None:
    """The check for a colour that is kept as it was written."""
    checked = optional_rgb(name, value)
    return value if isinstance(value, str) else checked


def packed(color: Vector) -> int:
    """A colour as 0xRRGGBB."""
    red, green, blue = color
    return int(red * 255 + 0.5) << 16 | int(green * 255 + 0.5) << 8 | int(blue * 255 + 0.5)
