"""Ropes, springs, hinges, welds and sliders."""

from contextlib import ExitStack
from math import atan2, degrees, dist, hypot, sqrt, tau
from typing import Any

from mizzle import checks
from mizzle.browser import page
from mizzle.physics.outlines import Point, turned
from mizzle.settings import Setting, Tunable
from mizzle.stage.bodies import Body
from mizzle.stage.host import Host
from mizzle.stage.solids.box2d import Constraint, JointKind
from mizzle.stage.solids.contacts import Contacts
from mizzle.stage.threads import Threads

End = Body | Point

COIL_WIDTH = 6.0
STRONG = 20_000.0
"""What a motor can do unless told otherwise, in px/s² of the bodies that it moves."""


class Anchor:
    """A point that is fixed on a body, or on the stage."""

    def __init__(self, body: Body | None, offset: Point) -> None:
        self.body, self.offset = body, offset

    @classmethod
    def under(cls, body: Body, point: Point) -> "Anchor":
        return cls(body, turned((point[0] - body.x, point[1] - body.y), -body.angle))

    @property
    def angle(self) -> float:
        return self.body.angle if self.body else 0.0

    def place(self, blend: float = 1) -> Point:
        if not self.body:
            return self.offset
        p, i = self.body.particles, self.body.index
        x, y = p.drawn(i, blend)
        dx, dy = turned(self.offset, p.from_angle[i] + (p.angle[i] - p.from_angle[i]) * blend)
        return x + dx, y + dy


def anchors(a: End, b: End, at: Point | None, to: Point | None, *, meet: bool) -> list[Anchor]:
    """The first body's anchor, and then the other end's. Those that `meet` share a point."""
    first, other = (a, b) if isinstance(a, Body) else (b, a)
    if not isinstance(first, Body) or first is other:
        raise ValueError("a and b must be two different bodies, or a body and a point (x, y)")
    at, to = checks.optional(checks.point)("at", at), checks.optional(checks.point)("to", to)
    near = Anchor(first, at or (0, 0))
    if isinstance(other, Body):
        under = meet and to is None
        return [near, Anchor.under(other, near.place()) if under else Anchor(other, to or (0, 0))]
    if to is not None:
        raise ValueError("to is for a second body: on the only one, use at")
    return [Anchor.under(first, other) if meet and at is None else near, Anchor(None, other)]


class Joint(Tunable):
    """Holds two things together until `cut()`, or until either is removed."""

    draw = Setting(checks.flag)
    color = Setting(page.optional_color)
    width = Setting(checks.number(0, 100))

    _kind: JointKind
    _collide = False
    _axis = 0.0

    def attach(self, stage: Host, contacts: Contacts, ends: list[Anchor]) -> "Joint":
        """For the stage, once every setting has been checked."""
        self._stage, self._contacts, self._ends = stage, contacts, ends
        self._undo = undo = ExitStack()
        self._threads: Threads | None = None
        contacts.flush()
        # The engine measures the second end from the first, so the body that is named comes last.
        far, near = (
            contacts.solids[end.body.index] if end.body else contacts.engine.ground
            for end in reversed(ends)
        )
        self._solids = (near, far)
        frames = [(*end.offset, self._axis - end.angle) for end in reversed(ends)]
        self._constraint = Constraint(
            contacts.engine,
            self._kind,
            (far, near),
            frames,
            collide=self._collide or not ends[1].body,
        )
        undo.callback(self._constraint.destroy)
        contacts.particles.removed.connect(self._check_ends, undo)
        contacts.detached.connect(self.cut, undo)
        contacts.weighed.connect(
            lambda solid: self._tune() if solid in self._solids else None, undo
        )
        self.changed.connect(self._changed, undo)()
        return self

    def cut(self) -> None:
        """Let its ends go. Safe to call twice."""
        self._undo.close()
        self._stage.wake()

    def _tune(self) -> None:
        """Give the engine the settings."""

    def _path(self, a: Point, b: Point) -> str:
        return f"M{a[0]:.1f} {a[1]:.1f}L{b[0]:.1f} {b[1]:.1f}"

    def _check_ends(self, _removed: int) -> None:
        if any(end.body and end.body.removed for end in self._ends):
            self.cut()

    def _changed(self, _name: str = "") -> None:
        stage = self._stage
        self._tune()
        self._constraint.wake()
        if self.draw and not self._threads:
            self._threads = Threads(stage, self._shape, self.color, self.width)
            self._undo.callback(self._threads.remove)
        if self._threads:
            self._threads.color, self._threads.width = self.color, self.width * self.draw
        stage.wake()

    def _shape(self) -> str:
        return self._path(*(end.place(self._stage.world.blend) for end in self._ends))


class Rope(Joint):
    """Its ends may come closer than `length`, but go no further apart."""

    length = Setting(checks.distance)
    _kind, _collide = "Distance", True

    def _tune(self) -> None:
        self._constraint.tether(self.length)

    def _path(self, a: Point, b: Point) -> str:
        """Slack hangs as a curve of about the right length."""
        sag = sqrt(max(0.0, (self.length - 0.5) ** 2 - dist(a, b) ** 2)) * 0.9
        x, y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2 + sag
        return f"M{a[0]:.1f} {a[1]:.1f}Q{x:.1f} {y:.1f} {b[0]:.1f} {b[1]:.1f}"


class SpringJoint(Joint):
    """Its force is `k` times its stretch past `length`, and `damping` times its speed."""

    length = Setting(checks.distance)
    k = Setting(checks.distance)
    damping = Setting(checks.distance)
    coils = Setting(checks.whole(0, 100))
    _kind, _collide = "Distance", True

    def _tune(self) -> None:
        if self._retune not in self._contacts.stepping.callbacks:
            self._contacts.stepping.connect(self._retune, self._undo)

    def _retune(self, substep: float) -> None:
        """The engine takes a frequency, which depends on the mass that the spring meets now."""
        a, b = places = [end.place() for end in self._ends]
        apart = dist(a, b) or 1
        along = ((b[0] - a[0]) / apart, (b[1] - a[1]) / apart)
        give = sum(s.compliance(at, along) for s, at in zip(self._solids, places, strict=True))
        rate = sqrt(self.k * give) or 1e-6
        # Its implicit steps damp a spring by themselves, and this takes that back out.
        turn = rate * substep
        ratio = self.damping * give / (2 * rate) - turn * (1 + 0.47 * turn * turn) * (turn < 0.4)
        self._constraint.hold(self.length, hertz=rate / tau, damping=ratio)

    def _path(self, a: Point, b: Point) -> str:
        dx, dy = b[0] - a[0], b[1] - a[1]
        swing = COIL_WIDTH / (hypot(dx, dy) or 1)
        count = 2 * self.coils
        bends = [(0.12 + 0.76 * (k + 0.5) / count, swing * (-1) ** k) for k in range(count)]
        shares = [(0, 0), (0.12, 0), *bends, (0.88, 0), (1, 0)]
        return "M" + " ".join(
            f"{a[0] + dx * along - dy * out:.1f} {a[1] + dy * along + dx * out:.1f}"
            for along, out in shares
        )


class Weld(Joint):
    """Its two ends move as one."""

    _kind = "Weld"

    def _path(self, a: Point, b: Point) -> str:
        """A ring round the point that they share."""
        return f"M{a[0] - 4:.1f} {a[1]:.1f}a4 4 0 1 0 8 0a4 4 0 1 0-8 0"


def _limits(most: float) -> checks.Check[Any]:
    def check(name: str, value: object) -> Point:
        low, high = checks.point(name, value)
        if not -most <= low <= high <= most:
            accepts = f"a pair (low, high) from -{most:,.0f} to {most:,.0f}"
            raise checks.refusal(ValueError, name, accepts, value)
        return low, high

    return checks.optional(check)


class Driven(Joint):
    """A joint with one way to move, which `limits` can bound and a `motor` can drive."""

    motor = Setting(checks.optional(checks.real))
    strength = Setting(checks.optional(checks.number(0, 1e15)))
    limits: Setting[Point | None]

    def _tune(self) -> None:
        bodies = [end.body for end in self._ends if end.body]
        force = STRONG * sum(body.mass for body in bodies)
        lever = self._contacts.particles.largest if self._kind == "Revolute" else 1
        strength = force * lever if self.strength is None else self.strength
        self._constraint.drive(self.limits, self.motor, strength)


class Hinge(Driven):
    """Its first body turns about the pivot. Angles are clockwise from how it began."""

    limits = Setting(_limits(178))
    _kind, _path = "Revolute", Weld._path


class Slider(Driven):
    """Its first body moves along one line, and does not turn."""

    limits = Setting(_limits(checks.FAR))
    _kind = "Prismatic"

    def __init__(self, axis: Point) -> None:
        if not any(axis := checks.point("axis", axis)):
            raise checks.refusal(ValueError, "axis", "a direction such as (1, 0)", axis)
        self._axis = degrees(atan2(axis[1], axis[0]))
