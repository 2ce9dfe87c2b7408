"""One handle over all the effects that start while it is open."""

import asyncio
from collections.abc import Callable
from typing import Any

from mizzle import checks
from mizzle.dom import page
from mizzle.dom.handle import Handle, scopes
from mizzle.dom.page import Target
from mizzle.dom.preference import reduced_motion_check
from mizzle.settings import Setting


class Scope(Handle):
    """Owns every effect and stage that starts from now until `stop()`, wherever the call is.

    Those with no target play in `target`. Their callbacks' exceptions go to `on_error`, if given.
    """

    reduced_motion = Setting(reduced_motion_check)

    def __init__(
        self, target: Target = None, *, on_error: Callable[[BaseException], object] | None = None
    ) -> None:
        self._element = None if target is None else page.find_all("target", target)[0]
        self._on_error = checks.optional(checks.function)("on_error", on_error)
        self.reduced_motion = "respect"
        self._members: list[Any] = []
        self._afterwards: set[Callable[[Scope], object]] = set()
        """What puts back the work of members that have ended, and been forgotten."""
        self._room = 64
        self._clearing = False
        self._resting: list[Handle] = []
        super().__init__()
        scopes.append(self)
        self.undo.callback(scopes.remove, self)
        self.undo.callback(self.clear)
        self.on_change = lambda _: self._set_motion()

    @property
    def held(self) -> bool:
        """Whether the visitor's preference for reduced motion keeps any of its effects still."""
        return any(getattr(each, "held", False) for each in self._live())

    def pause(self) -> None:
        super().pause()
        for each in self._live():
            if not each.paused:
                each.pause()
                self._resting.append(each)

    def resume(self) -> None:
        super().resume()
        while self._resting:
            self._resting.pop().resume()

    def clear(self) -> None:
        """Stop all that it owns, the newest first, and stay open."""
        self._resting.clear()
        was, self._clearing = self._clearing, True
        try:
            while self._members:
                self._members.pop().stop()
            while self._afterwards:
                self._afterwards.pop()(self)
        finally:
            self._clearing = was

    def _live(self) -> list[Any]:
        return [each for each in self._members if not each.stopped]

    def _adopt(self, handle: Handle) -> None:
        if len(self._members) > self._room:
            self._members = self._live()
            self._room = 2 * len(self._members) + 64
        self._members.append(handle)
        # What an `on_stop` starts during `clear` ends unheard, or a replay would never let go.
        handle._hushed = self._clearing
        if self.paused or self.reduced_motion == "ignore":
            asyncio.get_event_loop().call_soon(self._catch_up)  # Its constructor has not ended.

    def _disown(self, handle: Handle) -> None:
        self._members = [each for each in self._members if each is not handle]

    def _catch_up(self) -> None:
        if self.paused:
            self.pause()
        if self.reduced_motion == "ignore":
            self._set_motion()

    def _set_motion(self) -> None:
        for each in self._live():
            if getattr(each, "reduced_motion", self.reduced_motion) != self.reduced_motion:
                each.reduced_motion = self.reduced_motion
