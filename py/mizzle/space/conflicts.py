"""Which faces of a mesh a sort could put in the wrong order.

The sort is by the eye's power to each face's sphere: distance squared, less radius squared. Two
spheres have equal power on a plane, the radical plane. If that parts their faces, as it does when
the spheres are apart, the sort is right from everywhere.
"""

from collections import defaultdict
from itertools import product
from math import dist, frexp, hypot

from mizzle.space.polygon import Polygon, heights, warp
from mizzle.space.steps import Steps, batches
from mizzle.space.vectors import Vector

FEW = 100
"""Faces. In so small a mesh, every face counts as large."""
LARGE, SPECK = 1 / 6, 1 / 200
"""A face's radius, over its mesh's. A speck is about a pixel when the mesh fills a view."""
CROWD = 600
"""With more faces than this nearby, it is quicker to cut than to compare."""
_ROW = 1 << 12
_AROUND = [(x * _ROW + y) * _ROW + z for x, y, z in product((-1, 0, 1), repeat=3)]


class Conflicts:
    """`large` faces conflict with everything, and others with their `rivals`."""

    def __init__(self) -> None:
        self.large: set[int] = set()
        self.rivals: defaultdict[int, set[int]] = defaultdict(set)

    def cutters(self, cell: list[Polygon]) -> list[Polygon]:
        large, rivals = self.large, self.rivals
        present = {polygon[4] for polygon in cell}
        if len(present) < 2:
            return []
        cutting = present & large
        cutting.update(
            key for key in present & rivals.keys() if not rivals[key].isdisjoint(present)
        )
        return [polygon for polygon in cell if polygon[4] in cutting and polygon[3]]


def find_conflicts(
    polygons: list[Polygon], parts: list[int], origin: Vector, radius: float, *, two_sided: bool
) -> Steps[Conflicts]:
    """`parts` has the part of each polygon, and the mesh lies within `radius` of `origin`."""
    found = Conflicts()
    largest = LARGE * radius if len(polygons) > FEW else 0
    found.large = {each.source for each in polygons if each.radius > largest and each.plane}
    small = [each for each in polygons if each.source not in found.large]
    # Small things on a vast ground, or far apart, are looked at from close by.
    speck = SPECK * min(radius, max(hypot(*[each.radius for each in small]), 1e-6 * radius))
    # A grid for each size of face, whose cells are as wide as the face. Level 0 holds specks.
    levels = [max(0, frexp(each.radius / speck)[1]) for each in small]
    widths: dict[int, float] = {}
    for level, each in zip(levels, small, strict=True):
        widths[level] = max(widths.get(level, 0), 2 * each.radius)
    widths.pop(0, None)
    ox, oy, oz = origin

    def place(polygon: Polygon, width: float) -> int:
        x, y, z = polygon.center
        return int(((x - ox) // width * _ROW + (y - oy) // width) * _ROW + (z - oz) // width)

    grids: dict[int, dict[int, list[Polygon]]] = {level: {} for level in widths}
    for level, each in zip(levels, small, strict=True):
        if level:
            grids[level].setdefault(place(each, widths[level]), []).append(each)
    nearby: dict[tuple[int, int], list[Polygon]] = {}
    for done, indices in batches(range(len(small))):
        yield done
        nearby.clear()
        for k in indices:
            one = small[k]
            center, reach, _, plane, source, _ = one
            for level, grid in grids.items():
                if level < levels[k]:
                    continue
                at = place(one, widths[level])
                if (others := nearby.get((level, at))) is None:
                    others = [each for step in _AROUND for each in grid.get(at + step, ())]
                    nearby[level, at] = others
                if len(others) > CROWD and plane and level == levels[k]:
                    found.large.add(source)
                    break
                after = source if level == levels[k] else -1
                for other in others:
                    if other[4] > after and (apart := dist(center, other[0])) < reach + other[1]:
                        if parts[source] == parts[other[4]] and _smooth(one, other, apart):
                            continue
                        if not _sorts_right(one, other, apart, speck / 4, two_sided=two_sided):
                            found.rivals[other[4]].add(source)
                            if level == levels[k] or not other[3]:
                                found.rivals[source].add(other[4])
    return found


def _smooth(one: Polygon, other: Polygon, apart: float) -> bool:
    """Whether two faces lie side by side on a gentle curve, and so overlap only when edge-on."""
    if one.plane is None or other.plane is None:
        return False
    (ax, ay, az, _), (bx, by, bz, _) = one.plane, other.plane
    (x, y, z), (u, v, w) = one.center, other.center
    step = (ax + bx) * (x - u) + (ay + by) * (y - v) + (az + bz) * (z - w)
    return ax * bx + ay * by + az * bz > 0.65 and abs(step) < 0.5 * apart


def _sorts_right(
    one: Polygon, other: Polygon, apart: float, slack: float, *, two_sided: bool
) -> bool:
    if apart:
        (x, y, z), (u, v, w) = one.center, other.center
        nx, ny, nz = (u - x) / apart, (v - y) / apart, (w - z) / apart
        along = (apart + (one.radius - other.radius) * (one.radius + other.radius) / apart) / 2
        radical = nx, ny, nz, nx * x + ny * y + nz * z + along
        if (
            max(heights(radical, one.corners)) <= slack
            and min(heights(radical, other.corners)) >= -slack
        ):
            return True
    if two_sided or one.plane is None or other.plane is None:
        return False
    # The two sides of a ridge, or of a valley, never overlap while both face the eye.
    both = heights(one.plane, other.corners) + heights(other.plane, one.corners)
    slack += warp(one) + warp(other)
    return (min(both) < -slack) != (max(both) > slack)
