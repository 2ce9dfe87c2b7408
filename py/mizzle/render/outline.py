"""The outline that an element's style gives it."""

import re
from math import hypot
from typing import Any

from mizzle.browser import layout
from mizzle.physics.outlines import MOST_CORNERS, Outline, is_simple, rounded, simplified

LENGTH = r"calc\(.*?\)|-?[\d.]+(?:e[+-]\d+)?(?:px|%)"
"""A computed length: pixels, a percentage, or a sum of the two."""


def of_style(style: Any, width: float, height: float, scale: float) -> Outline:
    """By its computed `clip-path` or `border-radius`. The size is as laid out, before `scale`."""
    kind, _, arguments = style.clipPath.partition("(")
    lengths = re.findall(LENGTH, arguments)

    def pair(across: str, down: str) -> tuple[float, float]:
        return _pixels(across, width) * scale, _pixels(down, height) * scale

    wide, high = width * scale, height * scale
    if kind == "polygon" and len(lengths) <= 2 * MOST_CORNERS:
        corners = map(pair, lengths[::2], lengths[1::2])
        polygon = simplified([(x - wide / 2, y - high / 2) for x, y in corners])
        if is_simple(polygon):
            return Outline(0, wide / 2, high / 2, polygon)
    if kind in ("circle", "ellipse"):
        given = re.findall(LENGTH, arguments.partition("at ")[0])
        if kind == "circle":
            diagonal = hypot(width, height) / 2**0.5
            return Outline(_pixels(given[0], diagonal) * scale if given else min(wide, high) / 2)
        across, down = pair(*given) if len(given) == 2 else (wide / 2, high / 2)
        return rounded(2 * across, 2 * down, [(across, down)] * 4)
    if (whole := style.borderRadius).count(" ") == 0 and re.fullmatch(LENGTH, whole):
        return rounded(wide, high, [pair(whole, whole)] * 4)
    radii = [re.findall(LENGTH, each) for each in layout.corner_radii(style)]
    return rounded(wide, high, [pair(each[0], each[-1]) if each else (0, 0) for each in radii])


def _pixels(length: str, whole: float) -> float:
    terms = re.findall(r"(-? ?[\d.]+(?:e[+-]\d+)?)(px|%)", length)
    return sum(float(n.replace(" ", "")) * (whole / 100 if unit == "%" else 1) for n, unit in terms)
