"""One finger or mouse button, from its press on an element to its release."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from math import hypot
from typing import Any

from mizzle.dom import page
from mizzle.dom.drag.hands import FIELDS, MOUSE_SLOP
from mizzle.dom.page import Element
from mizzle.dom.pointer import TAP_SLOP
from mizzle.motion import Velocity

_presses: dict[int, "Press"] = {}


def is_free(event: Any) -> bool:
    """Whether a press may begin a drag: not in a field, and not one that an inner card has."""
    target, other = event.composedPath()[0], _presses.get(event.pointerId)
    if other and other.time == event.timeStamp:
        return False
    return not (event.button or (hasattr(target, "closest") and target.closest(FIELDS)))


class Press:
    """Calls `on_move()` once it is no longer a tap, and `on_end(lifted)` once, however it ends."""

    def __init__(
        self,
        event: Any,
        grip: Element,
        axis: str | None,
        on_move: Callable[[], object],
        on_end: Callable[[bool], object],
    ) -> None:
        self.start = self.at = (event.clientX, event.clientY)
        self.time: float = event.timeStamp
        self.velocity = (0.0, 0.0)
        self.dragging = False
        self.caught = False
        """Whether it stopped something that was gliding."""
        self._id, self._touch = event.pointerId, event.pointerType == "touch"
        self._grip, self._axis, self._on_move, self._on_end = grip, axis, on_move, on_end
        self._trail = Velocity()
        self._trail.add(self.time / 1000, *self.at)
        if self._id in _presses:  # Its release was never heard.
            _presses[self._id].end()
        _presses[self._id] = self
        self._undo = undo = ExitStack()
        window = page.window()
        page.listen(undo, window, "pointermove", self._move)
        page.listen(undo, window, "pointerup pointercancel", self._lift)
        page.listen(undo, window, "blur", lambda _: self.end(), capture=False)
        page.listen(undo, window, "contextmenu", lambda _: self.end())
        page.on_put_away(undo, self.end)
        page.listen(undo, window, "scroll resize", lambda _: self.dragging and on_move())
        page.listen(undo, window, "selectstart dragstart", _refuse, passive=False)

    def end(self, lifted: bool = False) -> None:
        if _presses.get(self._id) is self:
            self.velocity = self._trail.at(self.time / 1000) if lifted else (0.0, 0.0)
            del _presses[self._id]
            self._undo.close()
            self._on_end(lifted)

    def _move(self, event: Any) -> None:
        if event.pointerId != self._id:
            return
        if event.isTrusted and event.pointerType == "mouse" and not event.buttons:
            self.end()
            return
        self.at = (event.clientX, event.clientY)
        self._trail.add(event.timeStamp / 1000, *self.at)
        self.velocity = self._trail.at(event.timeStamp / 1000)
        if not self.dragging:
            dx, dy = (abs(now - then) for now, then in zip(self.at, self.start, strict=True))
            if hypot(dx, dy) <= (TAP_SLOP if self._touch else MOUSE_SLOP):
                return
            if self._touch and self._axis == ("x" if dy > dx else "y"):  # It is a scroll.
                self.end()
                return
            self.dragging = True
            with suppress(page.ffi().JsException):  # A scripted pointer cannot be captured.
                self._grip.setPointerCapture(self._id)
        self._on_move()

    def _lift(self, event: Any) -> None:
        if event.pointerId == self._id:
            self.time = event.timeStamp
            self.end(event.type == "pointerup")


def _refuse(event: Any) -> None:
    event.preventDefault()
