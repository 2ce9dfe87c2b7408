"""An exact depth order from any viewpoint, by binary space partition."""

from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import NamedTuple

from mizzle.space.facet import Facet
from mizzle.space.vectors import Vector, add, cross, dot, lerp

Indices = tuple[int, ...]
"""The vertices of a line or polygon."""
CANDIDATES = 8
"""How many faces are tried as each dividing plane."""


class _Polygon(NamedTuple):
    facet: Facet | None
    """None for a line."""
    corners: Indices
    own: tuple[bool, ...]
    """Whether the edge that leaves each corner is one of the whole face's."""


class _Node:
    """What lies in one plane, with the nodes in front of it and behind."""

    def __init__(self) -> None:
        self.plane: Facet | None = None
        self.facets: list[Facet] = []
        self.lines: list[Indices] = []
        self.sides: list[_Node] = []


class Partition:
    """A BSP tree: a mesh split wherever its faces have no depth order. Cuts add to `vertices`."""

    def __init__(
        self,
        vertices: Iterable[Vector],
        faces: Iterable[tuple[Facet, Indices]],
        lines: Iterable[Indices],
        radius: float,
    ) -> None:
        self.vertices = list(vertices)
        self._epsilon = radius * 1e-7
        self._root = _Node()
        polygons = [polygon for facet, face in faces for polygon in self._convex(facet, face)]
        work = [(self._root, polygons + [_Polygon(None, line, (True, True)) for line in lines])]
        while work:  # No recursion: a convex mesh's tree has a level for each face.
            work += self._split(*work.pop())

    def far_to_near(self, eye: Vector) -> Iterator[tuple[list[Facet], list[Indices]]]:
        work = [(self._root, False)]
        while work:
            node, visited = work.pop()
            if visited or node.plane is None:
                yield node.facets, node.lines
            else:
                near, far = node.sides[:: 1 if dot(node.plane[:3], eye) > node.plane.offset else -1]
                work += [(near, False), (node, True), (far, False)]

    def _split(self, node: _Node, polygons: list[_Polygon]) -> list[tuple[_Node, list[_Polygon]]]:
        planes = [polygon.facet for polygon in polygons if polygon.facet]
        if not planes:
            node.lines = [polygon.corners for polygon in polygons]
            return []
        tried = planes[:: len(planes) // CANDIDATES + 1]
        sample = polygons[:: len(polygons) // (4 * CANDIDATES) + 1]
        node.plane = plane = min(tried, key=lambda each: self._cuts(each, sample))
        front, back = [], []
        for polygon in polygons:
            distances = self._distances(plane, polygon)
            if polygon.facet is plane or not any(distances):
                _keep(node, polygon)
            elif min(distances) >= 0:
                front.append(polygon)
            elif max(distances) <= 0:
                back.append(polygon)
            else:
                front.append(self._in_front(polygon, distances))
                back.append(self._in_front(polygon, [-distance for distance in distances]))
        node.sides = [_Node(), _Node()]
        return [(node.sides[0], front), (node.sides[1], back)]

    def _distances(self, plane: Facet, polygon: _Polygon) -> list[float]:
        (nx, ny, nz, offset), epsilon = plane[:4], self._epsilon
        return [
            distance if abs(distance := nx * x + ny * y + nz * z - offset) > epsilon else 0.0
            for x, y, z in map(self.vertices.__getitem__, polygon.corners)
        ]

    def _cuts(self, plane: Facet, polygons: list[_Polygon]) -> int:
        return sum(min(each := self._distances(plane, p)) < 0 < max(each) for p in polygons)

    def _in_front(self, polygon: _Polygon, distances: list[float]) -> _Polygon:
        """The part of a polygon at a signed distance of 0 or more."""
        kept, count = [], len(distances)
        for k, (corner, own, distance) in enumerate(zip(*polygon[1:], distances, strict=True)):
            after = distances[(k + 1) % count]
            if distance >= 0:
                kept.append((corner, own and (distance > 0 or after >= 0)))
            if (distance < 0 < after or after < 0 < distance) and (polygon.facet or k == 0):
                ends = self.vertices[corner], self.vertices[polygon.corners[(k + 1) % count]]
                kept.append((len(self.vertices), own and distance < 0))
                self.vertices.append(lerp(*ends, distance / (distance - after)))
        return _Polygon(polygon.facet, *zip(*kept, strict=True))

    def _convex(self, facet: Facet, face: Indices) -> list[_Polygon]:
        """Split a face into convex polygons by ear clipping, so that a plane cuts each in two."""

        def turn(a: int, b: int, c: int) -> float:
            start, via, end = (self.vertices[each] for each in (a, b, c))
            return dot(facet[:3], cross(add(via, start, -1), add(end, via, -1)))

        def bend(k: int) -> tuple[int, int, int]:
            return left[k - 1], left[k], left[(k + 1) % len(left)]

        def is_ear(a: int, b: int, c: int) -> bool:
            dents = (p for p, by in zip(left, turns, strict=True) if by <= 0 and p not in (a, b, c))
            sides = ((a, b), (b, c), (c, a))
            return not any(all(turn(*side, p) >= 0 for side in sides) for p in dents)

        left, own = list(face), [True] * len(face)
        turns = [turn(*bend(k)) for k in range(len(left))]
        polygons: list[_Polygon] = []
        k = misses = 0
        while misses < len(left) > 3 and min(turns) < -(self._epsilon**2):
            k %= len(left)
            if turns[k] <= 0 or not is_ear(*bend(k)):
                k, misses = k + 1, misses + 1
                continue
            polygons.append(_Polygon(facet, bend(k), (own[k - 1], own[k], False)))
            own[k - 1] = False
            del left[k], own[k], turns[k]
            for beside in (k - 1, k % len(left)):
                turns[beside] = turn(*bend(beside))
            k, misses = k - 1, 0  # The next ear is usually adjacent.
        return [*polygons, _Polygon(facet, tuple(left), tuple(own))]


def _keep(node: _Node, polygon: _Polygon) -> None:
    facet, corners, own = polygon
    if facet is None:
        node.lines.append(corners)
        return
    edges = zip(corners, (*corners[1:], corners[0]), own, strict=True)
    boundary = None if all(own) else [(a, b) for a, b, is_own in edges if is_own]
    node.facets.append(facet._replace(pick=itemgetter(*corners), boundary=boundary))
