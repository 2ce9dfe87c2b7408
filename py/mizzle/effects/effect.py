"""The handle of an effect that plays on a stage of its own."""

from typing import Any

from mizzle.dom.handle import Handle
from mizzle.dom.page import Target
from mizzle.dom.stage import Stage
from mizzle.settings import Setting


class Effect(Handle):
    """A subclass sets its settings, which checks them, and then calls this constructor."""

    def __init__(self, target: Target, **options: Any) -> None:
        super().__init__()
        self._stage = Stage(target, **options)
        self._stage.on_stop(self.stop)
        self.undo.callback(self._stage.stop)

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

    def __setattr__(self, name: str, value: object) -> None:
        kind = type(self)
        if not name.startswith("_") and not hasattr(kind, name):
            settings = [each for each in dir(kind) if isinstance(getattr(kind, each), Setting)]
            raise AttributeError(f"{name!r} is not a setting; these are: {', '.join(settings)}")
        super().__setattr__(name, value)
