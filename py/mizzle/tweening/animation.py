"""Tracks that start together, and the timer that ends each animation when it should end."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from math import inf
from typing import Any

from mizzle.browser import page
from mizzle.browser.page import Element
from mizzle.motion.tracks import SOON, Clock, Rest, Track
from mizzle.render import pose
from mizzle.render.painter import painter
from mizzle.render.pose import Pose
from mizzle.runtime.handle import ROOT, Handle
from mizzle.runtime.loop import Ticker, loop
from mizzle.runtime.preference import ReducedMotion
from mizzle.runtime.scope import Scope


class Animation(Handle):
    """The handle of `animate`. It ends with its last track, or when all have been replaced."""

    clock: Clock
    _can_hold = True

    def __init__(
        self, *, reduced_motion: ReducedMotion = "respect", on_behalf_of: Handle | None = None
    ) -> None:
        """One made `on_behalf_of` another is that one's child, and that one's to take back."""
        super().__init__(reduced_motion=reduced_motion)
        player.use(self.undo)
        self.clock = Clock(loop.now)
        self.clock.lost.connect(self._lose)
        self._mover, self._duration, self._left = on_behalf_of, 0.0, 0
        self._poses: list[Pose] = []
        self._parts: list[tuple[Pose, int, Track]] = []
        self._seen = True
        if on_behalf_of:
            on_behalf_of.own(self)
        elif isinstance(scope := self.parent, Scope):
            scope.cleared.disconnect(pose.take_back_all)
            scope.cleared.connect(pose.take_back_all)
        player.playing[self] = None

    def take(self, elements: Sequence[Element], style: str) -> list[Pose]:
        """The poses that it will move, and that `stop()` will put back."""
        poses = pose.take(self, elements, style, self.clock.origin)
        self._poses += poses
        return poses

    def add(self, moved: Pose, channel: int, track: Track) -> None:
        """Have a track move one channel of a pose."""
        self._parts.append((moved, channel, track))
        self._left += 1
        self._duration = max(self._duration, track.duration)
        moved.move(self._mover or self, channel, track, self.clock.origin)

    def start(self) -> None:
        """Play the tracks that have been added."""
        self._follow_state()
        if self._duration == inf and self._parts and self._parts[0][0] in painter().written:
            self._watch()

    def finish(self) -> None:
        """Jump to the end, and stay there."""
        self._finish()
        painter().flush(loop.now)

    def stop(self) -> None:
        """Put back what it found, also after its end. What has been animated since stays."""
        poses, self._poses = self._poses, []
        for each in poses:
            each.take_back(self)
        self.finish()
        super().stop()

    def _due(self, now: float) -> bool:
        return self.clock.time(now) >= self._duration - SOON

    def _follow_state(self) -> None:
        """Run, wait or jump to the end, as the handle, the tab and the visitor now require."""
        if self not in player.playing:
            return
        now, paused, unseen = loop.now, self.paused, self.held or page.document().hidden
        if not self._parts or (
            not paused and (self._due(now) or (unseen and self._duration < inf))
        ):
            self._finish()
        elif (running := not (paused or unseen)) != (self.clock.paused_at is None):
            self.clock.run(now, running)
            painter().stale.update((moved, None) for moved, _, _ in self._parts)
        player.show(self)

    def _finish(self) -> None:
        for moved, channel, track in self._parts:
            if moved.tracks[channel] is track:
                moved.put(channel, track.rest)
        self._end()

    def _lose(self) -> None:
        self._left -= 1
        if not self._left:
            self._end()

    def _end(self) -> None:
        if self in player.playing:
            del player.playing[self]
            self._parts = []
            self.clock.lost.callbacks = ()  # A track that outlives it must not keep it alive.
            painter().afterwards.append(super().stop)

    def _watch(self) -> None:
        """Write no frames for a loop out of sight. It may come back, so its parent counts too."""
        elements = [moved.element for moved, _, _ in self._parts]
        showing: dict[int, object] = {}  # A `js_id` lasts only as long as its proxy.

        def crossed(entries: Any) -> None:
            for entry in entries:
                target = entry.target
                showing[target.js_id] = target
                if not entry.isIntersecting:
                    del showing[target.js_id]
            while elements and not showing:  # Observing them all is dear, so it is put off.
                observer.observe(elements.pop())
            self._seen = bool(showing)
            loop.request()

        observer = page.observer(self.undo, "Intersection", crossed)
        for parent in painter().slots.parents(json.dumps([each.id for each, _, _ in self._parts])):
            observer.observe(parent)


class Player(page.Shared):
    """Serves all animations at once. What the browser plays needs no frames, only a timer."""

    def __init__(self) -> None:
        self.playing: dict[Animation, None] = {}

    def open(self, undo: ExitStack) -> None:
        self._handle = handle = ROOT.own(Handle())
        undo.callback(handle.stop)
        Ticker(handle, self._moving, write=self._write)
        handle.undo.callback(self._finish_all)
        self._timer, self._timer_at, self._alarm = 0, inf, page.proxy(undo, self._ring)
        undo.callback(lambda: page.window().clearTimeout(self._timer))
        page.watch_nodes(undo, self._prune)

    def show(self, *changed: Animation) -> None:
        """Put the latest changes on the page, and wake when the first of these is due."""
        now = loop.now
        painter().flush(now)
        if not self.playing or loop.driven:
            return
        running = (a for a in changed if a.clock.paused_at is None and a in self.playing)
        if (
            end := min((a.clock.origin + a._duration for a in running), default=inf)
        ) < self._timer_at:
            js = page.window()
            js.clearTimeout(self._timer)
            wait = min(max(end - now, 0.004), 86_400)
            self._timer, self._timer_at = js.setTimeout(self._alarm, wait * 1000), end
        if painter().written:
            loop.request()

    def _finish_all(self) -> None:
        for each in list(self.playing):
            each.finish()

    def _moving(self) -> bool:
        running = (each._seen and each.clock.paused_at is None for each in self.playing)
        return loop.driven or (bool(painter().written) and any(running))

    def _write(self) -> None:
        now = loop.now
        for each in [each for each in self.playing if each._due(now)]:
            each._finish()
        painter().flush(now)
        painter().frame(now)

    def _ring(self) -> None:
        self._timer_at = inf
        self._handle.guard(self._write)
        self.show(*self.playing)

    def _prune(self) -> None:
        for gone in pose.detached():
            for channel, track in enumerate(gone.tracks):
                if isinstance(track, Track):
                    gone.put(channel, Rest(track.end))
        self.show()


player = Player()
