"""The one frame loop, and the clock that tests can drive."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from mizzle.browser import page
from mizzle.runtime.handle import Handle


class Ticker:
    """A handle's part in frames, until it stops. All tickers read, then step, then write.

    `moving()` says whether it wants time to pass, and `step` is given the seconds.
    """

    def __init__(
        self,
        handle: Handle,
        moving: Callable[[], bool] = bool,
        *,
        read: Callable[[], object] | None = None,
        step: Callable[[float], object] | None = None,
        write: Callable[[], object] | None = None,
    ) -> None:
        self.handle, self.moving, self.phases = handle, moving, (read, step, write)
        loop.use(handle.undo)
        loop.tickers.append(self)
        handle.undo.callback(loop.tickers.remove, self)
        self.request()

    def request(self) -> None:
        """Ask for one frame, though no time need pass."""
        self.dirty = True
        if not self.handle.stopped:
            loop.request()


class Loop(page.Shared):
    """Asks the browser for frames while any ticker moves, and for none otherwise.

    Where the page has a `window.mizzleClock` object, time passes only by its `advance` method.
    """

    def __init__(self) -> None:
        self.tickers: list[Ticker] = []
        self._callback: Any = None
        self._request: int | None = None
        self._last: float | None = None
        self._in_frame = self._has_drawn = self.driven = False
        self._driven_time = 0.0
        self._seeded = 0

    @property
    def now(self) -> float:
        """Seconds, by the driven clock or else the browser's."""
        return self._driven_time if self.driven else page.now()

    def seed(self, given: int | str | None) -> int | str | None:
        """What was given, or else one made from a test's `mizzleClock.seed`, if there is one."""
        base = getattr(getattr(page.window(), "mizzleClock", None), "seed", None)
        if given is not None or base is None:
            return given
        self._seeded += 1
        return f"{base} {self._seeded}"

    def request(self) -> None:
        if self._request is not None or self._in_frame:
            return
        wanted = any(each.dirty or (not self.driven and each.moving()) for each in self.tickers)
        # The first frame is always asked for: a page opened in the background is ready in time.
        if wanted and not (self._has_drawn and page.document().hidden):
            self._request = page.window().requestAnimationFrame(self._callback)
        else:
            self._last = None

    def advance(self, seconds: float, fps: float = 60) -> None:
        """Run `seconds` of frames at once, as a screen of `fps` would."""
        frames = max(1, round(seconds * fps))
        for _ in range(frames):
            self._frame(0.0 if page.document().hidden else seconds / frames)

    def open(self, undo: ExitStack) -> None:
        js = page.window()
        self._callback = page.proxy(undo, self._tick)
        undo.callback(self._cancel)
        page.listen(undo, page.document(), "visibilitychange", self._show_or_hide)
        page.listen(undo, js, "pageshow", self._show_or_hide)
        self.driven = hasattr(js, "mizzleClock")
        if self.driven and not hasattr(js.mizzleClock, "advance"):
            js.mizzleClock.advance = page.ffi().create_proxy(self.advance)

    def _cancel(self) -> None:
        if self._request is not None:
            page.window().cancelAnimationFrame(self._request)
        self._request = self._last = None

    def _show_or_hide(self, _event: object) -> None:
        self._cancel()
        self.request()

    def _tick(self, milliseconds: float) -> None:
        now = milliseconds / 1000
        seconds = 0.0 if self._last is None or self.driven else now - self._last
        self._request, self._last = None, now
        self._frame(max(0.0, seconds))

    def _frame(self, seconds: float) -> None:
        tickers = [each for each in self.tickers if each.dirty or each.moving()]
        self._driven_time += seconds
        self._in_frame = True
        try:
            for phase, args in enumerate(((), (seconds,), ())):
                for each in tickers:
                    each.dirty = each.dirty and phase < 2
                    if (function := each.phases[phase]) and not each.handle.stopped:
                        each.handle.guard(function, *args)
        finally:
            self._in_frame = False
        if not self._has_drawn and any(not each.handle.stopped for each in tickers):
            self._has_drawn = True
            page.document().documentElement.dataset.mizzle = "running"
        self.request()


loop = Loop()
