"""Which solids move, and which lie asleep in the grid at no cost. Speeds here are per step."""

from math import hypot
from operator import attrgetter

from mizzle.physics.grid import SpatialHash
from mizzle.physics.impulses import Contact
from mizzle.physics.solids import Solid

WANDER = 0.9
DOZE = 9
"""A solid sleeps when it has stayed within WANDER pixels for DOZE steps..."""

SUNK = 1.0
JAMMED = 300
"""...unless it overlaps another by more than SUNK pixels, and has crept for under JAMMED steps."""

WEDGED = 12
"""Steps of creeping after which a sunk solid wakes its neighbours, to make room."""

CREEP = 1.2
SQUEEZE = 0.7


class Sleep:
    def __init__(self, grid: SpatialHash) -> None:
        self.moving: dict[Solid, None] = {}
        self._grid = grid

    def lay(self, solid: Solid) -> None:
        del self.moving[solid]
        solid.grounded = True
        solid.mobility = solid.turnability = solid.vx = solid.vy = solid.turn = 0.0
        solid.nudge_x = solid.nudge_y = solid.nudge_turn = 0.0
        self._grid.file(solid)

    def wake(self, solid: Solid) -> None:
        solid.still = 0
        self._grid.unfile(solid)
        self.moving[solid] = None

    def carry(self, solid: Solid, y: float) -> None:
        """Move a sleeper to a new height without waking it."""
        if solid.cells:
            self._grid.unfile(solid)
            solid.place(solid.x, y, solid.angle, solid.radius, solid.half_width, solid.half_height)
            solid.anchor = (solid.x, y, solid.angle)
            self._grid.file(solid)

    def forget(self, solid: Solid) -> None:
        self._grid.unfile(solid)
        self.moving.pop(solid, None)
        self._wake_leaners(solid)

    def tired(self, contacts: list[Contact], down: tuple[float, float]) -> list[Solid]:
        """The solids that may sleep now. Those that moved wake what was lying on them."""
        supported = {}
        for solid in list(self.moving):
            slow = abs(solid.vx) + abs(solid.vy) < CREEP
            solid.creeping = solid.creeping + 1 if slow else 0
            # The longer a wedged solid creeps the more it is allowed, so every heap ends at rest.
            allowed = WANDER * (1 + (solid.creeping / JAMMED * 2) ** 2 if solid.depth else 1)
            x, y, angle = solid.anchor
            if hypot(solid.x - x, solid.y - y) + abs(solid.angle - angle) * solid.extent > allowed:
                solid.anchor, solid.still = (solid.x, solid.y, solid.angle), 0
                self._wake_leaners(solid)
                continue
            solid.still += 1
            if solid.still >= DOZE and (solid.depth < SUNK or solid.creeping > JAMMED):
                supported[solid] = down == (0.0, 0.0)
        for contact in contacts if supported else ():
            if contact.push:
                a, b, nx, ny = contact.fixed[:4]
                lean = nx * down[0] + ny * down[1]
                for solid, other, rests in ((a, b, lean), (b, a, -lean)):
                    if solid in supported and rests > -0.2:
                        supported[solid] = True
                        if other.index >= 0:
                            other.leaners.add(solid)
        return [solid for solid, yes in supported.items() if yes]

    def squeeze_out(self, contacts: list[Contact], down: tuple[float, float]) -> None:
        """Lift the upper of two solids that stay sunk in each other, like a pip between fingers.

        In a row jammed from wall to wall, no push along the contacts can make room.
        """
        pips: dict[Solid, None] = {}
        for contact in contacts:
            if contact.gap < -SUNK:
                a, b = contact.a, contact.b
                higher = (b.x - a.x) * down[0] + (b.y - a.y) * down[1] > 0
                pip = a if (higher and a.mobility) or not b.mobility else b
                if 2 * WEDGED < pip.creeping < JAMMED:
                    pips[pip] = None
        for pip in pips:
            lift = SQUEEZE * (1 + (pip.creeping / 100) ** 2)
            pip.nudge_x -= down[0] * lift
            pip.nudge_y -= down[1] * lift

    def _wake_leaners(self, solid: Solid) -> None:
        if solid.leaners:
            for leaner in sorted(solid.leaners, key=attrgetter("index")):
                if leaner.cells:
                    self.wake(leaner)
            solid.leaners.clear()
