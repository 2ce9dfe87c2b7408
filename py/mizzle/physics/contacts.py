"""Rigid bodies that collide, stack and fall asleep."""

from math import degrees, hypot, radians
from operator import attrgetter

from mizzle import checks
from mizzle.physics import impulses, solids
from mizzle.physics.boxes import Boxes
from mizzle.physics.colliders import Collider, Walls
from mizzle.physics.grid import SpatialHash
from mizzle.physics.grip import Grip
from mizzle.physics.impulses import Contact
from mizzle.physics.particles import Particles, Rule, set_check
from mizzle.physics.sleep import JAMMED, SUNK, WEDGED, Sleep
from mizzle.physics.solids import Solid

CELL = 48.0
SLACK = 1.0
"""Pixels within which solids count as touching, though they are not closing."""

KNOCK = 1.5
"""Pixels a step. A harder knock wakes a sleeper, unless something light is only landing on it."""

FASTEST_TURN = 0.3
ROLLING = 0.97

_walls_check = checks.optional(checks.instance(Walls, "Walls, or None"))
_boxes_check = checks.optional(checks.instance(Boxes, "Boxes, or None"))


class Contacts(Collider):
    """Makes a set's particles solid to each other, inside `walls` and on top of `boxes`.

    A particle that has stopped sleeps: it is fixed, and costs nothing until it is disturbed.
    """

    walls: Walls | None
    boxes: Boxes | None

    @checks.options
    def __init__(
        self,
        particles: Particles,
        *,
        walls: Walls | None = None,
        boxes: Boxes | None = None,
        friction: float = 0.6,
        bounce: float = 0.1,
    ) -> None:
        super().__init__(bounce=bounce, friction=friction)
        self.walls, self.boxes = _walls_check("walls", walls), _boxes_check("boxes", boxes)
        self._particles = set_check("particles", particles)
        self._solids: dict[int, Solid] = {}
        self._scenery: list[Solid] = []
        self._ground = Solid(-1)
        self._grid = SpatialHash(CELL)
        self._sleep = Sleep(self._grid)
        self._moving = self._sleep.moving
        self._grips: list[Grip] = []
        self._contacts: dict[tuple[int, int, int], Contact] = {}
        self._surroundings: object = None
        self._pinned: set[int] = set()
        self._due = False
        particles.turns = True
        particles.constraints.insert(0, self)
        particles.removed.connect(self._forget)

    @property
    def awake(self) -> int:
        return len(self._moving)

    @property
    def unsettled(self) -> bool:
        return any(solid.depth > SUNK for solid in self._moving)

    def take_over(self, constraints: list[Rule]) -> None:
        """Stand on the first walls and boxes among a world's constraints.

        A stack holds only if its floor is solved together with it.
        """
        self.walls = next((each for each in constraints if isinstance(each, Walls)), None)
        self.boxes = next((each for each in constraints if isinstance(each, Boxes)), None)
        self._particles.exempt = [each for each in (self.walls, self.boxes) if each]

    def detach(self) -> None:
        """Let the particles pass through each other again."""
        if self in self._particles.constraints:
            self._particles.constraints.remove(self)
            self._particles.removed.disconnect(self._forget)
            self._particles.exempt = []

    def at(self, x: float, y: float, slack: float = 0) -> int | None:
        """The particle under a point, or the nearest within `slack` of it."""
        found = [(self._current(i).distance(x, y), -i) for i in self._particles.live]
        distance, i = min(found, default=(slack + 1, 0))
        return -i if distance <= slack else None

    def grab(self, i: int, x: float, y: float) -> Grip:
        """Take hold of particle `i` at a point, unpinning it."""
        self._particles.pinned.discard(i)
        grip = Grip(self._current(i), x, y)
        grip.changed.connect(self._announce)
        self._grips.append(grip)
        return grip

    def ride(self, dy: float) -> None:
        """Move the floor down, and every particle with it. Those that sleep sleep on."""
        for i in self._particles.live:
            self._particles.shift(i, 0, dy)
        for i, solid in self._solids.items():
            self._sleep.carry(solid, self._particles.y[i])
        if self.walls:
            known = self._surroundings == self._survey()
            self.walls.height += dy
            self._surroundings = self._survey() if known else None

    def begin(self, steps_left: int) -> None:
        self._due = True

    def __call__(self, particles: Particles, dt: float) -> None:
        if not self._due:  # Links ask for many passes a step, and this needs one.
            return
        self._due = False
        pull_x, pull_y = particles.pull
        weight = hypot(pull_x, pull_y)
        down = (pull_x / weight, pull_y / weight) if weight else (0.0, 0.0)
        self._follow_surroundings()
        self._load(pull_x * dt * dt, pull_y * dt * dt)
        contacts, pried = self._find(down)
        contacts.sort(key=attrgetter("y"), reverse=pull_y >= 0)
        for solid in self._moving:
            solid.grounded, solid.depth = False, 0.0
        impulses.land(contacts, down)
        impulses.solve(contacts, self.friction)
        for solid in self._moving:
            solid.nudge_x, solid.nudge_y, solid.nudge_turn = solid.vx, solid.vy, solid.turn
        self._sleep.squeeze_out(contacts, down)
        impulses.separate(contacts, down)
        impulses.rebound_all(contacts, self.bounce)
        self._store(dt)
        for solid in self._sleep.tired(contacts, down):
            i = solid.index
            self._sleep.lay(self._current(i))
            particles.px[i], particles.py[i], particles.spin[i] = solid.x, solid.y, 0.0
        for solid in pried:
            self._sleep.wake(solid)

    def _current(self, i: int) -> Solid:
        """Particle `i`'s solid, where the particle now is."""
        p = self._particles
        if i not in self._solids:
            self._solids[i] = Solid(i)
            self._moving[self._solids[i]] = None
        solid = self._solids[i]
        if solid in self._moving:
            angle = radians(p.angle[i])
            solid.place(p.x[i], p.y[i], angle, p.radius[i], p.half_width[i], p.half_height[i])
        return solid

    def _survey(self) -> object:
        walls, boxes = self.walls, self.boxes.boxes if self.boxes else {}
        return walls and (walls.width, walls.height, walls.top), boxes, self._particles.pull

    def _follow_surroundings(self) -> None:
        """Wake everything when the walls, the boxes or gravity have changed."""
        now, boxes = self._survey(), self.boxes.boxes if self.boxes else {}
        if now == self._surroundings:
            return
        self._surroundings = now
        for solid in self._solids.values():
            self._sleep.wake(solid)
        for solid in self._scenery:
            self._grid.unfile(solid)
        self._scenery = [Solid(-10 - k) for k in range(len(boxes))]
        for solid, (left, top, right, bottom, radii) in zip(
            self._scenery, boxes.values(), strict=True
        ):
            r, across, down = max(radii[:2]), (right - left) / 2, (bottom - top) / 2
            solid.place(left + across, top + down, 0, r, across - r, down - r)
            self._grid.file(solid)

    def _load(self, fall_x: float, fall_y: float) -> None:
        """Undo the step for sleepers, and turn it into velocities for the rest."""
        p, moving, known = self._particles, self._moving, self._solids
        xs, ys, from_xs, from_ys, pinned = p.x, p.y, p.from_x, p.from_y, p.pinned
        if len(known) < p.count:
            for i in p.live:
                self._current(i)
        self._grips = [g for g in self._grips if not g.released and g.solid.index in known]
        for solid in [known[i] for i in self._pinned ^ pinned if i in known]:
            self._sleep.wake(solid)
        self._pinned = pinned.copy()
        for grip in self._grips:
            self._sleep.wake(grip.solid)
        for i, solid in known.items():
            if solid.cells:
                x, y = from_xs[i], from_ys[i]
                pushed = abs(xs[i] - x - fall_x) + abs(ys[i] - y - fall_y) > 1e-6 or p.spin[i]
                if x != solid.x or y != solid.y or (pushed and i not in pinned):
                    self._sleep.wake(solid)
                else:
                    xs[i], ys[i] = x, y
        for solid in list(moving):
            i = solid.index
            x, y, r = from_xs[i], from_ys[i], p.radius[i]
            across, down = p.half_width[i], p.half_height[i]
            solid.place(x, y, radians(p.from_angle[i]), r, across, down)
            if i in pinned:
                self._sleep.lay(solid)
                continue
            solid.vx, solid.vy = xs[i] - x, ys[i] - y
            solid.turn = max(-FASTEST_TURN, min(FASTEST_TURN, radians(p.spin[i] * p.dt)))
            self._weigh(solid)
        for grip in self._grips:
            if grip.solid.mobility:
                grip.pull()

    def _find(self, down: tuple[float, float]) -> tuple[list[Contact], list[Solid]]:
        """This step's contacts, and the sleepers that are to wake after it."""
        last, contacts, moving = self._contacts, {}, list(self._moving)
        held = {grip.solid for grip in self._grips}
        meetings = [
            (a, b, touches)
            for a, b, margin in self._grid.pairs(moving, SLACK)
            if (touches := solids.between(a, b, margin))
        ]
        pried = []
        for a, b, touches in meetings:
            if not (a.mobility and b.mobility):
                mover, sleeper, side = (a, b, 1) if a.mobility else (b, a, -1)
                if sleeper.index >= 0 and sleeper.index not in self._pinned:
                    if self._knocks(mover, sleeper, touches[0], side, down) or mover in held:
                        self._sleep.wake(sleeper)  # At once, to take its share of the knock.
                        self._weigh(sleeper)
                    elif mover.depth > SUNK and WEDGED < mover.creeping < JAMMED:
                        pried.append(sleeper)
        for a, b, touches in meetings:
            for k, touch in enumerate(touches):
                key = (a.index, b.index, k)
                contacts[key] = Contact(a, b, touch, last.get(key))
        for side, solid, touches in self._at_walls():
            for k, touch in enumerate(touches):
                key = (side, solid.index, k)
                contacts[key] = Contact(self._ground, solid, touch, last.get(key))
        self._contacts = contacts
        return list(contacts.values()), pried

    def _knocks(
        self,
        mover: Solid,
        sleeper: Solid,
        touch: solids.Touch,
        side: int,
        down: tuple[float, float],
    ) -> bool:
        nx, ny, gap = touch[2] * side, touch[3] * side, touch[4]
        closing = mover.vx * nx + mover.vy * ny
        if down == (0.0, 0.0):
            return closing > max(gap, 0.01)
        light = 3 * mover.mobility > self._particles.inverse_mass[sleeper.index]
        return closing > max(gap, KNOCK) and not (light and nx * down[0] + ny * down[1] > 0.4)

    def _at_walls(self) -> list[tuple[int, Solid, list[solids.Touch]]]:
        if not self.walls:
            return []
        width, height, lid, found = self.walls.width, self.walls.height, self.walls.top, []
        for solid in self._moving:
            margin = SLACK + abs(solid.vx) + abs(solid.vy) + abs(solid.turn) * solid.extent
            if solid.bottom + margin > height:
                found.append((-1, solid, solids.against_wall(solid, 0, -1, -height, margin)))
            if solid.left < margin:
                found.append((-2, solid, solids.against_wall(solid, 1, 0, 0, margin)))
            if solid.right + margin > width:
                found.append((-3, solid, solids.against_wall(solid, -1, 0, -width, margin)))
            if lid and solid.top < margin:
                found.append((-4, solid, solids.against_wall(solid, 0, 1, 0, margin)))
        return found

    def _store(self, dt: float) -> None:
        p = self._particles
        for solid in self._moving:
            i = solid.index
            solid.x = p.x[i] = solid.x + solid.nudge_x
            solid.y = p.y[i] = solid.y + solid.nudge_y
            p.px[i], p.py[i] = solid.x - solid.vx, solid.y - solid.vy
            solid.angle += solid.nudge_turn
            p.angle[i] = degrees(solid.angle)
            p.spin[i] = degrees(solid.turn) / dt * (ROLLING if solid.depth else 1)

    def _weigh(self, solid: Solid) -> None:
        solid.mobility = self._particles.inverse_mass[solid.index]
        solid.turnability = solid.mobility * 2 / max(1.0, (solid.extent + solid.radius) ** 2)

    def _forget(self, i: int) -> None:
        if solid := self._solids.pop(i, None):
            self._sleep.forget(solid)
