"""A net of knots and threads, which can be pinned, pulled and torn."""

from collections import deque
from collections.abc import Iterable
from itertools import pairwise
from math import exp, hypot

from mizzle import checks
from mizzle.physics.forces import Drag
from mizzle.physics.links import ITERATIONS, Links
from mizzle.physics.particles import Particles
from mizzle.physics.world import World
from mizzle.settings import Setting, Tunable

SOLVES = 4500
"""Links solved in a step. A larger net gets fewer passes, and relies more on its tethers."""
MIN_PASSES, HELD_PASSES = 2, 4

LONGEST_STEP = 1 / 30
"""Under slow frames. The tethers keep it from stretching much more than at half of that."""

WIDE, TALL, TOP = 0.8, 0.74, 0.09
"""As fractions of the area: the net's largest width and height, and where its top edge hangs."""
GATHER = 0.94
"""The first pins are closer than the net is wide, so that it hangs in swags."""

HIT_RADIUS = 22.0
"""Pixels by which a press may miss."""
FOLLOW_RATE, MAX_SPEED = 40.0, 3000.0
"""The rate at which a held knot closes on the pointer, and its top speed."""

Tethers = dict[int, list[tuple[int, float]]]
"""For each anchor: other knots, and how much thread lies between."""


class Net(Tunable):
    """`columns` × `rows` knots, numbered in reading order, hung from three pins.

    A few passes over the links cannot carry a pull across a large net, so each knot is also
    tethered to its two nearest pins: it may be no further from one than the thread between them.
    """

    columns = Setting(checks.whole(2, 100))
    rows = Setting(checks.whole(2, 100))
    pins: set[int]
    held: int | None
    spacing: float
    particles: Particles
    links: Links

    def __init__(self, world: World, columns: int, rows: int, width: float, height: float) -> None:
        self.columns, self.rows = columns, rows
        self.pins = set()
        self.held = None
        self.spacing = 1.0
        self._world = checks.instance(World, "a World")("world", world)
        self._size = _size(width, height)
        self._target = (0.0, 0.0)
        self._tethers: Tethers = {}
        self._held_tethers: list[tuple[int, float]] = []
        self._tethers_for: object = None
        self.particles = world.add_set(self.columns * self.rows)
        self.particles.longest_step = LONGEST_STEP
        self.particles.forces.append(Drag(0.9))
        self.particles.constraints.append(self._solve_tethers)
        self.links = Links(self.particles, passes=ITERATIONS, slack=True)
        self._build()
        self.changed.connect(self._changed)

    def mend(self) -> None:
        """Hang it afresh, whole and on three pins."""
        self._changed("rows")

    def fit(self, width: float, height: float) -> None:
        """Scale it to an area of another size, with its pins, tears and motion."""
        (old_x, old_y), old_spacing = self._top_center(), self.spacing
        self._size = _size(width, height)
        self.spacing = self._best_spacing()
        (x, y), scale, particles = self._top_center(), self.spacing / old_spacing, self.particles
        for column in (particles.x, particles.px, particles.from_x):
            column[:] = [x + (each - old_x) * scale for each in column]
        for column in (particles.y, particles.py, particles.from_y):
            column[:] = [y + (each - old_y) * scale for each in column]
        for i in self.pins:
            inside_x, inside_y = self._inside(particles.x[i], particles.y[i])
            particles.shift(i, inside_x - particles.x[i], inside_y - particles.y[i])
        for link in self.links.all:
            link.length = self.spacing
        self._changed("spacing")

    def knot_at(self, x: float, y: float) -> int | None:
        """The knot that a press at this point means, if any. A pin is the easier to hit."""
        x, y, particles = checks.real("x", x), checks.real("y", y), self.particles
        for knots, reach in (
            (self.pins, HIT_RADIUS),
            (particles.live, max(HIT_RADIUS, self.spacing)),
        ):
            found = [(hypot(particles.x[i] - x, particles.y[i] - y), i) for i in knots]
            if found and min(found)[0] <= reach:
                return min(found)[1]
        return None

    def toggle_pin(self, x: float, y: float) -> None:
        """Pin or unpin the knot that is held, or else the one at a point."""
        knot = self.knot_at(x, y) if self.held is None else self.held
        if knot is not None:
            self.pins ^= {knot}
            self._changed("pins")

    def grab(self, x: float, y: float) -> bool:
        """Take hold of the knot at a point, and say whether there was one."""
        self.held = knot = self.knot_at(x, y)
        if knot is not None:
            self._target = (self.particles.x[knot], self.particles.y[knot])
        self._changed("held")
        return knot is not None

    def drag(self, dx: float, dy: float) -> None:
        """Pull the held knot by (dx, dy). It follows as far as the threads allow."""
        self._target = (
            self._target[0] + checks.real("dx", dx),
            self._target[1] + checks.real("dy", dy),
        )
        self._changed("hand")

    def release(self) -> None:
        self.held = None
        self._changed("held")

    def tear(self, x1: float, y1: float, x2: float, y2: float) -> int:
        """Cut the threads that a stroke crosses, and return how many."""
        x1, y1, x2, y2 = map(checks.real, ("x1", "y1", "x2", "y2"), (x1, y1, x2, y2))
        # Extend the stroke backwards, or a swaying thread could slip between two strokes.
        trail = self.spacing / 3 / (hypot(x2 - x1, y2 - y1) or 1)
        crossed = self.links.crossing(x1 - (x2 - x1) * trail, y1 - (y2 - y1) * trail, x2, y2)
        for link in crossed:
            link.cut()
        self._changed("links")
        return len(crossed)

    def _changed(self, name: str) -> None:
        if name in ("columns", "rows"):
            self._build()
        self.particles.pinned = self.pins | (set() if self.held is None else {self.held})
        self._world.wake()

    def _build(self) -> None:
        particles, links, columns = self.particles, self.links, self.columns
        count = columns * self.rows
        self._world.reserve(particles, max(count, particles.capacity))  # Raises if too many.
        links.all.clear()
        particles.clear()
        particles.limit(count)
        self.spacing = spacing = self._best_spacing()
        middle, top = self._top_center()
        for i in range(count):
            x = middle + (i % columns - (columns - 1) / 2) * spacing * GATHER
            particles.add(x, top + i // columns * spacing, radius=min(spacing / 3, 12), slot=i)
        weft = [range(first, first + columns) for first in range(0, count, columns)]
        warp = [range(first, count, columns) for first in range(columns)]
        for thread in (*weft, *warp):
            for a, b in pairwise(thread):
                links.add(a, b, spacing)
        links.passes = min(max(SOLVES // len(links), MIN_PASSES), ITERATIONS)
        self.pins, self.held = {0, columns // 2, columns - 1}, None
        particles.pinned = set(self.pins)

    def _best_spacing(self) -> float:
        width, height = self._size
        # The swags hang lower the wider it is.
        drop = self.rows - 1 + self.columns / 20
        return max(1.0, min(WIDE * width / (self.columns - 1), TALL * height / drop))

    def _top_center(self) -> tuple[float, float]:
        return self._size[0] / 2, self._size[1] * TOP

    def _inside(self, x: float, y: float) -> tuple[float, float]:
        return min(max(x, 0), self._size[0]), min(max(y, 0), self._size[1])

    def _solve_tethers(self, particles: Particles, dt: float) -> None:
        if self._tethers_for != (state := (self.links.version, set(particles.pinned), self.held)):
            self._tethers_for = state
            self._find_tethers()
        xs, ys = particles.x, particles.y
        if self.held is not None:
            self._follow_target(self.held, dt)
        for anchor, knots in self._tethers.items():
            x, y = xs[anchor], ys[anchor]
            for i, reach in knots:
                apart = hypot(xs[i] - x, ys[i] - y)
                if apart > reach:
                    xs[i] = x + (xs[i] - x) * reach / apart
                    ys[i] = y + (ys[i] - y) * reach / apart

    def _follow_target(self, knot: int, dt: float) -> None:
        xs, ys = self.particles.x, self.particles.y
        x, y = self._inside(*self._target)
        for pin, reach in self._held_tethers * HELD_PASSES:
            if (apart := hypot(x - xs[pin], y - ys[pin])) > reach:
                x = xs[pin] + (x - xs[pin]) * reach / apart
                y = ys[pin] + (y - ys[pin]) * reach / apart
        dx, dy = x - xs[knot], y - ys[knot]
        share = min(1 - exp(-FOLLOW_RATE * dt), MAX_SPEED * dt / (hypot(dx, dy) or 1))
        xs[knot] += dx * share
        ys[knot] += dy * share

    def _find_tethers(self) -> None:
        pinned = self.particles.pinned
        self._tethers = {
            anchor: [each for each in knots if each[0] not in pinned]
            for anchor, knots in self._walk(sorted(pinned)).items()
        }
        if self.held is not None:
            from_held = self._walk([self.held])[self.held]
            self._held_tethers = [each for each in from_held if each[0] in self.pins]

    def _walk(self, anchors: Iterable[int]) -> Tethers:
        """Search breadth first from all the anchors. Each knot is tethered to the nearest two."""
        neighbours: list[list[int]] = [[] for _ in self.particles.x]
        for link in self.links.all:
            neighbours[link.a].append(link.b)
            neighbours[link.b].append(link.a)
        found: Tethers = {anchor: [] for anchor in anchors}
        reached = [[i] if i in found else [] for i in range(len(neighbours))]
        queue = deque((anchor, anchor, self.spacing) for anchor in found)
        while queue:
            anchor, knot, thread = queue.popleft()
            for i in neighbours[knot]:
                if len(reached[i]) < 2 and anchor not in reached[i]:
                    reached[i].append(anchor)
                    found[anchor].append((i, thread))
                    queue.append((anchor, i, thread + self.spacing))
        return found


def _size(width: float, height: float) -> tuple[float, float]:
    return checks.distance("width", width), checks.distance("height", height)
