"""A burst of paper, text or clones, which ends by itself."""

from collections.abc import Sequence
from math import atan2, degrees, exp, hypot, sin
from typing import Any

from mizzle import checks
from mizzle.browser import ageing, page
from mizzle.dom.origin import origin
from mizzle.browser.page import Element, Target
from mizzle.dom.swarm import size_check
from mizzle.effects.effect import Effect, wind_check
from mizzle.effects.pieces import Pieces, shapes_check, words
from mizzle.physics import MAX_PARTICLES, Area, Particles, Spray
from mizzle.physics.limits import count_check
from mizzle.physics.sources import Span, span, spread_check
from mizzle.settings import Setting

COLORS = ("#ff4d6d", "#ff8c42", "#ffcb3d", "#2ed3a0", "#38aefc", "#9b6bff", "#ff8ad0")
PAPER = ("strip", "square", "strip", "circle", "strip", "curl", "square")

DRAG = 3.2
FLUTTER = 95.0
"""The most sideways speed that a falling piece gets from the air."""

SPIN = 260.0


class Confetti(Effect):
    color = Setting(checks.one_or_more(page.color))
    gravity = Setting(checks.number(-5000, 5000))
    wind = Setting(wind_check)

    def __init__(
        self,
        source: Any = None,
        *,
        pieces: int | None = None,
        shapes: str | Sequence[str] | None = None,
        text: str | Sequence[str] | None = None,
        template: Target = None,
        size: float | None = None,
        color: str | Sequence[str] | None = None,
        speed: Span | None = None,
        direction: float | None = None,
        spread: float = 100,
        gravity: float = 480,
        wind: float = 0,
        duration: float = 3.6,
        seed: int | str | None = None,
        transform: str | None = None,
        reduced_motion: str = "respect",
    ) -> None:
        """Burst from the first match, a point of the viewport, an event, or the bottom corners."""
        area = origin("source", source)
        if sum(each is not None for each in (shapes, text, template)) > 1:
            raise ValueError("give only one of shapes, text and template")
        paper = text is None and template is None
        usual = (140 if paper else 40) * (1 if area else 2)
        count = count_check("pieces", usual if pieces is None else pieces)
        kinds = shapes_check("shapes", PAPER if shapes is None else shapes)
        texts = checks.optional(words)("text", text)
        found = None if template is None else _templates(template, count)
        size = checks.optional(size_check)("size", size)
        speeds = checks.optional(span)("speed", speed)
        direction = checks.optional(checks.real)("direction", direction)
        spread = spread_check("spread", spread)
        duration = checks.number(0.1, 60)("duration", duration)
        self.color = COLORS if color is None else color  # type: ignore[assignment]
        self.gravity, self.wind = gravity, wind
        super().__init__(None, seed=seed, transform=transform, reduced_motion=reduced_motion)

        stage = self.stage
        self._flying = stage.world.add_set(count)
        self._flying.forces.append(self._flutter)
        guns = [self._aim(area)] if area else [self._cannon(0), self._cannon(stage.width)]
        sprays = [
            Spray(
                place.pick,
                stage.random,
                speed=speeds or (0.25 * fastest, fastest),
                direction=heading if direction is None else direction,
                spread=spread * share,
                spin=(-SPIN, SPIN),
                life=(0.65 * duration, duration),
            )
            for place, heading, fastest in guns
            for share in (1, 0.6)  # Denser along its axis, a burst has no hard edge.
        ]
        for i in range(count):
            stage.random.choice(sprays)(self._flying, i)
        self._weights = [stage.random.uniform(0.7, 1.3) for _ in range(count)]
        self._sways = [stage.random.uniform(2.5, 6.5) for _ in range(count)]

        self._pieces = Pieces(stage, self._flying, count)
        if found:
            self._pieces.fill_with_clones(found, size)
        elif texts:
            self._pieces.fill_with_text(texts, size or 24)
        else:
            self._pieces.fill_with_shapes(kinds, size or 10)
        self._pieces.paint(self.color)
        stage.on_draw(self._draw)
        stage.on_hold(self.stop)
        stage.on_away(self.stop)

    @property
    def count(self) -> int:
        """How many pieces are in the air."""
        return self._flying.count

    def _aim(self, area: Area) -> tuple[Area, float, float]:
        """A place, heading and top speed: upwards, or down from the very top of the screen."""
        locate = self.stage.surface.locate  # In a scope, the stage is not the viewport.
        area = Area(*locate(area.left, area.top), *locate(area.right, area.bottom))
        return area, 90 if area.top < 60 else -90, 1500

    def _cannon(self, x: float) -> tuple[Area, float, float]:
        """The same for a bottom corner, to reach over the middle of the screen."""
        width, height = self.stage.width, self.stage.height
        across, up = (width / 2 - x) * 1.05, height * 1.1
        heading = degrees(atan2(-up, across))
        return Area(x, height, x, height), heading, hypot(across, up) * DRAG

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
            self._pieces.draw()
        else:
            self.stop()

    def _changed(self, name: str) -> None:
        if name == "color":
            self._pieces.paint(self.color)
            self.stage.redraw()


def _templates(template: Target, count: int) -> list[tuple[Element, Element]]:
    from mizzle.browser import likeness  # Only a page with a template loads this.

    found = likeness.originals("template", template)
    most = MAX_PARTICLES // max(likeness.size(node) for node, _ in found)
    checks.whole(0, most)("pieces, with this template,", count)
    return found


confetti = Confetti
