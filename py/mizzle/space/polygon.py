"""Polygons and lines in space: measuring them, and cutting them with a plane."""

from collections.abc import Sequence
from itertools import repeat
from math import dist, hypot
from typing import NamedTuple

from mizzle.space.vectors import Vector, add, cross, dot, lerp

Plane = tuple[float, float, float, float]
"""A unit normal, and its dot product with every point of the plane."""


class Polygon(NamedTuple):
    """A face or a line, or a piece of one, inside a sphere."""

    center: Vector
    radius: float
    corners: Sequence[Vector]
    plane: Plane | None
    """None for a line."""
    source: int
    """Which face or line it is, or was cut from."""
    own: Sequence[bool] | None = None
    """For a piece: whether the edge that leaves each corner is one of the whole face's."""

    def piece(self, corners: Sequence[Vector], own: Sequence[bool]) -> "Polygon":
        return Polygon(*sphere(corners), corners, self.plane, self.source, own)

    def outline(self) -> list[tuple[Vector, Vector]]:
        """Its edges, without those that a cut made."""
        corners = self.corners
        if len(corners) == 2:
            return [(corners[0], corners[1])]
        edges = zip(corners, (*corners[1:], corners[0]), self.own or repeat(True), strict=False)
        return [(start, end) for start, end, own in edges if own]


def sphere(corners: Sequence[Vector]) -> tuple[Vector, float]:
    """The mean of some points, and how far they reach from it."""
    xs, ys, zs = zip(*corners, strict=True)
    count = len(xs)
    center = sum(xs) / count, sum(ys) / count, sum(zs) / count
    return center, max(map(dist, corners, repeat(center)))


def measure(corners: Sequence[Vector]) -> tuple[Plane, Vector, float, float] | None:
    """A face's plane, centre, radius and area, or None if it has no area."""
    # Newell's normal suits concave and warped faces. It is taken about one corner, so that a
    # model far from its origin keeps its precision.
    ox, oy, oz = corners[-1]
    nx = ny = nz = ax = ay = az = sx = sy = sz = 0.0
    for x, y, z in corners:
        x, y, z = x - ox, y - oy, z - oz  # noqa: PLW2901
        nx += ay * z - az * y
        ny += az * x - ax * z
        nz += ax * y - ay * x
        sx, sy, sz = sx + x, sy + y, sz + z
        ax, ay, az = x, y, z
    if not (length := hypot(nx, ny, nz)):
        return None
    nx, ny, nz, count = nx / length, ny / length, nz / length, len(corners)
    x, y, z = center = ox + sx / count, oy + sy / count, oz + sz / count
    radius = max(map(dist, corners, repeat(center)))
    return (nx, ny, nz, nx * x + ny * y + nz * z), center, radius, length / 2


def heights(plane: Plane, corners: Sequence[Vector]) -> list[float]:
    """How far each point is in front of a plane."""
    nx, ny, nz, offset = plane
    return [nx * x + ny * y + nz * z - offset for x, y, z in corners]


def warp(polygon: Polygon) -> float:
    """How far its corners stray from its plane."""
    return max(map(abs, heights(polygon.plane, polygon.corners))) if polygon.plane else 0.0


def cut(polygon: Polygon, plane: Plane, slack: float) -> tuple[list[Polygon], list[Polygon]]:
    """Its pieces in front of a plane and behind. A corner within `slack` is on the plane."""
    front, back = [], []
    for part in convex_parts(polygon):
        above = [h if abs(h) > slack else 0.0 for h in heights(plane, part.corners)]
        if min(above) >= 0:
            front.append(part)
        elif max(above) <= 0:
            back.append(part)
        else:
            front.append(_in_front(part, above))
            back.append(_in_front(part, [-height for height in above]))
    return front, back


def _in_front(polygon: Polygon, above: list[float]) -> Polygon:
    corners, count = polygon.corners, len(above)
    kept, owns = [], []
    for k, own in enumerate(polygon.own or [True] * count):
        height, after = above[k], above[(k + 1) % count]
        if height >= 0:
            kept.append(corners[k])
            owns.append(own and (height > 0 or after >= 0))
        if (height < 0 < after or after < 0 < height) and (count > 2 or k == 0):
            # Always from the same end, so that the faces on both sides share the new corner.
            (start, a), (end, b) = sorted([(corners[k], height), (corners[(k + 1) % count], after)])
            kept.append(lerp(start, end, a / (a - b)))
            owns.append(own and height < 0)
    return polygon.piece(kept, owns)


def convex_parts(polygon: Polygon) -> list[Polygon]:
    """Split a concave face by ear clipping, so that a plane cuts each part in two."""
    if polygon.plane is None or polygon.own or len(polygon.corners) == 3:
        return [polygon]
    if not (measured := measure(polygon.corners)):
        return [polygon]
    # Its own plane may have been turned to face outwards, against the order of its corners.
    normal, straight = measured[0][:3], 1e-12 * measured[3]

    def turn(start: Vector, via: Vector, end: Vector) -> float:
        return dot(normal, cross(add(via, start, -1), add(end, via, -1)))

    def bend(k: int) -> tuple[Vector, Vector, Vector]:
        return left[k - 1], left[k], left[(k + 1) % len(left)]

    def is_ear(a: Vector, b: Vector, c: Vector) -> bool:
        dents = (p for p, by in zip(left, turns, strict=True) if by <= 0 and p not in (a, b, c))
        sides = ((a, b), (b, c), (c, a))
        return not any(all(turn(*side, p) >= 0 for side in sides) for p in dents)

    # A corner that is written twice has no turn, and would hide a dent.
    left = [at for k, at in enumerate(polygon.corners) if at != polygon.corners[k - 1]]
    own = [True] * len(left)
    turns = [turn(*bend(k)) for k in range(len(left))]
    parts: list[Polygon] = []
    k = misses = 0
    while misses < len(left) > 3 and min(turns) < -straight:
        k %= len(left)
        if turns[k] <= 0 or not is_ear(*bend(k)):
            k, misses = k + 1, misses + 1
            continue
        parts.append(polygon.piece(bend(k), (own[k - 1], own[k], False)))
        own[k - 1] = False
        del left[k], own[k], turns[k]
        for beside in (k - 1, k % len(left)):
            turns[beside] = turn(*bend(beside))
        k, misses = k - 1, 0  # The next ear is usually adjacent.
    return [*parts, polygon.piece(left, own)] if parts else [polygon]
