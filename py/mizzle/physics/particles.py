"""A set of particles as parallel lists, and Verlet's step over all of them."""

from collections.abc import Callable
from itertools import compress
from math import cos, hypot, inf, nan, radians, sin
from typing import Protocol

from mizzle import checks
from mizzle.physics.limits import MAX_PARTICLES, MAX_VALUE, check_bounded, check_launch, count_check
from mizzle.signals import Signal

Rule = Callable[["Particles", float], object]
"""An emitter, force or constraint: called with the whole set and the step's length."""

COLUMNS = (
    *("x", "y", "angle"),
    *("px", "py", "spin"),
    *("from_x", "from_y", "from_angle"),
    *("inverse_mass", "radius", "half_width", "half_height"),
    *("born", "life", "serial"),
)


class Solver(Protocol):
    """Moves a set in place of Verlet's step."""

    @property
    def awake(self) -> int: ...
    def step(self, steps_left: int) -> None: ...
    def refresh(self, i: int) -> None: ...


class Particles:
    """Particle `i` is item `i` of every column, for as long as it lives.

    A free slot holds NaN, which survives arithmetic and fails every comparison. So a loop over a
    whole column needs no test for life, and the writer knows what to hide.

    A step replaces the lists: read a column afresh in each call.
    """

    x: list[float]
    y: list[float]
    angle: list[float]
    # Verlet's previous position. It stands for velocity, so bounces and forces rewrite it.
    px: list[float]
    py: list[float]
    spin: list[float]
    # Where the last step really began. Drawing blends from here.
    from_x: list[float]
    from_y: list[float]
    from_angle: list[float]
    inverse_mass: list[float]
    # The shape is a box grown by a radius: that makes circles, capsules and boxes.
    radius: list[float]
    half_width: list[float]
    half_height: list[float]
    born: list[float]
    life: list[float]
    # The count of particles added before this one, which tells apart the users of a slot.
    serial: list[float]

    @checks.options
    def __init__(self, capacity: int = MAX_PARTICLES, dt: float = 1 / 60) -> None:
        for column in COLUMNS:
            setattr(self, column, [])
        self.capacity = count_check("capacity", capacity)
        self.dt = checks.number(0.001, 1)("dt", dt)
        self.time = 0.0
        self.count = 0
        self.alive = bytearray()
        self.slots: list[int] = []
        """Every index. `enumerate` allocates each anew, which makes a scan twice as slow."""
        self.pinned: set[int] = set()
        self.largest = 0.0
        """No particle reaches further than this from its centre."""
        self.turns = False
        """Whether angles are stepped and drawn. The first spin or angle turns this on."""
        self.mortal = False
        """Whether any particle has been given a life that ends."""
        self.pull = (0.0, 0.0)
        """The uniform acceleration, such as gravity, of the last step."""

        self.emitters: list[Rule] = []
        self.forces: list[Rule] = []
        self.constraints: list[Rule] = []
        self.exempt: list[Rule] = []
        """Constraints that its `solver` deals with."""
        self.solver: Solver | None = None
        self.launched: tuple[set[int], set[int]] = (set(), set())
        """Those whose velocity, across and down, is of this instant and not of the last step."""
        self.iterations = 1
        self.longest_step = 0.0
        """Seconds to which a stage may lengthen `dt`, so that a slow frame takes one step."""
        self.removed = Signal()
        """Emits the index of each particle that leaves its slot."""

        self._cursor = self._added = 0
        self._ax = self._ay = 0.0
        self._keep_x = self._keep_y = 1.0

    def __len__(self) -> int:
        return self.count

    @property
    def live(self) -> list[int]:
        return list(compress(self.slots, self.alive))

    def add(
        self,
        x: float,
        y: float,
        vx: float = 0.0,
        vy: float = 0.0,
        *,
        angle: float = 0.0,
        spin: float = 0.0,
        mass: float = 1.0,
        radius: float = 0.0,
        life: float = inf,
        slot: int | None = None,
    ) -> int:
        """Add a particle and return its index: `slot` if given, else the lowest free one."""
        check_launch(x, y, vx, vy, angle, spin, mass, radius, life)
        if self.count >= self.capacity:
            raise ValueError(f"there is room for {self.capacity:,} particles, and all are in use")
        i = self._free_from(0) if slot is None else slot
        if type(i) is not int or not 0 <= i < self.capacity or self.holds(i):
            raise checks.refusal(ValueError, "slot", "a free slot of the set, or None", slot)
        if i >= len(self.alive):
            self._grow(i + 1 - len(self.alive))
        self.alive[i] = 1
        self.count += 1
        self.x[i] = self.from_x[i] = x
        self.y[i] = self.from_y[i] = y
        self.px[i] = x - vx * self.dt
        self.py[i] = y - vy * self.dt
        self.angle[i] = self.from_angle[i] = angle
        self.spin[i] = spin
        self.inverse_mass[i] = 1 / mass
        self.born[i] = self.time
        self.life[i] = life
        self.serial[i] = self._added
        self._added += 1
        self.shape(i, radius)
        self.turns = self.turns or bool(spin or angle)
        self.mortal = self.mortal or life < inf
        return i

    def holds(self, i: int) -> bool:
        """Whether slot `i` has a particle in it."""
        return 0 <= i < len(self.alive) and self.alive[i] == 1

    def check_index(self, name: str, i: object) -> int:
        if not isinstance(i, int) or not self.holds(i):
            kind = ValueError if isinstance(i, int) else TypeError
            raise checks.refusal(kind, name, "the index of a particle in the set", i)
        return i

    def next_slot(self) -> int:
        """The next free slot in rotation, or -1.

        In rotation a freed slot stays hidden for a while before it is reused, and adjacent slots
        are filled together, which lets the writer move them as a group.
        """
        i = self._free_from(self._cursor)
        if i < 0:
            i = self._free_from(0)
        self._cursor = i + 1
        return i

    def remove(self, i: int) -> None:
        """Free slot `i`, if it is not free already."""
        if type(i) is not int or not 0 <= i < MAX_PARTICLES:
            i = checks.whole(0, MAX_PARTICLES - 1)("i", i)
        if self.holds(i):
            self.alive[i] = 0
            self.count -= 1
            self.x[i] = self.y[i] = self.life[i] = self.serial[i] = nan
            for marked in (self.pinned, *self.launched):
                marked.discard(i)
            self.removed.emit(i)

    def clear(self) -> None:
        for i in self.live:
            self.remove(i)

    def limit(self, capacity: int) -> None:
        """Change the capacity. If it falls, an even sample survives, under new indices."""
        if capacity < len(self.alive):
            live, share = self.live, capacity / self.capacity
            count = min(capacity, round(len(live) * share))
            kept = [live[k * len(live) // count] for k in range(count)]
            for i in set(live).difference(kept):
                self.remove(i)
            for i in kept:  # Their indices are about to change, so listeners must drop them.
                self.removed.emit(i)
            self.launched = (set(), set())
            for name in COLUMNS:
                column = getattr(self, name)
                setattr(self, name, [column[i] for i in kept])
            self.pinned = {new for new, old in enumerate(kept) if old in self.pinned}
            self.alive, self.slots = bytearray([1]) * count, self.slots[:count]
            self._cursor = sum(i < self._cursor for i in kept)
        self.capacity = capacity

    def retime(self, dt: float) -> None:
        """Change the length of a step, and keep the velocities."""
        ratio, self.dt = dt / self.dt, dt
        self.px = [x - (x - px) * ratio for x, px in zip(self.x, self.px, strict=True)]
        self.py = [y - (y - py) * ratio for y, py in zip(self.y, self.py, strict=True)]

    def shape(self, i: int, radius: float, half_width: float = 0, half_height: float = 0) -> None:
        self.radius[i], self.half_width[i], self.half_height[i] = radius, half_width, half_height
        self.largest = max(self.largest, radius + hypot(half_width, half_height))

    def reach(self, i: int, nx: float, ny: float) -> float:
        """How far particle `i` extends from its centre along a unit vector."""
        across, down = self.half_width[i], self.half_height[i]
        if not (across or down):
            return self.radius[i]
        turn = radians(self.angle[i])
        c, s = cos(turn), sin(turn)
        return self.radius[i] + across * abs(nx * c + ny * s) + down * abs(ny * c - nx * s)

    def shift(self, i: int, dx: float, dy: float) -> None:
        """Teleport a particle: it keeps its velocity, and the move is not interpolated."""
        self.x[i] += dx
        self.px[i] += dx
        self.from_x[i] += dx
        self.y[i] += dy
        self.py[i] += dy
        self.from_y[i] += dy

    def drawn(self, i: int, blend: float) -> tuple[float, float]:
        """Where particle `i` is, `blend` of the way through the last step."""
        x, y = self.from_x[i], self.from_y[i]
        return x + (self.x[i] - x) * blend, y + (self.y[i] - y) * blend

    def within(self, left: float, top: float, right: float, bottom: float) -> list[int]:
        """The particles whose centres are inside a rectangle."""
        xs, ys = self.x, self.y
        return [i for i in self.slots if left < xs[i] < right and top < ys[i] < bottom]

    def outside(self, column: list[float], low: float, high: float) -> list[int]:
        """The particles whose values in a column are out of a range."""
        low, high = float(low), float(high)  # Floats compare faster with floats.
        return [i for i in self.slots if column[i] > high or column[i] < low]

    def accelerate(self, ax: float, ay: float) -> None:
        """Accelerate every particle through the coming step. This costs nothing per particle."""
        self._ax += ax
        self._ay += ay

    def slow(self, keep_x: float, keep_y: float) -> None:
        """Keep these shares of every velocity in the coming step."""
        self._keep_x *= keep_x
        self._keep_y *= keep_y

    def push(self, i: int, ax: float, ay: float) -> None:
        """Accelerate one particle through the coming step."""
        if not (type(i) is int and 0 <= i < len(self.alive)):
            self.check_index("i", i)
        if not self.alive[i]:  # A rule may go over a whole column, with the NaN of its free slots.
            return
        if not (type(ax) is float is type(ay) and hypot(ax, ay) <= MAX_VALUE):
            check_bounded(ax=ax, ay=ay)
        squared = self.dt * self.dt
        self.px[i] -= ax * squared
        self.py[i] -= ay * squared

    def take_forces(self, stride: float) -> tuple[float, float]:
        """Begin a step that is taken in strides of so many seconds, and give the shares to keep.

        A stride moves by the velocity at its middle, so a launch gets only half of the first pull.
        """
        self.pull, keep = (self._ax, self._ay), (self._keep_x, self._keep_y)
        for launched, before, pull in zip(
            self.launched, (self.px, self.py), self.pull, strict=True
        ):
            while launched:
                before[launched.pop()] += pull * stride / 2 * self.dt
        self._ax = self._ay = 0.0
        self._keep_x = self._keep_y = 1.0
        self.time += self.dt
        return keep

    def integrate(self) -> None:
        dt, xs, ys = self.dt, self.x, self.y
        (keep_x, keep_y), (ax, ay) = self.take_forces(dt), self.pull
        self.from_x, self.from_y = xs.copy(), ys.copy()
        self.x, self.px = _verlet(self.slots, xs, self.px, keep_x, ax * dt * dt), xs
        self.y, self.py = _verlet(self.slots, ys, self.py, keep_y, ay * dt * dt), ys
        for i in self.pinned:
            self.x[i], self.y[i] = xs[i], ys[i]
        if self.turns:
            angles, spins, turned = self.angle, self.spin, self.from_angle
            for i in self.slots:
                turned[i] = angles[i] + spins[i] * dt
            self.angle, self.from_angle = turned, angles

    def expire(self) -> None:
        """Remove the particles that have outlived their life."""
        if self.mortal:
            now, born, life = self.time + 1e-9, self.born, self.life
            for i in [i for i in self.slots if born[i] + life[i] <= now]:
                self.remove(i)

    def _free_from(self, start: int) -> int:
        i = self.alive.find(0, start)
        return i if i >= 0 or len(self.alive) >= self.capacity else len(self.alive)

    def _grow(self, extra: int) -> None:
        self.alive.extend(bytes(extra))
        self.slots.extend(range(len(self.slots), len(self.alive)))
        for column in COLUMNS:
            getattr(self, column).extend([nan] * extra)


set_check = checks.instance(Particles, "a set of particles, such as swarm.particles")


def _verlet(
    slots: list[int], now: list[float], before: list[float], keep: float, gain: float
) -> list[float]:
    """Overwrite `before` with the next positions, so that new floats reuse old ones' memory."""
    for i in slots:
        x = now[i]
        before[i] = x + (x - before[i]) * keep + gain
    return before
