"""What a burst of confetti is made of, and how it is drawn as it tumbles and fades."""

from collections.abc import Sequence
from math import cos, tau
from typing import Literal

from mizzle import Layer, Stage, browser, checks
from mizzle.browser import Element
from mizzle.physics import Particles

PaperShape = Literal["strip", "square", "circle", "curl", "triangle", "star"]
shapes_check = checks.one_or_more(checks.choice(PaperShape))

PHASES = 32
TURN = [round(cos(tau * (k + 0.5) / PHASES), 2) for k in range(PHASES)]
"""A piece's height, seen through one turn about its own axis."""

SHADES = ("white 0%", "black 13%")
SIDE = [int(height < 0) for height in TURN]
"""Paper is darker on its back, so it twinkles as it turns."""

FADES = 6
FADE = 0.25
"""The share of its life through which a piece fades."""

SCALES = (0.75, 0.875, 1.0, 1.0, 1.125, 1.25)


def words(name: str, value: object) -> list[str]:
    """The check for text: a string gives its graphemes, and a list its whole strings."""
    each = checks.one_or_more(browser.visible)(name, value)
    return browser.glyphs(value) if isinstance(value, str) else list(each)


class Paper:
    """One element for each particle of a set. Fill it with shapes, with text or with clones."""

    def __init__(self, stage: Stage, particles: Particles, count: int) -> None:
        self._stage, self._particles, self._count = stage, particles, count
        self._layer = Layer(stage, particles, "mizzle-confetti")
        random = stage.random
        self._scales = random.choices(SCALES, k=count)
        self._phases = [random.uniform(0, PHASES) for _ in range(count)]
        self._rates = [PHASES * random.uniform(0.9, 2.6) for _ in range(count)]
        self._tints: list[int] = []
        self._paper = False
        self._reach = 0.0

    def fill_with_shapes(self, shapes: Sequence[str], size: float) -> None:
        self._paper = True
        self._layer.grow([""] * self._count, [f"mizzle-paper mizzle-{shape}" for shape in shapes])
        self._resize(size)

    def fill_with_text(self, texts: Sequence[str], size: float) -> None:
        self._layer.grow([texts[i % len(texts)] for i in range(self._count)], ["mizzle-body"])
        self._resize(size, max(map(len, texts)) * size / 2)

    def fill_with_clones(
        self, found: Sequence[tuple[Element, Element]], size: float | None
    ) -> None:
        from mizzle.browser import likeness  # Only templates load this.

        holder = browser.make("", opacity=0)
        self._layer.element.append(holder)
        models = [likeness.likeness(node, place, holder) for node, place in found]
        boxes = [each.getBoundingClientRect() for each in holder.children]
        sides = [max(1.0, box.width, box.height) for box in boxes]
        self._layer.grow([""] * self._count, ["mizzle-body"])
        for i in range(self._count):
            self._layer[i].append(models[i % len(models)].cloneNode(True))
        self._scales = [size / sides[i % len(sides)] if size else 1 for i in range(self._count)]
        self._reach = size or max(sides)

    def paint(self, colors: Sequence[str]) -> None:
        self._layer.set_palette(
            [
                f"color-mix(in srgb, color-mix(in oklab, {color}, {shade}) {k / FADES:.0%}, #0000)"
                for color in colors
                for shade in SHADES
                for k in range(FADES + 1)
            ]
        )
        pick, stride = self._stage.random.randrange, len(SHADES) * (FADES + 1)
        self._tints = [pick(len(colors)) * stride for _ in range(self._count)]

    def draw(self) -> None:
        stage, particles = self._stage, self._particles
        now = particles.time + (stage.world.blend - 1) * particles.dt
        pace = now if self._paper else now / 2  # What has a face turns slowly enough to be read.
        rates = zip(self._phases, self._rates, strict=True)
        phases = [int(phase + rate * pace) % PHASES for phase, rate in rates]
        solid, steps = now / (1 - FADE), FADES / FADE
        alphas = [
            int((1 - now / life) * steps + 0.99) if now < life < solid else FADES
            for life in particles.life
        ]
        scales, opacity = self._scales, None
        heights = [TURN[k] * scale for k, scale in zip(phases, scales, strict=True)]
        if self._paper:
            looks = zip(self._tints, phases, alphas, strict=True)
            colors = [tint + SIDE[k] * (FADES + 1) + alpha for tint, k, alpha in looks]
        else:  # Emoji and clones have colours of their own, which only opacity can fade.
            colors = [tint + FADES for tint in self._tints]
            opacity = [alpha / FADES for alpha in alphas]
        self._layer.draw(self._reach, scale=scales, scale_y=heights, color=colors, opacity=opacity)

    def _resize(self, size: float, reach: float = 0) -> None:
        self._reach = max(size, reach)
        self._layer.style(font_size=f"{size}px")
