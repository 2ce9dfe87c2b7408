"""A hand on a solid."""

from contextlib import ExitStack
from math import hypot

from mizzle.physics import Particles
from mizzle.physics.outlines import Point, turned
from mizzle.signals import Signal
from mizzle.stage.host import Host
from mizzle.stage.solids.box2d import Constraint, Engine, Solid

HERTZ = 9.0
STRONGEST = 40_000.0
"""Pixels a second squared, beyond gravity. Any stronger could squeeze things through a wall."""
STEADYING = 0.25
"""The fingers' friction against turning, as a share of the torque of the body's own weight."""


class Grip:
    """Holds particle `i` by the point that is `at` a place, and draws that after it."""

    def __init__(
        self,
        stage: Host,
        engine: Engine,
        solid: Solid,
        p: Particles,
        i: int,
        at: Point,
        signals: tuple[Signal, Signal],
    ) -> None:
        (x, y), (stepping, detached) = at, signals
        self.released = Signal()
        self._stage, self._undo, self._at = stage, ExitStack(), (x, y)
        weight = hypot(*p.pull)
        frames = (x, y, 0), (*turned((x - p.x[i], y - p.y[i]), -p.angle[i]), 0)
        ends = (engine.ground, solid)
        self._joint = Constraint(engine, "Motor", ends, frames, collide=True)
        size = p.radius[i] + hypot(p.half_width[i], p.half_height[i])
        torque = STEADYING * solid.mass * max(weight, 900) * size
        self._joint.grip(HERTZ, solid.mass * (STRONGEST + 2 * weight), torque)
        undo = self._undo
        undo.callback(self.released.emit)
        undo.callback(self._joint.destroy)
        stepping.connect(lambda _: self._joint.aim(*self._at), undo)
        detached.connect(self.release, undo)
        p.removed.connect(lambda gone: self.release() if gone == i else None, undo)
        stage.wake()

    def move(self, x: float, y: float) -> None:
        self._at = (x, y)
        self._stage.wake()

    def release(self) -> None:
        """The body keeps its speed."""
        self._undo.close()
        self._stage.wake()
