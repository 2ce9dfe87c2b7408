"""The one frame loop, and the clock that tests can drive."""

import functools
from contextlib import ExitStack
from typing import Any

from mizzle.dom import page
from mizzle.dom.handle import Handle


class Actor(Handle):
    """Something that takes part in frames. All actors read, then all step, then all write."""

    dirty = True
    """Whether it wants one more frame to redraw, though no time need pass."""

    @property
    def moving(self) -> bool:
        """Whether it wants time to pass."""
        raise NotImplementedError

    def read(self) -> None:
        """Measure the page."""

    def step(self, seconds: float) -> None:
        """Let time pass."""

    def write(self) -> None:
        """Change the page."""

    def redraw(self) -> None:
        """Ask for a frame."""
        self.dirty = True
        if not self.stopped:
            frame_loop().request()

    def remeasure(self) -> None:
        """Ask for a frame because the page has changed, though the picture may not have."""
        self.redraw()

    def pause(self) -> None:
        super().pause()
        self.redraw()

    def resume(self) -> None:
        super().resume()
        self.redraw()


class Loop:
    """Asks the browser for frames while any actor moves, and for none otherwise.

    Where the page has a `window.mizzleClock` object, time passes only by its `advance` method.
    """

    def __init__(self) -> None:
        self._actors: list[Actor] = []
        self._undo = ExitStack()
        self._callback: Any = None
        self._request: int | None = None
        self._last: float | None = None
        self._in_frame = False
        self._marked = False
        self._driven_time = 0.0
        self._seeded = 0
        self.driven = False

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

    def join(self, actor: Actor) -> None:
        """Give an actor frames until it stops."""
        if not self._actors:
            self._open()
        self._actors.append(actor)
        actor.undo.callback(self._leave, actor)
        self.request()

    def request(self) -> None:
        if self._request is not None or self._in_frame:
            return
        wanted = any(a.dirty or (a.moving and not self.driven) for a in self._actors)
        # The first frame is always asked for: a page opened in the background is ready in time.
        if wanted and not (self._marked and page.document().hidden):
            self._request = page.window().requestAnimationFrame(self._callback)
        else:
            self._last = None

    def advance(self, seconds: float, fps: float = 60) -> None:
        """Run `seconds` of frames at once, as a screen of `fps` would."""
        frames = max(1, round(seconds * fps))
        for _ in range(frames):
            self._frame(0.0 if page.document().hidden else seconds / frames)

    def _open(self) -> None:
        js = page.window()
        self._callback = page.proxy(self._undo, self._tick)
        self._undo.callback(self._cancel)
        page.listen(self._undo, page.document(), "visibilitychange", self._show_or_hide)
        page.listen(self._undo, js, "pageshow", self._show_or_hide)
        self.driven = hasattr(js, "mizzleClock")
        if self.driven and not hasattr(js.mizzleClock, "advance"):
            js.mizzleClock.advance = page.ffi().create_proxy(self.advance)

    def _leave(self, actor: Actor) -> None:
        self._actors.remove(actor)
        if not self._actors:
            self._undo.close()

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
        actors = [actor for actor in self._actors if actor.dirty or actor.moving]
        self._driven_time += seconds
        self._in_frame = True
        try:
            for actor in actors:
                if not actor.stopped:
                    actor.guard(actor.read)
            for actor in actors:
                if not actor.stopped:
                    actor.guard(actor.step, seconds)
            for actor in actors:
                actor.dirty = False
                if not actor.stopped:
                    actor.guard(actor.write)
        finally:
            self._in_frame = False
        if not self._marked and any(not actor.stopped for actor in actors):
            self._marked = True
            page.document().documentElement.dataset.mizzle = "running"
        self.request()


@functools.cache
def frame_loop() -> Loop:
    return Loop()
