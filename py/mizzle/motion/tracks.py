"""An animated value, which can be retargeted with no jump in value or velocity."""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

from mizzle.motion.timing import SOON, Clock, Curve

Value = Any
"""A number, or for text a `Css` or a `Mix`."""

VELOCITY_LIFETIME = 0.1
"""Seconds after a drag sets a value in which a new tween inherits the drag's velocity."""
LEAD = 1 / 30
"""The velocity of text is told by where it would be this many seconds on."""
INSTANT = 2e-4


class Css(NamedTuple):
    """A value that only the browser understands."""

    text: str
    written: str
    """What stays in the style: "auto" where the text is its measure, or "" for the page's own."""


class Mix(NamedTuple):
    """The way from `start` to `end`, with the start itself on its way to `lead`."""

    start: str
    end: str
    share: float
    lead: str = ""
    drift: float = 0.0


class Leg(NamedTuple):
    """A number on its way through two or more values."""

    begin: float
    values: tuple[float, ...]
    curve: Curve
    velocity: float = 0.0

    def at(self, t: float) -> float:
        begin, values, curve, velocity = self
        if t < begin:
            return values[0]
        k, progress, drift = curve.at(t - begin, velocity != 0, len(values) - 1)
        return values[k] * (1 - progress) + values[k + 1] * progress + velocity * drift


class Fade(NamedTuple):
    """Text on its way through two or more values."""

    begin: float
    values: tuple[Css, ...]
    curve: Curve
    velocity: str = ""
    """Where it would be `LEAD` seconds on, had it been left alone."""

    def at(self, t: float) -> Css | Mix:
        begin, values, curve, lead = self
        if t >= begin + curve.duration - SOON:
            return values[-1 if curve.end else 0]
        if t < begin:
            return values[0]
        k, share, drift = curve.at(t - begin, bool(lead), len(values) - 1)
        if not (share or drift or k):
            return values[0]
        return Mix(values[k].text, values[k + 1].text, share, lead if drift else "", drift / LEAD)


class Replay(NamedTuple):
    """A whole track as one leg of another. Its curve's progress is the time in that track."""

    begin: float
    track: "Track"
    curve: Curve

    def at(self, t: float) -> Value:
        if t >= self.begin + self.curve.duration - SOON:
            return self.track.at(self.curve.shape(self.curve.end * self.curve.period)[0])
        return self.track.at(self.curve.at(max(0.0, t - self.begin), False)[1])


AnyLeg = Leg | Fade | Replay


class Rest:
    """A value that stays where it is."""

    __slots__ = ("_since", "_velocity", "end")

    def __init__(self, end: Value, velocity: float = 0, since: float = 0) -> None:
        self.end, self._velocity, self._since = end, velocity, since

    def value(self, _now: float) -> Value:
        return self.end

    def velocity(self, now: float) -> float:
        return self._velocity if now - self._since < VELOCITY_LIFETIME else 0.0


class Track:
    """Legs in the order in which they begin. Each takes over from the one before."""

    __slots__ = ("clock", "duration", "legs")

    def __init__(self, clock: Clock, legs: Sequence[AnyLeg]) -> None:
        last = legs[-1]
        self.clock, self.legs, self.duration = clock, legs, last.begin + last.curve.duration

    @property
    def end(self) -> Value:
        return self.legs[-1].at(inf)

    def moves(self, now: float) -> bool:
        """Whether it may yet change, as things stand."""
        clock = self.clock
        if clock.paused_at is not None:
            return clock.scroll is not None
        return clock.rate != 1 or bool(clock.repeat) or now - clock.origin < self.duration - SOON

    def value(self, now: float) -> Value:
        t, first = self.clock.time(now), self.legs[0]
        if t < first.begin - SOON and not isinstance(first, Replay):  # Most of a stagger, at first.
            return first.values[0]
        return self.at(t)

    def velocity(self, now: float) -> float:
        clock = self.clock
        if clock.paused_at is not None or not self.moves(now):
            return 0.0
        if clock.plain:
            return self.slope(clock.time(now))
        return _slope(*(self.value(now + k * INSTANT) for k in range(3)))

    def at(self, t: float) -> Value:
        """The value at a time on its own clock."""
        for leg in reversed(self.legs):
            if leg.begin <= t + SOON:
                break
        return leg.at(t if t >= leg.begin or t < leg.begin - SOON else leg.begin)

    def slope(self, t: float) -> float:
        last = self.legs[-1]
        if t >= self.duration - SOON:
            return 0.0
        if isinstance(last, Leg) and abs(t - last.begin) < SOON:
            return last.velocity
        return _slope(*(self.at(t + k * INSTANT) for k in range(3)))

    def remaining(self, now: float, until: float) -> list[AnyLeg]:
        """The legs that show in the next `until` seconds, timed from now."""
        shift = self.clock.time(now)
        legs = [leg._replace(begin=leg.begin - shift) for leg in self.legs]
        begun = sum(leg.begin <= 0 for leg in legs)
        return [leg for leg in legs[max(0, begun - 1) :] if leg.begin < until]


def ahead(now: Value, soon: Value) -> Mix | None:
    """Where moving text would be `LEAD` seconds on, from its values an `INSTANT` apart."""
    if not (isinstance(now, Mix) and isinstance(soon, Mix)) or now[:2] != soon[:2]:
        return None
    change = abs(soon.share - now.share) + abs(soon.drift - now.drift)
    if not 0 < change < 0.05:  # Still, or a jump.
        return None
    share = now.share + (soon.share - now.share) * LEAD / INSTANT
    return now._replace(share=share, drift=now.drift + (soon.drift - now.drift) * LEAD / INSTANT)


def _slope(a: float, b: float, c: float) -> float:
    # Take the smaller, so that a jump in `steps()` or at a repeat does not count.
    return min(b - a, c - b, key=abs) / INSTANT
