"""A liquid by double-density relaxation (Clavet, Beaudoin and Poulin, 2005), and a spoon for it.

Both are forces. They change velocities and never positions, so the colliders always have the last
word, and nothing is pressed through them.

The loops hold points as complex numbers, which halves the operations that Python interprets.
"""

from math import exp, hypot

from mizzle import checks
from mizzle.physics.particles import Particles
from mizzle.settings import Setting, Tunable

REACH = 1.9
"""How far a particle feels its neighbours, in spacings."""

REST_DENSITY = 6 * (1 - 1 / REACH) ** 2 + 6 * (1 - 3**0.5 / REACH) ** 2
"""That of a honeycomb packing, one spacing apart."""

STIFFNESS, NEAR_STIFFNESS, CLING = 0.22, 0.012, 0.008
"""In reaches a step squared. A stiffer liquid would shake itself apart."""

THINNEST, THICKEST = 0.12, 0.5
"""The share of two neighbours' closing speed that a step takes away, at viscosity 0 and 1."""

FASTEST = 0.65
"""Reaches a step. Any faster, and particles would pass through each other unnoticed."""

SLOSH = 0.6
"""The rate, per second, at which a body of liquid loses speed. Viscosity alone takes minutes."""

CALM, PATIENCE, SETTING = 30.0, 1.5, 5.0
"""After `PATIENCE` seconds with nothing faster than `CALM`, it sets over `SETTING` more."""

GRIP = 0.3
"""The friction of a liquid that has set, as a share of its weight. What loses its support still
falls, and so ends the calm."""

ROW = 1 << 20

Pair = tuple[int, int, complex, float]
"""Two neighbours, the unit vector from the first to the second, and their closeness, 0 to 1."""


class Liquid(Tunable):
    """Makes a set of particles a liquid, in which they lie about `spacing` apart."""

    spacing = Setting(checks.number(2, 500))
    viscosity = Setting(checks.fraction)
    cohesion = Setting(checks.fraction)

    def __init__(
        self, spacing: float = 14, *, viscosity: float = 0.2, cohesion: float = 0.4
    ) -> None:
        self.spacing, self.viscosity, self.cohesion = spacing, viscosity, cohesion
        self._stirred_at: dict[Particles, float] = {}

    def __call__(self, particles: Particles, dt: float) -> None:
        reach, live = self.spacing * REACH, particles.live
        places = list(map(complex, particles.x, particles.y))
        moves = [
            z - complex(x, y) for z, x, y in zip(places, particles.px, particles.py, strict=True)
        ]
        pairs, density, near = _neighbours(places, live, reach)

        # Pressure keeps the volume and, where it is negative, makes the surface cling. Near
        # pressure only repels, which keeps particles from clumping.
        stiffness, tempo = STIFFNESS * reach, min(1.0, dt * 60)
        least = -CLING * self.cohesion * reach * tempo**2
        pressure = [p if (p := (d - REST_DENSITY) * stiffness) > least else least for d in density]
        near_stiffness = NEAR_STIFFNESS * reach * tempo**2
        near = [d * near_stiffness for d in near]
        damping = THINNEST + (THICKEST - THINNEST) * self.viscosity
        after = moves.copy()
        for i, j, unit, q in pairs:
            parting = ((moves[j] - moves[i]) / unit).real
            push = unit * (
                q * (pressure[i] + pressure[j] + (near[i] + near[j]) * q - parting * damping)
            )
            after[i] -= push
            after[j] += push

        speeds = list(map(abs, moves))
        grip = self._grip(particles, max([speeds[i] for i in live], default=0.0) / dt) * dt * dt
        fastest, slosh = FASTEST * reach, SLOSH * dt / REST_DENSITY
        pxs, pys = particles.px, particles.py
        for i in live:
            loss = slosh * density[i] + grip / (speeds[i] + 1e-9)
            move = after[i] - moves[i] * (loss if loss < 0.4 else 0.4)
            if (speed := abs(move)) > fastest:
                move *= fastest / speed
            before = places[i] - move
            pxs[i], pys[i] = before.real, before.imag

    def _grip(self, particles: Particles, top_speed: float) -> float:
        """Friction, as an acceleration, which ends the last slow creep so that a world can rest."""
        if top_speed > CALM or particles not in self._stirred_at:
            self._stirred_at[particles] = particles.time
        calm = (particles.time - self._stirred_at[particles] - PATIENCE) / SETTING
        return GRIP * min(1.0, max(0.0, calm)) ** 2 * hypot(*particles.pull)


def _neighbours(
    places: list[complex], live: list[int], reach: float
) -> tuple[list[Pair], list[float], list[float]]:
    """Every pair within `reach`, and each particle's density and near density."""
    cells: dict[float, list[tuple[int, complex]]] = {}
    for i in live:
        z = places[i]
        cells.setdefault(z.real // reach + z.imag // reach * ROW, []).append((i, z))

    pairs: list[Pair] = []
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
                    pairs.append(
                        (i, j, (other - z) / distance if distance else 1j ** (i + j / 3), q)
                    )
                    weight = q * q
                    density[i] += weight
                    density[j] += weight
                    weight *= q
                    near[i] += weight
                    near[j] += weight
            others.append(entry)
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
        wake = move - 0.4j * abs(move)  # A bow wave rises.
        for i, distance in self._along(particles, move):
            own = complex(particles.x[i] - particles.px[i], particles.y[i] - particles.py[i])
            gain = (
                (wake / max(1.0, abs(wake) / dt / 700) - own)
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
