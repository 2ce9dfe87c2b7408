"""A liquid by double-density relaxation (Clavet, Beaudoin and Poulin, 2005), and a spoon for it.

Both are forces. They change velocities and never positions, so the colliders always have the last
word, and nothing is pressed through them.

The loops hold points as complex numbers, which halves the operations that Python interprets.
"""

from collections import Counter
from math import exp, hypot, log
from typing import Any

from mizzle import checks
from mizzle.physics.particles import Particles
from mizzle.settings import Setting, Tunable

REACH = 2.1
"""How far a particle feels its neighbours, in spacings."""

REST_DENSITY = sum(6 * (1 - ring / REACH) ** 2 for ring in (1, 3**0.5, 2))
"""That of a honeycomb packing, one spacing apart."""

STIFFNESS, NEAR_STIFFNESS, CLING = 0.12, 0.025, 0.009
"""In reaches a step squared. A stiffer liquid would shake itself apart."""

TOUCHING, HARDNESS = 1 - 0.8 / REACH, 2.0
"""Neighbours closer than 0.8 spacings also meet a spring. Without it they would crowd along a
floor, to make up for the density that is missing below."""

LOAD = 0.22
"""The most that it can bear without boiling: gravity times depth, in spacings and steps. A deeper
pool is made lighter, and so keeps its volume."""

THINNEST, THICKEST = 0.12, 0.5
"""The share of two neighbours' closing speed that a step takes away, at viscosity 0 and 1."""

FASTEST = 0.55
"""Reaches a step. Any faster, and particles would pass through each other unnoticed."""

SLOSH, SYRUP = 0.45, 4.0
"""The rate, per second, at which a body of liquid loses speed, and how much more at viscosity 1.
It stands for the drag of the vessel, without which a wide pool would slosh for minutes."""

CALM, DRIFT = 30.0, 3.0
"""Pixels a second: in a calm, the most for any particle, and for their mean."""

PATIENCE, SETTING = 1.5, 4.0
"""After `PATIENCE` seconds of calm, it sets over `SETTING` more."""

GRIP = 0.3
"""The friction of a liquid that has set, as a share of its weight. What loses its support still
falls, and so ends the calm."""

COLUMN = 4
"""Spacings across which depth is sounded."""

CROWD = 120
"""A particle looks at no more others than this. Only a heap born at one point has so many."""

ROW = 1 << 20


class _State:
    """For one set: the seconds that it has been calm, and its depth of late."""

    calm = rows = 0.0

    def time(self, speeds: list[float], dt: float) -> None:
        if max(speeds, default=0.0) > CALM:
            self.calm = 0.0
        else:  # While the whole body drifts, it is still finding its level.
            self.calm += dt / 8 if sum(speeds) > DRIFT * len(speeds) else dt


class Liquid(Tunable):
    """Makes a set of particles a liquid, in which they lie about `spacing` apart."""

    spacing = Setting(checks.number(2, 500))
    viscosity = Setting(checks.fraction)
    cohesion = Setting(checks.fraction)

    def __init__(
        self, spacing: float = 14, *, viscosity: float = 0.2, cohesion: float = 0.3
    ) -> None:
        self.spacing, self.viscosity, self.cohesion = spacing, viscosity, cohesion
        self._states: dict[Particles, _State] = {}

    def __call__(self, particles: Particles, dt: float) -> None:
        reach, live = self.spacing * REACH, particles.live
        places = list(map(complex, particles.x, particles.y))
        moves = [
            z - complex(x, y) for z, x, y in zip(places, particles.px, particles.py, strict=True)
        ]
        pairs, density, near = _neighbours(places, live, reach)

        # Pressure keeps the volume and, where it is negative, makes the surface cling. Near
        # pressure only repels, which keeps particles from clumping.
        stiffness, tempo = STIFFNESS * REST_DENSITY * reach, min(1.0, dt * 60)
        least = -CLING * self.cohesion * reach * tempo**2
        # The logarithm offsets the way that crowding stiffens it.
        pressure = [max(least, stiffness * log(d / REST_DENSITY + 1e-9)) for d in density]
        near_stiffness = NEAR_STIFFNESS * reach * tempo**2
        near = [d * near_stiffness for d in near]
        damping = THINNEST + (THICKEST - THINNEST) * self.viscosity
        hardness, after = HARDNESS * reach, moves.copy()
        items = iter(pairs)
        for i, j, unit, q in zip(items, items, items, items, strict=True):
            parting = ((moves[j] - moves[i]) / unit).real
            force = q * (pressure[i] + pressure[j] + (near[i] + near[j]) * q - parting * damping)
            push = unit * (force + (q - TOUCHING) ** 2 * hardness if q > TOUCHING else force)
            after[i] -= push
            after[j] += push

        state = self._states.setdefault(particles, _State())
        state.time([abs(moves[i]) / dt for i in live], dt)
        fastest = FASTEST * reach
        slosh = (SLOSH + SYRUP * self.viscosity**3) * dt / REST_DENSITY
        pull = complex(*particles.pull) * dt * dt
        weight = pull * self._bearable(state, [places[i] for i in live], pull, dt)
        # Friction ends the last slow creep, so that the world can rest.
        grip = GRIP * abs(weight) * min(1.0, max(0.0, state.calm - PATIENCE) / SETTING) ** 2
        pxs, pys = particles.px, particles.py
        for i in live:
            # The whole of the coming move, with the gravity that the step is about to add.
            move = after[i] * (1.0 - slosh * density[i]) + weight
            if (speed := abs(move)) > fastest:
                move *= fastest / speed
            elif grip:
                move *= 1.0 - grip / speed if speed > grip else 0.0
            before = places[i] - move + pull
            pxs[i], pys[i] = before.real, before.imag

    def steady(self, particles: Particles, dt: float) -> None:
        """A constraint to add after the colliders, which stills particles wedged between two.

        Each collider stops only motion towards itself, so in a wedge speed builds up and is spent
        on a tremor.
        """
        state = self._states.get(particles)
        tremor = CALM * dt if state and state.calm > PATIENCE + SETTING else 0.0
        xs, ys, pxs, pys = particles.x, particles.y, particles.px, particles.py
        for i, (x, y, x0, y0) in enumerate(
            zip(xs, ys, particles.from_x, particles.from_y, strict=True)
        ):
            if pxs[i] != x0 or pys[i] != y0 or tremor:
                moved = hypot(x - x0, y - y0)
                if hypot(x - pxs[i], y - pys[i]) > moved:
                    pxs[i], pys[i] = x0, y0
                if moved < tremor:  # It keeps its speed, so what has reason to move soon does.
                    pxs[i] += x0 - x
                    pys[i] += y0 - y
                    xs[i], ys[i] = x0, y0

    def _bearable(self, state: _State, places: list[complex], pull: complex, dt: float) -> float:
        """The share of gravity under which the deepest part can stand."""
        if not (pull and places):
            return 1.0
        across = abs(pull) / pull / (COLUMN * self.spacing)
        columns = Counter([(z * across).imag // 1 for z in places])
        state.rows += (max(columns.values()) * 0.866 / COLUMN - state.rows) * dt
        return min(1.0, LOAD * self.spacing / (abs(pull) * state.rows))


def _neighbours(
    places: list[complex], live: list[int], reach: float
) -> tuple[list[Any], list[float], list[float]]:
    """Every pair within `reach`, and each particle's density and near density.

    A pair is four items: two indices, the unit vector between them, and their closeness from 0
    to 1. A tuple for each would keep the garbage collector busy.
    """
    cells: dict[float, list[tuple[int, complex]]] = {}
    for i in live:
        z = places[i]
        cells.setdefault(z.real // reach + z.imag // reach * ROW, []).append((i, z))

    pairs: list[Any] = []
    density, near = [0.0] * len(places), [0.0] * len(places)
    cell, nobody = cells.get, ()
    for key, here in cells.items():
        # Half of the cells around: the other half find this one.
        below = key + ROW
        others = [
            *cell(key + 1, nobody),
            *cell(below - 1, nobody),
            *cell(below, nobody),
            *cell(below + 1, nobody),
        ]
        for entry in here:
            i, z = entry
            for j, other in others:
                if (distance := abs(other - z)) < reach:
                    q = 1.0 - distance / reach
                    unit = (other - z) / distance if distance else 1j ** (i + j / 3)
                    pairs += (i, j, unit, q)
                    weight = q * q
                    density[i] += weight
                    density[j] += weight
                    weight *= q
                    near[i] += weight
                    near[j] += weight
            others.append(entry)
            if len(others) > CROWD:
                del others[: -CROWD // 2]
    return pairs, density, near


class Spoon(Tunable):
    """Set `x` and `y` and it follows, dragging along what is near. At rest it does nothing."""

    x = Setting(checks.real)
    y = Setting(checks.real)
    radius = Setting(checks.number(1, 1000))

    EAGERNESS = 30.0
    """The rate, per second, at which it closes on its goal, and particles on its speed."""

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
        share = 1 - exp(-self.EAGERNESS * dt)
        move = (complex(self.x, self.y) - self._at) * share
        # A slow spoon has less hold, or one that had stopped would hold the liquid still.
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
