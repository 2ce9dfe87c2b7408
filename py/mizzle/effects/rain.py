"""Letters that fall from a cloud of letters, and bounce off the pointer."""

from collections.abc import Hashable
from math import copysign, inf, sqrt
from random import Random

from mizzle import LETTERS, Depth, ReducedMotion, Setting, Stage, Touch, Transform, checks
from mizzle.browser import GLYPH_CORNER, Target
from mizzle.effects import cumulus
from mizzle.effects.cloud import CloudBank, cloud_scale
from mizzle.effects.shower import Shower
from mizzle.physics import MAX_PARTICLES, Particles, Wind

SLOWEST, FASTEST = 74.0, 92.0
"""The speed of a drop as it leaves the cloud."""

DRIFT = 12.0
SPIN = 300.0

SPLASH = 0.9
"""The most sideways speed that a drop gains as it lands, as a share of its bounce."""

RUN_OFF = 520.0
RUNNING = 60.0
"""A drop this fast keeps its way, or it would dither for ever where two boxes meet."""

LINGER = 4.0
"""Seconds after which a drop that has not found its way off the obstacles dries up."""

FADE = ((0.2, 1.0), (0.55, 0.6), (0.8, 0.24), (1.0, 0.0))
LATE_FADE = ((0.85, 1.0), (1.0, 0.0))
"""Opacity at shares of the way down. With obstacles, drops must still show where they land."""

REST = 0.04
"""Seconds that even the slowest drop waits, hidden, before it falls again."""


@checks.options
def rain(
    target: Target = None,
    *,
    text: str = LETTERS,
    drops: int = 300,
    onto: Target = None,
    size: float = 16,
    color: str | None = None,
    gravity: float = 280,
    wind: float = 0,
    cloud: bool | None = None,
    pointer: bool = True,
    fade: bool = True,
    layer: Depth = "over",
    background: str | None = None,
    seed: int | str | None = None,
    touch: Touch = "scroll",
    transform: Transform | None = None,
    reduced_motion: ReducedMotion = "respect",
) -> "Rain":
    """Rain `drops` graphemes of `text` over the viewport, or over the first match.

    They bounce off the pointer, and off every match of `onto`. Options are live on the result.
    """
    shower = Rain(reduced_motion=reduced_motion)
    with shower.starting(target) as place:
        shower.text, shower.drops, shower.size, shower.color = text, drops, size, color
        shower.gravity, shower.wind, shower.onto = gravity, wind, onto
        # Clouds would cover the headings at the top of a page, and rain only below them.
        shower.cloud = onto is None if cloud is None else cloud
        shower.pointer, shower.fade = pointer, fade
        shower._begin(
            Stage(
                place,
                layer=layer,
                background=background,
                seed=seed,
                touch=touch,
                transform=transform,
            )
        )
    return shower


class Rain(Shower):
    """The handle of `rain`."""

    drops = Setting(checks.whole(0, MAX_PARTICLES))
    gravity = Setting(checks.number(20, 5000))
    cloud = Setting(checks.flag)
    pointer = Setting(checks.flag)
    fade = Setting(checks.flag)

    _BOUNCE = 0.32
    _SNUG = 0.5 / GLYPH_CORNER

    def _begin(self, stage: Stage) -> None:
        self.play_on(stage)
        self._swarm = stage.swarm(
            self.text, count=self.drops, size=self.size, class_name="mizzle-drop"
        )
        self._swarm.together = True
        self._wind = Wind(self.wind)
        self._swarm.particles.forces.append(self._wind)
        self._clouds = CloudBank(stage, Random(stage.random.random()))
        self._umbrella = stage.umbrella(0, bounce=0.45)
        self._start_falling(self._swarm.particles)
        stage.skip(stage.world.dt)

    def _launch(self, drops: Particles, slot: int) -> None:
        uniform = self.stage.random.uniform
        drops.add(
            uniform(0, self.stage.width),
            self._top,
            self.wind + uniform(-DRIFT, DRIFT),
            uniform(SLOWEST, FASTEST),
            angle=uniform(-30, 30),
            spin=uniform(-SPIN, SPIN),
            radius=self.size * GLYPH_CORNER,
            life=self._lifetime + LINGER if self.onto else inf,
            slot=slot,
        )

    def _bury(self, drops: Particles, i: int) -> None:
        """Where an obstacle covers the sky, its drops come out below it, as if from behind."""
        key = self._nearest(i)
        covers_sky = self._obstacles and self._obstacles.whole[key].top < max(
            self._obstacles.ceilings[key], self._top
        )
        drops.remove(i)
        if covers_sky:
            self._launch(drops, i)
            x, y = self._below(key)
            drops.shift(i, x - drops.x[i], y - drops.y[i])

    def _hit(self, drops: Particles, i: int, key: Hashable, nx: float, ny: float) -> None:
        """Scatter a drop that lands, and run one that lies there off to the nearer edge."""
        if not 0 < drops.x[i] < self.stage.width:
            drops.remove(i)  # Or it would run round and round a box as wide as the stage.
        elif ny < -0.9 and self._obstacles:
            box = self._obstacles.boxes[key]
            if box.top > self._obstacles.whole[key].top:  # Its top is out of sight.
                self._bury(drops, i)
                return
            drops.px[i] += (drops.y[i] - drops.py[i]) * SPLASH * drops.spin[i] / SPIN
            speed = (drops.x[i] - drops.px[i]) / drops.dt
            downhill = box.angle or 2 * drops.x[i] - box.left - box.right
            way = speed if abs(speed) > RUNNING else downhill
            drops.push(i, copysign(RUN_OFF, way), 0.0)

    def _fit(self) -> None:
        stage, swarm, scale = self.stage, self._swarm, cloud_scale(self.stage)
        base = cumulus.BASE * scale if self.cloud else 0
        self._top = base - 18 * scale if self.cloud else -self.size
        self._bottom = stage.height + (0 if self.fade else self.size)
        fall = max(1.0, self._bottom - self._top)
        self._lifetime = (sqrt(SLOWEST**2 + 2 * self.gravity * fall) - SLOWEST) / self.gravity
        self._emitter.rate = self.drops / (self._lifetime + REST) if stage.height else 0
        self._allow_long_steps(FASTEST + self.gravity * self._lifetime)
        stage.gravity, self._wind.speed = self.gravity, self.wind

        stops = [(self._top, 0.0), (base + 26 * scale, 1.0)] if self.cloud else []
        if self.fade:
            below = max(0.0, stage.height - base)
            stops += [
                (base + share * below, alpha) for share, alpha in (LATE_FADE if self.onto else FADE)
            ]
        swarm.fade(*stops)
        swarm.size = self.size
        swarm.color = self._umbrella.color = self.color
        self._clouds.show(self.text, self.color, shown=self.cloud)
        self._umbrella.radius = 56 if self.pointer else 0

    def _changed(self, name: str) -> None:
        super()._changed(name)
        drops = self._swarm.particles
        if name == "drops":
            self._swarm.count = self.drops
        elif name == "text":
            self._swarm.text = self.text
        elif name == "size":
            for i in drops.live:
                drops.shape(i, self.size * GLYPH_CORNER)
        self._fit()
        if self.held and name in ("drops", "cloud"):
            self._compose()

    def _compose(self) -> None:
        if self.count < 0.9 * self.drops or self.stage.time < self._lifetime:
            self.stage.skip(min(60, self._lifetime))
