"""Many animations on one clock, which can be sought, reversed and repeated."""

import re
from bisect import insort
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from types import MappingProxyType
from typing import Self

from mizzle import checks
from mizzle.browser.page import Target
from mizzle.motion.figures import NUMBER
from mizzle.motion.stagger import Origin
from mizzle.motion.timing import SOON, Curve
from mizzle.motion.tracks import Leg, Replay, Track
from mizzle.render.painter import painter
from mizzle.render.pose import Pose
from mizzle.runtime.handle import Handle
from mizzle.runtime.loop import loop
from mizzle.runtime.preference import ReducedMotion, explain_stillness
from mizzle.tweening.animation import Animation, player
from mizzle.tweening.goals import To
from mizzle.tweening.moves import Move, Nest
from mizzle.tweening.request import Ease, Request, read_curve, repeat_check, seconds_check
from mizzle.tweening.score import Score
from mizzle.tweening.scroll import Axis, ScrollRange, read_scroll

SLOWEST = 1e-6
"""Any slower is a standstill."""


@dataclass(eq=False)
class _Listener:
    """The `on_update` of a timeline, to be called by one that it is nested in."""

    on_update: Callable[[float], object]
    told: float = 0.0


class Timeline(Animation):
    """Plays what is added to it, one after another unless `at` says when.

    It ends as an animation does, but seeking, playing or reversing it starts it again.
    """

    @checks.options
    def __init__(
        self,
        *,
        paused: bool = False,
        rate: float = 1,
        repeat: float = 0,
        alternate: bool = False,
        scroll: Target = None,
        scroll_range: ScrollRange = "auto",
        scroll_axis: Axis = "y",
        on_update: Callable[[float], object] | None = None,
        reduced_motion: ReducedMotion = "respect",
    ) -> None:
        paused, rate = (
            checks.flag("paused", paused),
            _rate("rate", checks.number(0, 1000)("rate", rate)),
        )
        plays = repeat_check("repeat", repeat), checks.flag("alternate", alternate)
        follows = read_scroll(scroll, scroll_range, scroll_axis, repeat == inf)
        tell = on_update if on_update is None else checks.function("on_update", on_update)
        super().__init__(reduced_motion=reduced_motion, on_update=tell, scroll=follows)
        self._score = Score(self.clock)
        self._labels: dict[str, float] = {}
        self._listener = tell and _Listener(tell)
        self._inner_progress: dict[_Listener, list[Replay]] = {}
        """For each nested timeline that has an `on_update`, its progress each time it plays."""
        self._previous, self._told = (0.0, 0.0), 0.0
        self._discarded = self._nested = self._reshaped = self._outbid = False
        clock, self._paused = self.clock, paused
        clock.rate, clock.period, (clock.repeat, clock.alternate) = rate, 0.0, plays
        clock.set(loop.now, 0, running=False)
        self._follow_state()

    @property
    def duration(self) -> float:
        """Seconds in one play, at a `rate` of 1."""
        return self._duration

    @property
    def labels(self) -> Mapping[str, float]:
        """The time of each label."""
        return MappingProxyType(self._labels)

    @property
    def time(self) -> float:
        """Seconds into this play. Set it, to seconds or a label, to seek."""
        return min(max(self.clock.time(loop.now), 0.0), self._duration)

    @time.setter
    def time(self, moment: float | str) -> None:
        at = self._when("time", moment) if isinstance(moment, str) else checks.real("time", moment)
        self._by_hand("time")
        clock, at = self.clock, min(max(at, 0.0), self._duration)
        play = clock.play(clock.elapsed(loop.now))
        within = self._duration - at if clock.alternate and play % 2 else at
        if play < clock.repeat:  # The very end is the start of the next play.
            within = min(within, max(0.0, self._duration - SOON / 2))
        self._go(within + (play and play * self._duration))

    @property
    def progress(self) -> float:
        """`time` as a share of `duration`. Set it to seek."""
        return self.time / self._duration if self._duration else float(self.stopped)

    @progress.setter
    def progress(self, share: float) -> None:
        share = checks.fraction("progress", share)
        if self._duration == inf:
            raise ValueError("progress needs a timeline that ends; set its time")
        self.time = share * self._duration

    @property
    def rate(self) -> float:
        """1 is as written. It may be 0, or negative to go backwards."""
        return self.clock.rate

    @rate.setter
    def rate(self, rate: float) -> None:
        rate, elapsed = _rate("rate", rate), self._elapsed()
        self._by_hand("rate")
        self.clock.rate = rate
        if self in player.playing or (elapsed < self._total if rate > 0 else rate and elapsed):
            self._go(elapsed)

    def play(self) -> Self:
        """Go forwards from where it is, or from the start if that is the end."""
        return self._head(abs(self.rate) or 1)

    def reverse(self) -> Self:
        """Turn round and play. At its start, it plays back from the end."""
        return self._head(-self.rate or -1)

    def label(self, name: str, at: float | str | None = None) -> Self:
        """Name a time for `at` and `time`: by default, the end so far."""
        if not isinstance(name, str) or not re.fullmatch(r"\w[\w -]*", name) or len(name) > 100:
            kind = ValueError if isinstance(name, str) else TypeError
            raise checks.refusal(kind, "name", "a few words, such as 'intro'", name)
        self._labels[name] = self._when("at", at)
        return self

    def add(
        self,
        target: "Target | Timeline",
        properties: Mapping[str, To] | None = None,
        *,
        at: float | str | None = None,
        x: To = None,
        y: To = None,
        rotate: To = None,
        scale: To = None,
        opacity: To = None,
        duration: float | None = None,
        ease: Ease = "ease",
        delay: float = 0,
        stagger: float = 0,
        stagger_from: Origin | int = "first",
        grid: int | None = None,
        repeat: float = 0,
        alternate: bool = False,
        **styles: To,
    ) -> Self:
        """Add what `animate` would play, or another timeline, after all that is there.

        `at` is seconds, a label, "<" or ">" for the start or end of what was last added, and may
        end in an offset, as in "-=0.2" or "intro+=1".
        """
        if self._nested:
            raise ValueError("this timeline is part of another now, so add to that one")
        begin = self._when("at", at)
        named = {"x": x, "y": y, "rotate": rotate, "scale": scale, "opacity": opacity, **styles}
        if isinstance(target, Timeline):
            timing = (duration, ease, stagger, repeat, alternate)
            if (
                properties
                or any(v is not None for v in named.values())
                or timing != (None, "ease", 0, 0, False)
            ):
                raise TypeError(
                    "a timeline is added with only `at` and `delay`; it has its own rate and repeat"
                )
            return self._nest(target, begin + seconds_check("delay", delay))
        curve = read_curve(ease, duration, repeat, alternate)
        request = Request(
            Timeline.add, target, properties, named, curve, delay, (stagger, stagger_from, grid)
        )
        self._admit(request.duration)
        if request.elements and self._wake():
            for poses, channel, moves in request.moves(self.take, begin):
                self._plot(poses, channel, moves)
            self._grow(begin, request.duration, request.first_play)
        return self

    def stop(self) -> None:
        """Put back what it found, for good."""
        self._discarded = True
        super().stop()

    def _when(self, name: str, at: object) -> float:
        if at is None:
            return self._first_play
        if not isinstance(at, str):
            return seconds_check(name, at)
        marks = {
            "": self._first_play,
            "<": self._previous[0],
            ">": self._previous[1],
            **self._labels,
        }
        parts = re.fullmatch(rf"(.*?)(?:([-+])=({NUMBER}))?", at[:200], re.DOTALL)
        if not (at and parts and (mark := parts[1].strip()) in marks):
            hint = checks.suggestion(at[:60], self._labels) if at else ""
            refusal = checks.refusal(ValueError, name, "seconds, a label, '<', '>' or '-=0.2'", at)
            raise ValueError(f"{refusal}.{hint}")
        offset = float(parts[3] or 0) * (-1 if parts[2] == "-" else 1)
        return seconds_check(name, max(0.0, marks[mark] + offset))

    def _admit(self, seconds: float) -> None:
        if seconds == inf and (self._scroll or self.clock.repeat):
            raise ValueError("repeat must not be math.inf in a timeline that repeats or scrolls")

    def _by_hand(self, name: str) -> None:
        if self._scroll:
            raise ValueError(f"{name} cannot be set on a timeline that follows a scroll")

    def _nest(self, inner: "Timeline", begin: float) -> Self:
        clock = inner.clock
        if (
            inner is self
            or inner._scroll
            or not clock.rate
            or (inner._duration == inf and clock.rate != 1)
        ):
            raise ValueError(
                "target must be another timeline, which plays by itself and has a rate"
            )
        period = inner._duration / abs(clock.rate)
        first = 0 if clock.rate > 0 else inner._duration
        rate = clock.rate
        curve = Curve(lambda t: (first + t * rate, 0.0), period, clock.repeat, clock.alternate)
        self._admit(curve.duration)
        inner._nested = True
        inner.stop()
        if not self._wake():
            return self
        for listener, progress in inner._progress_tracks():
            plays = self._inner_progress.setdefault(listener, [])
            insort(plays, Replay(begin, progress, curve), key=lambda play: play.begin)
        for style, channel, courses in inner._score:
            poses = self.take([each.element for each in courses], style)
            if not clock.plain:
                self._plot(poses, channel, [(begin, Nest(tuple(c.moves)), curve) for c in courses])
                continue
            for k in range(max((len(each.moves) for each in courses), default=0)):
                rows = [
                    (p, c.moves[k]) for p, c in zip(poses, courses, strict=True) if k < len(c.moves)
                ]
                moves = [(begin + at, stops, how) for _, (at, stops, how) in rows]
                self._plot([each for each, _ in rows], channel, moves)
        self._grow(begin, curve.duration, inner._first_play / abs(rate))
        return self

    def _progress_tracks(self) -> list[tuple[_Listener, Track]]:
        """What each `on_update`, its own too, is given at each time of one play."""
        clock, seconds = self.clock, self._duration
        tracks = [(each, Track(clock, plays)) for each, plays in self._inner_progress.items()]
        if self._listener:
            steady = Curve(lambda t: (t / seconds, 0.0), seconds)
            tracks.append((self._listener, Track(clock, [Leg(0, (0.0, 1.0), steady)])))
        return tracks

    def _plot(self, poses: Sequence[Pose], channel: int, moves: Sequence[Move]) -> None:
        self._bind(poses, channel, self._score.add(poses, channel, moves))
        self._outbid = False  # It was only by itself.

    def _grow(self, begin: float, seconds: float, first_play: float) -> None:
        end = begin + (first_play if seconds == inf else seconds)
        if self.held and not self._first_play:
            explain_stillness()
        self._previous, self._first_play = (begin, end), max(self._first_play, end)
        self._appears = True
        self.clock.period = self._duration = max(self._duration, begin + seconds)
        # What depends on the whole length is put right in the next frame, once for many calls.
        self._reshaped = True
        player.ticker.request()
        self._follow_state()

    def _elapsed(self) -> float:
        return min(max(self.clock.elapsed(loop.now), 0.0), self._total)

    def _head(self, rate: float) -> Self:
        self._by_hand("the direction")
        elapsed = self._elapsed()
        if rate > 0 and elapsed >= self._total - SOON:
            elapsed = 0
        elif rate < 0 and elapsed <= SOON:
            elapsed = self._total if self._total < inf else self._first_play
        self.clock.rate, self._paused = rate, False
        self._go(elapsed)
        return self

    def _go(self, elapsed: float) -> None:
        if self._wake():
            self.clock.set(loop.now, elapsed, running=False)
            self._repaint()
            self._follow_state()

    def _wake(self) -> bool:
        """Start again after its end, and take back what others have moved since."""
        parent, paused = self.parent, self._paused
        if self._discarded or not parent or parent.stopped:
            return False
        ended = self not in player.playing
        if self.stopped:
            self.parent = None
            Handle.__init__(self, reduced_motion=self.reduced_motion)
            parent.own(self)
            self._paused = paused
            player.use(self.undo)
        if ended:
            self._enter()
        if ended or self._outbid:
            self._poses = {each: None for each in self._poses if not each.released}
            self._parts = []
            for style, channel, courses in self._score:
                poses = self.take([each.element for each in courses], style)
                self._bind(poses, channel, [each.track for each in courses])
            self._outbid, self._reshaped = False, self._total == inf
        return True

    @property
    def _total(self) -> float:
        return self._duration and self._duration * (self.clock.repeat + 1)

    @property
    def _empty(self) -> bool:
        return bool(self._score) and not self._left

    def _follow_state(self) -> None:
        if not self._score and self in player.playing:  # It waits a frame for its first `add`.
            running = not (self.paused or self._scroll)
            self.clock.set(loop.now, 0, running)
            player.show(self)
            return
        super()._follow_state()

    def _tick(self, now: float) -> None:
        if self._reshaped:
            self._reshaped = False
            if self.clock.repeat or self._scroll:
                self._repaint()
            painter().afterwards.append(self._watch)
        super()._tick(now)

    def _progress(self) -> float:
        return self.progress

    @property
    def _listened_to(self) -> bool:
        return super()._listened_to or bool(self._inner_progress)

    def _update(self) -> None:
        for listener, plays in list(self._inner_progress.items()):
            progress = Track(self.clock, plays).at(self.time)
            if progress != listener.told and not self._discarded:
                listener.told = progress
                self.guard(listener.on_update, progress)
        super()._update()

    def _lose(self) -> None:
        self._outbid, self._left = True, self._left - 1
        if not self._left:
            self.clock.set(loop.now, self._elapsed(), running=False)
            self._end()

    def _final(self, track: Track) -> object:
        return track.at(self.time)

    def _finish(self) -> None:
        if self in player.playing:
            end = self._total if self._total < inf else self._first_play - SOON / 2
            self.clock.set(loop.now, 0 if self.rate < 0 else max(end, 0), running=False)
        super()._finish()


def _rate(name: str, value: object) -> float:
    rate = checks.number(-1000, 1000)(name, value)
    return rate if abs(rate) >= SLOWEST else 0.0
