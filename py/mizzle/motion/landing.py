"""Bounds and snapping for a dragged element, and its trajectory after release."""

from collections.abc import Sequence
from math import ceil, copysign, dist, floor, log
from numbers import Real

from mizzle import checks
from mizzle.motion import Inertia, Spring, rubber_band, snap
from mizzle.motion.curves import Point
from mizzle.motion.timing import Curve

Snap = float | list[float] | list[Point] | None

COAST = Inertia()
SETTLE = Spring(duration=0.35)
SLOW = 120.0
"""Pixels a second. A slower release has no inertia."""
MAX_STRETCH = 300.0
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
        return [checks.point(name, each) for each in items]
    return [checks.real(name, each) for each in items]


def clamp(value: float, bounds: Point) -> float:
    return min(max(value, bounds[0]), bounds[1])


def stretch(value: float, bounds: Point) -> float:
    inside = clamp(value, bounds)
    return inside + rubber_band(value - inside, MAX_STRETCH)


def resting_place(aim: Point, limits: Sequence[Point], snaps: Snap) -> Point:
    """The snap point nearest to `aim` within the limits, or else `aim` clamped to them."""
    x, y = (clamp(value, bounds) for value, bounds in zip(aim, limits, strict=True))
    if points := _points(snaps):
        inside = [each for each in points if all(map(_within, each, limits))]
        x, y = min(inside or points, key=lambda each: dist(each, (x, y)))
    elif snaps:
        x, y = (
            snap(value, _snaps_near(value, bounds, snaps) or [value])
            for value, bounds in zip((x, y), limits, strict=True)
        )
    return clamp(x, limits[0]), clamp(y, limits[1])


def next_place(at: Point, axis: int, step: float, limits: Sequence[Point], snaps: Snap) -> Point:
    """Where an arrow key leads: `step` further, or to the next snap point in that direction."""

    def moved(value: float) -> Point:
        return (at[0], value) if axis else (value, at[1])

    if not snaps:
        return resting_place(moved(at[axis] + step), limits, None)
    options = _points(snaps) or list(map(moved, _snaps_near(at[axis], limits[axis], snaps)))
    ahead = [each for each in options if (each[axis] - at[axis]) * copysign(1, step) > 1e-4]
    return resting_place(min(ahead, key=lambda each: dist(each, at), default=at), limits, snaps)


def glide(start: float, velocity: float, end: float, bounds: Point, coasts: bool) -> Curve:
    """The trajectory to `end`. At a bound, inertia hands its velocity to a spring."""
    free, tau = start + velocity * COAST.time_constant, COAST.time_constant
    first = second = SETTLE.motion(start, end, velocity, precision=0.05)
    switch = 0.0
    if coasts and abs(velocity) >= SLOW and (end - start) * velocity > 0 and _within(start, bounds):
        if end in bounds and (free - end) * velocity > 0:
            first, switch = COAST.motion(start, velocity), tau * log((free - start) / (free - end))
            second = SETTLE.motion(end, end, (free - end) / tau, precision=0.05)
        else:
            second = COAST.motion(start, velocity, end)

    def place(t: float) -> float:
        return (first.at(t) if t < switch else second.at(t - switch))[0]

    # A throw may end where it began, where progress is undefined, so it is expressed as drift.
    def shape(t: float) -> Point:
        if velocity:
            return 0.0, (place(t) - start) / velocity
        return (place(t) - start) / (end - start), 0.0

    return Curve(shape, switch + second.duration)


def _within(value: float, bounds: Point) -> bool:
    return bounds[0] - NEAR <= value <= bounds[1] + NEAR


def _points(snaps: Snap) -> list[Point]:
    return [each for each in snaps if isinstance(each, tuple)] if isinstance(snaps, list) else []


def _snaps_near(value: float, bounds: Point, snaps: Snap) -> list[float]:
    if isinstance(snaps, float):
        snaps = [k * snaps for k in range(floor(value / snaps) - 1, ceil(value / snaps) + 2)]
    return [each for each in snaps or () if isinstance(each, float) and _within(each, bounds)]
