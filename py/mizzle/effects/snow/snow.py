"""Flakes that drift down, settle on the page's elements, and melt."""

from collections.abc import Hashable
from math import cos, exp, inf, radians, sin

from mizzle import Depth, Layer, ReducedMotion, Setting, Stage, Transform, checks
from mizzle.browser import GLYPH_CORNER, Target, glyphs
from mizzle.effects.shower import Shower
from mizzle.effects.snow.field import INK, MOST_LYING, Flake, SnowField
from mizzle.physics import MAX_PARTICLES, Particles

FLAKES = "•••••❅❆"
"""None of these has a colour emoji form, as ❄ has."""

FROST = "color-mix(in srgb, currentcolor 18%, #d2e7ff)"
"""Near white beside light text, and a blue grey that shows on white beside dark text."""

SCALES = (0.5, 0.5, 0.6, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2)
FAR_SPEED = 0.4
"""A smaller flake seems further off: it is fainter, and slower by up to this share."""

SHADES = [f"color-mix(in srgb, currentcolor {ink}%, transparent)" for ink in range(25, 101, 3)]

GRIP = 2.5
"""How fast a flake takes up the speed of the air."""

SWAY = 26.0
APPEAR = 0.5
"""Seconds that a flake takes to grow into sight."""

THICKEST = 2.0
"""Where obstacles leave little sky, snow falls up to this many times as thick."""

FLURRY_SCALES = (0.5, 0.7, 1.0, 0.6, 0.5, 0.8, 0.6, 1.2, 0.5, 0.9, 0.6, 0.7, 0.5, 0.8)
"""In a heavy fall each flurry has the next of these, which are `SCALES` as they fill the sky."""

STEEPEST = -0.6
"""A flake slides off a surface whose normal points up by less than this."""


@checks.options
def snow(
    target: Target = None,
    *,
    text: str = FLAKES,
    flakes: int = 300,
    onto: Target = None,
    size: float = 18,
    color: str | None = None,
    speed: float = 70,
    wind: float = 0,
    melt: float = 30,
    depth: float = 12,
    shelter: bool = False,
    layer: Depth = "over",
    seed: int | str | None = None,
    transform: Transform | None = None,
    reduced_motion: ReducedMotion = "respect",
) -> "Snow":
    """Snow `flakes` graphemes of `text` over the viewport, or over the first match.

    They settle on every match of `onto`, and melt. Options are live on the result.
    """
    flurry = Snow(reduced_motion=reduced_motion)
    with flurry.starting(target) as place:
        flurry.text, flurry.flakes, flurry.size, flurry.color = text, flakes, size, color
        flurry.speed, flurry.wind, flurry.onto = speed, wind, onto
        flurry.melt, flurry.depth, flurry.shelter = melt, depth, shelter
        flurry._begin(Stage(place, layer=layer, seed=seed, transform=transform))
    return flurry


class Snow(Shower):
    """The handle of `snow`."""

    flakes = Setting(checks.whole(0, MAX_PARTICLES))
    speed = Setting(checks.number(10, 1000))
    melt = Setting(checks.number(0.1, 3600))
    depth = Setting(checks.number(0, 100))
    shelter = Setting(checks.flag)

    def _begin(self, stage: Stage) -> None:
        flakes = self.play_on(stage).world.add_set(self.flakes)
        self._glyphs = Layer(stage, flakes, "mizzle-flake mizzle-glyph")
        self._glyphs.set_palette(SHADES)
        self._field: SnowField | None = None
        self._unit = self.size * INK
        self._start_falling(flakes)
        self._falling.forces.append(self._drift)
        self._make_room(self.flakes)
        self._scatter()
        stage.on_draw(self._draw)

    @property
    def settled(self) -> int:
        """How many flakes are lying."""
        return len(self._field or ())

    def _pick(self, count: int) -> list[str]:
        """A bare ❄ is asked for as text. One typed as an emoji stays one."""
        choices = [each + "\ufe0e" * (each == "❄") for each in glyphs(self.text)]
        return self.stage.random.choices(choices, k=max(0, count))

    def _make_room(self, capacity: int) -> None:
        self.stage.world.reserve(self._falling, capacity)
        self._glyphs.grow(self._pick(capacity - len(self._glyphs)))

    def _add(self, slot: int, x: float, y: float, scale: float) -> None:
        uniform = self.stage.random.uniform
        self._falling.add(
            x,
            y,
            self.wind,
            self.speed * _pace(scale),
            angle=uniform(0, 360),
            spin=uniform(-50, 50),
            radius=self._unit * scale,
            slot=slot,
        )

    def _launch(self, flakes: Particles, slot: int) -> None:
        random, flurry = self.stage.random, self._flurry
        scale = (
            FLURRY_SCALES[slot // flurry % len(FLURRY_SCALES)] if flurry else random.choice(SCALES)
        )
        self._add(slot, random.uniform(0, self.stage.width), -self.size, scale)

    @property
    def _flurry(self) -> int:
        """In a heavy fall, so many flakes all over the sky move alike, and share their writes."""
        return Layer.carried_together(self.flakes)

    def _scatter(self) -> None:
        """Snow is slow, so a sky that is short of flakes gets them all over, not from the top."""
        stage, flakes = self.stage, self._falling
        wanted = self.flakes - flakes.count if stage.width and stage.height else 0
        for i in self._emitter.burst(flakes, wanted):
            flakes.shift(i, 0, stage.random.uniform(0, self._bottom + self.size))

    def _drift(self, flakes: Particles, dt: float) -> None:
        """Each flake nears its own falling speed, and sways at its own rate."""
        keep = exp(-GRIP * dt)
        gain, now, unit = dt * (1 - keep) / keep, flakes.time, self._unit
        lean = radians(self.stage.lean)
        wind, speed = self.wind + self.speed * sin(lean), self.speed * cos(lean)
        flakes.slow(keep, keep)
        # A pace is linear in the radius, and there are only seven rates of sway.
        least, more = _pace(0) * gain, (_pace(1) - _pace(0)) * gain / unit
        phases = [now * (0.7 + k * 0.17) for k in range(7)]
        pxs, pys, radii, serials = flakes.px, flakes.py, flakes.radius, flakes.serial
        if flurry := self._flurry:
            for k, first in enumerate(range(0, len(pxs), flurry)):
                sideways = wind + SWAY * sin(phases[k % 7] + k * 2.4)
                for i in flakes.slots[first : first + flurry]:
                    pace = least + more * radii[i]
                    pxs[i] -= pace * sideways
                    pys[i] -= pace * speed
        else:
            for i in flakes.live:
                pace, serial = least + more * radii[i], serials[i]
                pxs[i] -= pace * (wind + SWAY * sin(phases[int(serial) % 7] + serial * 2.4))
                pys[i] -= pace * speed
        if self._field is not None:
            self._field.step(dt)
            missing = max(0.0, 1 - flakes.count / max(1, self.flakes))
            self._emitter.rate = self._rate * min(THICKEST, 1 + 10 * missing)

    def _follow_onto(self) -> None:
        super()._follow_onto()
        if self._obstacles and self._field is None:
            self._field = SnowField(self.stage, self._obstacles, self._fall_again)

    def _hit(self, flakes: Particles, i: int, key: Hashable, nx: float, ny: float) -> None:
        if ny < STEEPEST and self._field is not None and self._obstacles:
            flake = Flake(self._glyphs.texts[i], flakes.radius[i] / self._unit, flakes.angle[i])
            self._field.settle(key, flakes.x[i], flakes.y[i], flake)
            self._pass_behind(i, key)
        elif ny < 0 and flakes.y[i] <= flakes.from_y[i]:  # Wedged between two corners.
            self._pass_behind(i, key)

    def _bury(self, flakes: Particles, i: int) -> None:
        self._pass_behind(i, self._nearest(i))

    def _pass_behind(self, i: int, key: Hashable) -> None:
        """For each flake that an obstacle takes, one comes out below it, as if from behind.

        Otherwise one wide heading would keep all snow from the rest of the page.
        """
        scale = self._falling.radius[i] / self._unit
        self._falling.remove(i)
        if not self.shelter:
            self._add(i, *self._below(key), scale)

    def _fall_again(self, x: float, y: float, flake: Flake) -> None:
        flakes = self._falling
        spare = MAX_PARTICLES - sum(each.capacity for each in self.stage.world.sets)
        if flakes.count == flakes.capacity and flakes.capacity < self.flakes + MOST_LYING:
            self._make_room(flakes.capacity + min(60, spare))
        if (i := flakes.next_slot()) >= 0:
            self._add(i, x, y, flake.scale)
            self._glyphs.say(i, flake.glyph)
            flakes.angle[i] = flakes.from_angle[i] = flake.angle
            flakes.born[i] -= APPEAR

    def _draw(self) -> None:
        if self._field is not None:
            self._field.draw()
        flakes = self._falling
        unit, last, now = self._unit, len(SHADES) - 1, flakes.time + APPEAR * self.held
        # Flakes come in a few sizes, so each size is worked out once.
        scales = {each: each / unit if each > 0 else 0 for each in set(flakes.radius)}
        shades = {radius: min(last, int(scale * last)) for radius, scale in scales.items()}
        widths = list(map(scales.__getitem__, flakes.radius))
        for i in flakes.outside(flakes.born, -inf, now - APPEAR):
            widths[i] = round(widths[i] * (now - flakes.born[i]) / APPEAR, 1)
        colors = list(map(shades.__getitem__, flakes.radius))
        self._glyphs.draw(self.size * GLYPH_CORNER, scale=widths, color=colors, together=True)

    def _fit(self) -> None:
        stage, color = self.stage, self.color or FROST
        self._bottom = stage.height + self.size
        slowness = sum(1 / _pace(scale) for scale in SCALES) / len(SCALES)
        lifetime = (self._bottom + self.size) / self.speed * slowness
        self._emitter.rate = self._rate = self.flakes / lifetime if stage.height else 0
        self._allow_long_steps(self.speed * _pace(max(SCALES)))
        self._glyphs.style(font_size=f"{self.size}px", color=color)
        if self._field is not None:
            self._field.style(self.size, color, self.melt, self.depth)
        stage.wake()

    def _changed(self, name: str) -> None:
        super()._changed(name)
        flakes = self._falling
        if name == "flakes":
            self._make_room(self.flakes)
            self._scatter()
        elif name == "text":
            self._glyphs.fill(self._pick(len(self._glyphs)))
        elif name == "size":
            for i in flakes.live:
                flakes.shape(i, flakes.radius[i] / self._unit * self.size * INK)
            self._unit = self.size * INK
        self._fit()
        if self.held and name == "onto":
            self._compose()

    def _compose(self) -> None:
        self._scatter()
        self.stage.skip(self.stage.world.dt if self.settled or not self.onto else 8)


def _pace(scale: float) -> float:
    return 1 - FAR_SPEED * 2 * (1 - scale)
