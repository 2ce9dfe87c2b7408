"""A hand on a rigid body."""

from math import hypot

from mizzle import checks
from mizzle.physics.solids import Solid
from mizzle.settings import Setting, Tunable

FOLLOW = 0.45
"""The share of the way to the hand that the held point goes in a step."""

FASTEST = 45.0


class Grip(Tunable):
    """Draws the point that was grabbed towards `x`, `y`. Let go, the body keeps its speed."""

    x = Setting(checks.real)
    y = Setting(checks.real)
    solid: Solid
    released: bool

    def __init__(self, solid: Solid, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.solid = solid
        self.released = False
        self._point = solid.local(x, y)

    def release(self) -> None:
        self.released = True

    def pull(self) -> None:
        solid, (u, v) = self.solid, self._point
        rx, ry = u * solid.cos - v * solid.sin, u * solid.sin + v * solid.cos
        want_x, want_y = (self.x - solid.x - rx) * FOLLOW, (self.y - solid.y - ry) * FOLLOW
        share = min(1.0, FASTEST / (hypot(want_x, want_y) or 1))
        solid.turn *= 0.9
        dx = want_x * share - solid.vx + solid.turn * ry
        dy = want_y * share - solid.vy - solid.turn * rx
        # The turn that an impulse at the held point gives; the rest is the centre's to make up.
        lever = solid.turnability / solid.mobility
        turn = lever * (rx * dy - ry * dx) / (1 + lever * (rx * rx + ry * ry))
        solid.turn += turn
        solid.vx += dx + turn * ry
        solid.vy += dy - turn * rx
