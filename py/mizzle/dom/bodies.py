"""Single particles that a program holds on to: its own texts, and elements of the page."""

import functools
from contextlib import ExitStack
from math import isnan
from typing import TYPE_CHECKING

from mizzle import checks
from mizzle.dom import page, styles, text
from mizzle.dom.page import Element
from mizzle.dom.sprites import Sprites
from mizzle.dom.swarm import channels, size_check
from mizzle.physics import Links, Particle
from mizzle.physics.limits import mass_check
from mizzle.settings import Setting

if TYPE_CHECKING:
    from mizzle.dom.stage import Stage


class Body(Particle):
    """One particle and the element that shows it."""

    element: Element


class TextBody(Body):
    """A body drawn as a piece of text."""

    text = Setting(text.visible)
    size = Setting(size_check)
    color = Setting(page.optional_color)


def check_looks(label: str, size: float, color: str | None) -> None:
    text.visible("text", label)
    size_check("size", size)
    page.optional_color("color", color)


def checked_state(mass: float, **numbers: float) -> dict[str, float]:
    state = {name: checks.real(name, value) for name, value in numbers.items()}
    return state | {"mass": mass_check("mass", mass)}


class Home:
    """Where an adopted element lies when it is left alone, in the stage's pixels."""

    def __init__(self, element: Element) -> None:
        self.element = element
        self.undo = ExitStack()
        self.x = self.y = 0.0
        self.zoom = 1.0
        """Stage pixels to one of the pixels in which the element is translated."""


class Bodies:
    """A stage's bodies: one set of particles, so that any two can be linked."""

    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self.particles = stage.world.add_set()
        self.links = Links(self.particles)
        self._homes: dict[int, Home] = {}
        self.particles.on_remove.append(self._removed)
        stage.undo.callback(self._release_all)

    @functools.cached_property
    def _sprites(self) -> Sprites:
        """Made for the first body, so that a refused call adds nothing to the page."""
        return Sprites(self._stage.layer(), "mizzle-body")

    def add(self, label: str, size: float, color: str | None, state: dict[str, float]) -> TextBody:
        body = TextBody(self.particles, self._reserve(state))
        body.text, body.size, body.color = label, size, color
        body.element = self._sprites.element(body.index)

        def follow(name: str) -> None:
            if name in ("text", "size", "color") and not body.removed:
                self._dress(body)
            self._stage.wake()

        body.on_change = follow
        follow("text")
        return body

    def adopt(self, element: Element, state: dict[str, float]) -> Body:
        body = Body(self.particles, self._reserve(state))
        body.element, body.on_change = element, self._stage.wake
        surface, i, home = self._stage.surface, body.index, Home(element)

        from mizzle.dom.poses import pose  # Only a stage that adopts elements loads this.

        def drift() -> pose.Drift:
            return self._sprites.drift(i, (body.vx / home.zoom, body.vy / home.zoom, body.spin))

        base, (vx, vy, spin) = pose.claim(home.undo, element, body.remove, drift)
        self._sprites.adopt(i, element, base)
        self._homes[i] = home
        if self._measure not in surface.on_measure:
            surface.on_measure.append(self._measure)
        surface.measure()
        left, top, right, bottom = self._locate(i, home)
        self.particles.shape(i, 0, (right - left) / 2, (bottom - top) / 2)
        body.x, body.y = home.x, home.y
        if (vx or vy or spin) and not (body.vx or body.vy or body.spin):
            body.vx, body.vy, body.spin = vx * home.zoom, vy * home.zoom, spin
        return body

    def draw(self) -> None:
        stage, particles = self._stage, self.particles
        if not particles.capacity:
            return
        blend = stage.world.blend
        places = stage.drawn_clear(particles)
        for i, home in self._homes.items():
            x, y = places.get(i) or particles.drawn(i, blend)
            places[i] = ((x - home.x) / home.zoom, (y - home.y) / home.zoom)
        stage.paint(self._sprites, channels(particles), particles.largest, instead=places)

    def _reserve(self, state: dict[str, float]) -> int:
        particles = self.particles
        if particles.count == particles.capacity:
            self._stage.world.reserve(particles, particles.capacity + 1)
            self._sprites.grow([""])
        return particles.add(slot=None, **state)

    def _dress(self, body: TextBody) -> None:
        body.element.firstChild.data = body.text
        styles.css(body.element, font_size=f"{body.size}px", color=body.color)
        # One glyph is a ball, and a word a capsule. Only a word need be measured.
        width = body.element.offsetWidth if len(text.graphemes(body.text)) > 1 else 0
        self.particles.shape(body.index, body.size / 2, max(0, width - body.size) / 2)

    def _measure(self) -> None:
        for i, home in list(self._homes.items()):
            if home.element.isConnected:
                self._locate(i, home)
            else:
                self.particles.remove(i)

    def _locate(self, i: int, home: Home) -> tuple[float, float, float, float]:
        surface, parent = self._stage.surface, home.element.parentElement
        home.zoom = surface.zoom(parent) if parent else 1.0
        left, top, right, bottom = box = surface.box(home.element)
        dx, dy = (0.0 if isnan(each) else each * home.zoom for each in self._sprites.offset(i))
        home.x, home.y = (left + right) / 2 - dx, (top + bottom) / 2 - dy
        return box

    def _removed(self, i: int) -> None:
        if home := self._homes.pop(i, None):
            self._sprites.release(i)
            home.undo.close()
        self._stage.wake()

    def _release_all(self) -> None:
        for home in self._homes.values():
            home.undo.close()
        self._homes.clear()
