"""A heap in a box that has changed size."""

from mizzle.physics import Particles


def refit(particles: Particles, old: tuple[float, float], new: tuple[float, float]) -> None:
    """Keep it on the floor. Where it must be narrower it is made taller, so nothing overlaps."""
    stretch = new[0] / old[0]
    for i in set(particles.live) - particles.pinned:
        x, y = particles.x[i], particles.y[i]
        particles.shift(i, x * stretch - x, new[1] - (old[1] - y) / min(1, stretch) - y)
