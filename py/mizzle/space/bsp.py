"""Binary space partition, only where a cell's polygons have no order without it."""

from collections import deque
from collections.abc import Callable, Iterator
from heapq import nlargest
from operator import attrgetter
from typing import Any

from mizzle.space.polygon import Plane, Polygon, cut, heights, warp
from mizzle.space.steps import Steps

Cutters = Callable[[list[Polygon]], list[Polygon]]
"""The faces of a cell whose planes must still divide it."""

MANY = 32
"""Cutters. With more, a cell may be halved along an axis, which keeps the tree shallow."""
SAMPLE = 24
CUT_COST = 8
SPARE_PIECES, PIECES_EACH = 60_000, 2
"""The most that cutting may add: so many pieces, and so many more for each polygon."""
AXES = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


class Cell:
    """What lies in a plane, between the cells in front and behind. A leaf has no plane."""

    __slots__ = ("back", "front", "items", "plane")
    front: "Cell"
    back: "Cell"

    def __init__(self, polygons: list[Polygon]) -> None:
        self.plane: Plane | None = None
        self.items: list[Any] = polygons

    def far_to_near(self, x: float, y: float, z: float, weight: float = 1) -> Iterator["Cell"]:
        """The cells that hold something. An eye with no `weight` is infinitely far away."""
        cell, nearer = self, []
        while True:  # No recursion: a convex mesh's tree has a level for each face.
            while plane := cell.plane:
                if plane[0] * x + plane[1] * y + plane[2] * z > plane[3] * weight:
                    nearer.append((cell, cell.front))
                    cell = cell.back
                else:
                    nearer.append((cell, cell.back))
                    cell = cell.front
            if cell.items:
                yield cell
            if not nearer:
                return
            divider, cell = nearer.pop()
            if divider.items:
                yield divider


def divide(polygons: list[Polygon], cutters: Cutters, epsilon: float, tries: int) -> Steps[Cell]:
    """A tree whose every cell keeps its polygons in the order given.

    Each plane is the best of `tries` faces. Points within `epsilon` of it lie in it.
    """
    root, spare = Cell(polygons), SPARE_PIECES + PIECES_EACH * len(polygons)
    work, done = deque([(root, 1.0)]), 0.0
    while work and spare > 0:  # Breadth first, so that what is left undivided is small.
        cell, share = work.popleft()
        whole = cell.items
        if len(whole) < 2 or not (faces := cutters(whole)):
            done += share
            continue
        cell.plane, face = _choose(whole, faces, epsilon, tries)
        front, cell.items, back = _split(whole, cell.plane, face, epsilon)
        cell.front, cell.back = Cell(front), Cell(back)
        count = len(front) + len(cell.items) + len(back)
        spare -= count - len(whole)
        work += [(side, 0.9 * share * len(side.items) / count) for side in (cell.front, cell.back)]
        done += share * (0.1 + 0.9 * len(cell.items) / count)
        yield min(done, 1.0)
    return root


def _choose(
    polygons: list[Polygon], faces: list[Polygon], epsilon: float, tries: int
) -> tuple[Plane, Polygon | None]:
    """A plane that cuts few polygons and parts the rest evenly, with the face that lies in it."""
    tried = nlargest((tries + 1) // 2, faces, key=attrgetter("radius"))
    if len(faces) > tries > 1:
        tried += faces[:: 2 * len(faces) // tries + 1]
    options: list[tuple[Plane, Polygon | None]] = [(f.plane, f) for f in tried if f.plane]
    if len(faces) > MANY:
        centers = [face.center for face in _sample(faces)]
        for k, axis in enumerate(AXES):
            plane = (*axis, sorted(center[k] for center in centers)[(len(centers) - 1) // 2])
            front, back, _ = _tally(_sample(faces), plane, epsilon)
            if min(front, back) > len(centers) / 6:
                options.append((plane, None))
    if len(options) == 1:
        return options[0]
    sample, evenness = _sample(polygons), 1 if len(faces) > MANY else 0.1

    def cost(option: tuple[Plane, Polygon | None]) -> float:
        front, back, cuts = _tally(sample, option[0], epsilon)
        return CUT_COST * cuts + evenness * 2 * max(front, back)

    return min(options, key=cost)


def _sample(polygons: list[Polygon]) -> list[Polygon]:
    return polygons[:: len(polygons) // SAMPLE | 1]


def _tally(polygons: list[Polygon], plane: Plane, epsilon: float) -> tuple[int, int, int]:
    """How many are in front of a plane, behind it and cut by it."""
    front = back = cuts = 0
    for polygon in polygons:
        above = heights(plane, polygon.corners)
        before, behind = max(above) > epsilon, min(above) < -epsilon
        if before and behind:
            cuts += 1
        else:
            front, back = front + before, back + behind
    return front, back, cuts


def _split(
    polygons: list[Polygon], plane: Plane, face: Polygon | None, epsilon: float
) -> tuple[list[Polygon], list[Polygon], list[Polygon]]:
    """What is in front of a plane, in it and behind it."""
    front, within, back = [], [], []
    nx, ny, nz, offset = plane
    # A warped face would shave a sliver off each of its neighbours.
    slack, source = (epsilon + warp(face), face.source) if face else (epsilon, None)
    for polygon in polygons:
        (x, y, z), reach = polygon[0], polygon[1] + epsilon
        height = nx * x + ny * y + nz * z - offset
        if polygon[4] == source:
            within.append(polygon)
        elif height > reach:
            front.append(polygon)
        elif height < -reach:
            back.append(polygon)
        else:
            above = heights(plane, polygon[2])
            low, high = min(above), max(above)
            if low < -slack and high > slack:
                before, behind = cut(polygon, plane, slack)
                front += before
                back += behind
            elif low >= -epsilon and high <= epsilon:
                within.append(polygon)
            else:
                (front if low + high > 0 else back).append(polygon)
    return front, within, back
