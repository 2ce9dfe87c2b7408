"""The three kinds of curve in CSS. Each extrapolates outside 0 to 1 as a browser's does."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence

RealFunction = Callable[[float], float]
Point = tuple[float, float]

JUMPS = {
    "jump-start": (1, 0),
    "jump-end": (0, 1),
    "jump-both": (1, 1),
    "jump-none": (0, 0),
    "start": (1, 0),
    "end": (0, 1),
}
"""Whether each step position jumps at the start, and at the end."""


def bezier(x1: float, y1: float, x2: float, y2: float) -> RealFunction:
    a, b, c = 1 + 3 * (x1 - x2), 3 * x2 - 6 * x1, 3 * x1
    before = _tangent((x1, y1), (x2, y2))
    after = _tangent((1 - x2, 1 - y2), (1 - x1, 1 - y1))

    def curve(t: float) -> float:
        if t <= 0:
            return before * t
        if t >= 1:
            return 1 + after * (t - 1)
        # Newton's method, kept inside a shrinking bracket because the slope may be zero.
        low, high, s = 0.0, 1.0, t
        for _ in range(60):
            error = ((a * s + b) * s + c) * s - t
            if abs(error) < 1e-14:
                break
            low, high = (low, s) if error > 0 else (s, high)
            slope = (3 * a * s + 2 * b) * s + c
            guess = s - error / slope if slope else low
            s = guess if low < guess < high else (low + high) / 2
        return 3 * s * (1 - s) * (y1 * (1 - s) + y2 * s) + s**3

    return curve


def _tangent(*controls: Point) -> float:
    """The slope towards the first control point that is not on the origin; 0 if vertical."""
    x, y = next((point for point in controls if point != (0, 0)), (1, 1))
    return y / x if x else 0


def steps(count: int, position: str) -> RealFunction:
    first, last = JUMPS[position]
    jumps = count - 1 + first + last

    def curve(t: float) -> float:
        step = math.floor(t * count + first)
        return (min(step, jumps) if t <= 1 else step) / jumps

    return curve


def polyline(points: Sequence[Point]) -> RealFunction:
    """Straight lines through two or more points, in order of time."""
    times = [time for time, _ in points]

    def curve(t: float) -> float:
        k = bisect_right(times, t, 1, len(times) - 1)
        (t0, y0), (t1, y1) = points[k - 1], points[k]
        return y1 if t0 == t1 else y0 + (y1 - y0) * (t - t0) / (t1 - t0)

    return curve
