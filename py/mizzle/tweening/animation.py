"""Tracks that start together, and the timer that ends each animation when it should end."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from math import inf, nan
from typing import Any

from mizzle.browser import page
from mizzle.browser.page import Element
from mizzle.motion.timing import SOON, Clock
from mizzle.motion.tracks import Rest, Track
from mizzle.render import pose
from mizzle.render.painter import painter
from mizzle.render.pose import Pose
from mizzle.runtime.handle import ROOT, Handle
from mizzle.runtime.loop import Ticker, loop
from mizzle.runtime.preference import ReducedMotion, explain_stillness
from mizzle.runtime.scope import Scope
from mizzle.tweening.scroll import Scroll


class Animation(Handle):
    """The handle of `animate`. It ends with its last track, or when all have been replaced."""

    clock: Clock
    _can_hold = True
    _appears = False  # Whether it may begin hidden, so that an endless one is stilled further on.

    def __init__(
        self,
        *,
        reduced_motion: ReducedMotion = "respect",
        on_behalf_of: Handle | None = None,
        on_update: Callable[[float], object] | None = None,
        scroll: Scroll | None = None,
    ) -> None:
        """One made `on_behalf_of` another is that one's child, and that one's to take back."""
        super().__init__(reduced_motion=reduced_motion)
        self._mover, self._duration, self._first_play = on_behalf_of, 0.0, 0.0
        self._poses: dict[Pose, None] = {}
        self._parts: list[tuple[Sequence[Pose], int, Sequence[Track]]] = []
        self._on_update, self._told, self._scroll = on_update, nan, scroll
        self._watching = ExitStack()
        player.use(self.undo)
        self.clock = Clock(loop.now)
        if on_behalf_of:
            on_behalf_of.own(self)
        elif isinstance(scope := self.parent, Scope):
            scope.cleared.disconnect(pose.take_back_all)
            scope.cleared.connect(pose.take_back_all)
        self._enter()

    def take(self, elements: Sequence[Element], style: str) -> list[Pose]:
        """The poses that it will move, and that `stop()` will put back."""
        poses = pose.take(self, elements, style, loop.now)
        self._poses.update(dict.fromkeys(poses))
        return poses

    def bind(self, poses: Sequence[Pose], channel: int, tracks: Sequence[Track]) -> None:
        """Have a track move one channel of each pose."""
        self._duration = max([self._duration] + [track.duration for track in tracks])
        self._bind(poses, channel, tracks)

    def start(self, first_play: float = 0, *, appears: bool = False) -> None:
        """Play the tracks that have been bound. All have played once after `first_play`."""
        self._first_play, self._appears, self.clock.period = first_play, appears, self._duration
        if self.held:
            explain_stillness()
        self._follow_state()
        self._watch()

    def finish(self) -> None:
        """Jump to the end, and stay there."""
        self._finish()
        painter().flush(loop.now)

    def stop(self) -> None:
        """Put back what it found, also after its end. What has been animated since stays."""
        poses, self._poses, self._on_update = self._poses, {}, None
        for each in poses:
            each.take_back(self)
        self._finish()
        painter().flush(loop.now)
        super().stop()

    def _enter(self) -> None:
        self._left, self._seen = 0, True
        self.clock.lost.connect(self._lose)
        self.undo.callback(self._watching.close)
        self.undo.callback(pose.release_detached)
        player.playing[self] = None
        if self._scroll:
            self._scroll.follow(self.undo, self._scrolled)

    def _bind(self, poses: Sequence[Pose], channel: int, tracks: Sequence[Track]) -> None:
        self._parts.append((poses, channel, tracks))
        self._left += len(poses)
        pose.move_all(self._mover or self, poses, channel, tracks, loop.now)

    def _moved(self) -> Iterator[Pose]:
        return (each for poses, _, _ in self._parts for each in poses)

    @property
    def _total(self) -> float:
        """Seconds on its clock, with every repeat."""
        return self._duration

    @property
    def _empty(self) -> bool:
        return not self._left

    @property
    def _listened_to(self) -> bool:
        """Whether a callback needs its frames."""
        return self._on_update is not None

    def _due(self, now: float) -> bool:
        clock = self.clock
        if clock.paused_at is not None:
            return False
        elapsed = clock.elapsed(now)
        return elapsed >= self._total - SOON if clock.rate > 0 else elapsed <= SOON

    def _due_at(self) -> float:
        return self.clock.origin + (self._total / self.clock.rate if self.clock.rate > 0 else 0)

    def _follow_state(self) -> None:
        """Run, wait or jump to the end, as the handle, the tab and the visitor now require."""
        if self not in player.playing:
            return
        now, clock, paused, scroll = loop.now, self.clock, self.paused, self._scroll
        unseen = self.held or (page.document().hidden and not scroll)
        state = (clock.paused_at, clock.scroll)
        clock.scroll = None if paused else scroll
        elapsed = clock.scroll.progress * self._total if clock.scroll else clock.elapsed(now)
        if self._appears and self.held and not paused and self._due_at() == inf:
            elapsed = max(0.0, self._first_play - 2 * SOON)
        running = not (paused or unseen or scroll)
        if not running or clock.paused_at is not None:
            clock.set(now, elapsed, running)
        if self._empty or (not paused and (self._due(now) or (unseen and self._due_at() < inf))):
            self._run_out()
        elif state != (clock.paused_at, clock.scroll):
            self._repaint()
        player.show(self)
        self._tell()

    def _scrolled(self, new_range: bool) -> None:
        scroll, now = self.clock.scroll, loop.now
        if self._scroll and not self._scroll.element.isConnected:
            self.finish()
        elif scroll and self in player.playing:
            self.clock.set(now, scroll.progress * self._total, running=False)
            if new_range:
                self._repaint()
                painter().flush(now)
            if self._listened_to or self.clock in painter().sheets:
                player.ticker.request()  # It comes before this scroll is painted.

    def _repaint(self) -> None:
        painter().stale.update(dict.fromkeys(self._moved()))

    def _progress(self) -> float:
        """What `on_update` is given."""
        elapsed, once = self.clock.elapsed(loop.now), self._first_play
        if self not in player.playing:
            return 1.0
        return (
            elapsed / self._duration if 0 < self._duration < inf else once and elapsed % once / once
        )

    def _tell(self) -> None:
        if self._listened_to and self in player.playing:
            self._update()

    def _update(self) -> None:
        if self._on_update and (progress := self._progress()) != self._told:
            self._told = progress
            self.guard(self._on_update, progress)

    def _tick(self, now: float) -> None:
        """Called in each frame, before anything is written."""
        if self._due(now):
            self._run_out()

    def _run_out(self) -> None:
        self._finish()

    def _final(self, track: Track) -> object:
        return track.end

    def _finish(self) -> None:
        parts, self._parts = self._parts, []
        self._end()
        for poses, channel, tracks in parts:
            shared, rest = None, Rest(0)
            for moved, track in zip(poses, tracks, strict=True):
                if moved.tracks[channel] is track:
                    if track is not shared:
                        shared, rest = track, Rest(self._final(track))
                    moved.put(channel, rest)

    def _lose(self) -> None:
        self._left -= 1
        if not self._left:
            self._told = 1.0  # It has been replaced, and has not arrived.
            self._end()

    def _end(self) -> None:
        if self in player.playing:
            del player.playing[self]
            self._parts = []
            self.clock.lost.callbacks = ()  # A track that outlives it must not keep it alive.
            painter().afterwards.append(self._close)

    def _close(self) -> None:
        self._update()
        if self not in player.playing:
            super().stop()

    def _watch(self) -> None:
        """Write no frames for a loop out of sight. It may come back, so its parent counts too."""
        self._watching.close()
        self._seen = True
        if self._total < inf or painter().written.keys().isdisjoint(self._moved()):
            return
        poses = [each for each in dict.fromkeys(self._moved()) if not each.released]
        elements = [each.element for each in poses]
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

        observer = page.observer(self._watching, "Intersection", crossed)
        for parent in painter().slots.parents(json.dumps([each.id for each in poses])):
            observer.observe(parent)


class Player(page.Shared):
    """Serves all animations at once. What the browser plays needs no frames, only a timer."""

    def __init__(self) -> None:
        self.playing: dict[Animation, None] = {}

    def open(self, undo: ExitStack) -> None:
        self._handle = handle = ROOT.own(Handle())
        undo.callback(handle.stop)
        self.ticker = Ticker(handle, self._moving, write=self._write)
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
        if (end := min((a._due_at() for a in running), default=inf)) < self._timer_at:
            js = page.window()
            js.clearTimeout(self._timer)
            wait = min(max(end - now, 0.004), 86_400)
            self._timer, self._timer_at = js.setTimeout(self._alarm, wait * 1000), end
        if painter().written or any(each._listened_to for each in changed):
            loop.request()

    def _finish_all(self) -> None:
        for each in list(self.playing):
            each.finish()

    def _moving(self) -> bool:
        sheets = painter().sheets
        return loop.driven or any(
            each._listened_to or (each._seen and each.clock in sheets)
            for each in self.playing
            if each.clock.paused_at is None
        )

    def _write(self) -> None:
        now = loop.now
        for each in list(self.playing):
            each._tick(now)
        painter().flush(now)
        painter().frame(now)
        for each in [each for each in self.playing if each._listened_to]:
            each._tell()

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
