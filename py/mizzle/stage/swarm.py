"""A set of particles, each drawn as one pooled glyph."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Any

from mizzle import checks
from mizzle.browser import page, styles
from mizzle.browser.text import GLYPH_CORNER, glyphs, visible
from mizzle.physics import Area, Drag, Emitter, Gravity, Line, Particle, Particles, Spray, Wind
from mizzle.physics.limits import count_check
from mizzle.physics.sources import Source, Span, life_check
from mizzle.render.layer import Layer
from mizzle.settings import Setting, Tunable
from mizzle.stage import ageing
from mizzle.stage.host import Host

size_check = checks.number(1, 1000)

CULL_FROM = 1000
"""A swarm so large hides its strays, which Chromium is very slow to sort into layers."""

FREE_STEP = 1 / 15
"""The longest step, under slow frames, of a swarm in free flight."""

Place = Any
"""An (x, y), a `Line`, an `Area` or an element."""


class Swarm(Tunable):
    """Up to `count` particles. Each slot is a div that shows a grapheme picked from `text`."""

    text = Setting(visible)
    count = Setting(count_check)
    size = Setting(size_check)
    color: Setting[str | Sequence[str] | None] = Setting(ageing.colors)
    scale: Setting[Any] = Setting(checks.one_or_more(checks.number(0, 100)))
    opacity: Setting[Any] = Setting(checks.one_or_more(checks.fraction))
    particles: Particles
    together: bool = False
    """Set this if particles born together move alike: they can then share their writes."""

    def __init__(
        self,
        stage: Host,
        text: str,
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
        self._stage, self._veil = stage, None
        self._layer = Layer(stage, self.particles, f"{class_name} mizzle-glyph")
        self._glyphs: list[str] = []
        self._scales: list[float] | None = None
        self._tinted, self._empty = False, True
        self._longest = 1
        """The most characters that a particle has been given."""
        self._added: dict[int, str | None] = {}
        """The slots that `add` filled, and the glyph that each was given."""
        self.particles.removed.connect(self._removed)
        self.changed.connect(self._changed)
        for name in ("text", "count", "size"):
            self._changed(name)
        stage.on_draw(self._draw)

    @checks.options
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
            self._longest = max(self._longest, len(glyph))
            self._layer.say(i, glyph)
        particle = Particle(self.particles, i)
        particle.launch()
        particle.changed.connect(self._stage.wake)
        self._stage.wake()
        return particle

    @checks.options
    def emit(
        self,
        at: Place,
        rate: float,
        *,
        speed: Span = (50, 200),
        direction: float = -90,
        spread: float = 360,
        spin: Span = 0,
        life: Span | None = 2,
    ) -> Emitter:
        """Launch `rate` particles a second. A pair of numbers is a range to pick from."""
        rate = checks.distance("rate", rate)
        spray = self._spray(at, follow=True)
        launch = spray(speed=speed, direction=direction, spread=spread, spin=spin, life=life)
        emitter = Emitter(launch, rate)
        emitter.changed.connect(self._stage.wake)
        self.particles.emitters.append(emitter)
        self._stage.wake()
        return emitter

    @checks.options
    def burst(
        self,
        at: Place,
        count: int,
        *,
        speed: Span = (50, 200),
        direction: float = -90,
        spread: float = 360,
        spin: Span = 0,
        life: Span | None = 2,
    ) -> None:
        """Launch `count` particles at once, or as many as there is room for."""
        count = count_check("count", count)
        spray = self._spray(at, follow=False)
        launch = spray(speed=speed, direction=direction, spread=spread, spin=spin, life=life)
        Emitter(launch, 0).burst(self.particles, count)
        self._stage.wake()

    def fade(self, *stops: tuple[float, float]) -> None:
        """Fade by height: each stop is a y and the opacity there. No stops, no fade."""
        stage = self._stage
        pairs = sorted(map(_stop, stops), key=lambda stop: stop[0])
        if stage.path.fade == "mask":
            shape = _gradient("black", pairs)
            self._layer.style(_webkit_mask_image=shape, mask_image=shape)
            self._layer.element.classList.toggle("mizzle-apart", bool(shape))
            return
        if self._veil is None:
            self._veil = styles.make("mizzle-layer", color=stage.background, z_index=1)
            self._layer.element.append(self._veil)
            self._layer.style(isolation="isolate")
        shape = _gradient("currentcolor", [(y, 1 - alpha) for y, alpha in pairs])
        styles.css(self._veil, background_image=shape)

    @property
    def _flies_free(self) -> bool:
        """Whether it meets nothing, under forces that are the same everywhere."""
        own, world = self.particles, self._stage.world
        uniform = all(type(each) in (Gravity, Drag, Wind) for each in (*own.forces, *world.forces))
        steady = all(isinstance(each, Emitter) for each in own.emitters)
        return uniform and steady and not (own.solver or own.constraints or world.constraints)

    def _draw(self) -> None:
        if self.particles.longest_step in (0, FREE_STEP):  # Any other is its user's choice.
            self.particles.longest_step = FREE_STEP * self._flies_free
        was_empty, self._empty = self._empty, not self.particles.count
        if was_empty and self._empty:
            return
        scales = self._scales
        many = self.count >= CULL_FROM and not self.together
        self._layer.cull(self.size * max(self.scale) * (self._longest + 2) if many else inf)
        ages = ageing.ages(self.particles) if self._tinted or scales else b""
        self._layer.draw(
            self.size * GLYPH_CORNER * max(self.scale),
            color=ages.translate(self._shades) if self._tinted else None,
            scale=list(map(scales.__getitem__, ages)) if scales else None,
            together=self.together,
        )

    def _changed(self, name: str) -> None:
        pick, layer = self._stage.random.choices, self._layer
        if name == "text":
            self._glyphs = glyphs(self.text)
            picked = pick(self._glyphs, k=len(layer))
            layer.fill([self._added.get(i) or glyph for i, glyph in enumerate(picked)])
        elif name == "count":
            self._stage.world.reserve(self.particles, self.count)
            self._shades = ageing.shades(self.count)
            layer.grow(pick(self._glyphs, k=max(0, self.count - len(layer))))
        else:
            self._restyle()
        self._stage.wake()

    def _removed(self, i: int) -> None:
        if i in self._added:
            self._stage.redraw()
        if self._added.pop(i, None):
            self._layer.say(i, self._stage.random.choice(self._glyphs))

    def _restyle(self) -> None:
        tints = self.color if isinstance(self.color, tuple) else None
        self._layer.style(font_size=f"{self.size}px", color=None if tints else self.color)
        self._scales = None if self.scale == (1,) else ageing.ramp(self.scale)
        self._tinted = self._tinted or bool(tints) or self.opacity != (1,)
        if self._tinted:
            self._layer.set_palette(ageing.palette(tints or ["currentcolor"], self.opacity))

    def _spray(self, at: Place, *, follow: bool) -> Callable[..., Spray]:
        source = self._source(at, follow=follow)
        return partial(Spray, source, self._stage.random, radius=self.size / 2)

    def _source(self, at: Any, *, follow: bool) -> Source:
        if isinstance(at, (Line, Area)):
            return type(at)(*(checks.real("at", each) for each in at)).pick
        if isinstance(at, (tuple, list)) and len(at) == 2:
            x, y = checks.point("at", at)
            return Line(x, y, x, y).pick
        element, surface = page.find_one("at", at), self._stage.surface
        surface.measure()
        area = Area(*surface.box(element))

        def measure() -> None:
            nonlocal area
            if element.isConnected:
                area = Area(*surface.box(element))

        if follow:
            surface.measured.connect(measure)
        return lambda random: area.pick(random)  # noqa: PLW0108 (the area is replaced)


def _stop(stop: object) -> tuple[float, float]:
    if not isinstance(stop, (tuple, list)) or len(stop) != 2:
        raise checks.refusal(TypeError, "each of the stops", "a pair (y, opacity)", stop)
    return checks.real("the stops' y", stop[0]), checks.fraction("the stops' opacity", stop[1])


def _gradient(color: str, stops: Sequence[tuple[float, float]]) -> str | None:
    parts = [f"color-mix(in srgb, {color} {a:.1%}, transparent) {y:.0f}px" for y, a in stops]
    return f"linear-gradient(in srgb, {', '.join([parts[0], *parts])})" if parts else None
