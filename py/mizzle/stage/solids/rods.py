"""A set's links, as joints."""

from math import hypot, sqrt, tau

from mizzle.physics import Link, Links, Particles
from mizzle.stage.solids.box2d import Constraint, Engine, Solid

CENTRES = ((0.0, 0.0, 0.0),) * 2


class Rods:
    def __init__(self, engine: Engine, solids: dict[int, Solid]) -> None:
        self.rules: list[Links] = []
        self._engine, self._solids = engine, solids
        self._rods: dict[tuple[Link, float, float], Constraint] = {}
        self._versions: object = None

    def follow(self, p: Particles) -> None:
        self.rules = [each for each in p.constraints if isinstance(each, Links)]
        if self._versions == (versions := [each.version for each in self.rules]):
            return
        self._versions, old, self._rods = versions, self._rods, {}
        for links in self.rules:
            for link in links.all:
                key = (link, link.length, link.stiffness)
                self._rods[key] = (
                    old.pop(key) if key in old else self._make(p, link, slack=links.slack)
                )
        for rod in old.values():
            rod.destroy()

    def _make(self, p: Particles, link: Link, *, slack: bool) -> Constraint:
        a, b = link.a, link.b
        dx, dy = p.x[b] - p.x[a], p.y[b] - p.y[a]
        along = (dx / apart, dy / apart) if (apart := hypot(dx, dy)) else (1, 0)
        # Two that the link makes overlap must not push each other apart.
        room = link.length + 0.5 >= p.reach(a, *along) + p.reach(b, *along)
        ends = self._solids[a], self._solids[b]
        rod = Constraint(self._engine, "Distance", ends, CENTRES, collide=room)
        if slack:
            rod.tether(link.length)
        elif link.stiffness < 1:  # The spring that closes that share of the gap in a step.
            swing = sqrt(link.stiffness / (1 - link.stiffness))
            rod.hold(link.length, hertz=swing / p.dt / tau, damping=swing / 2)
        else:
            rod.hold(link.length)
        rod.wake()
        return rod
