"""Single particles that a program holds on to: its own texts, and elements of the page."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from mizzle import checks
from mizzle.browser import page, styles, text
from mizzle.browser.page import Element
from mizzle.checks import T
from mizzle.physics import Links, Particle
from mizzle.physics.limits import friction_check, mass_check
from mizzle.physics.outlines import MOST_CORNERS, Outline, Point, is_simple, simplified
from mizzle.render.layer import Layer
from mizzle.settings import Setting
from mizzle.signals import Signal
from mizzle.stage.host import Host
from mizzle.stage.swarm import size_check

Form = Literal["circle", "pill", "box"] | Sequence[Point] | None
"""A shape by its name, or a polygon's corners in pixels from the centre."""

B = TypeVar("B", bound="Body")


def _form_check(name: str, value: Any) -> Form:
    if value is None or isinstance(value, str):
        return checks.one_of(None, "circle", "pill", "box")(name, value)
    accepts = (
        f"'circle', 'pill', 'box', or 3 to {MOST_CORNERS} corners (x, y) whose edges do not cross"
    )
    corners = [checks.point(name, each) for each in checks.listed(name, value, accepts)]
    if not (2 < len(corners) <= MOST_CORNERS and is_simple(polygon := simplified(corners))):
        raise checks.refusal(ValueError, name, accepts, value)
    return polygon


class Traits(NamedTuple):
    """What matters only to a solid body."""

    shape: Form = None
    bounce: float | None = None
    friction: float | None = None
    rotate: bool = True
    sensor: bool = False
    group: int | str | None = None

    def checked(self) -> "Traits":
        return Traits(*(vars(Body)[name].check(name, v) for name, v in self._asdict().items()))


class Body(Particle):
    """One particle and its element. A `bounce` or `friction` of None is the stage's."""

    element: Element
    shape: Setting[Form] = Setting(_form_check)
    bounce = Setting(checks.optional(checks.fraction))
    friction = Setting(checks.optional(friction_check))
    rotate = Setting(checks.flag)
    sensor = Setting(checks.flag)
    group = Setting(checks.seed)

    def __init__(self, bodies: "Bodies", index: int, traits: Traits) -> None:
        super().__init__(bodies.particles, index)
        vars(self).update(traits._asdict())
        self._bodies, self._looks = bodies, Outline(0)

    @property
    def outline(self) -> Outline:
        """The shape that it collides by."""
        looks, shape = self._looks, self.shape
        across, down = looks.half_width + looks.radius, looks.half_height + looks.radius
        if shape is None:
            return looks
        if not isinstance(shape, str):
            across, down = (max(abs(corner[k]) for corner in shape) for k in (0, 1))
            return Outline(0, across, down, tuple(shape), looks.tilt)
        radius = 0 if shape == "box" else min(across, down)
        across, down = (0, 0) if shape == "circle" else (across - radius, down - radius)
        return Outline(radius, across, down, tilt=looks.tilt)

    @property
    def touching(self) -> list[Any]:
        """The bodies, walls and obstacles that it is in contact with, or as a sensor, overlaps."""
        return [] if self.removed else self._bodies.rigid().touching(self)

    def on_collide(self, callback: Callable[[Any, Any], T]) -> Callable[[Any, Any], T]:
        """Call `callback(other, contact)` when it hits a body, a wall or an obstacle."""
        self._bodies.rigid().listen(
            "collide", self, checks.function("on_collide's callback", callback)
        )
        return callback

    def on_separate(self, callback: Callable[[Any], T]) -> Callable[[Any], T]:
        """Call `callback(other)` when it parts from what it had hit."""
        self._bodies.rigid().listen(
            "separate", self, checks.function("on_separate's callback", callback)
        )
        return callback

    @checks.options
    def push(self, x: float, y: float, *, at: Point | None = None) -> None:
        """Add an impulse: mass times px/s. `at` a point measured from its centre, it spins too."""
        x, y, at = checks.real("x", x), checks.real("y", y), checks.optional(checks.point)("at", at)
        if at and not self.pinned:
            self._bodies.rigid().strike(self, (x, y), at)
        elif not self.pinned:
            self.vx, self.vy = self.vx + x / self.mass, self.vy + y / self.mass


class TextBody(Body):
    """A body drawn as a piece of text."""

    text = Setting(text.visible)
    size = Setting(size_check)
    color = Setting(page.optional_color)


def checked_state(mass: float, pinned: bool, **numbers: float) -> dict[str, Any]:
    state = {name: checks.real(name, value) for name, value in numbers.items()}
    return state | {"mass": mass_check("mass", mass), "pinned": checks.flag("pinned", pinned)}


class Bodies:
    """A stage's bodies: one set of particles, so that any two can be linked."""

    def __init__(self, stage: Host, rigid: Callable[[], Any]) -> None:
        """`rigid()` makes them solid, if they are not, and gives the stage's `Rigid`."""
        self._stage, self.rigid = stage, rigid
        self.particles = stage.world.add_set()
        self.links = Links(self.particles)
        self.all: dict[int, Body] = {}
        self.changed = Signal()
        """Emits a body and the name of what was set, or "" as it comes or goes."""
        self.particles.removed.connect(self._removed)

    @functools.cached_property
    def layer(self) -> Layer:
        """Made for the first body, so that a refused call adds nothing to the page."""
        layer = Layer(self._stage, self.particles, "mizzle-body")
        layer.resized.connect(self._fit)
        self._stage.on_draw(lambda: layer.draw(self.particles.largest))
        return layer

    def add(
        self, label: str, size: float, color: str | None, state: dict[str, Any], traits: Traits
    ) -> TextBody:
        label, size = text.visible("text", label), size_check("size", size)
        color = page.optional_color("color", color)
        (body,) = self._make(TextBody, 1, state, traits)
        body.text, body.size, body.color = label, size, color
        body.element = self.layer[body.index]
        self._dress(body)
        self._enlist(body)
        return body

    def adopt(self, elements: list[Element], state: dict[str, Any], traits: Traits) -> list[Body]:
        from mizzle.render.adopted import lenders

        if any(page.contains(each, self._stage.surface.root) for each in elements):
            raise ValueError("element must not be the stage's own target, or contain it")
        if not elements:
            return []
        bodies = self._make(Body, len(elements), state, traits)
        self.layer.adopt({body.index: each for body, each in zip(bodies, elements, strict=True)})
        for body, element in zip(bodies, elements, strict=True):
            lenders[element.js_id] = adopted = self.layer.adopted[body.index]
            adopted.undo.callback(lenders.pop, element.js_id)
            body.element, body._looks = element, adopted.outline
            self._enlist(body)
        return bodies

    def _make(self, kind: type[B], count: int, state: dict[str, Any], traits: Traits) -> list[B]:
        particles, traits, pinned = self.particles, traits.checked(), state.pop("pinned")
        self._stage.world.reserve(particles, max(particles.capacity, particles.count + count))
        if traits != Traits():
            self.rigid()
        self.layer.grow([""] * (particles.capacity - len(self.layer)))
        bodies = [kind(self, particles.add(slot=None, **state), traits) for _ in range(count)]
        particles.pinned.update(body.index for body in bodies if pinned)
        return bodies

    def _enlist(self, body: Body) -> None:
        self.all[body.index] = body
        body.launch()
        body.changed.connect(functools.partial(self._follow, body))
        self._follow(body, "")

    def _follow(self, body: Body, name: str) -> None:
        if body.removed:
            return
        if name in Traits._fields:
            self.rigid()
        if isinstance(body, TextBody) and name in ("text", "size", "color"):
            self._dress(body)
        if name in ("", "text", "size", "shape"):
            self.particles.shape(body.index, *body.outline[:3])
        self.changed.emit(body, name)
        self._stage.wake()

    def _dress(self, body: TextBody) -> None:
        body.element.firstChild.data = body.text
        styles.css(body.element, font_size=f"{body.size}px", color=body.color)
        # One glyph is a ball, and a word a capsule. Only a word need be measured.
        width = body.element.offsetWidth if len(text.graphemes(body.text)) > 1 else 0
        body._looks = Outline(body.size / 2, max(0, width - body.size) / 2)

    def _fit(self, indices: list[int]) -> None:
        for i in indices:
            self.all[i]._looks = self.layer.adopted[i].outline
            self._follow(self.all[i], "size")

    def _removed(self, i: int) -> None:
        if body := self.all.pop(i, None):
            self.changed.emit(body, "")
        self._stage.wake()
