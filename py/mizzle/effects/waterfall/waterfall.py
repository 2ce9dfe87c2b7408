"""A text that pours over the page as a liquid."""

from collections import deque
from math import copysign, inf

from mizzle import (
    LETTERS,
    Depth,
    Handle,
    Layer,
    ReducedMotion,
    Setting,
    Stage,
    Touch,
    Transform,
    browser,
    checks,
)
from mizzle.browser import GLYPH_CORNER, MAX_TEXT, Target, graphemes, visible
from mizzle.effects.waterfall.spout import Spout, is_wide, typeset
from mizzle.physics import Liquid, Particles, Spoon

TEXT = f"{LETTERS} " * 5

SPACING, WIDE_SPACING = 0.9, 1.3
"""Ems between the letters of a pool."""

DRAIN, SHRINK = 1.5, 0.4
"""Seconds that draining takes. In the last of them, what still lies on obstacles shrinks away."""

LEAN, STEEPEST = 0.2, 50.0
"""Degrees that a letter leans for each pixel a second sideways, and the most."""

FOAMS_AT, SHADES = 70.0, 4
"""A letter is one shade nearer the foam's colour for each `FOAMS_AT` pixels a second."""


@checks.options
def waterfall(
    target: Target = None,
    *,
    text: str = TEXT,
    letters: int | None = None,
    onto: Target = None,
    at: float = 0.5,
    flow: float = 70,
    size: float = 16,
    color: str | None = None,
    foam: str | None = None,
    gravity: float = 500,
    viscosity: float = 0.2,
    cohesion: float = 0.3,
    pointer: bool = True,
    layer: Depth = "over",
    seed: int | str | None = None,
    touch: Touch = "scroll",
    transform: Transform | None = None,
    reduced_motion: ReducedMotion = "respect",
) -> "Waterfall":
    """Pour `text` into the viewport, or into the first match, as a liquid of letters.

    It flows over every match of `onto`, and the pointer stirs it. Options are live on the result.
    """
    fall = Waterfall(reduced_motion=reduced_motion)
    with fall.starting(target) as place:
        fall.text, fall.letters, fall.onto, fall.at, fall.flow = text, letters, onto, at, flow
        fall.size, fall.color, fall.foam, fall.pointer = size, color, foam, pointer
        fall.gravity, fall.viscosity, fall.cohesion = gravity, viscosity, cohesion
        fall._begin(Stage(place, layer=layer, seed=seed, touch=touch, transform=transform))
    return fall


class Waterfall(Handle):
    """The handle of `waterfall`."""

    stage: Stage
    text = Setting(visible)
    letters = Setting(checks.optional(checks.whole(0, MAX_TEXT)))
    onto = Setting(browser.optional_targets)
    at = Setting(checks.fraction)
    flow = Setting(checks.number(5, 300))
    size = Setting(checks.number(8, 96))
    color = Setting(browser.optional_color)
    foam = Setting(browser.optional_color)
    gravity = Setting(checks.number(100, 1000))
    viscosity = Setting(checks.fraction)
    cohesion = Setting(checks.fraction)
    pointer = Setting(checks.flag)

    def _begin(self, stage: Stage) -> None:
        self.play_on(stage)
        stage.world.catch_up = 1 / 30
        self._drops = drops = stage.world.add_set()
        self._liquid, self._spout = Liquid(), Spout(drops, stage.random)
        self._spoons: dict[int, Spoon] = {}
        self._pointer = stage.pointer
        self._layer = Layer(stage, drops, "mizzle-letter mizzle-glyph")
        self._wide = self._tinted = self._wanted = False
        self._empty_at: float | None = None

        drops.turns = True
        drops.emitters.append(self._feed)
        drops.forces += [self._stir, self._liquid, _lean]
        self._walls = stage.walls(bounce=0, friction=0, top=False)
        self._obstacles = stage.obstacles(self.onto, bounce=0, friction=0.05)
        self._obstacles.on_buried = lambda _, i: self._spout.take_back(i)
        stage.constrain(self._liquid.steady)
        stage.constrain(self._recover)
        stage.on_draw(self._draw)
        stage.on_resize(self._reshape)
        stage.on_hold(self._compose)
        self.changed.connect(self._changed)
        self.pour()

    @property
    def count(self) -> int:
        """How many letters have been poured and not drained."""
        return self._drops.count

    @property
    def settled(self) -> bool:
        """Whether it has come to rest, and so asks for no frames."""
        return self.stage.world.resting

    def pour(self) -> None:
        """Pour the text from its start, once what is there has drained."""
        self._empty(then_pour=True)

    def drain(self) -> None:
        """Stop pouring, and let it all run out through the floor."""
        self._empty(then_pour=False)

    def _empty(self, *, then_pour: bool) -> None:
        if self.stopped:
            return
        self._wanted = then_pour
        if not self.count or not self.stage.running:
            self._refill()
        elif self._empty_at is None:
            self._empty_at = self.stage.time + DRAIN
        self._fit()
        if self.held:
            self._compose()

    def _refill(self) -> None:
        self._drops.clear()
        self._empty_at = None
        letters, lines = typeset(graphemes(self.text), self.letters if self._wanted else 0)
        self.stage.world.reserve(self._drops, len(letters))
        self._layer.fill(letters)
        self._spout.lines, self._wide = deque(lines), is_wide(letters)
        self._fit()

    def _fit(self) -> None:
        """Work out all that follows from the settings and the stage's size."""
        stage, spout, liquid = self.stage, self._spout, self._liquid
        spout.spacing = liquid.spacing = self.size * (WIDE_SPACING if self._wide else SPACING)
        spout.at, spout.flow = self.at, self.flow
        spout.width, spout.height = stage.width, stage.height
        liquid.viscosity, liquid.cohesion = self.viscosity, self.cohesion
        stage.gravity = self.gravity
        self._walls.height = stage.height if self._empty_at is None else checks.FAR
        for i in self._drops.live:
            self._drops.shape(i, spout.radius(i))
        self._layer.style(font_size=f"{self.size}px", color=self.color)
        self._tinted = self._tinted or bool(self.foam)
        if self._tinted:
            mix = f"color-mix(in oklab, currentcolor, {self.foam or 'currentcolor'}"
            self._layer.set_palette([f"{mix} {k / SHADES:.0%})" for k in range(SHADES + 1)])

    def _changed(self, name: str) -> None:
        if name == "onto":
            self._obstacles.onto = self.onto
        if name in ("text", "letters") or (self.held and self._wanted and name in ("size", "onto")):
            self.pour()
        else:
            self._fit()

    def _feed(self, drops: Particles, dt: float) -> None:
        self._spout.boxes = self._obstacles.boxes.values()
        if self._empty_at is None:
            busy = self._spout.pour()
        else:
            busy = True
            if self.stage.time > self._empty_at or not drops.count:
                self._refill()
        if busy:
            self.stage.world.wake()

    def _recover(self, drops: Particles, dt: float) -> None:
        """Take back the letters that a moving obstacle has squeezed out of the stage."""
        width, height = self.stage.width, self.stage.height
        draining = self._empty_at is not None
        below = drops.outside(drops.y, -inf, height + draining * self.size)
        for i in sorted({*drops.outside(drops.x, 0, width), *below}):
            self._spout.take_back(i)

    def _stir(self, drops: Particles, dt: float) -> None:
        for spoon in self._spoons.values():
            spoon(drops, dt)

    def _follow_pointers(self) -> None:
        """Give each finger a spoon. One that meets no letter leaves the liquid asleep."""
        stage, old = self.stage, self._spoons
        points = self._pointer.points if self.pointer and stage.running else {}
        self._spoons = {key: old.get(key) or Spoon(*point) for key, point in points.items()}
        for key, spoon in self._spoons.items():
            spoon.x, spoon.y = points[key]
            spoon.radius = max(44, 2.5 * self.size)
            if self.settled and spoon.in_way(self._drops):
                stage.world.wake()
            elif self.settled:
                spoon.lift()

    def _draw(self) -> None:
        self._follow_pointers()
        stage, drops = self.stage, self._drops
        scales = colors = None
        if self._empty_at is not None:
            left = (self._empty_at - stage.time) / SHRINK
            scales = [min(1.0, max(0.0, left))] * len(drops.x)
        if self._tinted:
            shade = FOAMS_AT * drops.dt
            colors = [
                k if (k := (abs(x - x0) + abs(y - y0)) // shade) < SHADES else SHADES
                for x, x0, y, y0 in zip(drops.x, drops.from_x, drops.y, drops.from_y, strict=True)
            ]
        self._layer.draw(self.size * GLYPH_CORNER, scale=scales, color=colors)

    def _reshape(self, old_width: float, old_height: float) -> None:
        """Keep the pool on the floor, with its volume. What lies on obstacles is theirs to move."""
        stage, drops, boxes = self.stage, self._drops, self._obstacles.boxes.values()
        wider = stage.width / old_width if old_width else 1
        surface = max(1.0, old_height - drops.count * self._liquid.spacing**2 / (old_width or 1))
        for i in drops.live:
            x, y = drops.x[i], drops.y[i]
            if not any(box.left < x < box.right and y < box.top < stage.height for box in boxes):
                # As a toolbar slides the stream stretches, so it still starts at the spout.
                share = min(1.0, max(0.0, y / surface)) if wider == 1 else 1
                sinks = stage.height - (old_height - y) / wider - y
                drops.shift(i, x * wider - x, sinks * share)
        self._fit()
        if self.held and self._wanted:
            self.pour()

    def _compose(self) -> None:
        """Make a still frame of the whole text: a pool, and the last lines on their way to it."""
        if self._empty_at is not None:
            self._refill()
        if self._spout.lines and self.stage.height:
            total = self._drops.capacity
            falling = int(min(total / 2, 3 * self.flow)) if total <= 1000 else 0
            self._drops.clear()
            self._refill()
            self._spout.boxes = self._obstacles.boxes.values()
            self._spout.lay(falling)
            for _ in range(20 if falling else 0):
                if self._spout.lines:
                    self.stage.skip(0.25)
            self.stage.skip(0.15 if falling else 0)


def _lean(drops: Particles, dt: float) -> None:
    """Letters lean with the current, and stand upright again where it is still."""
    lean, most = LEAN / dt, STEEPEST
    drops.spin = [
        8.0 * ((aim if -most < (aim := (x - x0) * lean) < most else copysign(most, aim)) - angle)
        for x, x0, angle in zip(drops.x, drops.from_x, drops.angle, strict=True)
    ]
