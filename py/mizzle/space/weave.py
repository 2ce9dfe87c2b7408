"""One order for shapes that pass through each other, found afresh for each picture.

It works on the screen, where x, y and 1 / depth keep every plane flat.
"""

from collections import Counter
from heapq import merge
from itertools import groupby

from mizzle.space.bsp import divide
from mizzle.space.facet import BOUNDARY, LINE
from mizzle.space.polygon import Polygon, measure, sphere
from mizzle.space.primitive import Primitive
from mizzle.space.steps import finish
from mizzle.space.vectors import Vector

COPLANAR, SPECK = 0.002, 1.0
"""Pixels: the thickness of a plane, and the radius of a face too small to cut others."""


def weave(runs: list[tuple[list[Primitive], bool]], stretch: float) -> list[Primitive]:
    """Each run is in order already, and says whether its faces may cut others.

    `stretch` times 1 / depth is about as fine as pixels are.
    """
    primitives = [primitive for run, _ in runs for primitive in run]
    owners = [number for number, (run, _) in enumerate(runs) for _ in run]
    polygons = []
    for source, primitive in enumerate(primitives):
        corners = [(x, y, w * stretch) for x, y, w in primitive[1]]
        if primitive[0] >= 0 and (measured := measure(corners)):
            polygons.append(Polygon(measured[1], measured[2], corners, measured[0], source))
        else:
            polygons.append(Polygon(*sphere(corners), corners, None, source))
    cuts = [
        bool(each.plane and each.radius > SPECK and runs[owner][1])
        for each, owner in zip(polygons, owners, strict=True)
    ]

    def cutters(cell: list[Polygon]) -> list[Polygon]:
        """The faces of all but the most numerous shape, which needs no order but its own."""
        if owners[cell[0].source] == owners[cell[-1].source]:
            return []
        most = Counter([owners[each[4]] for each in cell]).most_common(1)[0][0]
        faces = [each for each in cell if cuts[each[4]]]
        return [each for each in faces if owners[each[4]] != most] or faces

    def flat(*corners: Vector) -> list[Vector]:
        return [(x, y, w / stretch) for x, y, w in corners]

    ordered: list[Primitive] = []
    for cell in finish(divide(polygons, cutters, COPLANAR, tries=1)).far_to_near(0, 0, 1, 0):
        pieces = cell.items
        if cell.plane:  # A line shows over a face that it lies on.
            pieces.sort(key=lambda each: primitives[each.source][0] == LINE)
        elif owners[pieces[0].source] != owners[pieces[-1].source]:
            apart = [list(run) for _, run in groupby(pieces, lambda each: owners[each.source])]
            pieces = list(merge(*apart, key=lambda each: each.center[2]))
        for piece in pieces:
            if not piece.own:
                ordered.append(primitives[piece.source])
                continue
            key, _, rgb, shade, shape, outline = primitives[piece.source]
            ordered.append((key, flat(*piece.corners), rgb, shade, shape, None))
            if outline:
                ordered += [
                    (BOUNDARY, flat(*e), outline, 1.0, shape, None) for e in piece.outline()
                ]
    return ordered
