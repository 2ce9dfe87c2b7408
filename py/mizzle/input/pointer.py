"""The mouse, pens and fingers, in a region's own pixels."""

from collections.abc import Callable
from contextlib import ExitStack
from math import dist
from typing import Any

from mizzle import checks
from mizzle.browser.surface import Surface
from mizzle.input.cursor import STRIDE, Cursor
from mizzle.input.keys import is_control, is_over
from mizzle.input.tracker import TAP_SLOP, Point, Press, tracker
from mizzle.signals import Signal

VIRTUAL = -1000
"""The id of the finger that `place` puts down."""


class Pointer:
    """`points` has where each finger, and the mouse, was at the start of this frame."""

    def __init__(self, undo: ExitStack, surface: Surface, call: Callable[..., object]) -> None:
        self.points: dict[int, Point] = {}
        self.changed, self.pressed = Signal(), Signal()
        self.pointed, self.tapped = Signal(call), Signal(call)
        self._surface = surface
        self._down: set[Press] = set()
        self._virtual: dict[int, Point] = {}
        self._last: Point | None = None
        self._cursor = Cursor(surface, call, None, STRIDE)
        self._cursor.on_move(lambda x, y, *_: self.place(x, y))
        self._cursor.on_hide(self.lift)
        tracker.use(undo)
        tracker.pointed.connect(self._see, undo)
        tracker.pressed.connect(self._press, undo)

    @property
    def position(self) -> Point | None:
        """Where the mouse or the first finger is, if anywhere."""
        return next(iter(self.points.values()), None)

    @property
    def down(self) -> bool:
        """Whether the mouse or a finger is down, other than on a link, button or field."""
        return bool(self._down)

    def place(self, x: float, y: float) -> None:
        """Put down or move a virtual finger, for keyboard control or a demonstration."""
        self._virtual[VIRTUAL] = self._last = (checks.real("x", x), checks.real("y", y))
        self.pointed.emit(*self._last)
        self.changed.emit()

    def steer(self, key: str) -> bool:
        """For `on_key`: the arrows carry the virtual finger, and Escape lifts it."""
        self._cursor.place(*self._last or (self._surface.width / 2, self._surface.height / 2))
        return self._cursor.steer(key)

    def lift(self) -> None:
        """Take the virtual finger away."""
        self._virtual.clear()
        self.changed.emit()

    def read(self) -> None:
        """Bring `points` up to date."""
        locate = self._surface.locate
        self.points = {key: locate(*at) for key, at in tracker.points.items()} | self._virtual

    def _see(self, event: Any) -> None:
        # No observer reports a parent that slides or scales, so look again as the pointer moves.
        self._surface.may_have_moved = self._surface.target is not None
        heard = self.pointed and event is not None and not is_control(event)
        heard = heard and not is_over(event, self._surface.target)
        if heard and (at := self._inside((event.clientX, event.clientY))):
            self._last = at
            self.pointed.emit(*at)
        self.changed.emit()

    def _press(self, press: Press, event: Any) -> None:
        def release() -> None:
            self._down.discard(press)
            tapped = self.tapped and press.lifted and dist(press.start, press.at) <= TAP_SLOP
            if tapped and (at := self._inside(press.at)):
                self.tapped.emit(*at)
            self.changed.emit()

        if not (press.on_control or is_over(event, self._surface.target)):
            self._down.add(press)
            if self.pressed and self._inside(press.at):
                self.pressed.emit(press)
            press.ended.connect(release)  # After a gesture's, so a tap follows its release.

    def _inside(self, point: Point) -> Point | None:
        """A point of the viewport in the region's pixels, or None if it is outside."""
        surface = self._surface
        surface.measure()
        x, y = surface.locate(*point)
        return (x, y) if 0 <= x <= surface.width and 0 <= y <= surface.height else None
