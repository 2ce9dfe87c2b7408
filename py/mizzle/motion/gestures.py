"""The maths of a drag: resistance at an edge, snapping, paging and release velocity."""

import math
from collections import deque
from collections.abc import Iterable
from numbers import Real

from mizzle import checks
from mizzle.motion.limits import extent, finite, positive

RUBBER_BAND = 0.55
"""How far a rubber band first stretches for each pixel of pull, as on iOS."""
FLICK_SPEED = 300
"""The speed, in pixels a second, that turns a page however short the drag."""
WINDOW = 0.1
"""How many seconds of a gesture count towards its velocity."""

_page = checks.whole(-(10**9), 10**9)


def rubber_band(overshoot: float, size: float) -> float:
    """How far to show a pull of `overshoot` past an edge. It never reaches `size`."""
    pull, size = RUBBER_BAND * finite("overshoot", overshoot), extent("size", size)
    return pull * size / (size + abs(pull)) if size else 0.0


def snap(value: float, step_or_points: float | Iterable[float]) -> float:
    """The nearest multiple of a step, or the nearest of some points."""
    value = finite("value", value)
    name, accepts = "step_or_points", "a step, or one number or more"
    if isinstance(step_or_points, (float, int, Real)):
        step = positive(name, step_or_points)
        return math.floor(value / step + 0.5) * step
    points = [finite(name, point) for point in checks.listed(name, step_or_points, accepts)]
    if not points:
        raise checks.refusal(ValueError, name, accepts, step_or_points)
    return min(points, key=lambda point: abs(point - value))


def page(position: float, velocity: float, size: float, start_page: int) -> int:
    """The page to land on, where page n is at `n × size`.

    That is the nearest, or after a flick the next in its direction. A flick alone never goes
    more than one page from `start_page`, where the drag began.
    """
    place = finite("position", position) / positive("size", size)
    start, nearest = _page("start_page", start_page), math.floor(place + 0.5)
    if abs(finite("velocity", velocity)) < FLICK_SPEED:
        return nearest
    if velocity > 0:
        return min(math.floor(place) + 1, max(start + 1, nearest))
    return max(math.ceil(place) - 1, min(start - 1, nearest))


class Velocity:
    """A pointer's velocity: the slope of the line that best fits its last tenth of a second."""

    def __init__(self) -> None:
        self._samples: deque[tuple[float, float, float]] = deque(maxlen=256)

    def add(self, seconds: float, x: float, y: float = 0) -> None:
        """Note where the pointer was at this time."""
        self._samples.append((finite("seconds", seconds), finite("x", x), finite("y", y)))

    def at(self, seconds: float) -> tuple[float, float]:
        """The velocity of a release at this time. It is zero if the pointer had stopped."""
        seconds = finite("seconds", seconds)
        latest = max((sample[0] for sample in self._samples), default=-math.inf)
        if seconds - latest > WINDOW:
            return 0.0, 0.0
        recent = [(t - latest, x, y) for t, x, y in self._samples if latest - t <= WINDOW + 1e-6]
        _, x0, y0 = recent[-1]
        mean = sum(t for t, _, _ in recent) / len(recent)
        variance = sum((t - mean) ** 2 for t, _, _ in recent)
        if variance < 1e-7:  # Samples of one instant say nothing about speed.
            return 0.0, 0.0
        return (
            sum((t - mean) * (x - x0) for t, x, _ in recent) / variance,
            sum((t - mean) * (y - y0) for t, _, y in recent) / variance,
        )
