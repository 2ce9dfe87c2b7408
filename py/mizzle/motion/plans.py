"""Turns the tracks of one style into keyframes and a timing, which a browser plays by itself."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from mizzle.motion.sampling import keyframes, linear_css
from mizzle.motion.timing import LONGEST_SAMPLED, SOON, Clock, Curve
from mizzle.motion.tracks import Css, Fade, Replay, Rest, Track, Value

MOST_SAMPLED = 40
"""Sampling a mix of motions is dear, so past this many at once they are left to be written."""

FEWEST_SAMPLED = 14
"""Frames in any sampled mix."""

Tracks = tuple[Track | Rest, ...]
"""One for each channel of a style."""
Frame = tuple[float, str, Sequence[Value]]
"""An offset, the easing that follows it, and each channel's value."""


class Plan(NamedTuple):
    frames: int
    """Which of the planner's lists of frames."""
    timing: dict[str, Any]
    start: float
    rate: float


class _Stretch(NamedTuple):
    """A time in which some channels move as one."""

    begin: float
    curve: Curve
    steps: int


class Planner:
    """Plans for one moment. Tracks that differ only in their delay share their frames."""

    def __init__(self, now: float, any_easing: bool) -> None:
        """`any_easing` is whether the browser knows `linear()`."""
        self.frames: list[list[Frame]] = []
        self._now, self._any_easing = now, any_easing
        self._shared: dict[object, int] = {}

    def plan(self, styles: Mapping[Tracks, Sequence[float]]) -> dict[Tracks, Plan]:
        """Those that the browser can play. Text has no tolerances, and cannot be sampled."""
        plans: dict[Tracks, Plan | None] = {}
        rest, now = [], self._now
        for tracks, tolerances in styles.items():
            moving = {k: t for k, t in enumerate(tracks) if isinstance(t, Track) and t.moves(now)}
            clocks = [*{track.clock for track in moving.values()}]
            if len(clocks) == 1 and (plan := self._exact(tracks, moving, clocks[0])):
                plans[tracks] = plan
            elif tolerances:
                rest.append((tracks, moving, clocks, tolerances))
        for tracks, moving, clocks, tolerances in rest if len(rest) <= MOST_SAMPLED else ():
            if all(clock.plain for clock in clocks):
                plans[tracks] = self._sample_ahead(tracks, moving, tolerances)
            elif len(clocks) == 1:
                plans[tracks] = self._sample_all(tracks, moving, clocks[0], tolerances)
        return {tracks: plan for tracks, plan in plans.items() if plan}

    def _exact(self, tracks: Tracks, moving: dict[int, Track], clock: Clock) -> Plan | None:
        stretches: dict[_Stretch, dict[int, Sequence[Value]]] = {}
        for channel, track in moving.items():
            free = -inf
            for leg in track.legs:
                if isinstance(leg, Replay) or leg.velocity or not self._can_ease(leg):
                    return None
                if leg.begin < free:  # It cuts the one before it short.
                    return None
                free = leg.begin + max(leg.curve.duration - SOON, SOON)
                stretch = _Stretch(leg.begin, leg.curve, len(leg.values) - 1)
                stretches.setdefault(stretch, {})[channel] = leg.values
        order = sorted(stretches, key=lambda each: (each.begin, each.curve.duration))
        held = [
            track.at(-inf) if k in moving and isinstance(track, Track) else track.value(self._now)
            for k, track in enumerate(tracks)
        ]
        begin, curve, _ = order[0]
        if len(order) == 1 and curve.period and not clock.repeat and clock.scroll is None:
            if begin and curve.shape(0)[0]:  # `step-start` must not show during the delay.
                return None
            key = (curve, *held, *stretches[order[0]].items())
            if key not in self._shared:
                self._shared[key] = self._keep(_frames(curve, stretches[order[0]], held, 0, 1))
            timing = _timing(curve.period, curve.repeat, curve.alternate) | {"delay": begin * 1000}
            return Plan(self._shared[key], timing, clock.origin * 1000, clock.rate)

        span = _span(moving, clock)
        if not 0 < span < inf or begin < 0 or any(each.curve.repeat for each in order):
            return None
        if any(a.begin + a.curve.period > b.begin + SOON for a, b in pairwise(order)):
            return None
        frames: list[Frame] = [(0.0, "linear", held)]
        for each in order:
            offset = max(frames[-1][0], min(1.0, each.begin / span))
            frames.append((offset, "linear", held))
            frames += _frames(each.curve, stretches[each], held, offset, each.curve.period / span)
            held = list(frames[-1][2])
        return self._whole([*frames, (1.0, "linear", held)], span, clock)

    def _can_ease(self, leg: Any) -> bool:
        if leg.curve.css or not leg.curve.period:
            return True
        return (self._any_easing or not isinstance(leg, Fade)) and bool(leg.curve.samples)

    def _sample_ahead(
        self, tracks: Tracks, moving: dict[int, Track], tolerances: Sequence[float]
    ) -> Plan | None:
        now = self._now
        span = max(track.duration - track.clock.time(now) for track in moving.values())
        frames = _sample(
            lambda t: tuple([each.value(now + t) for each in tracks]), span, tolerances
        )
        return Plan(self._keep(frames), _timing(span, 0, False), now * 1000, 1) if frames else None

    def _sample_all(
        self,
        tracks: Tracks,
        moving: dict[int, Track],
        clock: Clock,
        tolerances: Sequence[float],
    ) -> Plan | None:
        span, held = _span(moving, clock), [track.value(self._now) for track in tracks]

        def values(t: float) -> tuple[float, ...]:
            return tuple([moving[k].at(t) if k in moving else each for k, each in enumerate(held)])

        frames = _sample(values, span, tolerances)
        return self._whole(frames, span, clock) if frames else None

    def _whole(self, frames: list[Frame], span: float, clock: Clock) -> Plan:
        timing = _timing(span, clock.repeat, clock.alternate)
        return Plan(self._keep(frames), timing, clock.origin * 1000, clock.rate)

    def _keep(self, frames: list[Frame]) -> int:
        self.frames.append(frames)
        return len(self.frames) - 1


def fewest_frames(tracks: Tracks, now: float) -> int:
    """At least how many frames a plan for these numbers would have, without making them."""
    count = 0
    stretches: set[_Stretch] = set()
    for track in tracks:
        for leg in track.legs if isinstance(track, Track) and track.moves(now) else ():
            if isinstance(leg, Replay) or leg.velocity:
                return FEWEST_SAMPLED
            stretches.add(_Stretch(leg.begin, leg.curve, len(leg.values) - 1))
    order = sorted(stretches, key=lambda each: each.begin)
    if any(a.begin + a.curve.period > b.begin + SOON for a, b in pairwise(order)):
        return FEWEST_SAMPLED
    for _, curve, steps in order:
        count += 1 + steps * (1 if curve.css or not curve.period else len(curve.samples) - 1)
    return count


def _span(moving: dict[int, Track], clock: Clock) -> float:
    if clock.repeat or clock.scroll is not None:
        return clock.period
    return max(track.duration for track in moving.values())


def _timing(seconds: float, repeat: float, alternate: bool) -> dict[str, Any]:
    return {
        "duration": seconds * 1000,
        "iterations": "Infinity" if repeat == inf else repeat + 1,
        "direction": "alternate" if alternate else "normal",
    }


def _sample(values: Any, span: float, tolerances: Sequence[float]) -> list[Frame]:
    if not 0 < span <= LONGEST_SAMPLED:
        return []
    points = keyframes(values, span, tuple(tolerances[: len(values(0.0))]))
    return [(at, "linear", each) for at, each in points]


def _frames(
    curve: Curve, ways: dict[int, Sequence[Value]], held: list[Value], offset: float, width: float
) -> list[Frame]:
    """The frames of one stretch, which takes up `width` from `offset`."""
    first = next(iter(ways.values()))
    steps, frames = len(first) - 1, []
    stops = [[ways[k][i] if k in ways else v for k, v in enumerate(held)] for i in range(steps + 1)]
    # Safari's compositor cannot play `linear()`, so numbers are given as many frames.
    eased = curve.css or not curve.period or isinstance(first[0], Css)
    for i, (start, end) in enumerate(pairwise(stops)):
        if eased:
            frames.append((min(1.0, offset + width * i / steps), _easing(curve), start))
            continue
        for at, (share,) in curve.samples[:-1]:
            values = [a + (b - a) * share for a, b in zip(start, end, strict=True)]
            frames.append((min(1.0, offset + width * (i + at) / steps), "linear", values))
    return [*frames, (min(1.0, offset + width), "linear", stops[-1])]


@lru_cache(maxsize=16)
def _easing(curve: Curve) -> str:
    if curve.css or not curve.period:
        return curve.css or "linear"
    return linear_css(((at, share) for at, (share,) in curve.samples), 6)
