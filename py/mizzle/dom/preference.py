"""The visitor's wish for less motion."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from mizzle import checks
from mizzle.dom import page
from mizzle.dom.loop import Actor
from mizzle.settings import Setting

reduced_motion_check = checks.one_of("respect", "ignore")


class MotionPreference:
    """Follows `prefers-reduced-motion` until `undo` closes."""

    def __init__(self, undo: ExitStack, on_change: Callable[[], object]) -> None:
        self._query = page.window().matchMedia("(prefers-reduced-motion: reduce)")
        self._on_change = on_change
        self.reduced: bool = self._query.matches
        page.listen(undo, self._query, "change", self._changed)

    def explain(self) -> None:
        page.window().console.info(
            "Mizzle is holding an effect still, because this device asks for reduced motion "
            '(prefers-reduced-motion). Pass reduced_motion="ignore" to play it anyway.'
        )

    def _changed(self, event: Any) -> None:
        self.reduced = event.matches
        self._on_change()


class Respectful(Actor):
    """An actor that the visitor's preference can hold still. A subclass sets `_preference`."""

    reduced_motion = Setting(reduced_motion_check)
    _preference: MotionPreference

    @property
    def held(self) -> bool:
        """Whether the visitor's preference for reduced motion keeps it still."""
        return self._preference.reduced and self.reduced_motion == "respect"

    @property
    def running(self) -> bool:
        return not (self.paused or self.stopped or self.held)
