"""The visitor's wish for less motion, and whether they can see the page."""

from contextlib import ExitStack
from typing import Any, Literal

from mizzle.browser import page
from mizzle.signals import Signal

ReducedMotion = Literal["respect", "ignore"]


class Visitor(page.Shared):
    def __init__(self) -> None:
        self.wants_less_motion = False
        self.changed = Signal()
        """Emits when that wish changes, and when the page is hidden or shown."""

    def open(self, undo: ExitStack) -> None:
        self._query = page.window().matchMedia("(prefers-reduced-motion: reduce)")
        self.wants_less_motion = self._query.matches
        page.listen(undo, self._query, "change", self._follow)
        page.listen(undo, page.document(), "visibilitychange", lambda _: self.changed.emit())

    def _follow(self, event: Any) -> None:
        self.wants_less_motion = event.matches
        self.changed.emit()


visitor = Visitor()


def explain_stillness() -> None:
    page.window().console.info(
        "Mizzle is holding an effect still, because this device asks for reduced motion "
        '(prefers-reduced-motion). Pass reduced_motion="ignore" to play it anyway.'
    )
