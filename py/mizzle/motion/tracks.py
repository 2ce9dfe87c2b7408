"""An animated number, which can be retargeted with no jump in value or velocity."""

from bisect import bisect
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple, Self

from mizzle.motion.easings import Easing, easing_check
from mizzle.motion.sampling import MAX_SEGMENTS, keyframes
from mizzle.motion.springs import Spring
from mizzle.signals import Signal

Profile = Callable[[float], tuple[float, float]]
"""From seconds to `(progress, drift)`: value = start + distance × progress + velocity × drift.

It does not depend on the start, distance or initial velocity, so many elements can share one."""

SOON = 1e-6
TABLE_SIZE = 4096
BLEND = 0.35
"""The fraction of a tween over which its initial velocity blends into the easing."""
VELOCITY_LIFETIME = 0.1
"""Seconds after a drag sets a value in which a new tween inherits the drag's velocity."""


class Curve:
    """A profile, played `repeat` more times. Only the first play has an initial velocity."""

    def __init__(self, shape: Profile, period: float, repeat: float = 0, alternate: bool = False):
        self.shape, self.period, self.repeat, self.alternate = shape, period, repeat, alternate
        self.duration = period * (repeat + 1) if period else 0.0
        self.end = 0.0 if alternate and repeat % 2 == 1 else 1.0
        self.css: str | None = None
        """A CSS easing for it that a compositor can play, if there is one."""
        self.carried: Profile = shape
        """The profile to use when the initial velocity is not zero."""
        self._last = (inf, False, (self.end, 0.0))

    @classmethod
    def eased(cls, ease: object, period: float, repeat: float = 0, alternate: bool = False) -> Self:
        read = easing_check("ease", ease)
        css = read.native or ""
        progress: Callable[[float], float] = read
        if css.startswith(("ease", "cubic-bezier")):
            progress = _memoized(read)
        elif not (css or isinstance(ease, str)):
            progress = _tabulated(read)

        def carried(t: float) -> tuple[float, float]:
            u = min(1.0, t / period / BLEND)
            weight = u * u * (3 - 2 * u)
            return weight * progress(t / period), (1 - weight) * t

        curve = cls(lambda t: (progress(t / period), 0.0), period, repeat, alternate)
        curve.carried = carried
        # Safari plays `linear()` on the main thread, and only since 17.2.
        if css and not css.startswith("linear("):
            curve.css = css
        return curve

    @classmethod
    def sprung(cls, spring: Spring, repeat: float = 0, alternate: bool = False) -> Self:
        step = spring.motion(0, 1, 0, precision=1e-4)
        impulse = spring.motion(0, 0, 1, precision=1e-5)
        period = max(step.duration, impulse.duration)
        curve = cls(lambda t: (step.at(t)[0], 0.0), period, repeat, alternate)
        curve.carried = lambda t: (step.at(t)[0], impulse.at(t)[0])
        return curve

    def at(self, t: float, carried: bool) -> tuple[float, float]:
        last = self._last
        if t == last[0] and carried == last[1]:
            return last[2]
        if t >= self.duration - SOON:
            return self.end, 0.0
        play, within = divmod(t, self.period)
        if self.alternate and play % 2:
            within = self.period - within
        shares = (self.carried if carried and not play else self.shape)(within)
        self._last = (t, carried, shares)
        return shares

    @cached_property
    def samples(self) -> list[tuple[float, tuple[float, ...]]]:
        """Keyframes of progress over one period; none, if too many would be needed."""
        return keyframes(lambda t: self.shape(t)[:1], self.period, (1e-4,))


class Clock:
    """Seconds since something began, less its pauses. `now` is always the page's own time."""

    def __init__(self, now: float) -> None:
        self.origin = now
        self.paused_at: float | None = None
        self.lost = Signal()
        """Emits when one of its tracks is replaced."""

    def time(self, now: float) -> float:
        return now - self.origin if self.paused_at is None else self.paused_at

    def run(self, now: float, running: bool) -> None:
        time = self.time(now)
        self.origin, self.paused_at = now - time, None if running else time


class Leg(NamedTuple):
    begin: float
    start: float
    distance: float
    velocity: float
    curve: Curve


class Rest:
    """A number that stays where it is."""

    def __init__(self, end: float, velocity: float = 0, since: float = 0) -> None:
        self.end, self._velocity, self._since = end, velocity, since

    def value(self, _now: float) -> float:
        return self.end

    def velocity(self, now: float) -> float:
        return self._velocity if now - self._since < VELOCITY_LIFETIME else 0.0


class Track:
    """Goes from wherever `before` is after `delay`, to `target`. Until then it follows `before`."""

    def __init__(
        self, clock: Clock, before: "Track | Rest", target: float, curve: Curve, delay: float = 0
    ) -> None:
        now = clock.origin
        start = before.value(now + delay)
        self.clock = clock
        self.leg = Leg(delay, start, target - start, before.velocity(now + delay), curve)
        self.duration = delay + curve.duration
        self.end = target if curve.end else start
        self.rest = Rest(self.end)
        self.earlier: list[Leg] = []
        if delay and isinstance(before, Track) and before.moves(now):
            shift = before.clock.time(now)
            legs = [leg._replace(begin=leg.begin - shift) for leg in (*before.earlier, before.leg)]
            begun = sum(leg.begin <= 0 for leg in legs)
            self.earlier = legs[max(0, begun - 1) :]
        self._last = (inf, start)

    def moves(self, now: float) -> bool:
        return self.clock.paused_at is None and self.clock.time(now) < self.duration - SOON

    def value(self, now: float) -> float:
        t = self.clock.time(now)
        if t != self._last[0]:
            self._last = (t, self._at(t))
        return self._last[1]

    def velocity(self, now: float) -> float:
        t, step = self.clock.time(now), 2e-4
        if not self.moves(now):
            return 0.0
        if abs(t - self.leg.begin) < SOON:
            return self.leg.velocity
        a, b, c = (self._at(t + k * step) for k in range(3))
        # Take the smaller slope, so that a jump in `steps()` or at a repeat does not count.
        return min(b - a, c - b, key=abs) / step

    def _at(self, t: float) -> float:
        leg = self.leg
        if t < leg.begin and self.earlier:
            leg = next((each for each in self.earlier[::-1] if each.begin <= t), self.earlier[0])
        begin, start, distance, velocity, curve = leg
        if t < begin:
            return start
        progress, drift = curve.at(t - begin, velocity != 0)
        return start + distance * progress + velocity * drift


def _tabulated(function: Callable[[float], float]) -> Callable[[float], float]:
    """Sample a user's easing now, so that it raises at their call and not in a later frame."""
    points = keyframes(lambda t: (function(t / 4),), 4, (2e-5,), MAX_SEGMENTS)
    times, values = [at for at, _ in points], [value for _, (value,) in points]
    slopes = [(b - a) / (end - begin) for (begin, (a,)), (end, (b,)) in pairwise(points)]

    def progress(t: float) -> float:
        i = bisect(times, t, 1, len(slopes))
        return values[i - 1] + slopes[i - 1] * (t - times[i - 1])

    return progress


@lru_cache(maxsize=32)
def _memoized(function: Easing) -> Callable[[float], float]:
    """Interpolate a Bézier easing from a table that is filled on demand.

    Solving it for each of a thousand staggered elements would take most of a frame.
    """
    entry = cache(lambda k: function(k / TABLE_SIZE))

    def progress(t: float) -> float:
        k = int(t * TABLE_SIZE)
        before = entry(k)
        return before + (entry(k + 1) - before) * (t * TABLE_SIZE - k)

    return progress
