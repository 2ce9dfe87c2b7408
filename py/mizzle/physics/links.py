"""Links: pairs of particles held at a distance."""

from math import hypot

from mizzle import checks
from mizzle.physics.particles import Particles
from mizzle.settings import Setting, Tunable

ITERATIONS = 16
"""Passes a step over a set with links: enough that a long rope does not look elastic."""


class Link(Tunable):
    """Holds two particles `length` apart. A `stiffness` under 1 makes it a spring."""

    length = Setting(checks.distance)
    stiffness = Setting(checks.fraction)

    def __init__(self, links: "Links", a: int, b: int, length: float, stiffness: float) -> None:
        self._links = links
        self.a, self.b = a, b
        self.length, self.stiffness = length, stiffness

    def cut(self) -> None:
        self._links.all.pop(self, None)
        if self.on_change:
            self.on_change("cut")


class Links:
    """The constraint that solves all the links of one set. Removing a particle cuts its links."""

    def __init__(self, particles: Particles) -> None:
        self.all: dict[Link, None] = {}
        self._particles = particles
        particles.constraints.append(self)
        particles.on_remove.append(self._cut_at)

    def add(self, a: int, b: int, length: float | None = None, stiffness: float = 1) -> Link:
        """Link two particles, at their present distance unless `length` is given."""
        if a == b:
            raise ValueError("a link needs two different particles")
        particles = self._particles
        if length is None:
            length = hypot(particles.x[a] - particles.x[b], particles.y[a] - particles.y[b])
        link = Link(self, a, b, length, stiffness)
        self.all[link] = None
        particles.iterations = max(particles.iterations, ITERATIONS)
        return link

    def __call__(self, particles: Particles, dt: float) -> None:
        xs, ys, weights = particles.x, particles.y, particles.inverse_mass.copy()
        for i in particles.pinned:
            weights[i] = 0.0
        passes = 1 / particles.iterations
        for link in self.all:
            a, b = link.a, link.b
            dx, dy = xs[b] - xs[a], ys[b] - ys[a]
            apart, share_a, share_b = hypot(dx, dy), weights[a], weights[b]
            if apart and (share_a or share_b):
                excess = (1 - link.length / apart) / (share_a + share_b)
                if link.stiffness < 1:  # All the passes together close that share of the gap.
                    excess *= 1 - (1 - link.stiffness) ** passes
                dx *= excess
                dy *= excess
                xs[a] += dx * share_a
                ys[a] += dy * share_a
                xs[b] -= dx * share_b
                ys[b] -= dy * share_b

    def _cut_at(self, i: int) -> None:
        for link in [link for link in self.all if i in (link.a, link.b)]:
            link.cut()
