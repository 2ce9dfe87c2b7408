"""Gravity wells, and the starting places of what orbits them. Needs no browser."""

from collections.abc import Iterator, Sequence
from math import atan2, cos, degrees, hypot, log, pi, remainder, sin, tau
from random import Random

from mizzle.physics import Attractor, Circle, Particles, Rule, World

Point = tuple[float, float]

SMALLEST, USUAL, LARGEST = 12, 22, 72
DENSITY = 1500
"""A well's mass for each square pixel of its size."""

# Each well's place along and across the room, and its size, in shares of the room.
SKIES = {
    "orrery": [(0.5, 0.5, 0.07)],
    "binary": [(0.32, 0.45, 0.06), (0.72, 0.58, 0.045)],
    "cluster": [
        (0.5, 0.5, 0.05),
        (0.14, 0.62, 0.036),
        (0.31, 0.27, 0.032),
        (0.69, 0.73, 0.032),
        (0.86, 0.38, 0.036),
    ],
    "empty": [],
}

SENTENCES = [
    "Hold on",
    "Once more",
    "Not so fast",
    "Ever falling",
    "Here we go again",
    "What goes round",
    "Round, and round again",
    "Always falling, never landing",
    "An orbit is a fall that keeps missing",
    "The nearer the centre, the shorter the year",
    "Each letter would go straight on, if only it were let alone",
    "Nothing holds this sentence together but that its letters agree on a speed",
    "Out here the pull is a rumour, and a word may take all afternoon to come round again",
]
LETTER_WIDTHS = dict.fromkeys(" ,I", 0.62) | dict.fromkeys("MW", 1.2)
"""Ems from one capital to the next, where that is not 0.95."""


class Well(Attractor):
    """An attractor with a `size`, and a `surface` of that radius for particles to bounce off."""

    def __init__(self, x: float, y: float, size: float = USUAL) -> None:
        super().__init__(x, y)
        self.place(x, y, size)

    def place(self, x: float, y: float, size: float) -> None:
        self.x, self.y, self.size = x, y, min(max(size, SMALLEST), LARGEST)
        # The force is softened over a wide core, so a particle that crosses it keeps its energy.
        self.radius = 1.4 * self.size + 26
        self.strength = DENSITY * self.size**2 * 100 / hypot(100, self.radius) ** 3
        self.surface = Circle(x, y, self.size, bounce=0.7)

    def distance(self, x: float, y: float) -> float:
        return hypot(x - self.x, y - self.y)

    def around(self, distance: float, angle: float) -> Point:
        return self.x + distance * cos(angle), self.y + distance * sin(angle)


def lay_out(sky: str, width: float, height: float) -> list[Well]:
    wells = []
    for along, across, size in SKIES[sky]:
        x, y = (along, across) if width > height else (across, along)
        wells.append(Well(x * width, y * height, size * min(width, height, 800)))
    return wells


def letters_on_ring(
    well: Well, distance: float, em: float, unused: list[str]
) -> Iterator[tuple[str, Point]]:
    """Take the longest sentence that fits on a ring. Gives its letters, and where each stands."""
    for sentence in sorted(unused, key=len, reverse=True):
        arcs = [LETTER_WIDTHS.get(letter, 0.95) * em / distance for letter in sentence.upper()]
        if sum(arcs) < 0.94 * tau:
            unused.remove(sentence)
            angle = -pi / 2 - sum(arcs) / 2
            for letter, arc in zip(sentence.upper(), arcs, strict=True):
                if letter != " ":
                    yield letter, well.around(distance, angle + arc / 2)
                angle += arc
            return


def spiral(well: Well, near: float, far: float, random: Random) -> Point:
    """A place on one of two trailing arms, which thin out as they go."""
    distance = near + (far - near) * random.random() ** 2
    angle = random.choice((0, pi)) - 6 * log(distance / far) + random.gauss(0, 0.22)
    return well.around(distance + random.gauss(0, 3), angle)


def face_forward(particles: Particles, dt: float) -> None:
    """A constraint that turns each letter the way it is going."""
    angles = particles.angle
    paths = zip(particles.x, particles.px, particles.y, particles.py, strict=True)
    for i, (x, px, y, py) in enumerate(paths):
        if hypot(x - px, y - py) > 10 * dt:
            angles[i] += remainder(degrees(atan2(y - py, x - px)) - angles[i], 360)


def predict_path(
    forces: Sequence[Rule], constraints: Sequence[Rule], at: Point, velocity: Point, radius: float
) -> list[Point]:
    """The next five seconds of a launch, simulated in a separate world.

    A bounce magnifies any difference, so the probe has the comet's radius and the sky's step.
    """
    world = World()
    world.forces, world.constraints = list(forces), list(constraints)
    probe = world.add_set(1)
    probe.add(*at, *velocity, radius=radius)
    path = [at]
    for _ in range(150):
        world.run(2)
        path.append((probe.x[0], probe.y[0]))
    return path
