"""The mouse, pens and fingers, in a stage's own pixels."""

from collections.abc import Callable
from contextlib import ExitStack
from math import dist
from typing import TYPE_CHECKING, Any

from mizzle import checks
from mizzle.dom import page
from mizzle.dom.surface import Surface

if TYPE_CHECKING:
    from mizzle.dom.gesture import Gestures

Point = tuple[float, float]

TAP_SLOP = 10
ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
STRIDE = 24
CONTROLS = "a[href], button, input, label, select, summary, textarea, [contenteditable]"
VIRTUAL = -1000
"""The id of the finger that `place` puts down."""

_key_check = checks.instance(str, "the name of a key, such as 'ArrowUp'")


class Pointer:
    """Listens passively on the window, so the page keeps its scrolling, taps and selection."""

    def __init__(self, undo: ExitStack, surface: Surface, on_change: Callable[[], object]) -> None:
        self.points: dict[int, Point] = {}
        """Where each finger, and the mouse, is now."""
        self.on_tap: Callable[[float, float], object] | None = None
        self.on_point: Callable[[float, float], object] | None = None
        self.gestures: Gestures | None = None
        self._last: Point | None = None
        self._surface = surface
        self._on_change = on_change
        self._seen: dict[int, Point] = {}
        self._pressed: dict[int, Point] = {}
        self._virtual: dict[int, Point] = {}
        window = page.window()
        page.listen(undo, window, "pointerdown", self._press)
        page.listen(undo, window, "pointermove", self._move)
        page.listen(undo, window, "pointerup", self._release)
        page.listen(undo, window, "pointercancel", self._cancel)
        page.listen(undo, window, "pointerout", self._leave)
        page.on_put_away(undo, self._forget_all)

    @property
    def position(self) -> Point | None:
        """Where the mouse or the first finger is, if anywhere."""
        return next(iter(self.points.values()), None)

    @property
    def down(self) -> bool:
        return bool(self._pressed)

    def place(self, x: float, y: float) -> None:
        """Put down or move a virtual finger, for keyboard control or a demonstration."""
        self._virtual[VIRTUAL] = (checks.real("x", x), checks.real("y", y))
        self._point(self._virtual[VIRTUAL])
        self._on_change()

    def steer(self, key: str) -> bool:
        """For `on_key`: the arrows carry the virtual finger, and Escape lifts it."""
        if _key_check("key", key) == "Escape":
            self.lift()
        if key not in ARROWS:
            return False
        width, height = self._surface.width, self._surface.height
        (x, y), (across, down) = self._last or (width / 2, height / 2), ARROWS[key]
        self.place(min(max(x + across * STRIDE, 0), width), min(max(y + down * STRIDE, 0), height))
        return True

    def lift(self) -> None:
        """Take the virtual finger away."""
        self._virtual.clear()
        self._on_change()

    def read(self) -> None:
        locate = self._surface.locate
        self.points = {key: locate(*seen) for key, seen in self._seen.items()} | self._virtual

    def _move(self, event: Any) -> None:
        self._see(event)
        if self.gestures and event.pointerId in self.gestures.fingers:
            if event.buttons & 1:
                at = self._surface.locate(event.clientX, event.clientY)
                self.gestures.move(event.pointerId, at, event.timeStamp / 1000)
            else:  # A menu or another window took the release.
                self._end_gesture(event)

    def _see(self, event: Any) -> None:
        self._seen[event.pointerId] = (event.clientX, event.clientY)
        # No observer reports a parent that slides or scales, so look again as the pointer moves.
        self._surface.adrift = self._surface.target is not None
        if self.on_point and not is_control(event) and (at := self._on_stage(event)):
            self._point(at)
        self._on_change()

    def _point(self, at: Point) -> None:
        self._last = at
        if self.on_point:
            self.on_point(*at)

    def _press(self, event: Any) -> None:
        self._see(event)
        if event.button == 0 and not is_control(event):
            self._pressed[event.pointerId] = (event.clientX, event.clientY)
            if self.gestures and (at := self._on_stage(event)):
                self.gestures.press(event.pointerId, at, event.timeStamp / 1000)

    def _release(self, event: Any) -> None:
        self._end_gesture(event)
        start, end = self._pressed.pop(event.pointerId, None), (event.clientX, event.clientY)
        if event.pointerType != "mouse":
            self._forget(event)
        if self.on_tap and start and dist(start, end) <= TAP_SLOP and (at := self._on_stage(event)):
            self.on_tap(*at)

    def _cancel(self, event: Any) -> None:
        self._end_gesture(event)
        self._forget(event)

    def _end_gesture(self, event: Any) -> None:
        if self.gestures:
            cancelled = event.type != "pointerup"
            self.gestures.release(event.pointerId, event.timeStamp / 1000, cancelled=cancelled)

    def _on_stage(self, event: Any) -> Point | None:
        """Where an event is in the stage's pixels, or None if it is outside."""
        surface = self._surface
        surface.measure()
        x, y = surface.locate(event.clientX, event.clientY)
        return (x, y) if 0 <= x <= surface.width and 0 <= y <= surface.height else None

    def _leave(self, event: Any) -> None:
        entered = event.relatedTarget
        if event.pointerType != "touch" and (not entered or entered.localName == "iframe"):
            self._forget(event)

    def _forget_all(self) -> None:
        self._seen.clear()
        self._pressed.clear()
        if self.gestures:
            for key in list(self.gestures.fingers):
                self.gestures.release(key, page.now(), cancelled=True)
        self._on_change()

    def _forget(self, event: Any) -> None:
        self._seen.pop(event.pointerId, None)
        self._pressed.pop(event.pointerId, None)
        self._on_change()


def is_control(event: Any) -> bool:
    """Whether an event belongs to a link, button or field of the page, or a dialog's backdrop."""
    target = event.composedPath()[0]
    if not hasattr(target, "closest"):
        return False
    return target.localName == "dialog" or bool(target.closest(CONTROLS))
