"""A liquid by density relaxation (after Clavet, Beaudoin and Poulin, 2005), and a spoon for it.

Both are forces. They change velocities and never positions, so the colliders, which run later, keep
every particle out.

The loops hold points as complex numbers, which halves the operations that Python interprets.
"""

from collections import Counter, defaultdict
from itertools import compress
from math import exp, hypot, log
from operator import sub

from mizzle import checks
from mizzle.physics.particles import Particles
from mizzle.settings import Setting, Tunable

REACH = 1.7
"""The interaction radius, in spacings. It stops short of a packing's second ring of neighbours,
which would double the pairs and add only a tenth to the density."""

REST_DENSITY = 6 * (1 - 1 / REACH) ** 2
"""The density of a hexagonal packing, one spacing apart."""

STIFFNESS, REPULSION, COHESION = 0.175, 0.055, 0.009
"""In reaches a step squared. A stiffer liquid would shake itself apart."""

TOUCHING, HARDNESS = 1 - 0.85 / REACH, 1.1
"""Neighbours closer than 0.85 spacings also meet a spring. Without it they would crowd along a
floor, to make up for the density that is missing below."""

MAX_LOAD = 0.15
"""The largest stable gravity × depth, in spacings and steps. Gravity is scaled down for a deeper
pool, which so keeps its volume."""

MIN_DAMPING, VISCOUS_DAMPING, MAX_DAMPING = 0.175, 0.35, 0.32
"""The share of two neighbours' closing speed that a step takes away, how much more at viscosity 1,
and the most. Past that, a deep pool's crowded floor is overcorrected and shivers for ever."""

MAX_SPEED = 1.15 / REACH
"""Reaches a step. Any faster, and particles would pass through each other unnoticed."""

DRAG, VISCOUS_DRAG = 0.45, 4.0
"""The rate, per second, at which a body of liquid loses speed, and how much more at viscosity 1.
It stands for the drag of the vessel, without which a wide pool would slosh for minutes."""

CALM, DRIFT = 30.0, 3.0
"""Pixels a second. A liquid is calm while its top speed and its mean speed are under these."""

CALM_DELAY, FREEZE_TIME = 1.5, 4.0
"""After `CALM_DELAY` seconds of calm, friction rises to its full value over `FREEZE_TIME` more."""

FRICTION = 0.3
"""As a fraction of weight. It is under 1, so a particle that loses its support still falls."""

COLUMN, SOUNDING = 4, 6
"""Depth is measured in columns so many spacings wide, once in so many steps."""

MAX_NEIGHBOURS = 120
"""A particle looks at no more others than this. Only a heap born at one point has so many."""

ROW = float(1 << 20)

Neighbours = list[tuple[int, list[tuple[int, complex, float]]]]
"""Each particle and half of those in its reach: the index, the unit vector to it, and its
closeness from 0 to 1."""


class _State:
    """For one set: the seconds that it has been calm, and its smoothed depth."""

    calm = rows = 0.0
    steps = 0

    def update(self, moves: list[complex], dt: float) -> None:
        self.steps += 1
        strides = list(map(abs, moves))
        if max(strides, default=0.0) > CALM * dt:
            self.calm = 0.0
        else:  # While the whole body drifts, it is still finding its level.
            self.calm += dt / 8 if sum(strides) > DRIFT * dt * len(strides) else dt


class Liquid(Tunable):
    """Makes a set of particles a liquid, in which they lie about `spacing` apart."""

    spacing = Setting(checks.number(2, 500))
    viscosity = Setting(checks.fraction)
    cohesion = Setting(checks.fraction)

    @checks.options
    def __init__(
        self, spacing: float = 14, *, viscosity: float = 0.2, cohesion: float = 0.3
    ) -> None:
        self.spacing, self.viscosity, self.cohesion = spacing, viscosity, cohesion
        self._states: dict[Particles, _State] = {}

    def __call__(self, particles: Particles, dt: float) -> None:
        reach, alive = self.spacing * REACH, particles.alive
        places = list(compress(map(complex, particles.x, particles.y), alive))
        moves = list(map(sub, places, compress(map(complex, particles.px, particles.py), alive)))
        neighbours, density = _neighbours(places, reach)
        after = self._relax(neighbours, density, moves, min(1.0, dt * 60))

        state = self._states.setdefault(particles, _State())
        state.update(moves, dt)
        max_speed = MAX_SPEED * reach
        drag = (DRAG + VISCOUS_DRAG * self.viscosity**3) * dt / REST_DENSITY
        pull = complex(*particles.pull) * dt * dt
        weight = pull * self._gravity_scale(state, places, pull, dt)
        # Friction ends the last slow creep, so that the world can rest.
        friction = (
            FRICTION * abs(weight) * min(1.0, max(0.0, state.calm - CALM_DELAY) / FREEZE_TIME) ** 2
        )
        pxs, pys = particles.px, particles.py
        for i, place, relaxed, crowding in zip(particles.live, places, after, density, strict=True):
            # The whole of the coming move, with the gravity that the step is about to add.
            move = relaxed * (1.0 - drag * crowding) + weight
            if (speed := abs(move)) > max_speed:
                move *= max_speed / speed
            elif friction:
                move *= 1.0 - friction / speed if speed > friction else 0.0
            before = place - move + pull
            pxs[i] = before.real
            pys[i] = before.imag

    def _relax(
        self, neighbours: Neighbours, density: list[float], moves: list[complex], tempo: float
    ) -> list[complex]:
        """The moves, once each pair has pushed or pulled.

        Pressure keeps the volume and, where it is negative, makes the surface cling. Repulsion
        keeps particles from clumping.
        """
        reach = self.spacing * REACH
        stiffness = STIFFNESS * REST_DENSITY * reach
        least = -COHESION * self.cohesion * reach * tempo**2
        thinnest = REST_DENSITY * exp(least / stiffness)
        # The logarithm offsets the way that crowding stiffens it.
        pressure = [stiffness * log(d / REST_DENSITY) if d > thinnest else least for d in density]
        repulsion, hardness, touching = REPULSION * reach * tempo**2, HARDNESS * reach, TOUCHING
        damping = min(MIN_DAMPING + VISCOUS_DAMPING * self.viscosity, MAX_DAMPING)
        after = moves.copy()
        for i, close in neighbours:
            move, own, total = moves[i], pressure[i], after[i]
            for j, unit, q in close:
                force = q * (
                    own + pressure[j] + repulsion * q - ((moves[j] - move) / unit).real * damping
                )
                if q > touching:
                    force += (q - touching) * (q - touching) * hardness
                push = unit * force
                total -= push
                after[j] += push
            after[i] = total
        return after

    def steady(self, particles: Particles, dt: float) -> None:
        """A constraint to add after the colliders, which stills particles wedged between two.

        Each collider stops only motion towards itself, so in a wedge speed builds up and shows
        as jitter.
        """
        state = self._states.get(particles)
        jitter = CALM * dt if state and state.calm > CALM_DELAY + FREEZE_TIME else 0.0
        xs, ys, pxs, pys = particles.x, particles.y, particles.px, particles.py
        from_xs, from_ys = particles.from_x, particles.from_y
        for i in particles.live:
            x0, y0 = from_xs[i], from_ys[i]
            if pxs[i] != x0 or pys[i] != y0 or jitter:
                x, y = xs[i], ys[i]
                moved = hypot(x - x0, y - y0)
                if hypot(x - pxs[i], y - pys[i]) > moved:
                    pxs[i], pys[i] = x0, y0
                if moved < jitter:  # Undo the move but keep the speed, so a real force still wins.
                    pxs[i] += x0 - x
                    pys[i] += y0 - y
                    xs[i], ys[i] = x0, y0

    def _gravity_scale(
        self, state: _State, places: list[complex], pull: complex, dt: float
    ) -> float:
        """The fraction of gravity under which the deepest column is stable."""
        if not (pull and places):
            return 1.0
        if state.steps % SOUNDING == 1 or not state.rows:
            across = abs(pull) / pull / (COLUMN * self.spacing)
            columns = Counter([(z * across).imag // 1 for z in places])
            state.rows += (max(columns.values()) * 0.866 / COLUMN - state.rows) * min(
                1, dt * SOUNDING
            )
        return min(1.0, MAX_LOAD * self.spacing / (abs(pull) * state.rows))


def _neighbours(places: list[complex], reach: float) -> tuple[Neighbours, list[float]]:
    """Every pair within `reach`, once, and each particle's density."""
    cells: defaultdict[float, list[tuple[int, complex]]] = defaultdict(list)
    for entry in enumerate(places):
        z = entry[1]
        cells[z.real // reach + z.imag // reach * ROW].append(entry)

    neighbours: Neighbours = []
    density = [0.0] * len(places)
    cell, empty, inverse = cells.get, (), 1 / reach
    for key, here in cells.items():
        # Only half of the adjacent cells, so that each pair is found once.
        below = key + ROW
        others = [
            *cell(key + 1.0, empty),
            *cell(below - 1.0, empty),
            *cell(below, empty),
            *cell(below + 1.0, empty),
        ]
        for entry in here:
            i, z = entry
            close, own = [], 0.0
            for j, other in others:
                if (distance := abs(other - z)) < reach:
                    q = 1.0 - distance * inverse
                    close.append((j, (other - z) / distance if distance else 1j ** (i + j / 3), q))
                    weight = q * q
                    own += weight
                    density[j] += weight
            density[i] += own
            neighbours.append((i, close))
            others.append(entry)
            if len(others) > MAX_NEIGHBOURS:
                del others[: -MAX_NEIGHBOURS // 2]
    return neighbours, density


class Spoon(Tunable):
    """Set `x` and `y` and it follows, dragging along what is near. At rest it does nothing."""

    x = Setting(checks.real)
    y = Setting(checks.real)
    radius = Setting(checks.number(1, 1000))

    FOLLOW_RATE = 30.0
    """The rate, per second, at which it closes on its goal, and particles on its speed."""

    @checks.options
    def __init__(self, x: float, y: float, radius: float = 48) -> None:
        self.x, self.y, self.radius = x, y, radius
        self._at = complex(self.x, self.y)

    def lift(self) -> None:
        """Go to `x` and `y` through the air, stirring nothing."""
        self._at = complex(self.x, self.y)

    def in_way(self, particles: Particles) -> list[tuple[int, float]]:
        """The particles along the rest of its way, each with its distance from it."""
        return self._along(particles, complex(self.x, self.y) - self._at)

    def __call__(self, particles: Particles, dt: float) -> None:
        share = 1 - exp(-self.FOLLOW_RATE * dt)
        move = (complex(self.x, self.y) - self._at) * share
        # Scale by speed, or a spoon at rest would stop the liquid around it.
        hold = share * min(1.0, abs(move) / dt / 200)
        wake = move - 0.7j * abs(move)  # A bow wave rises.
        for i, distance in self._along(particles, move):
            own = complex(particles.x[i] - particles.px[i], particles.y[i] - particles.py[i])
            gain = (
                (wake / max(1.0, abs(wake) / dt / 900) - own)
                * hold
                * (1 - (distance / self.radius) ** 2)
            )
            particles.px[i] -= gain.real
            particles.py[i] -= gain.imag
        self._at += move

    def _along(self, particles: Particles, move: complex) -> list[tuple[int, float]]:
        if abs(move) < 0.05:
            return []
        middle, pad, found = self._at + move / 2, self.radius + abs(move) / 2, []
        x, y = middle.real, middle.imag
        for i in particles.within(x - pad, y - pad, x + pad, y + pad):
            offset = complex(particles.x[i], particles.y[i]) - self._at
            distance = abs(offset - move * min(1.0, max(0.0, (offset / move).real)))
            if distance < self.radius:
                found.append((i, distance))
        return found
