"""Rectangles with rounded corners, which no particle passes through, however fast."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from math import copysign, floor, hypot
from typing import NamedTuple

from mizzle import checks
from mizzle.physics.colliders import Collider, bounce_off
from mizzle.physics.outlines import turned
from mizzle.physics.particles import Particles

CELL = 48.0
GRID_EXTENT = 8192.0
"""The grid covers this far from the origin. Boxes may reach further, but do not count there."""

SLOW = 20.0
"""Pixels a step. A slower particle is tested only against the boxes in its own cell."""

MAX_SWEEP = 48.0
"""A box that moves less than this at once sweeps its path. One that moves more teleports."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    radii: tuple[float, float, float, float] = (0, 0, 0, 0)
    """Clockwise from the top left, as in CSS."""
    angle: float = 0
    """Degrees by which it is turned about its centre."""

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The upright box around it."""
        if not self.angle:
            return self[:4]
        corners = [
            self.place(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)
        ]
        xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def place(self, x: float, y: float, way: int = 1) -> tuple[float, float]:
        """Where a point of the unturned box is once it has been turned, or with -1 the reverse."""
        if not self.angle:
            return x, y
        middle_x, middle_y = (self.left + self.right) / 2, (self.top + self.bottom) / 2
        dx, dy = turned((x - middle_x, y - middle_y), way * self.angle)
        return middle_x + dx, middle_y + dy

    def distance(self, x: float, y: float) -> tuple[float, float, float]:
        """How far outside a point is (negative inside), and the unit normal there."""
        left, top, right, bottom, radii, angle = self
        if angle:
            gap, nx, ny = Box(*self[:5]).distance(*self.place(x, y, -1))
            return gap, *turned((nx, ny), angle)
        dx, dy = x - (left + right) / 2, y - (top + bottom) / 2
        radius = radii[(dx > 0) if dy < 0 else 3 - (dx > 0)]
        qx, qy = abs(dx) - (right - left) / 2 + radius, abs(dy) - (bottom - top) / 2 + radius
        if qx > 0 and qy > 0:
            length = hypot(qx, qy)
            return length - radius, copysign(qx / length, dx), copysign(qy / length, dy)
        if qx > qy:
            return qx - radius, copysign(1, dx), 0.0
        return qy - radius, 0.0, 1.0 if dy > 0 else -1.0


def _checked(box: object) -> Box:
    """One radius stands for all four. Each is capped at half the shorter side."""
    if not isinstance(box, (tuple, list)) or len(box) not in (4, 5, 6):
        raise checks.refusal(TypeError, "each of boxes", "a Box(left, top, right, bottom)", box)
    left, top, right, bottom = map(checks.real, Box._fields, box[:4])
    if right < left or bottom < top:
        accepts = "a Box with left <= right and top <= bottom"
        raise checks.refusal(ValueError, "each of boxes", accepts, box)
    radii = box[4] if len(box) > 4 else 0
    corners = radii if isinstance(radii, (tuple, list)) else [radii] * 4
    if len(corners) != 4:
        raise checks.refusal(ValueError, "radii", "one radius, or four", radii)
    most = min(right - left, bottom - top) / 2
    a, b, c, d = (min(most, checks.distance("radii", each)) for each in corners)
    return Box(left, top, right, bottom, (a, b, c, d), checks.real("angle", (*box, 0, 0)[5]))


Entry = tuple[Hashable, Box, tuple[float, float, float, float]]
"""A key, its box and the bounds of that."""
OnHit = Callable[[Particles, int, Hashable, float, float], object]


class Boxes(Collider):
    """Boxes under keys of the caller's choosing, found through a grid."""

    boxes: dict[Hashable, Box]
    snug: float
    on_hit: OnHit | None
    on_buried: Callable[[Particles, int], object] | None

    @checks.options
    def __init__(
        self,
        boxes: Mapping[Hashable, Box] | Sequence[Box] = (),
        *,
        bounce: float = 0.3,
        friction: float = 0.05,
    ) -> None:
        super().__init__(bounce=bounce, friction=friction)
        self.boxes = {}
        self.snug = 1.0
        """The share of a particle's reach that counts. A glyph's ink is smaller than its box."""
        self.on_hit = None
        """Called as `(particles, i, key, nx, ny)` after each bounce, with the surface's normal."""
        self.on_buried = None
        """Called with a particle whose centre is found inside a box, in place of lifting it out."""
        self._stepped: dict[Hashable, Box] = {}
        self._moved: dict[Hashable, tuple[float, float]] = {}
        self._grid: dict[int, dict[int, list[Entry]]] = {}
        """The boxes near each cell, by its row and then its column."""
        self._entries: list[Entry] = []
        self._padding = -1.0
        self.place(boxes)
        self._stepped = self.boxes

    def place(self, boxes: Mapping[Hashable, Box] | Sequence[Box]) -> None:
        """Replace the boxes. One that keeps its key has moved, and pushes what is in its way."""
        if not isinstance(boxes, Mapping):
            boxes = dict(enumerate(checks.listed("boxes", boxes, "a list of Box")))
        self._place({key: _checked(box) for key, box in boxes.items()})

    def owner(self, key: Hashable) -> object:
        """What a solid body that meets a box is said to collide with."""
        return self

    def _place(self, keyed: dict[Hashable, Box]) -> None:
        if keyed != self.boxes:
            self.boxes, self._padding = keyed, -1.0
            self._announce("boxes")

    def begin(self, steps_left: int) -> None:
        """Note how far each box has moved since the last step."""
        before, self._stepped, self._moved = self._stepped, self.boxes, {}
        if before is not self.boxes:
            for key in before.keys() & self.boxes.keys():
                old, new = before[key], self.boxes[key]
                if 0 < hypot(new.left - old.left, new.top - old.top) < MAX_SWEEP:
                    self._moved[key] = (new.left - old.left, new.top - old.top)
            self._padding = -1.0

    def __call__(self, particles: Particles, dt: float) -> None:
        if not self.boxes:
            return
        moved = self._moved
        pad = particles.largest * self.snug + (MAX_SWEEP if moved else 0)
        if self._padding < pad:
            self._index(pad)
        rows, everything = self._grid, self._entries
        xs, ys, from_xs, from_ys = particles.x, particles.y, particles.from_x, particles.from_y
        low, high, scale = -SLOW, SLOW, 1 / CELL
        # Most particles are near nothing, so the broad phase is inlined to save calls.
        for i in particles.live:
            x, y, x0, y0 = xs[i], ys[i], from_xs[i], from_ys[i]
            if low <= y - y0 <= high and low <= x - x0 <= high:
                row = rows.get(floor(y * scale))
                if not row or not (near := row.get(floor(x * scale))):
                    continue
            else:
                near = everything
            west, east = (x - pad, x0 + pad) if x < x0 else (x0 - pad, x + pad)
            north, south = (y - pad, y0 + pad) if y < y0 else (y0 - pad, y + pad)
            for key, box, (left, top, right, bottom) in near:
                if south > top and north < bottom and east > left and west < right:
                    dx, dy = moved.get(key, (0.0, 0.0))
                    self._collide(particles, i, key, box, x0 + dx, y0 + dy)

    def _collide(
        self, particles: Particles, i: int, key: Hashable, box: Box, x: float, y: float
    ) -> None:
        """Sweep a particle from (x, y) to where it now is, by conservative advancement.

        A box is convex, so the particle can always advance to the tangent at its nearest point.
        """
        end_x, end_y = particles.x[i], particles.y[i]
        for _ in range(6):
            distance, nx, ny = box.distance(x, y)
            if distance < -1 and self.on_buried:
                self.on_buried(particles, i)
                return
            gap = distance - particles.reach(i, nx, ny) * self.snug
            depth = (x - end_x) * nx + (y - end_y) * ny - gap
            if not depth > 0:
                return
            if gap < 0.1:
                break
            share = gap / (gap + depth)
            x, y = x + (end_x - x) * share, y + (end_y - y) * share
        if gap < -1:  # It began inside, so move it out without giving it speed.
            particles.shift(i, -gap * nx, -gap * ny)
            depth = max(0.0, depth + gap)
        bounce_off(particles, i, self, nx, ny, depth)
        if self.on_hit:
            self.on_hit(particles, i, key, nx, ny)

    def _index(self, pad: float) -> None:
        def span(low: float, high: float) -> range:
            low, high = max(-GRID_EXTENT, low - pad - SLOW), min(GRID_EXTENT, high + pad + SLOW)
            return range(int(low // CELL), int(high // CELL) + 1)

        self._grid, self._padding = {}, pad
        self._entries = [(key, box, box.bounds) for key, box in self.boxes.items()]
        for entry in self._entries:
            left, top, right, bottom = entry[2]
            columns = span(left, right)
            for row in span(top, bottom):
                for column in columns:
                    self._grid.setdefault(row, {}).setdefault(column, []).append(entry)
