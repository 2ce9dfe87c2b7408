"""Pieces that share a floor: how they are let go, held, and flown home."""

from dataclasses import dataclass
from math import ceil, degrees, remainder
from typing import Any

from mizzle.effects.refit import refit
from mizzle.effects.shatter.pieces import Pieces, Point
from mizzle.physics import Particle, Particles, Walls

NUDGE, TWIST = 70.0, 110.0
"""Pixels a second that a piece gains as it comes loose: at its centre, and at its ends."""

SNUG = 0.97

STAGGER = 0.35
"""The share of the flight home by which the last piece sets out after the first."""

COLUMN = 2
"""Pixels. How finely a heap that is stacked at once knows its own skyline."""


@dataclass
class Grasp:
    """A grip that takes the stage's pixels."""

    heap: "Heap"
    grip: Any

    def move(self, x: float, y: float) -> None:
        left, top = self.heap.pieces.origin
        self.grip.move(x - left, y - top)

    def release(self) -> None:
        self.grip.release()


class Heap:
    def __init__(self, pieces: Pieces, wave: float) -> None:
        self.pieces, stage = pieces, pieces.stage
        self.particles = particles = pieces.particles
        self._random = stage.random
        for piece in (Particle(particles, i) for i in particles.live):
            piece.pinned = not (piece.vx or piece.vy or piece.spin)
        self._room = pieces.room
        self._walls = Walls(*self._room, top=False)
        self._shape()
        particles.constraints.append(self._walls)
        self.contacts = stage.contacts(particles)
        self.contacts.substep = 1 / 240

        lowest = max(particles.y)
        depth = max(1.0, lowest - min(particles.y))
        turns = [wave * (lowest - y + self._random.uniform(0, 30)) / depth for y in particles.y]
        self._waiting = sorted(((min(turn, wave), i) for i, turn in enumerate(turns)), reverse=True)
        self._clock = 0.0
        self._starts: list[tuple[float, float, float]] = []
        self._homes: list[Point] = []
        particles.emitters.append(self._let_go)

    @property
    def resting(self) -> bool:
        stage = self.pieces.stage
        still = stage.held or (stage.time > 0 and not self.contacts.awake)
        return still and not (self._waiting or self._starts)

    @property
    def falling(self) -> bool:
        return bool(self._waiting or self.contacts.awake)

    def pick(self, x: float, y: float, reach: float) -> Grasp | None:
        left, top = self.pieces.origin
        near = self.contacts.near(x - left, y - top, reach)
        return Grasp(self, self.contacts.grab(near[0], x - left, y - top)) if near else None

    def fit(self) -> bool:
        """Follow the room's size, and say if that upset the heap. It keeps its shape and area."""
        (old_width, old_height), (width, height) = self._room, self.pieces.room
        if min(width, height) < 1:
            return False
        particles = self.particles
        if width == old_width and self._sizes == self.pieces.sizes and not particles.pinned:
            self._room = width, height  # As when a phone's toolbar slides.
            self.pieces.sunk += height - old_height
            self.pieces.stage.redraw()
            return False
        for i in particles.live:
            particles.shift(i, 0, self.pieces.sunk)
        self.pieces.sunk = 0.0
        refit(particles, self._room, (width, height))
        self._room = width, height
        self._walls.width, self._walls.height = width, height
        self._shape()
        self.pieces.stage.wake()
        return True

    def stack(self) -> None:
        """Jump to the end: lay each piece flat on what is below it, with no fall."""
        particles, (width, height) = self.particles, self._room
        skyline = [height - self.pieces.sunk] * (ceil(self._walls.width / COLUMN) + 1)

        def under(x: float, half: float) -> slice:
            return slice(int((x - half) / COLUMN), int((x + half) / COLUMN) + 1)

        for i in sorted(particles.live, key=particles.y.__getitem__, reverse=True):
            half, x = particles.half_width[i], particles.x[i]
            near = (x + self._random.gauss(0, width / 8) for _ in range(12))
            places = [max(half, min(width - half, each)) for each in (x, *near)]
            x = max(places, key=lambda each: min(skyline[under(each, half)]))
            span = under(x, half)
            y = min(skyline[span]) - particles.half_height[i]
            skyline[span] = [y - particles.half_height[i]] * len(skyline[span])
            self._put(i, x, y, 0)
            particles.from_x[i], particles.from_y[i], particles.from_angle[i] = x, y, 0
        self._waiting.clear()
        particles.pinned.clear()

    def take_off(self) -> None:
        """Leave the solver, for the flight home."""
        particles = self.particles
        self.contacts.detach()
        particles.constraints.remove(self._walls)
        self._waiting.clear()
        particles.angle = [remainder(angle, 360) for angle in particles.angle]
        particles.from_angle = particles.angle.copy()
        self._starts = list(zip(particles.x, particles.y, particles.angle, strict=True))
        self.aim()

    def aim(self) -> None:
        """Look again at where home is."""
        left, top = self.pieces.origin
        self._homes = [(x - left, y - top) for x, y in self.pieces.homes()]

    def fly(self, progress: float) -> None:
        """Put each piece where it is at this share of the flight. The first to be read go first."""
        count = len(self._starts)
        for i in self.particles.live:
            t = min(1.0, max(0.0, (progress - STAGGER * i / count) / (1 - STAGGER)))
            left = (1 - t) ** 3 * (1 + 3 * t)  # A soft start, and a long soft landing.
            (x, y, angle), (home_x, home_y) = self._starts[i], self._homes[i]
            self._put(i, home_x + (x - home_x) * left, home_y + (y - home_y) * left, angle * left)

    def _shape(self) -> None:
        """A piece as wide as the room would jam, so to the solver it is a little narrower."""
        self._sizes = self.pieces.sizes.copy()
        widest = self._room[0] * SNUG
        for i in self.particles.live:
            width, height = self.pieces.sizes[i]
            self.particles.shape(i, 0, max(1.0, min(width, widest) / 2), max(1.0, height / 2))

    def _put(self, i: int, x: float, y: float, angle: float) -> None:
        particles = self.particles
        particles.x[i] = particles.px[i] = x
        particles.y[i] = particles.py[i] = y
        particles.angle[i], particles.spin[i] = angle, 0.0

    def _let_go(self, particles: Particles, dt: float) -> None:
        """Unpin pieces from the bottom up."""
        waiting, uniform = self._waiting, self._random.uniform
        if not waiting:
            return
        self._clock += dt
        self.pieces.stage.world.wake()
        while waiting and waiting[-1][0] <= self._clock:
            _, i = waiting.pop()
            if i in particles.pinned:
                particles.pinned.remove(i)
                particles.px[i] = particles.x[i] - uniform(-NUDGE, NUDGE) * dt
                particles.py[i] = particles.y[i] - uniform(0, NUDGE) * dt
                ends = max(12.0, particles.half_width[i], particles.half_height[i])
                particles.spin[i] = degrees(uniform(-TWIST, TWIST) / ends)
