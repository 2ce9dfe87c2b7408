"""Any curve as straight lines, which a browser can play by itself: a `linear()`, or keyframes."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from mizzle.motion.curves import Point, RealFunction

TOLERANCE = 2e-4
FIRST_SEGMENTS = 32
MIN_WIDTH = 2**-24
"""A segment this short that is still not straight is a jump."""
MAX_SEGMENTS = 20_000
MAX_KEYFRAMES = 2000
PROBES = (0.21, 0.83)
"""Where a segment is tested, besides its middle. Even spacing could miss a periodic curve."""


def sample(curve: RealFunction) -> list[Point]:
    """Points from 0 to 1, close together only where the curve bends."""
    ahead = [(k / FIRST_SEGMENTS, curve(k / FIRST_SEGMENTS)) for k in range(FIRST_SEGMENTS, -1, -1)]
    points = [ahead.pop()]
    while ahead:
        start, end = points[-1], ahead[-1]
        width = end[0] - start[0]
        probes = [(t := start[0] + width * share, curve(t)) for share in (0.5, *PROBES)]
        if width > MIN_WIDTH and any(_error(start, end, probe) > TOLERANCE for probe in probes):
            ahead.append(probes[0])
        else:
            points.append(ahead.pop())
        if len(points) > MAX_SEGMENTS:
            raise ValueError(f"this easing is too rough to follow with {MAX_SEGMENTS:,} lines")
    corners = (b for (a, b), (_, c) in pairwise(pairwise(points)) if _slope(a, b) != _slope(b, c))
    return [points[0], *corners, points[-1]]


def keyframes(
    values: Callable[[float], tuple[float, ...]],
    seconds: float,
    tolerances: tuple[float, ...],
    limit: int = MAX_KEYFRAMES,
) -> list[tuple[float, tuple[float, ...]]]:
    """Values at fractions of `seconds`, close enough to interpolate within the tolerances.

    The list is empty if that takes more than `limit`, as for a fast, barely damped spring.
    """
    points = [(0.0, values(0.0))]

    def subdivide(end: float, last: tuple[float, ...]) -> None:
        begin, first = points[-1]
        half = (begin + end) / 2
        middle = values(half * seconds)
        rows = zip(first, middle, last, tolerances, strict=True)
        if (end - begin) * seconds > 1e-3 and any(
            abs(a + c - 2 * b) > 2 * e for a, b, c, e in rows
        ):
            subdivide(half, middle)
            subdivide(end, last)
        else:
            points.append((end, last))

    count = max(13, round(seconds * 23))  # Primes, so samples do not align with `steps()`.
    for k in range(1, count + 1):
        subdivide(k / count, values(k / count * seconds))
        if len(points) > limit:
            return []
    return points


def linear_css(points: Iterable[Point], digits: int) -> str:
    stops = (f"{value:.{digits}g} {time * 100:.15g}%" for time, value in points)
    return f"linear({', '.join(stops)})"


def _slope(a: Point, b: Point) -> float:
    return (b[1] - a[1]) / (b[0] - a[0])


def _error(start: Point, end: Point, point: Point) -> float:
    return abs(start[1] + _slope(start, end) * (point[0] - start[0]) - point[1])
