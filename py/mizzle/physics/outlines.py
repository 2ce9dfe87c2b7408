"""The outlines of solid things, and polygons cut into the convex parts that a solver needs."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from math import cos, dist, pi, radians, sin
from typing import NamedTuple

Point = tuple[float, float]

ARC_STEPS = 6
MOST_CORNERS = 100


class Outline(NamedTuple):
    """A box grown by a radius, which makes discs and pills too; or else a `polygon` in that box.

    Either is measured from the centre, and turned by `tilt` degrees.
    """

    radius: float
    half_width: float = 0
    half_height: float = 0
    polygon: tuple[Point, ...] = ()
    tilt: float = 0


def rounded(width: float, height: float, radii: Sequence[Point]) -> Outline:
    """A box with CSS's four corners: two radii each, clockwise from the top left."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = radii
    sides = ((width, ax + bx), (width, cx + dx), (height, ay + dy), (height, by + cy))
    fit = min([1.0, *(side / taken for side, taken in sides if taken)])
    every = [each * fit for corner in radii for each in corner]
    if max(every) - min(every) < 1:
        radius = min(every)
        return Outline(radius, max(0, width / 2 - radius), max(0, height / 2 - radius))
    points: list[Point] = []
    for k, (across, down) in enumerate(((-1, -1), (1, -1), (1, 1), (-1, 1))):
        rx, ry = every[2 * k : 2 * k + 2]
        x, y = across * (width / 2 - rx), down * (height / 2 - ry)
        turns = ((k + 2 + step / ARC_STEPS) * pi / 2 for step in range(ARC_STEPS + 1))
        points += [(x + rx * cos(turn), y + ry * sin(turn)) for turn in turns]
    return Outline(0, width / 2, height / 2, simplified(points))


def turned(point: Point, angle: float) -> Point:
    c, s = cos(radians(angle)), sin(radians(angle))
    return point[0] * c - point[1] * s, point[0] * s + point[1] * c


def area(polygon: Sequence[Point]) -> float:
    """Positive if it runs clockwise on the screen."""
    return sum(_cross((0, 0), a, b) for a, b in pairwise([*polygon, polygon[0]])) / 2


def simplified(polygon: Sequence[Point]) -> tuple[Point, ...]:
    """Clockwise, and without corners that repeat or lie on a straight edge."""
    points = [b for a, b in pairwise([polygon[-1], *polygon]) if dist(a, b) > 1e-6]
    corners = zip(points[-1:] + points, points, points[1:] + points[:1], strict=False)
    points = [b for a, b, c in corners if abs(_cross(a, b, c)) > 1e-6]
    return tuple(points if not points or area(points) > 0 else reversed(points))


def is_simple(polygon: Sequence[Point]) -> bool:
    """Whether it has some area, and no edge crosses another."""
    if len(polygon) < 3 or area(polygon) < 1:
        return False
    return not any(
        _cross(a, b, c) * _cross(a, b, d) < 0 and _cross(c, d, a) * _cross(c, d, b) < 0
        for (a, b), (c, d) in combinations(pairwise([*polygon, polygon[0]]), 2)
    )


def convex_parts(polygon: Sequence[Point], most: int) -> list[list[Point]]:
    """Cut a simple, clockwise polygon by ear clipping, taking up to `most` corners at a time."""
    left, parts = list(polygon), []
    while len(left) > 2:
        ears = (
            (start, size)
            for size in range(min(most, len(left)), 2, -1)
            for start in range(len(left))
            if _is_ear(left[start:] + left[:start], size)
        )
        if not (ear := next(ears, None)):
            break
        start, size = ear
        left = left[start:] + left[:start]
        parts.append(left[:size])
        del left[1 : size - 1]
    return parts


def _is_ear(polygon: list[Point], size: int) -> bool:
    """Whether the first corners make a convex shape with none of the others in it."""
    ear = polygon[:size]
    edges = list(pairwise([*ear, ear[0]]))
    convex = area(ear) > 0 and all(_cross(a, b, c) >= 0 for a, b in edges for c in ear)
    others = (each for each in polygon[size:] if each not in ear)
    return convex and not any(all(_cross(a, b, c) >= 0 for a, b in edges) for c in others)


def _cross(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
