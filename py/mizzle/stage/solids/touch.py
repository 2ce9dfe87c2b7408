"""When two outlines first touch. That is always at a corner of one, and an edge of the other."""

from itertools import pairwise
from math import dist, hypot, inf, sqrt

from mizzle.physics.outlines import Outline, Point, turned

SKIN = 0.05
"""Pixels. Outlines that are this close touch."""


def first_touch(a: Outline, b: Outline, start: Point, way: Point) -> float | None:
    """The share of `way` after which `a`, setting out at `start` from `b`, first touches it.

    That is 0 if they touch already, and None if they miss each other.
    """
    (x, y), (dx, dy), gap = start, way, a.radius + b.radius + SKIN
    reach = gap + hypot(a.half_width, a.half_height) + hypot(b.half_width, b.half_height)
    if _entry((0, 0), (0, 0), reach, start, way) > 1:
        return None
    ours, theirs = [(x + across, y + down) for across, down in _corners(a)], _corners(b)
    share = min(
        _entry(*edge, gap, corner, heading)
        for corners, polygon, heading in ((ours, theirs, way), (theirs, ours, (-dx, -dy)))
        for edge in pairwise([*polygon, polygon[0]])
        for corner in corners
    )
    return share if share <= 1 else None


def _corners(outline: Outline) -> list[Point]:
    _, x, y, polygon, tilt = outline
    box = dict.fromkeys(((-x, -y), (x, -y), (x, y), (-x, y)))
    return [turned(corner, tilt) for corner in polygon or box]


def _entry(a: Point, b: Point, gap: float, start: Point, way: Point) -> float:
    """The share of `way` at which a point comes within `gap` of an edge or of its first end."""
    x, y, (dx, dy), found = start[0] - a[0], start[1] - a[1], way, inf
    closing, outside = -(x * dx + y * dy), x * x + y * y - gap * gap
    if outside <= 0:
        return 0.0
    if closing > 0 and (square := closing * closing - (dx * dx + dy * dy) * outside) >= 0:
        found = outside / (closing + sqrt(square))
    if length := dist(a, b):
        ux, uy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
        off, drift = x * uy - y * ux, dx * uy - dy * ux
        if abs(off) <= gap or off * drift < 0:
            share = (abs(off) - gap) / abs(drift) if abs(off) > gap else 0.0
            if 0 <= (x + dx * share) * ux + (y + dy * share) * uy <= length:
                found = min(found, share)
    return found
