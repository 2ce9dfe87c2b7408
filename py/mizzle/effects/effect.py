"""The handle of an effect that plays on a stage of its own."""

from typing import Any

from mizzle import checks
from mizzle.dom.handle import Handle
from mizzle.dom.page import Target
from mizzle.dom.stage import Stage
from mizzle.settings import Sealed

wind_check = checks.number(-1000, 1000)


class Effect(Sealed, Handle):
    """A subclass sets its settings, which checks them, and then calls this constructor."""

    def __init__(self, target: Target, **options: Any) -> None:
        super().__init__()
        self._stage = Stage(target, **options)
        self._stage.undo.callback(self.stop)
        self.undo.callback(self._stage.stop)
        self.on_change = self._follow

    @property
    def stage(self) -> Stage:
        """The stage that it plays on, for forces and callbacks of your own."""
        return self._stage

    @property
    def held(self) -> bool:
        """Whether the visitor's preference for reduced motion keeps it still."""
        return self._stage.held

    @property
    def reduced_motion(self) -> str:
        return self._stage.reduced_motion

    @reduced_motion.setter
    def reduced_motion(self, value: str) -> None:
        self._stage.reduced_motion = value

    @property
    def paused(self) -> bool:
        return self._stage.paused

    def pause(self) -> None:
        self._stage.pause()

    def resume(self) -> None:
        self._stage.resume()

    def _follow(self, name: str) -> None:
        if not (self.stopped or self._stage.stopped):
            self._changed(name)

    def _changed(self, name: str) -> None:
        """Follow a setting that has been set while it plays."""
