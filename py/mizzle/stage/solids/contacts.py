"""Keeps a set of particles and a world of solids in step with each other.

The set's columns stay the truth that programs read and write. Before a step, what differs from
the last copy of them goes to the engine. After it, what the engine moved comes back.
"""

from collections.abc import Iterable, Mapping
from heapq import nlargest
from itertools import compress, count
from math import atan2, ceil, degrees, dist, hypot, inf, log2, remainder
from operator import is_not, sub

from mizzle import checks
from mizzle.physics import Particles
from mizzle.physics.limits import friction_check
from mizzle.physics.outlines import Outline, Point
from mizzle.physics.world import LOST
from mizzle.settings import Setting, Tunable
from mizzle.signals import Signal
from mizzle.stage.bodies import Body
from mizzle.stage.host import Host
from mizzle.stage.solids.box2d import METRE, TOP_SPEED, Engine, Material, Solid
from mizzle.stage.solids.collisions import Collisions
from mizzle.stage.solids.grip import Grip
from mizzle.stage.solids.movers import Movers
from mizzle.stage.solids.rods import Rods
from mizzle.stage.solids.scenery import Scenery
from mizzle.stage.solids.shots import Sweep, thickness

PLACE, SPEED = ("x", "y", "angle"), ("px", "py", "spin")
BUILD = ("radius", "half_width", "half_height", "inverse_mass")

STRIDE = 1.0
"""Pixels. Where it is cheap, a step is split so that nothing moves further between looks."""
BUDGET, MOST_SPLITS = 512, 32
"""Awake solids times splits, and splits."""
MOST_BULLETS, CROWD_STEPS = 32, 6
"""In a crowd that only falls, speeds change slowly, and are looked at once in so many steps."""
BOUNCY = 0.3
"""With more bounce than this, a fall comes back as fast as a throw."""
SLEEPS_UNDER, DRIFTS_OVER = 2.0, 0.1
"""Pixels a second: with gravity, and without."""


class Contacts(Tunable):
    """Makes a set solid to itself and to the stage's walls, obstacles and circles."""

    friction = Setting(friction_check)
    bounce = Setting(checks.fraction)
    substep = Setting(checks.number(0.0001, 1))
    """Seconds. Doubling it halves the work, which suits a heap, but a tall tower would fall."""
    particles: Particles
    engine: Engine
    solids: dict[int, Solid]
    scenery: Scenery
    collisions: Collisions
    stepping: Signal
    """Emits the seconds of each substep, just before a step."""
    weighed: Signal
    """Emits a solid whose mass or shape has changed."""
    detached: Signal

    def __init__(self, stage: Host, particles: Particles, bodies: Mapping[int, Body]) -> None:
        self.friction, self.bounce, self.substep = 0.6, 0.1, 1 / 480
        self._stage, self.particles, self._bodies = stage, particles, bodies
        self.engine, self.solids = Engine(), {}
        self.stepping, self.weighed, self.detached = Signal(), Signal(), Signal()
        self.collisions = Collisions(self.engine, bodies)
        self._movers = Movers()
        self.scenery = Scenery(self.engine, self._movers, self.collisions)
        self._rods = Rods(self.engine, self.solids)
        self._known: dict[str, list[float]] = {name: [] for name in PLACE + SPEED + BUILD}
        self._slots: dict[int, int] = {}  # By the engine's index, for those that are not pinned.
        self._pinned: set[int] = set()
        self._exact: set[int] = set()
        self._outdated: set[int] = set()
        self._bullets: set[int] = set()
        self._thrown: set[int] = set()  # Those whose speed is not just that of a fall.
        self._shots: set[int] = set()  # Those of them that jump their own width.
        self._strides: list[float] = []
        self._groups: dict[object, int] = {None: 0}
        self._numbers = count(1)
        self._pull: Point | None = None
        self._pace, self._kicked, self._unlooked = 0.0, False, 0
        particles.turns, particles.solver = True, self
        particles.removed.connect(self._forget)
        self.changed.connect(lambda _: self._outdated.update(self.solids))
        self.changed.connect(stage.wake)
        stage.undo.callback(self.detach)
        stage.wake()

    @property
    def active(self) -> bool:
        """Whether it has not been detached."""
        return self.particles.solver is self

    @property
    def awake(self) -> int:
        """How many are moving, or have only just stopped."""
        return self.engine.awake if self.active else 0

    def detach(self) -> None:
        """Let the particles pass through each other again."""
        if self.active:
            for i in () if self._stage.stopped else self.solids:
                self.refresh(i)
            self.particles.solver, self.particles.exempt = None, []
            self.particles.removed.disconnect(self._forget)
            self.detached.emit()
            self.solids.clear()
            self.engine.close()

    def near(self, x: float, y: float, reach: float = 0) -> list[int]:
        """The particles within `reach` of a point: the nearest first, and then the newest."""
        self.flush()
        p, far = self.particles, self.particles.largest + reach + 1
        gaps = [
            (min(dist(each, (x, y)) for each in self.solids[i].nearest(x, y)), -p.serial[i], i)
            for i in p.within(x - far, y - far, x + far, y + far)
        ]
        return [i for gap, _, i in sorted(gaps) if gap <= reach]

    def grab(self, i: int, x: float, y: float) -> Grip:
        """Take hold of a particle at a point, and unpin it."""
        self.particles.pinned.discard(i)
        self.flush()
        return Grip(
            self._stage,
            self.engine,
            self.solids[i],
            self.particles,
            i,
            (x, y),
            (self.stepping, self.detached),
        )

    def rebuild(self, i: int) -> None:
        """Look again at a body's shape and material before the next step."""
        self._outdated.add(i)

    def strike(self, i: int, impulse: Point, at: Point) -> None:
        """Give a particle an impulse at a point of the stage."""
        self.flush()
        self.solids[i].strike(impulse, at)
        self._exact.discard(i)
        self._thrown.add(i)
        self.refresh(i)

    def refresh(self, i: int) -> None:
        """Put a particle's true velocity in its columns, which hold its mean over the last step."""
        if i in self.solids and i not in self._exact and i not in self._pinned:
            self._exact.add(i)
            p, known, (vx, vy, spin) = self.particles, self._known, self.solids[i].velocity
            true = (known["x"][i] - vx * p.dt, known["y"][i] - vy * p.dt, spin)
            for name, value in zip(SPEED, true, strict=True):
                column, was = getattr(p, name), known[name][i]
                column[i] = value if column[i] is was else column[i] - was + value
                known[name][i] = value

    def flush(self) -> None:
        """Tell the engine of all that has changed."""
        if not self.active:  # Its world has been freed.
            raise RuntimeError("these contacts have ended: call contacts() on a running stage")
        p, solids, known = self.particles, self.solids, self._known
        rebuilt = self.scenery.follow(
            [*self._stage.world.constraints, *p.constraints], self.friction
        )
        if rebuilt or p.x != known["x"] or p.y != known["y"] or self.engine.jointed:
            self.scenery.fence(p)
        self._kicked |= p.px != known["px"] or p.py != known["py"]
        flipped = (p.pinned ^ self._pinned) & solids.keys()
        self._pinned = p.pinned.copy()
        for i in sorted(self._differing(BUILD) | self._outdated & solids.keys()):
            self._dress(i)
        for i in sorted(self._differing(PLACE + SPEED) | flipped):
            solid, place = solids[i], (p.x[i], p.y[i], p.angle[i])
            was = (known["x"][i], known["y"][i], known["angle"][i])
            if i in flipped:
                self._movers.forget(solid)
                if place != was or solid.motion != "static":
                    solid.teleport(*place)
                solid.become("static" if i in p.pinned else "dynamic")
                self._start(i)
                if i in self._bodies and not self._bodies[i].rotate:
                    solid.lock_rotation()
            elif i in p.pinned:
                self._movers.send(solid, was, place)
            else:
                if place != was:
                    solid.teleport(*place)
                dx = place[0] - p.px[i] - (was[0] - known["px"][i])
                dy = place[1] - p.py[i] - (was[1] - known["py"][i])
                if abs(dx) + abs(dy) > 1e-9:
                    solid.kick(dx / p.dt, dy / p.dt)
                    if abs(dx) + abs(dy) > STRIDE:
                        self._thrown.add(i)
                if p.spin[i] != known["spin"][i]:
                    solid.turn_faster(p.spin[i] - known["spin"][i])
        for i in p.live if len(solids) < p.count else ():
            if i not in solids:
                motion = "static" if i in p.pinned else "dynamic"
                solids[i] = Solid(self.engine, motion, p.x[i], p.y[i], p.angle[i])  # type: ignore[arg-type]
                self._start(i)
                self._dress(i)
        self._outdated.clear()
        self._rods.follow(p)
        p.exempt = [*self.scenery.rules, *self._rods.rules]
        self._remember(known)

    def step(self, steps_left: int) -> None:
        """Move the set through one step, in place of Verlet's."""
        p, engine, dt = self.particles, self.engine, self.particles.dt
        substeps = 2 ** max(0, round(log2(dt / self.substep)))
        self._feel(*p.take_forces(dt / substeps))
        from_angle = p.angle.copy()
        for i in p.pinned:
            if p.spin[i]:
                p.angle[i] += p.spin[i] * dt
        self.flush()
        splits = self._split(self._movers.drive(dt, steps_left, self._stage.world.blend), substeps)
        self.stepping.emit(dt / max(splits, substeps))
        p.from_x, p.from_y, p.from_angle = p.x.copy(), p.y.copy(), from_angle
        p.px, p.py = p.x.copy(), p.y.copy()
        for left in reversed(range(splits)):
            engine.step(dt / splits, max(1, substeps // splits))
            self.collisions.gather()
            if self._shots:
                self._sweep(splits)
            elif not left:
                self._read()
        for i in () if self.scenery.walls else self._lost():
            self.solids[i].set_awake(False)
        self._exact.clear()
        self._remember(PLACE + SPEED)
        if engine.jointed:
            self._recover()
        self.collisions.announce()

    def _feel(self, keep_x: float, keep_y: float) -> None:
        """Gravity is the engine's own. Drag becomes a kick, as other forces are."""
        p = self.particles
        if p.pull != self._pull:
            self._pull = p.pull
            self.engine.pull(*p.pull, slowest_bounce=max(1.0, 2 * hypot(*p.pull) * p.dt))
            for solid in self.solids.values():
                solid.sleep_under(SLEEPS_UNDER if any(p.pull) else DRIFTS_OVER)
                solid.set_awake(True)
        for now, before, keep in ((p.x, p.px, keep_x), (p.y, p.py, keep_y)):
            for i in compress(p.slots, map(is_not, now, before)) if keep != 1 else ():
                before[i] = now[i] - (now[i] - before[i]) * keep

    def _split(self, movers_stride: float, substeps: int) -> int:
        """Into how many parts to cut this step. What would still jump its own width is swept."""
        p, solids = self.particles, self.solids
        allowed = max(1, min(MOST_SPLITS, BUDGET // max(1, self.engine.awake)))
        self._unlooked += 1
        calm = not (self._kicked or self.stepping or self._thrown or movers_stride > STRIDE)
        if allowed == 1 and calm and self._unlooked < CROWD_STEPS:
            return 1
        self._kicked, self._unlooked = False, 0
        for i in self._thrown:  # One that was stopped short has kept its speed.
            self.refresh(i)
        self._strides = strides = list(map(hypot, map(sub, p.x, p.px), map(sub, p.y, p.py)))
        fast = {
            i: strides[i] / thickness(p, i) for i in self._slots.values() if strides[i] > STRIDE
        }
        # A bounce hides a speed for one step, so the pace falls slowly.
        self._pace = max(movers_stride, 0.7 * self._pace, *map(strides.__getitem__, fast))
        wanted = max(1, min(self._pace / STRIDE, substeps), *fast.values())
        if self.stepping:  # A hand or a spring may throw at any speed.
            wanted = max(wanted, substeps)
        splits: int = 2 ** min(ceil(log2(wanted)), int(log2(allowed)))
        driven = self.engine.jointed or movers_stride > STRIDE or not any(p.pull)
        self._thrown = {
            i
            for i, widths in fast.items()
            if widths > 1 and (driven or i in self._thrown or self._bounce(i) > BOUNCY)
        }
        jumpers = {i for i, widths in fast.items() if widths > splits}
        self._shots = self._thrown & jumpers
        bullets = self._shots.union(nlargest(MOST_BULLETS, jumpers, key=strides.__getitem__))
        for i in (bullets ^ self._bullets) & solids.keys():
            solids[i].set_bullet(i in bullets)
        self._bullets = bullets
        return splits

    def _sweep(self, splits: int) -> None:
        """Read a split's moves, and stop the shots and all that they have just struck."""
        p, loose, strides = self.particles, self._slots.values(), self._strides
        xs, ys = p.x.copy(), p.y.copy()
        self._read()
        gone = list(map(hypot, map(sub, p.x, xs), map(sub, p.y, ys)))
        gains = ((i, gone[i] - strides[i] / splits) for i in loose if gone[i] > STRIDE)
        struck = {i for i, gain in gains if gain > thickness(p, i) / 2}
        self._thrown |= struck
        for i in Sweep(p, xs, ys, self._outline, self._collide).stop(self._shots | struck, loose):
            self.solids[i].teleport(p.x[i], p.y[i], p.angle[i])

    def _outline(self, i: int) -> Outline:
        p, body = self.particles, self._bodies.get(i)
        return body.outline if body else Outline(p.radius[i], p.half_width[i], p.half_height[i])

    def _bounce(self, i: int) -> float:
        body = self._bodies.get(i)
        return self.bounce if body is None or body.bounce is None else body.bounce

    def _collide(self, i: int, j: int) -> bool:
        a, b = self._bodies.get(i), self._bodies.get(j)
        ghostly = a and b and (a.sensor or b.sensor or a.group == b.group is not None)
        return not (ghostly or self.solids[j] in self.solids[i].passes)

    def _read(self) -> None:
        p, slot_of = self.particles, self._slots.get
        xs, ys, angles = p.x, p.y, p.angle
        # This is most of a step's Python, so it keeps to locals, and leaves spins to `refresh`.
        metre, degree, angle_of = METRE, degrees(1), atan2
        for x, y, cosine, sine, index, asleep in self.engine.moves():
            if (i := slot_of(index)) is not None:
                xs[i], ys[i] = x * metre, y * metre
                angle = angle_of(sine, cosine) * degree
                if not -180.0 < angle - angles[i] < 180.0:
                    angle = angles[i] + remainder(angle - angles[i], 360.0)
                angles[i] = angle
                if asleep:
                    p.px[i], p.py[i] = xs[i], ys[i]

    def _recover(self) -> None:
        """Joints that cannot all hold may fling bodies to infinity. Put those back, and still."""
        p, most = self.particles, 2 * TOP_SPEED * self.particles.dt
        flung = [
            i
            for i in self._slots.values()
            if not hypot(p.x[i] - p.from_x[i], p.y[i] - p.from_y[i], p.angle[i] - p.from_angle[i])
            < most
        ]
        self.engine.remember_impulses(not flung)
        for i in flung:
            p.x[i], p.y[i], p.angle[i], p.spin[i] = p.from_x[i], p.from_y[i], p.from_angle[i], 0.0
            self.solids[i].teleport(p.x[i], p.y[i], p.angle[i])
            self.solids[i].move(0, 0, 0)
        if flung:
            self._remember(PLACE + SPEED)

    def _lost(self) -> list[int]:
        """Those that have fallen too far to matter, and would keep the stage from resting."""
        p = self.particles
        return p.outside(p.x, -LOST, LOST) + p.outside(p.y, -inf if p.pull[1] > 0 else -LOST, LOST)

    def _differing(self, names: Iterable[str]) -> set[int]:
        """A float that nobody has written is still the same object."""
        p, found = self.particles, set[int]()
        for name in names:
            if (column := getattr(p, name)) != self._known[name]:
                found.update(compress(p.slots, map(is_not, column, self._known[name])))
        return found & self.solids.keys() if found else found

    def _remember(self, names: Iterable[str]) -> None:
        for name in names:
            self._known[name] = getattr(self.particles, name).copy()

    def _start(self, i: int) -> None:
        p, solid = self.particles, self.solids[i]
        self._slots.pop(solid.index, None)
        if i not in p.pinned:
            self._slots[solid.index] = i
            self._exact.add(i)
            if hypot(p.x[i] - p.px[i], p.y[i] - p.py[i]) > thickness(p, i):
                self._thrown.add(i)
            solid.move((p.x[i] - p.px[i]) / p.dt, (p.y[i] - p.py[i]) / p.dt, p.spin[i])
            if self._pull == (0, 0):
                solid.sleep_under(DRIFTS_OVER)

    def _dress(self, i: int) -> None:
        p, solid, body = self.particles, self.solids[i], self._bodies.get(i)
        material = Material(self.friction, self.bounce)
        if body:
            material = Material(
                self.friction if body.friction is None else body.friction,
                self._bounce(i),
                body.sensor,
                self._number(body.group),
                heard=True,
            )
        again = bool(solid.shapes)
        self.collisions.retire(solid.shapes)
        solid.dress(self._outline(i), 1 / p.inverse_mass[i], material)
        if again:
            solid.set_awake(True)
            self.weighed.emit(solid)
        if body:
            if not body.rotate:
                solid.lock_rotation()
            self.collisions.enrol(solid.shapes, body)

    def _number(self, group: object) -> int:
        """The engine knows a group by a number. Those that no body has any more are forgotten."""
        groups = self._groups
        if group not in groups:
            if len(groups) > 2 * len(self._bodies):
                kept = {None, *(body.group for body in self._bodies.values())}
                groups = self._groups = {name: n for name, n in groups.items() if name in kept}
            groups[group] = next(self._numbers)
        return groups[group]

    def _forget(self, i: int) -> None:
        if solid := self.solids.pop(i, None):
            self._slots.pop(solid.index, None)
            for marked in (self._bullets, self._thrown, self._shots):
                marked.discard(i)
            self._movers.forget(solid)
            self.collisions.retire(solid.shapes)
            solid.destroy()
