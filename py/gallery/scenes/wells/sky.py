"""All that is in the sky: the wells, and the swarms that they pull."""

from math import atan2, degrees
from typing import Any

import mizzle
from gallery import page
from gallery.scenes.wells.orbits import (
    SENTENCES,
    Point,
    Well,
    face_forward,
    lay_out,
    letters_on_ring,
    spiral,
)
from mizzle.browser import Element
from mizzle.physics import Drag, Particle, Particles, Rule

MAX_WELLS, MAX_PARTICLES = 12, 3000
TAILS, TAIL_SECONDS = 6, 1.2
ESCAPE_DISTANCE = 10_000
"""A particle this far off has escaped, and is removed."""


class Sky:
    def __init__(self, stage: mizzle.Stage, room: Element, values: dict[str, Any]) -> None:
        self.stage, self.room, self.values = stage, room, values
        self.wells: dict[Well, Element] = {}
        """Each well, and the element that shows it."""
        self.forces: list[Rule] = []
        self.surfaces: list[Rule] = []
        self.em = 11 if stage.width < 720 else 13
        self.dust = [
            stage.swarm("•", count=0, size=size, color=color)
            for size, color in ((7, "#7c9be0"), (9, "#c5d7f7"), (11, "#e9c37f"))
        ]
        self.letters = [
            stage.swarm(count=0, size=self.em, color=color)
            for color in ("#e9c37f", "#f3eee2", "#c5d7f7", "#8fb4f0")
        ]
        self.tails = stage.swarm(
            "•", count=480, size=10, color=["#fff", "#e9c37f", "#d9825f"], opacity=[1, 0.6, 0]
        )
        self.comets = stage.swarm("•", count=0, size=26, color="#fff")
        self.swarms = [*self.dust, *self.letters, self.comets]
        self.newest: list[Particle] = []
        self.tails.particles.emitters += [self.emit_tails, self.remove_escaped]
        self._swept_at = 0.0

    @property
    def count(self) -> int:
        return sum(len(swarm.particles) for swarm in self.swarms)

    def update_forces(self) -> None:
        """Follow a change to the wells or the toggles. Tails get no forces: they stay put."""
        self.forces = [*self.wells, *([Drag(0.12)] if self.values["drag"] else [])]
        self.surfaces = [well.surface for well in self.wells if self.values["collide"]]
        for swarm in self.swarms:
            turning = [face_forward] if swarm in self.letters else []
            swarm.particles.forces = self.forces
            swarm.particles.constraints = [*self.surfaces, *turning]
        self.stage.wake()

    # Wells

    def add_well(self, well: Well) -> None:
        if len(self.wells) == MAX_WELLS:
            page.notify(
                [f"The sky holds {MAX_WELLS} wells. Tap one to take it away."], about="wells"
            )
            return
        self.wells[well] = page.add(self.room, "div", class_="well")
        self.place_well(well, well.x, well.y, well.size)

    def place_well(self, well: Well, x: float, y: float, size: float) -> None:
        well.place(x, y, size)
        self.wells[well].style.cssText = f"left: {x}px; top: {y}px; font-size: {well.size}px"
        self.update_forces()

    def remove_well(self, well: Well) -> None:
        self.wells.pop(well).remove()
        page.notify([], about="wells")
        self.update_forces()

    def nearest(self, x: float, y: float) -> Well | None:
        return min(self.wells, key=lambda well: well.distance(x, y) - well.size, default=None)

    # Particles

    def launch(self, at: Point, velocity: Point) -> None:
        if self.capacity_for(1):
            self.newest = [*self.newest[1 - TAILS :], add_particle(self.comets, *at, *velocity)]

    def emit_tails(self, _tails: Particles, _dt: float) -> None:
        """An emitter: at each step, the newest comets leave a spark where they are."""
        for comet in self.newest:
            if not comet.removed:
                self.tails.add(comet.x, comet.y, life=TAIL_SECONDS)

    def remove_escaped(self, _tails: Particles, _dt: float) -> None:
        """An emitter, so that it is called once a step. It looks once a second."""
        if self.stage.time < self._swept_at + 1:
            return
        self._swept_at = self.stage.time
        for particles in (swarm.particles for swarm in self.swarms):
            for i in particles.live:
                if abs(particles.x[i]) + abs(particles.y[i]) > ESCAPE_DISTANCE:
                    particles.remove(i)

    def scatter(self, count: int, clear: float = 0) -> None:
        """Put dust into orbit, at least `clear` from each well. With no well, let it drift."""
        stage, random, wells = self.stage, self.stage.random, list(self.wells)
        far = max(stage.width, stage.height) / (1.2 + 1.4 * len(wells))
        for _ in range(self.capacity_for(count)):
            swarm = random.choices(self.dust, weights=(6, 3, 1))[0]
            if wells:
                well = random.choices(wells, weights=[each.size for each in wells])[0]
                near = max(clear, well.size + 16)
                at = spiral(well, near, max(far, near + 40), random)
                add_particle(swarm, *at, *well.orbit(*at))
            else:
                at = random.uniform(0, stage.width), random.uniform(0, stage.height)
                add_particle(swarm, *at, random.gauss(0, 4), random.gauss(0, 4))

    def capacity_for(self, count: int) -> int:
        full = f"The sky holds {MAX_PARTICLES:,} particles. Start again to clear it."
        page.notify([full] if self.count + count > MAX_PARTICLES else [], about="particles")
        return min(count, MAX_PARTICLES - self.count)

    # The whole sky

    def reset(self) -> None:
        """Begin afresh: sentences in rings round each well, and dust beyond them."""
        width, height = self.stage.width, self.stage.height
        for swarm in (*self.swarms, self.tails):
            swarm.particles.clear()
        page.notify([], about="particles")
        for well in list(self.wells):
            self.remove_well(well)
        for well in lay_out(self.values["sky"], width, height):
            self.add_well(well)
        rings, distance = (self.letters if len(self.wells) == 1 else self.letters[:1]), 0.0
        unused = SENTENCES.copy()
        for well in self.wells:
            for k, swarm in enumerate(rings):
                distance = well.size * 1.7 + self.em * (0.8 + 2.1 * k)
                for letter, at in letters_on_ring(well, distance, self.em, unused):
                    vx, vy = well.orbit(*at)
                    add_particle(swarm, *at, vx, vy, text=letter, angle=degrees(atan2(vy, vx)))
        if self.wells:
            self.scatter((600 if width < 720 else 1000) - self.count, distance + 24)

    def refit(self, old_width: float, old_height: float) -> None:
        """Wells keep their share of the room, and each takes the particles near it along."""
        across, down = self.stage.width / old_width - 1, self.stage.height / old_height - 1
        for particles in (swarm.particles for swarm in (*self.swarms, self.tails)):
            for i in particles.live:
                x, y = particles.x[i], particles.y[i]
                if well := self.nearest(x, y):
                    x, y = well.x, well.y
                particles.shift(i, x * across, y * down)
        for well in self.wells:
            self.place_well(well, well.x * (1 + across), well.y * (1 + down), well.size)


def add_particle(swarm: mizzle.Swarm, *state: float, **looks: Any) -> Particle:
    """Add a particle. Pools grow as they fill, since even a spare element has a cost."""
    if len(swarm.particles) == swarm.count:
        swarm.count += 48
    return swarm.add(*state, **looks)
