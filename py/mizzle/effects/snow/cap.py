"""The shape of the snow that lies on one box. Needs no browser."""

from bisect import bisect_left, bisect_right
from math import ceil, cos, exp, log, pi, sin, sqrt

from mizzle.physics import Box

GRIP = 0.82
"""Snow lies on a rounded corner out to this share of its radius, where the slope is 55°."""

PITCH = 6.0
ENDS = (0.0, 0.5, 1.5, 3.0, 5.0, 8.0)
"""Columns are closer at the two ends, where the outline turns fast."""

SPREAD = 34.0
"""How far to each side a flake raises the cap."""

HEAVIEST, THAW = 3.0, 0.25
"""A column holds no more than the first, and melts as if it held the second besides."""

LIP = 0.5
"""The largest share of its height by which a cap hangs over the box's edge."""


def surface(box: Box, x: float) -> float:
    """How far below the box's top its outline is, `x` from its left."""
    left, right = box.radii[:2]
    radius, into = (left, left - x) if x < left else (right, x - (box.right - box.left - right))
    return radius - sqrt(max(0.0, radius * radius - into * into)) if into > 0 else 0.0


def _hummocks(x: float) -> float:
    """A gentle wave from 0 to 1 that does not seem to repeat."""
    return 0.5 + 0.3 * sin(x / 23) + 0.2 * sin(x / 10.3)


class SnowCap:
    """Columns of snow along a box's top, measured from its top left corner."""

    def __init__(self, box: Box, offset: float = 0) -> None:
        """Caps with different offsets have different hummocks."""
        self._offset = offset
        self._shape: tuple[float, ...] = ()
        self._xs: list[float] = [0.0]
        self._loads = [0.0]
        self._shown = [0.0]
        self.fit(box)

    @property
    def bare(self) -> bool:
        return not any(self._loads) and max(self._shown) < 0.02

    def fit(self, box: Box) -> bool:
        """Follow the box, stretching the snow with it. Say whether its top changed shape."""
        self.box, width = box, box.right - box.left
        shape = (round(width, 1), *box.radii[:2])
        if shape == self._shape:
            return False
        start, end = box.radii[0] * (1 - GRIP), width - box.radii[1] * (1 - GRIP)
        span = end - start
        steps = ceil(span / PITCH)
        ends = [each for each in ENDS if each < span / 2]
        inner = [span * k / steps for k in range(steps)]
        offsets = [*ends, *(x for x in inner if ends[-1] < x < span - ends[-1])]
        xs = [start + x for x in (*offsets, *(span - each for each in reversed(ends)))]
        old, stretch = self._xs, (self._shape[0] if self._shape else 0) / width
        nearest = [min(len(old) - 1, bisect_left(old, x * stretch)) for x in xs]
        self._loads = [self._loads[k] for k in nearest]
        self._shown = [self._shown[k] for k in nearest]
        self._shape, self._xs = shape, xs
        self._ground = [surface(box, x) for x in xs]
        # A shoulder is a quarter of an ellipse, longer on a rounder corner.
        near, far = (min(span / 2, 9 + radius * 0.9) for radius in box.radii[:2])
        shares = [min(1.0, (x - start) / near, (end - x) / far) for x in xs]
        tapers = [sqrt(max(0.0, share * (2 - share))) for share in shares]
        places = [(x + self._offset, taper) for x, taper in zip(xs, tapers, strict=True)]
        self._crests = [taper * (0.7 + 0.3 * _hummocks(x)) for x, taper in places]
        self._lips = [taper * LIP * _hummocks(1.9 * x) for x, taper in places]
        return True

    def add(self, x: float, load: float) -> None:
        xs, loads = self._xs, self._loads
        for k in range(bisect_left(xs, x - SPREAD), bisect_right(xs, x + SPREAD)):
            loads[k] = min(HEAVIEST, loads[k] + load * (1 + cos(pi * (xs[k] - x) / SPREAD)) / 2)

    def age(self, seconds: float, melt: float) -> None:
        """Let time pass. The heaviest cap is gone `melt` seconds after its last flake."""
        keep = exp(-seconds / melt * log(1 + HEAVIEST / THAW))
        self._loads = [max(0.0, (load + THAW) * keep - THAW) for load in self._loads]
        ease = 1 - exp(-seconds * 2.5)  # A new flake swells the cap, and does not jolt it.
        pairs = zip(self._shown, self._loads, strict=True)
        self._shown = [shown + (load - shown) * ease for shown, load in pairs]

    def outline(self, depth: float) -> list[tuple[float, float]]:
        """A polygon: along the top of the snow, at most `depth` high, and back underneath."""
        depth = min(depth, 2 + (self.box.right - self.box.left) / 5)
        hang = min(depth, (self.box.bottom - self.box.top) / 6)
        fills = [1 - exp(-load) for load in self._shown]
        columns = list(zip(self._xs, self._ground, fills, self._crests, self._lips, strict=True))
        over = [(x, ground - depth * fill * crest) for x, ground, fill, crest, _ in columns]
        under = [(x, ground + hang * fill * lip) for x, ground, fill, _, lip in columns]
        return over + under[::-1]
