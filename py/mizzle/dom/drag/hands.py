"""Lets the mouse and each finger pick things up, and leaves every other gesture to the page."""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist
from typing import TYPE_CHECKING, Any, Protocol

from mizzle.dom import page
from mizzle.dom.pointer import TAP_SLOP

if TYPE_CHECKING:
    from mizzle.dom.stage import Stage

FIELDS = (
    "input:not([type=button], [type=submit], [type=reset], [type=checkbox], [type=radio]), "
    "select, textarea, [contenteditable]"
)
"""A drag means something of its own in these."""

MOUSE_REACH, FINGER_REACH = 2.0, 10.0
MOUSE_SLOP = 4


class Hold(Protocol):
    def move(self, x: float, y: float) -> None: ...
    def release(self) -> None: ...


@dataclass
class Hand:
    hold: Hold
    start: tuple[float, float]
    slop: float
    dragged: bool = False


class Hands:
    """`pick(x, y, reach)` is asked at each press for something to hold, in the stage's pixels."""

    def __init__(self, stage: "Stage", pick: Callable[[float, float, float], Hold | None]) -> None:
        self._stage, self._pick = stage, pick
        self._hands: dict[int, Hand] = {}
        self._dropped_at = -1e9
        undo, window = stage.undo, page.window()
        page.listen(undo, window, "pointerdown", self._press)
        page.listen(undo, window, "pointermove", self._move)
        page.listen(undo, window, "pointerup pointercancel", self._release)
        page.listen(undo, window, "contextmenu", lambda _: self.let_go())
        page.on_put_away(undo, self.let_go)
        # Refusing the move, and not the touch itself, stops a scroll but still allows a tap.
        page.listen(undo, window, "touchmove selectstart dragstart", self._refuse, passive=False)
        page.listen(undo, window, "click", self._click, passive=False)

    def __len__(self) -> int:
        return len(self._hands)

    def let_go(self) -> None:
        while self._hands:
            self._hands.popitem()[1].hold.release()

    def _press(self, event: Any) -> None:
        stage, target = self._stage, event.composedPath()[0]
        self._dropped_at = -1e9
        self._release(event)
        if (
            event.button
            or not stage.running
            or (hasattr(target, "closest") and target.closest(FIELDS))
        ):
            return
        stage.surface.measure()
        at, finger = (event.clientX, event.clientY), event.pointerType == "touch"
        if hold := self._pick(*stage.surface.locate(*at), FINGER_REACH if finger else MOUSE_REACH):
            self._hands[event.pointerId] = Hand(hold, at, TAP_SLOP if finger else MOUSE_SLOP)

    def _move(self, event: Any) -> None:
        if self._hands and (hand := self._hands.get(event.pointerId)):
            at = (event.clientX, event.clientY)
            hand.dragged = hand.dragged or dist(at, hand.start) > hand.slop
            hand.hold.move(*self._stage.surface.locate(*at))

    def _release(self, event: Any) -> None:
        if hand := self._hands.pop(event.pointerId, None):
            hand.hold.release()
            if hand.dragged and event.type == "pointerup":
                self._dropped_at = event.timeStamp

    def _refuse(self, event: Any) -> None:
        if self._hands and event.cancelable:
            event.preventDefault()

    def _click(self, event: Any) -> None:
        refuse_click_after(self._dropped_at, event)


def refuse_click_after(dropped_at: float, event: Any) -> None:
    """The click that ends a drag is not meant. One from the keyboard has no `detail`."""
    if event.detail and event.timeStamp - dropped_at < 100:
        event.preventDefault()
        event.stopImmediatePropagation()
