"""Lets the mouse and each finger pick things up, and leaves every other gesture to the page."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Protocol

from mizzle.browser import page
from mizzle.input.tracker import Press, tracker
from mizzle.region import Region

MOUSE_REACH, FINGER_REACH = 2.0, 10.0


class Held(Protocol):
    def move(self, x: float, y: float) -> object: ...
    def release(self) -> None: ...


class Hands:
    """At each press, `pick(x, y, reach)` gives None, or something to `move` and `release`."""

    def __init__(
        self,
        region: Region,
        pick: Callable[[float, float, float], Held | None],
        until: ExitStack | None = None,
    ) -> None:
        """They last as long as the region, or `until` a stack closes."""
        self._region, self._pick, undo = region, pick, until or region.undo
        self._held: dict[Press, Held] = {}
        tracker.use(undo)
        tracker.pressed.connect(partial(region.guard, self._press), undo)
        # Refusing the move, and not the touch itself, stops a scroll but still allows a tap.
        page.listen(undo, page.window(), "touchmove", tracker.refuse, passive=False)
        undo.callback(self.let_go)

    def __len__(self) -> int:
        return len(self._held)

    def let_go(self) -> None:
        """Release all that is held."""
        for press in list(self._held):
            self._release(press)

    def _press(self, press: Press, _event: object) -> None:
        surface = self._region.surface
        if press.in_field or press.claimed or not self._region.running:
            return
        surface.measure()
        reach = FINGER_REACH if press.touch else MOUSE_REACH
        if held := self._pick(*surface.locate(*press.at), reach):
            self._held[press] = press.claimed = held
            press.moved.connect(
                lambda: press in self._held and held.move(*surface.locate(*press.at))
            )
            press.ended.connect(partial(self._release, press))

    def _release(self, press: Press) -> None:
        if held := self._held.pop(press, None):
            if press.claimed is held:
                press.claimed = None
            held.release()
