"""What every effect and stage returns."""

import asyncio
import functools
from collections.abc import Callable, Generator
from contextlib import ExitStack
from typing import Any, TypeVar

from mizzle import checks
from mizzle.dom import page
from mizzle.settings import Tunable

F = TypeVar("F", bound=Callable[..., object])

scopes: list[Any] = []
"""The scopes that are open. The last one owns whatever starts."""


def home(target: page.Target) -> page.Target:
    """The target, or for None that of the open scope."""
    return scopes[-1]._element if target is None and scopes else target


def _whole_or_not_at_all(build: Callable[..., None]) -> Callable[..., None]:
    """A constructor that, if it raises, undoes what it has done and leaves its scope."""

    @functools.wraps(build)
    def construct(handle: "Handle", /, *args: object, **options: object) -> None:
        try:
            build(handle, *args, **options)
        except BaseException:
            if "_undo" in vars(handle):
                for scope in scopes:
                    scope._disown(handle)
                Handle.stop(handle)  # A subclass's own `stop` would expect a whole one.
            raise

    return construct


class Handle(Tunable):
    """Pause it, resume it, stop it, or await its end."""

    _shared = False  # What serves all effects belongs to no scope.
    _scope: Any = None  # The scope that owns it.
    _hushed = False  # Whether it ends without calling its `on_stop` callbacks.

    def __init_subclass__(cls) -> None:
        if "__init__" in vars(cls):
            cls.__init__ = _whole_or_not_at_all(cls.__init__)  # type: ignore[method-assign]

    def __init__(self) -> None:
        self._paused = False
        self._stopped = False
        self._failed = False
        self._undo = ExitStack()
        self._report: Callable[[BaseException], object] = page.report
        if scopes and not self._shared:
            self._report = scopes[-1]._on_error or page.report
            self._scope = scopes[-1]
            self._scope._adopt(self)

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def stopped(self) -> bool:
        return self._stopped

    @property
    def undo(self) -> ExitStack:
        """Closed by `stop()`. Whatever changes the page leaves its undoing here."""
        return self._undo

    def pause(self) -> None:
        self._paused = True

    def resume(self) -> None:
        self._paused = False

    def stop(self) -> None:
        """End it, and leave the page as it was found. Safe to call twice."""
        if not self._stopped:
            self._stopped = True
            self._undo.close()

    def on_stop(self, callback: F) -> F:
        """Call `callback()` when this stops, or now if it has."""
        checks.function("on_stop's callback", callback)
        if self._stopped:
            self.guard(callback)
        else:
            self._undo.callback(lambda: self._hushed or self.guard(callback))
        return callback

    def guard(self, function: Callable[..., object], *args: object) -> object:
        """Call a function that may be a user's. If it raises, say so once, and stop only this."""
        try:
            result = function(*args)
        except Exception as error:
            self._fail(error)
            return None
        if asyncio.iscoroutine(result):
            asyncio.ensure_future(result).add_done_callback(self._finished)
        return result

    def __await__(self) -> Generator[Any, None, None]:
        if not self._stopped:
            ended = asyncio.Event()
            self._undo.callback(ended.set)
            yield from ended.wait().__await__()

    def _finished(self, task: "asyncio.Future[object]") -> None:
        if not task.cancelled() and (error := task.exception()):
            self._fail(error)

    def _fail(self, error: BaseException) -> None:
        if not self._failed:
            self._failed = True
            try:
                self._report(error)
            except Exception as another:  # A scope's `on_error` must not end the frame loop.
                page.report(another)
        self.stop()
