"""A burst of paper, text or clones, which ends by itself."""

from collections.abc import Sequence
from math import atan2, degrees, exp, hypot, sin
from typing import Any

from mizzle import Handle, ReducedMotion, Setting, Stage, Transform, browser, checks
from mizzle.browser import Element, Target
from mizzle.effects.confetti.origin import origin
from mizzle.effects.confetti.paper import Paper, PaperShape, shapes_check, words
from mizzle.physics import MAX_PARTICLES, Area, Particles, Spray

COLORS = ("#ff4d6d", "#ff8c42", "#ffcb3d", "#2ed3a0", "#38aefc", "#9b6bff", "#ff8ad0")
PAPER = ("strip", "square", "strip", "circle", "strip", "curl", "square")

DRAG = 3.2
FLUTTER = 95.0
"""The most sideways speed that a falling piece gets from the air."""

SPIN = 260.0


@checks.options
def confetti(
    source: Any = None,
    *,
    pieces: int | None = None,
    shapes: PaperShape | Sequence[PaperShape] | None = None,
    text: str | Sequence[str] | None = None,
    template: Target = None,
    size: float | None = None,
    color: str | Sequence[str] | None = None,
    speed: float | tuple[float, float] | None = None,
    direction: float | None = None,
    spread: float = 100,
    gravity: float = 480,
    wind: float = 0,
    duration: float = 3.6,
    seed: int | str | None = None,
    transform: Transform | None = None,
    reduced_motion: ReducedMotion = "respect",
) -> "Confetti":
    """Burst from the first match, a point of the viewport, an event, or the bottom corners.

    The pieces are paper `shapes`, or `text`, or clones of a `template`. It ends by itself.
    """
    if sum(each is not None for each in (shapes, text, template)) > 1:
        raise ValueError("give only one of shapes, text and template")
    burst = Confetti(reduced_motion=reduced_motion)
    with burst.starting(source) as place:
        area = origin("source", place)
        usual = (140 if text is None and template is None else 40) * (1 if area else 2)
        count = checks.whole(0, MAX_PARTICLES)("pieces", usual if pieces is None else pieces)
        kinds = shapes_check("shapes", PAPER if shapes is None else shapes)
        texts = checks.optional(words)("text", text)
        found = None if template is None else _templates(template, count)
        size = checks.optional(checks.number(1, 1000))("size", size)
        direction = checks.optional(checks.real)("direction", direction)
        spread = checks.number(0, 360)("spread", spread)
        duration = checks.number(0.1, 60)("duration", duration)
        burst.color, burst.gravity, burst.wind = COLORS if color is None else color, gravity, wind
        stage = burst.play_on(Stage(seed=seed, transform=transform))
        guns = [_aim(stage, area)] if area else [_cannon(stage, 0), _cannon(stage, stage.width)]
        sprays = [
            Spray(
                muzzle.pick,
                stage.random,
                speed=(0.25 * fastest, fastest) if speed is None else speed,
                direction=heading if direction is None else direction,
                spread=spread * share,
                spin=(-SPIN, SPIN),
                life=(0.65 * duration, duration),
            )
            for muzzle, heading, fastest in guns
            for share in (1, 0.6)  # Denser along its axis, a burst has no hard edge.
        ]
        paper = burst._launch(sprays, count)
        if found:
            paper.fill_with_clones(found, size)
        elif texts:
            paper.fill_with_text(texts, size or 24)
        else:
            paper.fill_with_shapes(kinds, size or 10)
    return burst


class Confetti(Handle):
    """The handle of `confetti`."""

    stage: Stage
    color: Setting[Sequence[str]] = Setting(checks.one_or_more(browser.color))
    gravity = Setting(checks.number(-5000, 5000))
    wind = Setting(checks.number(-1000, 1000))

    @property
    def count(self) -> int:
        """How many pieces are in the air."""
        return self._flying.count

    def _launch(self, sprays: list[Spray], count: int) -> Paper:
        stage = self.stage
        self._flying = stage.world.add_set(count)
        self._flying.forces.append(self._flutter)
        for i in range(count):
            stage.random.choice(sprays)(self._flying, i)
        self._weights = [stage.random.uniform(0.7, 1.3) for _ in range(count)]
        self._sways = [stage.random.uniform(2.5, 6.5) for _ in range(count)]
        self._paper = Paper(stage, self._flying, count)
        self._paper.paint(self.color)
        self.changed.connect(self._changed)
        stage.on_draw(self._draw)
        stage.on_hold(self.stop)
        stage.on_away(self.stop)
        return self._paper

    def _flutter(self, flying: Particles, dt: float) -> None:
        keep = exp(-DRAG * dt)
        flying.slow(keep, keep)
        flying.accelerate(self.wind * (1 - keep) / dt, 0)
        now, fall = flying.time, self.gravity * dt * dt
        sway = FLUTTER * DRAG * dt * dt * min(1.0, now)
        flying.px = [
            px - sway * sin(rate * (now + 100))
            for px, rate in zip(flying.px, self._sways, strict=True)
        ]
        flying.py = [
            py - fall * weight for py, weight in zip(flying.py, self._weights, strict=True)
        ]

    def _draw(self) -> None:
        if self.count:
            self._paper.draw()
        else:
            self.stop()

    def _changed(self, name: str) -> None:
        if name == "color":
            self._paper.paint(self.color)
            self.stage.redraw()


def _aim(stage: Stage, area: Area) -> tuple[Area, float, float]:
    """A place, heading and top speed: upwards, or down from the very top of the screen."""
    locate = stage.surface.locate  # In a scope, the stage is not the viewport.
    area = Area(*locate(area.left, area.top), *locate(area.right, area.bottom))
    return area, 90 if area.top < 60 else -90, 1500


def _cannon(stage: Stage, x: float) -> tuple[Area, float, float]:
    """The same for a bottom corner, to reach over the middle of the screen."""
    across, up = (stage.width / 2 - x) * 1.05, stage.height * 1.1
    muzzle = Area(x, stage.height, x, stage.height)
    return muzzle, degrees(atan2(-up, across)), hypot(across, up) * DRAG


def _templates(template: Target, count: int) -> list[tuple[Element, Element]]:
    from mizzle.browser import likeness  # Only a page with a template loads this.

    found = likeness.originals("template", template)
    most = MAX_PARTICLES // max(likeness.size(node) for node, _ in found)
    checks.whole(0, most)("pieces, with this template,", count)
    return found
