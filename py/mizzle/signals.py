"""The one way to hear that something has happened."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])


class Signal:
    """Callbacks, in order of connection. With `call`, each is run by `call(callback, *args)`."""

    def __init__(self, call: Callable[..., object] | None = None) -> None:
        self.callbacks: tuple[Callable[..., object], ...] = ()
        self._call = call

    def __bool__(self) -> bool:
        return bool(self.callbacks)

    def connect(self, callback: F, until: ExitStack | None = None) -> F:
        """Add a callback, for good or until a stack closes."""
        self.callbacks += (callback,)
        if until is not None:
            until.callback(self.disconnect, callback)
        return callback

    def disconnect(self, callback: object) -> None:
        """Remove a callback, if it is there."""
        self.callbacks = tuple(each for each in self.callbacks if each != callback)

    def emit(self, *args: object) -> list[object]:
        """Call each callback that an earlier one has not removed, and give their results."""
        callbacks, call = self.callbacks, self._call
        return [
            call(each, *args) if call else each(*args)
            for each in callbacks
            if callbacks is self.callbacks or each in self.callbacks
        ]
