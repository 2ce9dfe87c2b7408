"""The fixed step, and the accumulator that turns frames into steps."""

from math import ceil, inf

from mizzle import checks
from mizzle.physics.colliders import Collider
from mizzle.physics.emitters import Emitter
from mizzle.physics.forces import Field
from mizzle.physics.limits import MAX_PARTICLES, count_check, rate_check
from mizzle.physics.particles import Particles, Rule

CATCH_UP = 0.1
"""The most seconds that one frame may simulate. Past it the world slows, and does not hang."""

SETTLE = 0.25
"""Seconds of stillness before a world rests: longer than a ball hangs at the top of its flight."""

STILL = 0.6
"""Pixels or degrees a second, under which a particle counts as at rest."""

LOST = 20_000.0
"""Pixels from the origin past which a particle is taken never to come back into view."""

steps_check = checks.whole(0, 100_000_000)


class World:
    """Sets of particles, with the forces and constraints that apply to all of them."""

    @checks.options
    def __init__(self, rate: int = 60) -> None:
        self.dt = self._shortest_step = 1 / rate_check("rate", rate)
        self.sets: list[Particles] = []
        self.forces: list[Rule] = []
        self.constraints: list[Rule] = []
        self.time = 0.0
        self.catch_up = CATCH_UP
        """Lower it where a step is so slow that catching up would only fall further behind."""
        self._accumulator = self._frame = 0.0
        self._still_for = 0.0

    def add_set(self, capacity: int = 0) -> Particles:
        self._retime(self._shortest_step)  # The new set has not allowed a longer one.
        particles = Particles(0, self.dt)
        self.reserve(particles, count_check("capacity", capacity))
        self.sets.append(particles)
        return particles

    def reserve(self, particles: Particles, capacity: int) -> None:
        """Give a set a new capacity, within the limit that all sets share."""
        total = capacity + sum(other.capacity for other in self.sets if other is not particles)
        if total > MAX_PARTICLES:
            raise ValueError(f"a stage holds at most {MAX_PARTICLES:,} particles, not {total:,}")
        particles.limit(capacity)

    @property
    def blend(self) -> float:
        """How far through the last step the world should be drawn, from 0 to 1."""
        return max(0.0, self._accumulator / self.dt)

    @property
    def resting(self) -> bool:
        return self._still_for >= SETTLE or not any(s.count or s.emitters for s in self.sets)

    def wake(self) -> None:
        self._still_for = 0.0

    def keep_pace(self, seconds: float) -> None:
        """Note the length of the coming frame, and lengthen the step to it if every set allows."""
        shortest = self._shortest_step
        self._frame += (seconds - self._frame) / 8
        dt = self.dt
        if not dt - shortest * 0.9 < self._frame < dt + shortest * 0.25:
            dt = shortest * ceil(self._frame / shortest - 0.1)
        longest = min((each.longest_step for each in self.sets), default=0)
        dt = max(shortest, min(dt, shortest * int(longest / shortest + 1e-6)))
        # Drawing lags by a step. So that it does not jump, the change waits for a frame that steps.
        if (self._accumulator + seconds) / self.dt + 1e-6 >= 1:
            self._retime(dt)

    def _retime(self, dt: float) -> None:
        if dt != self.dt:
            self._accumulator += dt - self.dt
            self.dt = dt
            for particles in self.sets:
                particles.retime(dt)

    def advance(self, seconds: float, most: float | None = None) -> int:
        """Take the steps that fall due in one frame, and return how many there were."""
        most = self.catch_up if most is None else checks.number(0, 1)("most", most)
        self._accumulator += min(checks.distance("seconds", seconds), most)
        steps = int(self._accumulator / self.dt + 1e-6)
        self._accumulator -= steps * self.dt
        self.run(steps)
        return steps

    def run(self, steps: int) -> None:
        steps = steps_check("steps", steps)
        for steps_left in range(steps, 0, -1):
            self._step(steps_left)
        if steps:
            self._still_for = 0.0 if self._changing() else self._still_for + steps * self.dt

    def _step(self, steps_left: int) -> None:
        dt = self.dt
        for rule in (*self.constraints, *(c for each in self.sets for c in each.constraints)):
            if isinstance(rule, Collider):
                rule.begin(steps_left)
        for particles in self.sets:
            particles.expire()
            for emitter in tuple(particles.emitters):
                emitter(particles, dt)
            for force in (*self.forces, *particles.forces):
                force(particles, dt)
            if particles not in self.sets:  # A force has stopped its stage.
                break
            if particles.solver:
                particles.solver.step(steps_left)
            else:
                particles.integrate()
            rules = (*particles.constraints, *self.constraints)
            passes = 1 if particles.solver else particles.iterations
            for constraint in [each for each in rules if each not in particles.exempt] * passes:
                constraint(particles, dt)
        self.time += dt

    def _changing(self) -> bool:
        for particles in self.sets:
            if any(isinstance(rule, Emitter) and rule.rate for rule in particles.emitters):
                return True
            if particles.solver and particles.solver.awake:
                return True
            # A user's force may change at any time, so the world cannot sleep.
            forces = (*self.forces, *particles.forces)
            if particles.count and any(isinstance(force, Field) for force in forces):
                return True
        return any(map(_has_changed, self.sets))


def _has_changed(p: Particles) -> bool:
    """Whether the last step changed anything that could come into view."""
    if p.mortal and any(life < inf for life in p.life):
        return True
    still = STILL * p.dt
    return any(
        abs(x - x0) + abs(y - y0) + abs(a - a0) > still and abs(x) + abs(y) < LOST
        for x, x0, y, y0, a, a0 in zip(
            p.x, p.from_x, p.y, p.from_y, p.angle, p.from_angle, strict=True
        )
    )
