"""Single particles that a program holds on to: its own texts, and elements of the page."""

import functools

from mizzle import checks
from mizzle.browser import page, styles, text
from mizzle.browser.page import Element
from mizzle.physics import Links, Particle
from mizzle.physics.limits import mass_check
from mizzle.render.layer import Layer
from mizzle.settings import Setting
from mizzle.stage.host import Host
from mizzle.stage.swarm import size_check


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


class Bodies:
    """A stage's bodies: one set of particles, so that any two can be linked."""

    def __init__(self, stage: Host) -> None:
        self._stage = stage
        self.particles = stage.world.add_set()
        self.links = Links(self.particles)
        self.particles.removed.connect(lambda _: stage.wake())

    @functools.cached_property
    def _layer(self) -> Layer:
        """Made for the first body, so that a refused call adds nothing to the page."""
        layer = Layer(self._stage, self.particles, "mizzle-body")
        layer.resized.connect(self._fit)
        self._stage.on_draw(lambda: layer.draw(self.particles.largest))
        return layer

    def add(self, label: str, size: float, color: str | None, state: dict[str, float]) -> TextBody:
        body = TextBody(self.particles, self._reserve(state))
        body.text, body.size, body.color = label, size, color
        body.element = self._layer[body.index]

        def follow(name: str) -> None:
            if name in ("text", "size", "color") and not body.removed:
                self._dress(body)
            self._stage.wake()

        body.changed.connect(follow)
        follow("text")
        return body

    def adopt(self, element: Element, state: dict[str, float]) -> Body:
        body = Body(self.particles, self._reserve(state))
        body.element = element
        body.changed.connect(self._stage.wake)
        self._layer.adopt({body.index: element})
        self._fit([body.index])
        return body

    def _reserve(self, state: dict[str, float]) -> int:
        particles = self.particles
        if particles.count == particles.capacity:
            self._stage.world.reserve(particles, particles.capacity + 1)
            self._layer.grow([""])
        return particles.add(slot=None, **state)

    def _dress(self, body: TextBody) -> None:
        body.element.firstChild.data = body.text
        styles.css(body.element, font_size=f"{body.size}px", color=body.color)
        # One glyph is a ball, and a word a capsule. Only a word need be measured.
        width = body.element.offsetWidth if len(text.graphemes(body.text)) > 1 else 0
        self.particles.shape(body.index, body.size / 2, max(0, width - body.size) / 2)

    def _fit(self, indices: list[int]) -> None:
        for i in indices:
            width, height = self._layer.adopted[i].size
            self.particles.shape(i, 0, width / 2, height / 2)
        self._stage.wake()
