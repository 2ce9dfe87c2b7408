"""The tree of handles. Pausing, stopping, reduced motion and errors all pass through it here."""

import asyncio
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from mizzle import checks
from mizzle.browser import page
from mizzle.runtime.preference import ReducedMotion, visitor
from mizzle.settings import Setting, Tunable
from mizzle.signals import F, Signal

H = TypeVar("H", bound="Handle")

owners: list["Handle"] = []
"""The root, then each scope that is open. The last one owns whatever starts."""


class Handle(Tunable):
    """What every effect returns: pause it, resume it, stop it, or await its end."""

    reduced_motion: Setting[ReducedMotion] = Setting(checks.choice(ReducedMotion))
    parent: "Handle | None" = None
    stage: Any = None
    """The stage that it plays on, for forces and callbacks of your own. None if it has none."""
    undo: ExitStack
    """Closed by `stop()`. Whatever changes the page leaves its undoing here."""

    _can_hold = False  # Whether reduced motion stills it, and not just its children.
    _target: page.Element = None  # Where its children play if they are given no target.

    def __init__(self, *, reduced_motion: ReducedMotion = "respect") -> None:
        self.reduced_motion, self.undo = reduced_motion, ExitStack()
        self._children: dict[Handle, None] = {}
        self._paused = self._stopped = self._failed = self._clearing = self._silent = False
        self._on_stop = Signal(self.guard)
        if owners:
            visitor.use(self.undo)
            owners[-1].own(self)

    @property
    def children(self) -> tuple["Handle", ...]:
        """The handles that it owns and that have not ended, the oldest first."""
        return tuple(self._children)

    @property
    def paused(self) -> bool:
        """Whether it, or what owns it, is paused."""
        return self._paused or (self.parent is not None and self.parent.paused)

    @property
    def stopped(self) -> bool:
        """Whether it has ended."""
        return self._stopped

    @property
    def held(self) -> bool:
        """Whether the visitor's preference for reduced motion keeps it still."""
        if not self._can_hold:
            return any(child.held for child in self._children)
        return visitor.wants_less_motion and self.reduced_motion == "respect" and not self._stopped

    @property
    def running(self) -> bool:
        """Whether it is not paused, stopped or held."""
        return not (self._stopped or self.paused or self.held)

    @property
    def default_target(self) -> page.Element:
        """For an effect that is given no target: that of its scope, or None."""
        return self.parent._target if self.parent else None

    def pause(self) -> None:
        """Keep the picture, and ask for no frames."""
        self._paused = True
        self._refresh()

    def resume(self) -> None:
        """Carry on from where it was paused."""
        self._paused = False
        self._refresh()

    def stop(self) -> None:
        """End it and all that it owns, and leave the page as it was found. Safe to call twice."""
        if self._stopped:
            return
        self._stopped = True
        if self.parent is not None:
            del self.parent._children[self]
        self._stop_children()
        self.undo.close()
        if not self._silent:
            self._on_stop.emit()
        self._on_stop = Signal()  # With no cycle left, it is freed as soon as it is forgotten.

    def on_stop(self, callback: F) -> F:
        """Call `callback()` when this stops, or now if it has."""
        checks.function("on_stop's callback", callback)
        if self._stopped:
            self.guard(callback)
        else:
            self._on_stop.connect(callback)
        return callback

    def own(self, child: H) -> H:
        """Make another handle its child, which is paused and stopped with it."""
        checks.instance(Handle, "a handle")("child", child)
        above: Handle | None = self
        while above is not None:
            if above is child:
                raise ValueError("child must not be this handle, or one that owns it")
            above = above.parent
        if child.stopped:
            return child
        moved = child.parent is not None
        if child.parent is not None:
            del child.parent._children[child]
        child.parent, self._children[child] = self, None
        # An `on_stop` that restarts its effect would never let this one end.
        child._silent = self._clearing
        if self.reduced_motion == "ignore":
            vars(child)["reduced_motion"] = "ignore"
        if self._stopped and not self._clearing:
            child.stop()
        elif moved:
            child.reduced_motion = child.reduced_motion
        return child

    def play_on(self, stage: H) -> H:
        """For an effect: own a stage as `self.stage`, and end when it does."""
        self.stage = self.own(stage)
        stage.on_stop(self.stop)
        return stage

    @contextmanager
    def starting(self, target: page.Target = None) -> Iterator[page.Target]:
        """Set an effect up whole or not at all: it stops if the block raises.

        The block gets `target`. An empty list is nothing to do: it gets None, and then stops.
        """
        empty = page.is_empty(target)
        try:
            yield None if empty else target
        except BaseException:
            self.stop()
            raise
        if empty:
            self.stop()

    def guard(self, function: Callable[..., object], *args: object) -> object:
        """Call a function that may be a user's. If it raises, say so once, and stop only this."""
        try:
            result = function(*args)
        except Exception as error:
            self._fail(error)
            return None
        if result is not None and asyncio.iscoroutine(result):
            asyncio.ensure_future(result).add_done_callback(self._finished)
        return result

    def __await__(self) -> Generator[Any, None, None]:
        if not (self._stopped or page.awaited_as_result()):
            ended = asyncio.Event()
            self.undo.callback(ended.set)
            yield from ended.wait().__await__()

    def _follow_state(self) -> None:
        """Called when `paused` or `held` may have changed, or the page is hidden or shown."""

    def _refresh(self) -> None:
        if not self._stopped:
            self._follow_state()
            for child in self.children:
                child._refresh()

    def _announce(self, name: str) -> None:
        if name != "reduced_motion":
            if not vars(self).get("_stopped"):
                super()._announce(name)
        elif "_children" in vars(self) and not self._stopped:
            for child in self.children:
                child.reduced_motion = self.reduced_motion
            self._follow_state()

    def _stop_children(self) -> None:
        was, self._clearing = self._clearing, True
        try:
            while self._children:
                next(reversed(self._children)).stop()
        finally:
            self._clearing = was

    def _finished(self, task: "asyncio.Future[object]") -> None:
        if not task.cancelled() and (error := task.exception()):
            self._fail(error)

    def _fail(self, error: BaseException) -> None:
        if not self._failed:
            self._failed = True
            try:
                (self.parent or ROOT)._report(error)
            except Exception as another:  # A scope's `on_error` must not end the frame loop.
                page.report(another)
        self.stop()

    def _report(self, error: BaseException) -> None:
        (page.report if self.parent is None else self.parent._report)(error)


ROOT = Handle()
owners.append(ROOT)
visitor.changed.connect(ROOT._refresh)


def or_scope_target(target: page.Target) -> page.Target:
    """The target, or for None that of the open scope."""
    return owners[-1]._target if target is None else target
