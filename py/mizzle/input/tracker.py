"""The one listener for the mouse, pens and fingers. Places are in the viewport's pixels."""

from contextlib import ExitStack
from math import dist
from typing import Any

from mizzle.browser import page
from mizzle.input.keys import around, is_control
from mizzle.signals import Signal

Point = tuple[float, float]

MOUSE_SLOP, TAP_SLOP = 4, 10
"""Pixels that a press may move and still be a click, or a tap."""

FIELDS = (
    "input:not([type=button], [type=submit], [type=reset], [type=checkbox], [type=radio]), "
    "select, textarea, [contenteditable]"
)
"""A drag means something of its own in these."""


class Press:
    """A finger or the main button, from going down until `ended` emits, once, however it ends."""

    def __init__(self, event: Any) -> None:
        self.id: int = event.pointerId
        self.touch: bool = event.pointerType == "touch"
        self.start = self.at = (event.clientX, event.clientY)
        self.time: float = event.timeStamp / 1000
        self.dragging = False
        """Whether it has moved too far to be a tap."""
        self.lifted = False
        """Whether it ended by being let go, and not by being cancelled."""
        self.claimed: object = None
        """Who drags by it, if anyone. It then selects no text, and a drag ends in no click."""
        self.target = event.composedPath()[0]
        self.on_control = is_control(event)
        self.in_field = bool(around(self.target, FIELDS))
        self.moved, self.ended = Signal(), Signal()


class Tracker(page.Shared):
    """Listens passively on the window, so the page keeps its scrolling, taps and selection."""

    def __init__(self) -> None:
        self.points: dict[int, Point] = {}
        self.presses: dict[int, Press] = {}
        self.pressed = Signal()
        """Emits a new press, and its event."""
        self.pointed = Signal()
        """Emits an event when a pointer arrives or moves, and None when one leaves."""
        self._dropped_at = -1.0

    def open(self, undo: ExitStack) -> None:
        window = page.window()
        page.listen(undo, window, "pointerdown", self._press)
        page.listen(undo, window, "pointermove", self._move)
        page.listen(undo, window, "pointerup pointercancel", self._release)
        page.listen(undo, window, "pointerout", self._leave_page)
        page.listen(undo, window, "contextmenu", self._open_menu, passive=False)
        page.listen(undo, window, "selectstart dragstart", self.refuse, passive=False)
        page.listen(undo, page.document(), "selectionchange", self._unselect)
        page.listen(undo, window, "click", self._click, passive=False)
        page.on_leaving(undo, self._cancel_all)
        undo.callback(self._cancel_all)

    def refuse(self, event: Any) -> None:
        """Keep an event from the browser, if a press is claimed."""
        if event.cancelable and any(press.claimed for press in self.presses.values()):
            event.preventDefault()

    def _unselect(self, _event: object) -> None:
        """iOS fires no `selectstart`, so what a finger selects as it holds a thing is let go."""
        if any(press.claimed and press.touch for press in self.presses.values()):
            page.window().getSelection().removeAllRanges()

    def _press(self, event: Any) -> None:
        self._dropped_at = -1.0
        self._end(event.pointerId)  # Its release was never heard.
        self._see(event)
        if event.button == 0 and self._users:
            self.presses[event.pointerId] = press = Press(event)
            self.pressed.emit(press, event)

    def _see(self, event: Any) -> Point:
        self.points[event.pointerId] = at = (event.clientX, event.clientY)
        self.pointed.emit(event)
        return at

    def _move(self, event: Any) -> None:
        at = self._see(event)
        if not (self.presses and (press := self.presses.get(event.pointerId))):
            return
        if event.isTrusted and not event.buttons & 1:  # Another window took the release.
            self._end(press.id)
            return
        press.at, press.time = at, event.timeStamp / 1000
        press.dragging |= dist(at, press.start) > (TAP_SLOP if press.touch else MOUSE_SLOP)
        press.moved.emit()

    def _release(self, event: Any) -> None:
        lifted = event.type == "pointerup"
        if lifted and (press := self.presses.get(event.pointerId)):
            press.at, press.time = (event.clientX, event.clientY), event.timeStamp / 1000
            press.lifted = True
            if press.claimed and press.dragging:
                self._dropped_at = press.time
        self._end(event.pointerId)
        if not lifted or event.pointerType != "mouse":
            self._forget(event.pointerId)

    def _end(self, key: int) -> None:
        if press := self.presses.pop(key, None):
            press.ended.emit()

    def _forget(self, key: int) -> None:
        if self.points.pop(key, None):
            self.pointed.emit(None)

    def _leave_page(self, event: Any) -> None:
        entered = event.relatedTarget
        if event.pointerType != "touch" and (not entered or entered.localName == "iframe"):
            self._forget(event.pointerId)

    def _open_menu(self, event: Any) -> None:
        """The menu takes the mouse's release. A finger that only rests there is still down."""
        for press in list(self.presses.values()):
            if press.claimed and press.touch and press.dragging:  # It rests on what it has lifted.
                event.preventDefault()
            elif press.claimed or not press.touch:
                self._end(press.id)

    def _cancel_all(self) -> None:
        for key in [*self.presses, *self.points]:
            self._end(key)
            self._forget(key)

    def _click(self, event: Any) -> None:
        """The click that ends a drag is not meant. One from the keyboard has no `detail`."""
        if event.detail and event.timeStamp / 1000 - self._dropped_at < 0.1:
            event.preventDefault()
            event.stopImmediatePropagation()


tracker = Tracker()
