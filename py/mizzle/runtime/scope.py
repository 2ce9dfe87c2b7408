"""One handle over all the effects that start while it is open."""

from collections.abc import Callable

from mizzle import checks
from mizzle.browser import page
from mizzle.runtime.handle import Handle, owners
from mizzle.signals import Signal


class Scope(Handle):
    """Owns every effect and stage that starts from now until `stop()`, wherever the call is.

    Those with no target play in `target`. Their callbacks' exceptions go to `on_error`, if given.
    """

    cleared: Signal
    """Emits the scope once all that it owned has stopped."""

    @checks.options
    def __init__(
        self,
        target: page.Target = None,
        *,
        on_error: Callable[[BaseException], object] | None = None,
    ) -> None:
        self._target = element = None if target is None else page.find_one("target", target)
        self._on_error = on_error if on_error is None else checks.function("on_error", on_error)
        super().__init__()
        self.cleared = Signal()
        owners.append(self)
        self.undo.callback(owners.remove, self)
        if element is not None:
            page.watch_nodes(self.undo, lambda: None if element.isConnected else self.stop())

    def clear(self) -> None:
        """Stop all that it owns, the newest first, and stay open."""
        self._stop_children()

    def _stop_children(self) -> None:
        super()._stop_children()
        self.cleared.emit(self)

    def _report(self, error: BaseException) -> None:
        if self._on_error:
            self._on_error(error)
        else:
            super()._report(error)
