"""A set of particles, each drawn as one pooled glyph."""

from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING, Any

from mizzle import checks
from mizzle.dom import ageing, page, styles
from mizzle.dom.sprites import Sprites
from mizzle.dom.text import glyphs, visible
from mizzle.physics import Area, Emitter, Line, Particle, Particles, Spray
from mizzle.physics.limits import count_check
from mizzle.physics.sources import Source, life_check
from mizzle.settings import Setting, Tunable

if TYPE_CHECKING:
    from mizzle.dom.stage import Stage

size_check = checks.number(1, 1000)

CORNER = 0.71
"""From a glyph's centre to the corner of its box, in ems."""


def channels(particles: Particles) -> dict[str, Sequence[float]]:
    """The columns that place and turn a set's elements."""
    names = ["x", "y", "from_x", "from_y"] + (["angle", "from_angle"] if particles.turns else [])
    return {name: getattr(particles, name) for name in names}


class Swarm(Tunable):
    """Up to `count` particles. Each slot is a div that shows a grapheme picked from `text`."""

    text = Setting(visible)
    count = Setting(count_check)
    size = Setting(size_check)
    color = Setting(ageing.colors)
    scale = Setting(ageing.stops(checks.number(0, 100)))
    opacity = Setting(ageing.stops(checks.fraction))

    def __init__(
        self,
        stage: "Stage",
        text: str,
        *,
        count: int,
        size: float,
        color: Any,
        scale: Any,
        opacity: Any,
        class_name: str,
    ) -> None:
        self.text, self.count, self.size, self.color = text, count, size, color
        self.scale, self.opacity = scale, opacity
        class_name = visible("class_name", class_name)
        self.particles = stage.world.add_set(self.count)
        self.together = False
        """Set this if particles born together move alike: they can then share their writes."""
        self._stage = stage
        self._element = stage.layer()
        self._veil = None
        self._sprites = Sprites(self._element, f"{class_name} mizzle-glyph")
        self._glyphs: list[str] = []
        self._scales: list[float] | None = None
        self._tinted = False
        self._added: dict[int, str | None] = {}
        """The slots that `add` filled, and the glyph that each was given."""
        self.particles.on_remove.append(self._removed)
        self.on_change = self._changed
        for name in ("text", "count", "size"):
            self._changed(name)

    def add(
        self,
        x: float,
        y: float,
        vx: float = 0,
        vy: float = 0,
        *,
        text: str | None = None,
        angle: float = 0,
        spin: float = 0,
        life: float | None = None,
    ) -> Particle:
        """Launch one particle exactly so. With `text`, it shows that glyph while it lives."""
        given = {"x": x, "y": y, "vx": vx, "vy": vy, "angle": angle, "spin": spin}
        state = {name: checks.real(name, value) for name, value in given.items()}
        glyph = None if text is None else visible("text", text)
        life = inf if life is None else life_check("life", life)
        i = self.particles.add(**state, life=life, radius=self.size / 2, slot=None)
        self._added[i] = glyph
        if glyph:
            self._sprites.element(i).firstChild.data = glyph
        particle = Particle(self.particles, i)
        particle.on_change = self._stage.wake
        self._stage.wake()
        return particle

    def emit(self, at: Any, rate: float, **spray: Any) -> Emitter:
        """Launch `rate` particles a second from an (x, y), a `Line`, an `Area` or an element.

        The options are `speed`, `direction`, `spread`, `spin` and `life`.
        """
        rate = checks.distance("rate", rate)
        emitter = Emitter(self._spray(at, spray, follow=True), rate)
        emitter.on_change = self._stage.wake
        self.particles.emitters.append(emitter)
        self._stage.wake()
        return emitter

    def burst(self, at: Any, count: int, **spray: Any) -> None:
        """Launch `count` particles at once, or as many as there is room for."""
        count = count_check("count", count)
        Emitter(self._spray(at, spray, follow=False), 0).burst(self.particles, count)
        self._stage.wake()

    def fade(self, *stops: tuple[float, float]) -> None:
        """Fade by height: each stop is a y and the opacity there. No stops, no fade."""
        stage = self._stage
        pairs = sorted(map(_stop, stops), key=lambda stop: stop[0])
        if stage.path.fade == "mask":
            shape = _gradient("black", pairs)
            styles.css(self._element, _webkit_mask_image=shape, mask_image=shape)
            self._element.classList.toggle("mizzle-apart", bool(shape))
            return
        if self._veil is None:
            self._veil = styles.make("mizzle-layer", color=stage.background, z_index=1)
            self._element.append(self._veil)
            styles.css(self._element, isolation="isolate")
        shape = _gradient("currentcolor", [(y, 1 - alpha) for y, alpha in pairs])
        styles.css(self._veil, background_image=shape)

    def draw(self) -> None:
        stage = self._stage
        columns = channels(self.particles)
        if self._tinted or self._scales:
            ages = ageing.ages(self.particles)
            if self._tinted:
                columns["color"] = ages
            if scales := self._scales:
                columns["width"] = [scales[age] for age in ages]
        stage.paint(
            self._sprites,
            columns,
            self.size * CORNER * max(self.scale),
            together=self.together and not stage.path.plain,
            instead=stage.drawn_clear(self.particles),
        )

    def _changed(self, name: str) -> None:
        pick, sprites = self._stage.random.choices, self._sprites
        if name == "text":
            self._glyphs = glyphs(self.text)
            picked = pick(self._glyphs, k=sprites.size)
            sprites.retext([self._added.get(i) or glyph for i, glyph in enumerate(picked)])
        elif name == "count":
            self._stage.world.reserve(self.particles, self.count)
            sprites.grow(pick(self._glyphs, k=max(0, self.count - sprites.size)))
        else:
            self._restyle()
        self._stage.wake()

    def _removed(self, i: int) -> None:
        if i in self._added:
            self._stage.redraw()
        if self._added.pop(i, None):
            self._sprites.element(i).firstChild.data = self._stage.random.choice(self._glyphs)

    def _restyle(self) -> None:
        tints = self.color if isinstance(self.color, tuple) else None
        styles.css(self._element, font_size=f"{self.size}px", color=None if tints else self.color)
        self._scales = None if self.scale == (1,) else ageing.ramp(self.scale)
        self._tinted = self._tinted or bool(tints) or self.opacity != (1,)
        if self._tinted:
            self._sprites.set_palette(ageing.palette(tints or ["currentcolor"], self.opacity))

    def _spray(self, at: Any, options: dict[str, Any], *, follow: bool) -> Spray:
        source = self._source(at, follow=follow)
        return Spray(source, self._stage.random, radius=self.size / 2, **options)

    def _source(self, at: Any, *, follow: bool) -> Source:
        if isinstance(at, (Line, Area)):
            return type(at)(*(checks.real("at", each) for each in at)).pick
        if isinstance(at, (tuple, list)) and len(at) == 2:
            x, y = (checks.real("at", each) for each in at)
            return Line(x, y, x, y).pick
        element, surface = page.find_all("at", at)[0], self._stage.surface
        surface.measure()
        area = Area(*surface.box(element))

        def measure() -> None:
            nonlocal area
            if element.isConnected:
                area = Area(*surface.box(element))

        if follow:
            surface.on_measure.append(measure)
        return lambda random: area.pick(random)  # noqa: PLW0108 (the area is replaced)


def _stop(stop: object) -> tuple[float, float]:
    if not isinstance(stop, (tuple, list)) or len(stop) != 2:
        raise checks.refusal(TypeError, "each of the stops", "a pair (y, opacity)", stop)
    return checks.real("the stops' y", stop[0]), checks.fraction("the stops' opacity", stop[1])


def _gradient(color: str, stops: Sequence[tuple[float, float]]) -> str | None:
    parts = [f"color-mix(in srgb, {color} {a:.1%}, transparent) {y:.0f}px" for y, a in stops]
    return f"linear-gradient(in srgb, {', '.join([parts[0], *parts])})" if parts else None
