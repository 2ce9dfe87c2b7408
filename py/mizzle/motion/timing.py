"""How far along a motion is at each moment, and the clocks that say which moment it is."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from math import inf
from typing import Any, Self

from mizzle.motion.curves import RealFunction, polyline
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
LONGEST_SAMPLED = 20.0
FEW = 32
"""Up to this many values are worked out one by one."""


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

    @classmethod
    def eased(cls, ease: object, period: float, repeat: float = 0, alternate: bool = False) -> Self:
        read = easing_check("ease", ease)
        css = read.native or ""
        progress: RealFunction = read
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

    def at(self, t: float, carried: bool, steps: int = 1) -> tuple[int, float, float]:
        """The step, and its progress and drift. Each step has the whole shape, and equal time."""
        if t >= self.duration - SOON:
            return (steps - 1, 1.0, 0.0) if self.end else (0, 0.0, 0.0)
        play, within = divmod(t, self.period)
        if self.alternate and play % 2:
            within = self.period - within
        step = min(int(within * steps / self.period), steps - 1)
        shape = self.carried if carried and not (play or step) else self.shape
        progress, drift = shape(max(0.0, within * steps - step * self.period))
        return step, progress, drift / steps

    def progress_since(self, begins: Sequence[float], t: float) -> list[float]:
        """The progress at `t` of plays that began at each of these times, in order, and go on."""
        if begins and begins[0] == begins[-1]:
            return [self.at(t - begins[0], False)[1]] * len(begins)
        if len(begins) <= FEW or not self._lines:
            return [self.at(t - begin, False)[1] for begin in begins]
        # With no call to Python for each, a long stagger costs little more than none.
        (times, offsets, slopes), period = self._lines, self.period
        if not self.repeat:
            moments = [t - begin for begin in begins]
        elif self.alternate:
            twice, t = 2 * period, t + period
            moments = [abs((t - begin) % twice - period) for begin in begins]
        else:
            moments = [(t - begin) % period for begin in begins]
        return [offsets[i := bisect(times, at)] + slopes[i] * at for at in moments]

    @cached_property
    def samples(self) -> list[tuple[float, tuple[float, ...]]]:
        """Keyframes of progress over one period; none, if too many would be needed."""
        if self.period > LONGEST_SAMPLED:
            return []
        return keyframes(lambda t: self.shape(t)[:1], self.period, (1e-4,))

    @cached_property
    def _lines(self) -> tuple[list[float], list[float], list[float]] | None:
        """The samples as straight lines: the seconds between them, their offsets and slopes."""
        if (self.css or "").startswith("step") or not self.samples:
            return None
        points = [(at * self.period, value) for at, (value,) in self.samples]
        slopes = [(b - a) / (end - begin) for (begin, a), (end, b) in pairwise(points)]
        offsets = [a - slope * begin for (begin, a), slope in zip(points, slopes, strict=False)]
        return [at for at, _ in points[1:-1]], offsets, slopes


class Clock:
    """Seconds since something began, less its pauses. `now` is always the page's own time.

    A timeline's may have a `rate`, and play its `period` again and again.
    """

    def __init__(self, now: float) -> None:
        self.origin = now
        self.paused_at: float | None = None
        self.rate, self.period = 1.0, inf
        self.repeat: float = 0
        self.alternate = False
        self.scroll: Any = None
        """The scroll that sets it, if one does. It is paused meanwhile."""
        self.lost = Signal()
        """Emits when one of its tracks is replaced."""

    @property
    def plain(self) -> bool:
        """Whether it keeps pace with the page's own time, when it runs."""
        return self.rate == 1 and not self.repeat and self.scroll is None

    def elapsed(self, now: float) -> float:
        return (now - self.origin) * self.rate if self.paused_at is None else self.paused_at

    def time(self, now: float) -> float:
        return self.fold(self.elapsed(now)) if self.repeat else self.elapsed(now)

    def play(self, elapsed: float) -> float:
        """How many plays have ended. The last one never does."""
        return min(max(elapsed, 0) // self.period, self.repeat) if self.period else 0

    def fold(self, elapsed: float) -> float:
        """The time within the play."""
        if not (play := self.play(elapsed)):
            return elapsed
        within = elapsed - play * self.period
        return self.period - within if self.alternate and play % 2 else within

    def set(self, now: float, elapsed: float, running: bool) -> None:
        self.paused_at = None if running and self.rate else elapsed
        self.origin = now - elapsed / (self.rate or 1)


def _tabulated(function: RealFunction) -> RealFunction:
    """Sample a user's easing now, so that it raises at their call and not in a later frame."""
    points = keyframes(lambda t: (function(t / 4),), 4, (2e-5,), MAX_SEGMENTS)
    return polyline([(at, value) for at, (value,) in points])


@lru_cache(maxsize=32)
def _memoized(function: Easing) -> RealFunction:
    """Interpolate a Bézier easing from a table that is filled on demand.

    Solving it for each of a thousand staggered elements would take most of a frame.
    """
    entry = cache(lambda k: function(k / TABLE_SIZE))

    def progress(t: float) -> float:
        k = int(t * TABLE_SIZE)
        before = entry(k)
        return before + (entry(k + 1) - before) * (t * TABLE_SIZE - k)

    return progress
