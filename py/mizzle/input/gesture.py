"""Turns the presses of a mouse or of several fingers into one gesture."""

from collections.abc import Callable
from math import dist
from typing import NamedTuple

from mizzle.input.tracker import Point, Press
from mizzle.motion import Velocity

LEAST_SPREAD = 4
"""Fingers closer to their centre than this give no zoom: the ratio would be noise."""


class Gesture(NamedTuple):
    """One moment of a drag. With several fingers, it follows the point between them."""

    x: float
    y: float
    dx: float
    dy: float
    vx: float
    vy: float
    zoom: float
    fingers: int
    cancelled: bool = False


class Gestures:
    """Calls `tell(kind, gesture)`: one "press", any number of "drag", and one "release"."""

    def __init__(self, tell: Callable[[str, Gesture], object]) -> None:
        self.fingers: dict[int, Point] = {}
        self._tell = tell
        self._velocity = Velocity()
        # Speed is taken from the way travelled: the centre itself jumps as fingers come and go.
        self._travel = (0.0, 0.0)

    def follow(self, press: Press, locate: Callable[[float, float], Point]) -> None:
        """Take in a press until it ends. `locate` turns its places into the gesture's pixels."""
        key = press.id
        press.moved.connect(lambda: self.move(key, locate(*press.at), press.time))
        press.ended.connect(lambda: self.release(key, press.time, cancelled=not press.lifted))
        self.press(key, locate(*press.at), press.time)

    def press(self, key: int, at: Point, seconds: float) -> None:
        self.release(key, seconds, cancelled=True)
        self.fingers[key] = at
        if len(self.fingers) == 1:
            self._velocity = Velocity()
            self._velocity.add(seconds, *self._travel)
            self._tell("press", Gesture(*at, 0, 0, 0, 0, 1, 1))

    def move(self, key: int, at: Point, seconds: float) -> None:
        if self.fingers.get(key, at) == at:
            return
        (old_x, old_y), old_spread = self._shape()
        self.fingers[key] = at
        (x, y), spread = self._shape()
        dx, dy = x - old_x, y - old_y
        self._travel = (self._travel[0] + dx, self._travel[1] + dy)
        self._velocity.add(seconds, *self._travel)
        zoom = spread / old_spread if min(spread, old_spread) >= LEAST_SPREAD else 1
        vx, vy = self._velocity.at(seconds)
        self._tell("drag", Gesture(x, y, dx, dy, vx, vy, zoom, len(self.fingers)))

    def release(self, key: int, seconds: float, *, cancelled: bool = False) -> None:
        at = self.fingers.pop(key, None)
        if at and not self.fingers:
            vx, vy = (0, 0) if cancelled else self._velocity.at(seconds)
            self._tell("release", Gesture(*at, 0, 0, vx, vy, 1, 0, cancelled))

    def _shape(self) -> tuple[Point, float]:
        """The fingers' centre, and their mean distance from it."""
        points, count = self.fingers.values(), len(self.fingers)
        centre = sum(x for x, _ in points) / count, sum(y for _, y in points) / count
        return centre, sum(dist(centre, point) for point in points) / count
