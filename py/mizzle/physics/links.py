"""Links: pairs of particles held at a distance."""

from math import hypot

from mizzle import checks
from mizzle.physics.particles import Particles, set_check
from mizzle.settings import Setting, Tunable

ITERATIONS = 16
"""Passes a step over a set with links: enough that a long rope does not look elastic."""

SHARPEST = 0.98
"""The cosine of the sharpest turn in a step that keeps its energy. A whip must lose some."""

Row = tuple[int, int, float, float, float]
"""A link's two ends, its length, and the share of its error that each end makes up in a pass."""


class Link(Tunable):
    """Holds two particles `length` apart. A `stiffness` under 1 makes it a spring."""

    length = Setting(checks.distance)
    stiffness = Setting(checks.fraction)
    a: int
    b: int

    def __init__(self, links: "Links", a: int, b: int, length: float, stiffness: float) -> None:
        self._links = links
        self.a, self.b = a, b
        self.length, self.stiffness = length, stiffness

    def _announce(self, name: str) -> None:
        self._links.version += 1
        super()._announce(name)

    def cut(self) -> None:
        self._links.all.pop(self, None)
        self._announce("cut")


class Links:
    """The constraint that solves all the links of one set. Removing a particle cuts its links.

    Links and colliders are solved in turn, which suits a rope that lies on a collider. For a large
    net, set `passes`: the links are then solved that often by themselves, and the colliders once.
    `slack` links pull but never push, as threads do.
    """

    @checks.options
    def __init__(self, particles: Particles, *, passes: int = 0, slack: bool = False) -> None:
        self.all: dict[Link, None] = {}
        self.passes = checks.whole(0, 1000)("passes", passes)
        self.slack = checks.flag("slack", slack)
        self.version = 0
        """Incremented by each change to a link, to invalidate caches."""
        self._particles = set_check("particles", particles)
        self._rows: list[Row] = []
        self._rows_for: object = None
        particles.constraints.append(self)
        particles.removed.connect(self._cut_at)

    def __len__(self) -> int:
        return len(self.all)

    def add(self, a: int, b: int, length: float | None = None, stiffness: float = 1) -> Link:
        """Link two particles, at their present distance unless `length` is given."""
        particles = self._particles
        if particles.check_index("a", a) == particles.check_index("b", b):
            raise ValueError("a and b must be two different particles")
        if length is None:
            length = hypot(particles.x[a] - particles.x[b], particles.y[a] - particles.y[b])
        link = Link(self, a, b, length, stiffness)
        self.all[link] = None
        if not self.passes:
            particles.iterations = max(particles.iterations, ITERATIONS)
        return link

    def crossing(self, x1: float, y1: float, x2: float, y2: float) -> list[Link]:
        """The links that a straight stroke crosses."""
        xs, ys, dx, dy = self._particles.x, self._particles.y, x2 - x1, y2 - y1
        side = [(x - x1) * dy - (y - y1) * dx for x, y in zip(xs, ys, strict=True)]
        found = []
        for link in self.all:
            a, b = link.a, link.b
            if (side[a] < 0) != (side[b] < 0):
                share = side[a] / (side[a] - side[b])
                x, y = xs[a] + (xs[b] - xs[a]) * share, ys[a] + (ys[b] - ys[a]) * share
                if 0 <= (x - x1) * dx + (y - y1) * dy <= dx * dx + dy * dy:
                    found.append(link)
        return found

    def __call__(self, particles: Particles, dt: float) -> None:
        if not self.all:
            return
        rows = self._current_rows()
        # A complex number moves both coordinates at once, which halves the interpreter's work.
        points = list(map(complex, particles.x, particles.y))
        if self.passes or self.slack:
            _relax(points, rows, self.passes or 1, pushes=not self.slack)
        else:
            _shake(points, rows, list(map(complex, particles.from_x, particles.from_y)))
        particles.x[:] = [point.real for point in points]
        particles.y[:] = [point.imag for point in points]

    def _current_rows(self) -> list[Row]:
        particles = self._particles
        weights = particles.inverse_mass.copy()
        for i in particles.pinned:
            weights[i] = 0.0
        passes = (self.passes or 1) * particles.iterations
        if self._rows_for != (state := (self.version, passes, weights)):
            self._rows_for, self._rows = state, []
            for link in self.all:
                a, b = link.a, link.b
                if both := weights[a] + weights[b]:
                    # All the passes together close the share of the gap that `stiffness` names.
                    part = (1 - (1 - link.stiffness) ** (1 / passes)) / both
                    self._rows.append((a, b, link.length, weights[a] * part, weights[b] * part))
        return self._rows

    def _cut_at(self, i: int) -> None:
        for link in [link for link in self.all if i in (link.a, link.b)]:
            link.cut()


def _relax(points: list[complex], rows: list[Row], passes: int, *, pushes: bool) -> None:
    """Correct each link along itself. That loses energy, which calms a net."""
    for turn in range(passes):
        # Alternate the order, or a net would lean towards the end that is solved last.
        for a, b, length, share_a, share_b in reversed(rows) if turn % 2 else rows:
            gap = points[b] - points[a]
            apart = abs(gap)
            if apart > length or (pushes and apart):
                gap *= 1.0 - length / apart
                points[a] += gap * share_a
                points[b] -= gap * share_b


def _shake(points: list[complex], rows: list[Row], starts: list[complex]) -> None:
    """SHAKE: correct each link along its direction as the step began, and a pendulum swings on."""
    for a, b, length, share_a, share_b in rows:
        gap, was = points[b] - points[a], starts[b] - starts[a]
        if apart := abs(gap):
            along = (gap.real * was.real + gap.imag * was.imag) / apart
            steady = along > SHARPEST * abs(was)
            gap = (was / along if steady else gap / apart) * (apart - length)
            points[a] += gap * share_a
            points[b] -= gap * share_b
