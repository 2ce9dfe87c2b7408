"""The order between shapes: whole where a plane parts their boxes, and woven where none does."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from operator import attrgetter

from mizzle.space.primitive import Primitive
from mizzle.space.projection import Projection
from mizzle.space.vectors import Vector, add, apply, bounds, dot, transpose
from mizzle.space.weave import weave

TOUCHING = 1e-6
"""Of the distance between two boxes' middles. Boxes that overlap by less only touch."""


class _Copy:
    """One copy of a shape, with its box on the screen and its box in the world, from the eye."""

    def __init__(
        self, number: int, projection: Projection, place: Vector, primitives: list[Primitive]
    ) -> None:
        self.number, self.projection, self.primitives = number, projection, primitives
        low, high = bounds([corner for each in primitives for corner in each[1]])
        (self.left, self.top, self.far), (self.right, self.bottom, self.near) = low, high
        mesh, scale, inverse = projection.mesh, projection.scale, projection.inverse
        self.axes, self.half = inverse, add((0, 0, 0), mesh.size, scale / 2)
        middle = apply(transpose(inverse), mesh.center)
        self.middle = add(add(place, projection.lens.eye, -1), middle, scale)
        self.along = apply(inverse, self.middle)

    def gaps(self, other: "_Copy") -> Iterator[tuple[float, float, float, float]]:
        """Along each of its axes: its middle and half its size, then the other's."""
        if self.axes == other.axes:
            return zip(self.along, self.half, other.along, other.half, strict=True)
        axes = self.axes[:3], self.axes[3:6], self.axes[6:]
        turned = (apply(other.axes, axis) for axis in axes)
        reach = [dot(other.half, (abs(x), abs(y), abs(z))) for x, y, z in turned]
        return zip(self.along, self.half, apply(self.axes, other.middle), reach, strict=True)


def stack(projections: list[Projection]) -> list[Primitive]:
    """The primitives of one layer, from far to near."""
    runs = [(each, place, run) for each in projections for place, run in each.ordered() if run]
    if len(runs) == 1:
        return runs[0][2]
    copies = [_Copy(number, *run) for number, run in enumerate(runs)]
    ordered: list[Primitive] = []
    for group in _groups(copies):
        if len(group) == 1:
            ordered += group[0].primitives
        else:
            group.sort(key=attrgetter("number"))
            woven = [(copy.primitives, copy.projection.exact) for copy in group]
            ordered += weave(woven, projections[0].lens.focal / max(copy.near for copy in group))
    return ordered


def _groups(copies: list[_Copy]) -> list[list[_Copy]]:
    """From far to near. Copies share a group if they meet, or hide each other in a circle."""
    groups = {copy.number: [copy] for copy in copies}
    leader = list(groups)

    def unite(a: int, b: int) -> None:
        a, b = sorted((leader[a], leader[b]), key=lambda number: len(groups[number]))
        if a != b:
            for copy in groups[a]:
                leader[copy.number] = b
            groups[b] += groups.pop(a)

    hides = []
    for one, other in _overlapping(copies):
        if leader[one.number] == leader[other.number]:
            continue
        nearer = _nearer(one, other)
        if not nearer:
            unite(one.number, other.number)
        elif len(nearer) == 1:
            hides.append(
                (one.number, other.number) if one in nearer else (other.number, one.number)
            )
    while True:
        behind: dict[int, list[int]] = {number: [] for number in groups}
        for near, far in hides:
            if leader[near] != leader[far]:
                behind[leader[near]].append(leader[far])
        try:
            return [groups[number] for number in TopologicalSorter(behind).static_order()]
        except CycleError as error:
            first, *others = error.args[1]
            for number in others:
                unite(first, number)


def _overlapping(copies: list[_Copy]) -> Iterator[tuple[_Copy, _Copy]]:
    """The pairs whose boxes overlap on the screen, by a sweep from left to right."""
    active: list[_Copy] = []
    for copy in sorted(copies, key=attrgetter("left")):
        left, top, bottom = copy.left, copy.top, copy.bottom
        active = [other for other in active if other.right >= left]
        yield from [
            (copy, other) for other in active if other.top <= bottom and other.bottom >= top
        ]
        active.append(copy)


def _nearer(one: _Copy, other: _Copy) -> set[_Copy]:
    """Each that is on the eye's side of a plane between them. With both, neither is hidden."""
    if one.far > other.near * (1 + TOUCHING):
        return {one}
    if other.far > one.near * (1 + TOUCHING):
        return {other}
    nearer = set()
    for first, second in ((one, other), (other, one))[: 1 + (one.axes != other.axes)]:
        for middle, half, there, reach in first.gaps(second):
            apart = abs(there - middle)
            if apart > TOUCHING * max(first.half) and apart * (1 + TOUCHING) >= half + reach:
                side = 1 if there > middle else -1
                nearer.add(first if side * middle + half > 0 else second)
    return nearer
