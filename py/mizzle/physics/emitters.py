"""Emission by time, so that the rate is the same on every screen."""

from collections.abc import Callable

from mizzle import checks
from mizzle.physics.limits import count_check
from mizzle.physics.particles import Particles, set_check
from mizzle.settings import Setting, Tunable


class Emitter(Tunable):
    """Calls `launch(particles, slot)` `rate` times a second, to add one particle in that slot.

    While the set is full, launches are dropped and not queued.
    """

    rate = Setting(checks.distance)

    def __init__(self, launch: Callable[[Particles, int], object], rate: float) -> None:
        self._launch = checks.function("launch", launch)
        self.rate = rate
        self._due = 1.0  # The first particle comes at once.

    def __call__(self, particles: Particles, dt: float) -> None:
        if not self.rate:
            return
        count, self._due = divmod(self._due + self.rate * dt, 1)
        for k, i in enumerate(self.burst(particles, min(int(count), particles.capacity))):
            # Spread over the step, or a heavy stream would leave in rows.
            early = k / count
            particles.shift(
                i,
                (particles.px[i] - particles.x[i]) * early,
                (particles.py[i] - particles.y[i]) * early,
            )

    def burst(self, particles: Particles, count: int) -> list[int]:
        """Launch up to `count` particles now, and return their indices."""
        set_check("particles", particles)
        slots = []
        for _ in range(count_check("count", count)):
            if particles.count >= particles.capacity:
                break
            slots.append(particles.next_slot())
            self._launch(particles, slots[-1])
        return [i for i in slots if particles.holds(i)]  # A launch may add nothing.
