"""An exact depth order from any viewpoint, by binary space partition."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from mizzle.space.mesh import Facet, Mesh
from mizzle.space.vectors import Vector, add, between, cross, dot

Line = tuple[int, ...]
CANDIDATES = 8
"""How many faces are tried as each dividing plane."""


class _Piece(NamedTuple):
    facet: Facet | None
    """None for a line."""
    corners: tuple[int, ...]
    own: tuple[bool, ...]
    """Whether the edge that leaves each corner is one of the whole face's."""


class _Node:
    """What lies in one plane, with the nodes in front of it and behind."""

    def __init__(self) -> None:
        self.plane: Facet | None = None
        self.facets: list[Facet] = []
        self.lines: list[Line] = []
        self.sides: list[_Node] = []


class Partition:
    """A mesh cut wherever its faces would have no order. Cuts add to `vertices`."""

    def __init__(self, mesh: Mesh) -> None:
        self.vertices = list(mesh.vertices)
        self._slack = mesh.radius * 1e-7
        self._root = _Node()
        pieces = [
            piece for each in mesh.facets for piece in self._convex(each, mesh.faces[each.key])
        ]
        work = [(self._root, pieces + [_Piece(None, line, (True, True)) for line in mesh.lines])]
        while work:  # A convex mesh is as deep as it has faces, which is too deep to recurse.
            work += self._divide(*work.pop())

    def far_to_near(self, eye: Vector) -> Iterator[tuple[list[Facet], list[Line]]]:
        work = [(self._root, False)]
        while work:
            node, due = work.pop()
            if due or node.plane is None:
                yield node.facets, node.lines
            else:
                near, far = node.sides[:: 1 if dot(node.plane[:3], eye) > node.plane.offset else -1]
                work += [(near, False), (node, True), (far, False)]

    def _divide(self, node: _Node, pieces: list[_Piece]) -> list[tuple[_Node, list[_Piece]]]:
        planes = [piece.facet for piece in pieces if piece.facet]
        if not planes:
            node.lines = [piece.corners for piece in pieces]
            return []
        tried = planes[:: len(planes) // CANDIDATES + 1]
        sample = pieces[:: len(pieces) // (4 * CANDIDATES) + 1]
        node.plane = plane = min(tried, key=lambda each: self._cuts(each, sample))
        front, back = [], []
        for piece in pieces:
            heights = self._heights(plane, piece)
            if piece.facet is plane or not any(heights):
                _keep(node, piece)
            elif min(heights) >= 0:
                front.append(piece)
            elif max(heights) <= 0:
                back.append(piece)
            else:
                front.append(self._above(piece, heights))
                back.append(self._above(piece, [-height for height in heights]))
        node.sides = [_Node(), _Node()]
        return [(node.sides[0], front), (node.sides[1], back)]

    def _heights(self, plane: Facet, piece: _Piece) -> list[float]:
        (nx, ny, nz, offset), slack = plane[:4], self._slack
        return [
            height if abs(height := nx * x + ny * y + nz * z - offset) > slack else 0.0
            for x, y, z in map(self.vertices.__getitem__, piece.corners)
        ]

    def _cuts(self, plane: Facet, pieces: list[_Piece]) -> int:
        return sum(min(each := self._heights(plane, piece)) < 0 < max(each) for piece in pieces)

    def _above(self, piece: _Piece, heights: list[float]) -> _Piece:
        """The part of a piece where the height is not negative."""
        kept, count = [], len(heights)
        for k, (corner, own, height) in enumerate(zip(*piece[1:], heights, strict=True)):
            after = heights[(k + 1) % count]
            if height >= 0:
                kept.append((corner, own and (height > 0 or after >= 0)))
            if (height < 0 < after or after < 0 < height) and (piece.facet or k == 0):
                ends = self.vertices[corner], self.vertices[piece.corners[(k + 1) % count]]
                kept.append((len(self.vertices), own and height < 0))
                self.vertices.append(between(*ends, height / (height - after)))
        return _Piece(piece.facet, *zip(*kept, strict=True))

    def _convex(self, facet: Facet, face: tuple[int, ...]) -> list[_Piece]:
        """A face as convex pieces, each of which a plane cuts in two: ears are clipped off it."""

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
        pieces: list[_Piece] = []
        k = misses = 0
        while misses < len(left) > 3 and min(turns) < -(self._slack**2):
            k %= len(left)
            if turns[k] <= 0 or not is_ear(*bend(k)):
                k, misses = k + 1, misses + 1
                continue
            pieces.append(_Piece(facet, bend(k), (own[k - 1], own[k], False)))
            own[k - 1] = False
            del left[k], own[k], turns[k]
            for beside in (k - 1, k % len(left)):
                turns[beside] = turn(*bend(beside))
            k, misses = k - 1, 0  # The next ear is most likely next door.
        return [*pieces, _Piece(facet, tuple(left), tuple(own))]


def _keep(node: _Node, piece: _Piece) -> None:
    facet, corners, own = piece
    if facet is None:
        node.lines.append(corners)
        return
    edges = zip(corners, (*corners[1:], corners[0]), own, strict=True)
    rim = None if all(own) else [(a, b) for a, b, is_own in edges if is_own]
    node.facets.append(facet._replace(pick=itemgetter(*corners), rim=rim))
