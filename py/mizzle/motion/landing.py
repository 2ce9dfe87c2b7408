"""Where something that is dragged shows, and where and how it comes to rest."""

from collections.abc import Sequence
from math import ceil, copysign, dist, floor, log
from numbers import Real

from mizzle import checks
from mizzle.motion import Inertia, Spring, rubber_band, snap
from mizzle.motion.curves import Point
from mizzle.motion.tracks import Curve

Snap = float | list[float] | list[Point] | None

COAST = Inertia()
SETTLE = Spring(duration=0.35)
SLOW = 120.0
"""Pixels a second. Slower than this, a release is a placing and not a throw."""
STRETCH = 300.0
"""Pixels. The rubber band never stretches this far."""
NEAR = 0.5


def snap_check(name: str, value: object) -> Snap:
    if value is None or isinstance(value, Real):
        return checks.optional(checks.number(0.001))(name, value)
    accepts = "a step, a list of numbers or a list of points (x, y)"
    items = checks.listed(name, value, accepts)
    if not items:
        raise checks.refusal(ValueError, name, accepts, value)
    if all(isinstance(each, (tuple, list)) and len(each) == 2 for each in items):
        return [(checks.real(name, x), checks.real(name, y)) for x, y in items]
    return [checks.real(name, each) for each in items]


def clamp(value: float, span: Point) -> float:
    return min(max(value, span[0]), span[1])


def stretch(value: float, span: Point) -> float:
    inside = clamp(value, span)
    return inside + rubber_band(value - inside, STRETCH)


def resting_place(aim: Point, limits: Sequence[Point], stops: Snap) -> Point:
    """The stop within the limits that is nearest to `aim`, or else the nearest place in them."""
    x, y = (clamp(value, span) for value, span in zip(aim, limits, strict=True))
    if points := _points(stops):
        inside = [each for each in points if all(map(_within, each, limits))]
        x, y = min(inside or points, key=lambda each: dist(each, (x, y)))
    elif stops:
        x, y = (
            snap(value, _stops_near(value, span, stops) or [value])
            for value, span in zip((x, y), limits, strict=True)
        )
    return clamp(x, limits[0]), clamp(y, limits[1])


def next_place(at: Point, axis: int, step: float, limits: Sequence[Point], stops: Snap) -> Point:
    """Where an arrow key leads: `step` further, or to the next stop in that direction."""

    def moved(value: float) -> Point:
        return (at[0], value) if axis else (value, at[1])

    if not stops:
        return resting_place(moved(at[axis] + step), limits, None)
    options = _points(stops) or list(map(moved, _stops_near(at[axis], limits[axis], stops)))
    ahead = [each for each in options if (each[axis] - at[axis]) * copysign(1, step) > 1e-4]
    return resting_place(min(ahead, key=lambda each: dist(each, at), default=at), limits, stops)


def glide(start: float, velocity: float, end: float, span: Point, coasts: bool) -> Curve:
    """The way to `end`. At a limit, a spring takes over the coast's speed."""
    free, tau = start + velocity * COAST.time_constant, COAST.time_constant
    first = second = SETTLE.motion(start, end, velocity, precision=0.05)
    switch = 0.0
    if coasts and abs(velocity) >= SLOW and (end - start) * velocity > 0 and _within(start, span):
        if end in span and (free - end) * velocity > 0:
            first, switch = COAST.motion(start, velocity), tau * log((free - start) / (free - end))
            second = SETTLE.motion(end, end, (free - end) / tau, precision=0.05)
        else:
            second = COAST.motion(start, velocity, end)

    def place(t: float) -> float:
        return (first.at(t) if t < switch else second.at(t - switch))[0]

    # A throw may end where it began, so the drift carries what a share of the way cannot.
    def shape(t: float) -> Point:
        if velocity:
            return 0.0, (place(t) - start) / velocity
        return (place(t) - start) / (end - start), 0.0

    return Curve(shape, switch + second.duration)


def _within(value: float, span: Point) -> bool:
    return span[0] - NEAR <= value <= span[1] + NEAR


def _points(stops: Snap) -> list[Point]:
    return [each for each in stops if isinstance(each, tuple)] if isinstance(stops, list) else []


def _stops_near(value: float, span: Point, stops: Snap) -> list[float]:
    if isinstance(stops, float):
        stops = [k * stops for k in range(floor(value / stops) - 1, ceil(value / stops) + 2)]
    return [each for each in stops or () if isinstance(each, float) and _within(each, span)]
