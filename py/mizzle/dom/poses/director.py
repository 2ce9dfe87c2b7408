"""Keeps time for every animation under way, and ends each when it should end."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from math import inf
from typing import Any

from mizzle.dom import page
from mizzle.dom.handle import Handle
from mizzle.dom.loop import Actor, frame_loop
from mizzle.dom.poses import pose
from mizzle.dom.poses.painter import painter
from mizzle.dom.poses.pose import Pose
from mizzle.dom.preference import MotionPreference
from mizzle.motion.tracks import SOON, Clock, Rest, Track


class Run(Clock):
    """Tracks that start together. It ends with the last of them, or when all are replaced."""

    def __init__(self, mover: Handle, on_end: Callable[[], object], *, respectful: bool) -> None:
        self._director = director()
        super().__init__(frame_loop().now)
        self.mover, self._on_end, self.respectful = mover, on_end, respectful
        self.duration = 0.0
        self.parts: list[tuple[Pose, int, Track]] = []
        self.seen = True
        self.undo = ExitStack()
        self._left = 0
        self._director.runs[self] = None

    @property
    def held(self) -> bool:
        return self.respectful and self._director.preference.reduced

    def add(self, moved: Pose, channel: int, track: Track) -> None:
        self.parts.append((moved, channel, track))
        self._left += 1
        self.duration = max(self.duration, track.duration)
        moved.move(self.mover, channel, track, self.origin)

    def start(self) -> None:
        self.update()
        if self.duration == inf and self.parts and self.parts[0][0] in painter().written:
            self._watch()

    def update(self) -> None:
        self.decide()
        self._director.show(self)

    def decide(self) -> None:
        """Run, wait or jump to the end, as the handle, the tab and the visitor now require."""
        now, unseen = frame_loop().now, self.held or page.document().hidden
        if not self.mover.paused and (self.due(now) or (unseen and self.duration < inf)):
            self.finish()
        elif (running := not (self.mover.paused or unseen)) != (self.paused_at is None):
            self.run(now, running)
            painter().stale.update((moved, None) for moved, _, _ in self.parts)

    def due(self, now: float) -> bool:
        return self.time(now) >= self.duration - SOON

    def finish(self) -> None:
        for moved, channel, track in self.parts:
            if moved.tracks[channel] is track:
                moved.put(channel, track.rest)
        self._end()

    def lose(self) -> None:
        self._left -= 1
        if not self._left:
            self._end()

    def _end(self) -> None:
        if self in self._director.runs:
            del self._director.runs[self]
            self.parts = []
            self.undo.close()
            painter().afterwards += (self._director.retire, self._on_end)

    def _watch(self) -> None:
        """Write no frames for a loop out of sight. It may come back, so its parent counts too."""
        elements = [moved.element for moved, _, _ in self.parts]
        showing: dict[int, object] = {}  # A `js_id` lasts only as long as its proxy.

        def crossed(entries: Any) -> None:
            for entry in entries:
                target = entry.target
                showing[target.js_id] = target
                if not entry.isIntersecting:
                    del showing[target.js_id]
            while elements and not showing:  # Observing them all is dear, so it is put off.
                observer.observe(elements.pop())
            self.seen = bool(showing)
            self._director.redraw()

        observer = page.observer(self.undo, "Intersection", crossed)
        for parent in painter().slots.parents(json.dumps([each.id for each, _, _ in self.parts])):
            observer.observe(parent)


class Director(Actor):
    """Lives while there are runs. What the browser plays needs no frames, only a timer."""

    _shared = True

    def __init__(self) -> None:
        super().__init__()
        self.runs: dict[Run, None] = {}
        self._timer, self._timer_at = 0, inf
        undo, document = self.undo, page.document()
        frame_loop().join(self)
        self.preference = MotionPreference(undo, self._review)
        self._alarm = page.proxy(undo, self._ring)
        undo.callback(lambda: page.window().clearTimeout(self._timer))
        page.listen(undo, document, "visibilitychange", self._review)
        page.observer(undo, "Mutation", self._prune).observe(document, childList=True, subtree=True)
        undo.callback(self._abandon)

    @property
    def moving(self) -> bool:
        if frame_loop().driven:
            return True
        return bool(painter().written) and any(r.seen and r.paused_at is None for r in self.runs)

    def write(self) -> None:
        now = frame_loop().now
        for run in [run for run in self.runs if run.due(now)]:
            run.finish()
        painter().flush(now)
        painter().frame(now)

    def show(self, *changed: Run) -> None:
        """Put the latest changes on the page, and wake when the first of these runs is due."""
        now = frame_loop().now
        painter().flush(now)
        if self.stopped or frame_loop().driven:
            return
        ends = (r.origin + r.duration for r in changed if r.paused_at is None and r in self.runs)
        if (end := min(ends, default=inf)) < self._timer_at:
            js = page.window()
            js.clearTimeout(self._timer)
            wait = min(max(end - now, 0.004), 86_400)
            self._timer, self._timer_at = js.setTimeout(self._alarm, wait * 1000), end
        if painter().written:
            frame_loop().request()

    def retire(self) -> None:
        if not self.runs:
            self.stop()

    def _ring(self) -> None:
        self._timer_at = inf
        self.guard(self.write)
        self.show(*self.runs)

    def _review(self, _cause: object = None) -> None:
        for run in list(self.runs):
            run.decide()
        self.show(*self.runs)

    def _prune(self, _changes: object) -> None:
        for gone in pose.detached():
            for channel, track in enumerate(gone.tracks):
                if isinstance(track, Track):
                    gone.put(channel, Rest(track.end))
        self.show()

    def _abandon(self) -> None:
        if self.runs:
            for run in list(self.runs):
                run.finish()
            self.show()


_current: list[Director] = []


def director() -> Director:
    if not _current or _current[0].stopped:
        _current[:] = [Director()]
    return _current[0]
