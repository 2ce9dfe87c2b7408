"""Solids that code moves. They travel to where they are put, so they carry and strike."""

from math import dist, remainder

from mizzle.stage.solids.box2d import Solid

Place = tuple[float, float, float]

LONGEST_SWEEP = 150.0
"""Pixels. What is moved further at once has been put down somewhere else, and strikes nothing."""
MOST_STEPS = 6


class Movers:
    def __init__(self) -> None:
        self._ways: dict[Solid, tuple[Place, Place]] = {}
        """Where each one is, and where it is going."""
        self._sent: set[Solid] = set()

    def send(self, solid: Solid, was: Place, place: Place) -> None:
        if place != was:
            at = self._ways[solid][0] if solid in self._ways else was
            if dist(at[:2], place[:2]) > LONGEST_SWEEP:
                solid.teleport(*(at := place))
            solid.become("kinematic")
            self._ways[solid] = (at, place)
            self._sent.add(solid)

    def forget(self, solid: Solid) -> None:
        self._ways.pop(solid, None)

    def drive(self, dt: float, steps_left: int, spare: float) -> float:
        """Set speeds that arrive as the frame ends, and give the longest stride.

        A frame ends `spare` of a step after its last one. Without that, a steady move would judder.
        """
        longest = 0.0
        for solid, (at, goal) in list(self._ways.items()):
            steps = min(steps_left, MOST_STEPS) + spare * (solid in self._sent)
            dx, dy = (goal[0] - at[0]) / steps, (goal[1] - at[1]) / steps
            turn = remainder(goal[2] - at[2], 360) / steps
            solid.teleport(*at)  # Rounding must not add up.
            solid.move(dx / dt, dy / dt, turn / dt)
            longest = max(longest, abs(dx) + abs(dy))
            if at == goal:
                del self._ways[solid]
            else:
                on = (at[0] + dx, at[1] + dy, at[2] + turn)
                self._ways[solid] = (goal if steps == 1 else on, goal)
        if steps_left == 1:
            self._sent.clear()
        return longest
