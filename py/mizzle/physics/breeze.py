"""A wind that varies with place and time."""

from math import copysign, cos, sin, tau

from mizzle import checks
from mizzle.physics.forces import Wind
from mizzle.physics.particles import Particles
from mizzle.settings import Setting

FREQUENCY = 4.4
"""Radians a second at which ripples pass one spot."""

SLANT = 0.55
"""How far the crests lean from upright."""


class Breeze(Wind):
    """A `Wind` with gusts, and with ripples `wavelength` apart that travel along it."""

    wavelength = Setting(checks.number(1, checks.FAR))

    @checks.options
    def __init__(self, speed: float, grip: float = 1, wavelength: float = 300) -> None:
        super().__init__(speed, grip)
        self.wavelength = wavelength

    def __call__(self, particles: Particles, dt: float) -> None:
        super().__call__(particles, dt)
        push, now = self.speed * self.grip, particles.time
        if not push:
            return
        gust = 0.3 * sin(0.7 * now) + 0.2 * sin(1.9 * now)
        particles.accelerate(push * gust, 0)
        sway = (3.4 + gust) * push * dt * dt
        lift, passed = abs(sway) * 0.6, FREQUENCY * now
        across, down = copysign(tau, push) / self.wavelength, SLANT * tau / self.wavelength
        pxs, pys = particles.px, particles.py
        for i, (x, y) in enumerate(zip(particles.x, particles.y, strict=True)):
            phase = x * across + y * down - passed
            pxs[i] -= sway * sin(phase)
            pys[i] -= lift * cos(phase)
