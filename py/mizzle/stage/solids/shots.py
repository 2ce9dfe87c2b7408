"""Stops fast bodies where they meet. The engine sweeps a bullet against all but other bullets."""

from bisect import bisect
from collections.abc import Callable, Collection, Iterator
from heapq import heappop, heappush
from itertools import islice
from math import hypot

from mizzle.physics import Particles
from mizzle.physics.outlines import Outline
from mizzle.stage.solids.touch import first_touch

MOST_PAIRS = 5000
"""In one step. Only hundreds of bodies that burst from one place have more paths that cross."""


def thickness(p: Particles, i: int) -> float:
    """How far something must get into a particle to be pushed out on the other side."""
    return p.radius[i] + min(p.half_width[i], p.half_height[i]) + 0.5


class Sweep:
    """The straight ways by which a set has just come from `xs` and `ys`."""

    def __init__(
        self,
        p: Particles,
        xs: list[float],
        ys: list[float],
        outline: Callable[[int], Outline],
        collide: Callable[[int, int], bool],
    ) -> None:
        self._p, self._xs, self._ys, self._outline, self._collide = p, xs, ys, outline, collide
        self._stopped: dict[int, float] = {}

    def stop(self, shots: Collection[int], others: Collection[int]) -> Collection[int]:
        """Of `others`, put back each that went through a shot to where they met, and give those."""
        near: dict[int, list[int]] = {}
        meetings: list[tuple[float, int, int, int]] = []

        def expect(a: int, b: int, since: float) -> None:
            if (time := self._meeting(a, b, since)) is not None:
                heappush(meetings, (time, a, b, (a in stopped) + (b in stopped)))

        p, stopped = self._p, self._stopped
        for a, b in islice(self._neighbours(shots, others), MOST_PAIRS):
            near.setdefault(a, []).append(b)
            near.setdefault(b, []).append(a)
            expect(a, b, 0)
        while meetings:
            time, a, b, standing = heappop(meetings)
            if standing == (a in stopped) + (b in stopped):  # Neither has been stopped since.
                moving = [i for i in (a, b) if i not in stopped]
                stopped.update(dict.fromkeys(moving, time))
                for i in moving:
                    for other in near[i]:
                        expect(i, other, time)
        for i in stopped:
            p.x[i], p.y[i] = self._place(i, 1)
        return stopped

    def _neighbours(
        self, shots: Collection[int], others: Collection[int]
    ) -> Iterator[tuple[int, int]]:
        p, boxes = self._p, {}
        for i in others:
            reach = p.radius[i] + hypot(p.half_width[i], p.half_height[i])
            x0, x, y0, y = self._xs[i], p.x[i], self._ys[i], p.y[i]
            left, right = (x0, x) if x0 < x else (x, x0)
            top, bottom = (y0, y) if y0 < y else (y, y0)
            boxes[i] = (left - reach, right + reach, top - reach, bottom + reach, i)
        row, done = sorted(boxes.values()), set()
        widest = max(box[1] - box[0] for box in row)
        for left, right, top, bottom, a in map(boxes.__getitem__, shots):
            done.add(a)
            for _, end, high, low, b in row[bisect(row, (left - widest,)) : bisect(row, (right,))]:
                if high < bottom and low > top and end > left and b not in done:
                    yield a, b

    def _place(self, i: int, time: float) -> tuple[float, float]:
        x, y, share = self._xs[i], self._ys[i], min(time, self._stopped.get(i, 1))
        return x + (self._p.x[i] - x) * share, y + (self._p.y[i] - y) * share

    def _meeting(self, a: int, b: int, since: float) -> float | None:
        """When two first touch, unless they close slowly enough for the engine to see it."""
        p, place = self._p, self._place
        (ax, ay), (bx, by) = place(a, since), place(b, since)
        (cx, cy), (dx, dy) = place(a, 1), place(b, 1)
        start = ax - bx, ay - by
        way = cx - dx - start[0], cy - dy - start[1]
        if 2 * hypot(*way) < thickness(p, a) + thickness(p, b) or not self._collide(a, b):
            return None
        first, second = (
            (shape := self._outline(i))._replace(tilt=shape.tilt + p.angle[i]) for i in (a, b)
        )
        share = first_touch(first, second, start, way)
        # Two that touch already may only be sliding, unless their middles would meet too.
        if share == 0 and (
            first.polygon
            or second.polygon
            or not first_touch(_core(first), _core(second), start, way)
        ):
            return None
        return None if share is None else since + share * (1 - since)


def _core(shape: Outline) -> Outline:
    return Outline(shape.radius / 2, shape.half_width / 2, shape.half_height / 2, tilt=shape.tilt)
