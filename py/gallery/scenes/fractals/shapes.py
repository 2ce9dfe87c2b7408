"""Five fractals, level by level. Needs no browser.

A point is a complex number, with y down, so one multiplication both turns and scales. Parts that
are alike share a batch: their size and angle are worked out once, however many there are.

Each fractal takes a `bend`, whose two parts run from −1 to 1 and are 0 for the textbook figure,
and the `growths` of its levels after the first, each from 0 (not there yet) to 1.
"""

from cmath import rect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import ceil, cos, pi, sin, sqrt, tau
from typing import NamedTuple

SIZE = 10_000
"""The first part's length: so large that the smallest parts can be rounded to whole numbers."""
UP, DOWN = -1j, 1j
AROUND = [complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


class Batch(NamedTuple):
    """One outline, repeated at each of several places."""

    outline: list[complex]
    places: list[complex]


Level = list[Batch]
Row = list[tuple[complex, list[complex]]]
"""Edges, as a vector and the places where they start."""


def split(row: Row, left: complex, right: complex, shift: Callable[[complex], complex]) -> Row:
    """Put two smaller edges at the ends of each edge, once `shift(edge)` has moved it.

    Left then right makes the same edge as right then left, so a grown level n has n + 1 kinds.
    """
    kinds: dict[complex, tuple[complex, list[complex]]] = {}
    for edge, places in row:
        for share, along in ((left, 0), (right, 1 - right)):
            child, offset = edge * share, shift(edge) + edge * along
            kind = complex(round(child.real, 6), round(child.imag, 6))
            kinds.setdefault(kind, (child, []))[1].extend([place + offset for place in places])
    return list(kinds.values())


def parallelogram(edge: complex, rise: complex) -> list[complex]:
    return [0, edge, edge + rise, rise]


def cantor(bend: complex, growths: Sequence[float]) -> Iterator[Level]:
    """Each bar leaves its outer thirds below it. The bend sets their size and tilt."""

    def below(edge: complex, depth: float, clearance: float = 0) -> complex:
        return edge * DOWN * (SIZE * depth / abs(edge) + clearance)

    def bars(row: Row) -> Level:
        return [Batch(parallelogram(edge, below(edge, 0.036)), places) for edge, places in row]

    kept = rect(1 / 3 + 0.1 * bend.real, -0.2 * bend.imag)
    row: Row = [(SIZE, [0])]
    yield bars(row)
    for growth in growths:
        share = 0.5 + (kept - 0.5) * growth
        # Bars that tilt up hang lower, to clear the one above.
        drop = partial(below, depth=0.06 * growth, clearance=max(-share.imag, 0))
        row = split(row, share, share.conjugate(), drop)
        yield bars(row)


def tree(bend: complex, growths: Sequence[float]) -> Iterator[Level]:
    """Each square has a roof, and a square on either slope. The bend moves the roof's ridge."""
    ridge = 0.5 + rect(0.5, -pi / 2 + 0.6 * bend.real)
    row: Row = [(SIZE, [0])]
    yield [Batch(parallelogram(SIZE, SIZE * UP), [0])]
    for growth in growths:
        left = complex(ridge.real, ridge.imag * (1 - 0.3 * bend.imag) * growth)
        row = split(row, left, 1 - left, lambda edge: edge * UP)
        yield [Batch(parallelogram(edge, edge * UP * growth), places) for edge, places in row]


def koch(bend: complex, growths: Sequence[float]) -> Iterator[Level]:
    """Each segment's middle third rises to a peak. The bend leans the peak and sets its height."""
    points = [rect(SIZE / sqrt(3), tau * k / 3) * UP for k in range(3)]
    yield [Batch(points, [0])]
    for growth in growths:
        peak = 0.5 + 0.16 * bend.real + UP * sqrt(3) / 6 * (1 - 0.5 * bend.imag) * growth
        shares = (0, 1 / 3, peak, 2 / 3)
        points = [a + (b - a) * at for a, b in pairwise([*points, points[0]]) for at in shares]
        yield [Batch(points, [0])]


def h_tree(bend: complex, growths: Sequence[float]) -> Iterator[Level]:
    """A shorter segment crosses each end of a segment. The bend sets its angle and its length."""
    turn = rect(sqrt(0.5) - 0.07 * bend.imag, pi / 2 + 0.6 * bend.real)
    half: complex = SIZE / 2
    middles = [0j]
    yield [Batch([-half, half], middles)]
    for growth in growths:
        middles = [middle + end for middle in middles for end in (-half, half)]
        half *= turn * growth
        yield [Batch([-half, half], middles)]


def carpet(bend: complex, growths: Sequence[float]) -> Iterator[Level]:
    """Each square loses its middle and leaves eight. The bend twists them and sizes the hole."""

    def square(side: complex, middles: list[complex]) -> Level:
        return [
            Batch([side * corner / 2 for corner in (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)], middles)
        ]

    hole, angle = 1 / 3 - 0.12 * bend.imag, 0.2 * bend.real
    cell = min(1 / 3, (1 - hole) / 2)
    twist = rect(1 / (cos(angle) + abs(sin(angle))), angle)  # Shrunk, to stay inside its cell.
    side: complex = SIZE
    middles = [0j]
    yield square(side, middles)
    for level, growth in enumerate(growths):
        if level:
            steps = [side * (1 - cell) / 2 * way for way in AROUND]
            middles = [middle + step for middle in middles for step in steps]
            side *= cell * twist
        yield square(side * hole * growth, middles)


class Fractal(NamedTuple):
    title: str
    grow: Callable[[complex, Sequence[float]], Iterator[Level]]
    default_order: int
    highest: int
    part: str
    count: Callable[[int], int]

    def levels(self, order: float, bend: complex = 0) -> list[Level]:
        """Between two whole orders, the last level is partly grown."""
        return list(self.grow(bend, [min(order - level, 1) for level in range(ceil(order))]))


FRACTALS = {
    "tree": Fractal("Pythagoras tree", tree, 8, 9, "square", lambda n: 2 ** (n + 1) - 1),
    "koch": Fractal("Koch snowflake", koch, 4, 5, "segment", lambda n: 3 * 4**n),
    "carpet": Fractal("Sierpinski carpet", carpet, 4, 5, "hole", lambda n: (8**n - 1) // 7),
    "h-tree": Fractal("H-tree", h_tree, 8, 9, "segment", lambda n: 2 ** (n + 1) - 1),
    "cantor": Fractal("Cantor set", cantor, 6, 6, "bar", lambda n: 2 ** (n + 1) - 1),
}


def trace(levels: Sequence[Level]) -> tuple[list[str], str]:
    """An SVG path for each level, and the `viewBox` that just holds them all."""
    paths: list[str] = []
    across: list[int] = []
    down: list[int] = []
    for level in levels:
        path = ""
        for batch in level:
            (xs, ys), (lefts, tops) = rounded(batch.outline), rounded(batch.places)
            # The outline is written once, in relative steps, and only its start is repeated.
            steps = [f"{c - a} {d - b}" for (a, b), (c, d) in pairwise(zip(xs, ys, strict=True))]
            tail = f"l{' '.join(steps)}{'z' if len(steps) > 1 else ''}"
            starts = [f"M{x + xs[0]} {y + ys[0]}" for x, y in zip(lefts, tops, strict=True)]
            path += tail.join(starts) + tail
            across += min(lefts) + min(xs), max(lefts) + max(xs)
            down += min(tops) + min(ys), max(tops) + max(ys)
        paths.append(path)
    left, top = min(across), min(down)
    # A box with no height would hide a lone level segment.
    return paths, f"{left} {top} {max(across) - left} {max(down) - top or 1}"


def rounded(points: list[complex]) -> tuple[list[int], list[int]]:
    return [round(point.real) for point in points], [round(point.imag) for point in points]
