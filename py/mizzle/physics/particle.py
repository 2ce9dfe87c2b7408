"""A view onto one particle of a set."""

from functools import cached_property
from typing import Any

from mizzle import checks
from mizzle.physics.limits import mass_check
from mizzle.physics.particles import Particles, set_check
from mizzle.settings import Tunable

STEERED = 0.25
"""Seconds. A velocity that is set again sooner is being steered, not launched."""


class Particle(Tunable):
    """Reads and writes one particle's numbers. Moving it by `x` or `y` keeps its velocity."""

    particles: Particles

    def __init__(self, particles: Particles, index: int) -> None:
        self.particles = set_check("particles", particles)
        self._index = particles.check_index("index", index)
        self._serial = particles.serial[index]
        self._set_at = [-STEERED, -STEERED]

    @cached_property
    def data(self) -> Any:
        """Your own: an empty dict, until you set it to anything else."""
        return {}

    @property
    def index(self) -> int:
        if self.removed:
            raise ValueError("this particle has been removed")
        return self._index

    @property
    def removed(self) -> bool:
        serials = self.particles.serial
        return self._index >= len(serials) or serials[self._index] != self._serial

    def remove(self) -> None:
        """Take it out of its set. Safe to call twice."""
        if not self.removed:
            self.particles.remove(self._index)

    @property
    def x(self) -> float:
        return self.particles.x[self.index]

    @x.setter
    def x(self, value: float) -> None:
        self.particles.shift(self.index, self._take("x", value) - self.x, 0)

    @property
    def y(self) -> float:
        return self.particles.y[self.index]

    @y.setter
    def y(self, value: float) -> None:
        self.particles.shift(self.index, 0, self._take("y", value) - self.y)

    @property
    def vx(self) -> float:
        return (self.x - self.particles.px[self._refreshed()]) / self.particles.dt

    @vx.setter
    def vx(self, value: float) -> None:
        stride = self._take("vx", value) * self.particles.dt
        self.particles.px[self._refreshed()] = self.x - stride
        self._launch(0)

    @property
    def vy(self) -> float:
        return (self.y - self.particles.py[self._refreshed()]) / self.particles.dt

    @vy.setter
    def vy(self, value: float) -> None:
        stride = self._take("vy", value) * self.particles.dt
        self.particles.py[self._refreshed()] = self.y - stride
        self._launch(1)

    @property
    def angle(self) -> float:
        return self.particles.angle[self.index]

    @angle.setter
    def angle(self, value: float) -> None:
        particles, i = self.particles, self.index
        particles.angle[i] = particles.from_angle[i] = self._take("angle", value)
        particles.turns = True

    @property
    def spin(self) -> float:
        return self.particles.spin[self._refreshed()]

    @spin.setter
    def spin(self, value: float) -> None:
        self.particles.spin[self._refreshed()] = self._take("spin", value)
        self.particles.turns = True

    @property
    def mass(self) -> float:
        return 1 / self.particles.inverse_mass[self.index]

    @mass.setter
    def mass(self, value: float) -> None:
        self.particles.inverse_mass[self.index] = 1 / self._take("mass", value, mass_check)

    @property
    def pinned(self) -> bool:
        """A pinned particle moves only when its `x` or `y` is set."""
        return self.index in self.particles.pinned

    @pinned.setter
    def pinned(self, value: bool) -> None:
        pinned = self.particles.pinned
        (pinned.add if checks.flag("pinned", value) else pinned.discard)(self.index)
        self._announce("pinned")

    def launch(self) -> None:
        """Take its velocity as that of this instant, so that it flies as the textbook says."""
        for launched in self.particles.launched:
            launched.add(self.index)

    def _launch(self, axis: int) -> None:
        before, self._set_at[axis] = self._set_at[axis], self.particles.time
        if self.particles.time - before >= STEERED:
            self.particles.launched[axis].add(self.index)

    def _refreshed(self) -> int:
        if self.particles.solver:
            self.particles.solver.refresh(self.index)
        return self.index

    def _take(self, name: str, value: object, check: checks.Check[float] = checks.real) -> float:
        checked = check(name, value)
        self._announce(name)
        return checked
