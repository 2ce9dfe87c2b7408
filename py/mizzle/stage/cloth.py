"""A net with a letter at each knot."""

from itertools import cycle, islice
from math import atan2, degrees, hypot
from typing import Literal

from mizzle import checks
from mizzle.browser import page, text
from mizzle.physics.net import Net
from mizzle.render.layer import Layer
from mizzle.settings import Setting
from mizzle.stage.host import Host
from mizzle.stage.threads import LinkPath, Threads

Show = Literal["both", "points", "links"]

LETTER = 0.7
"""A letter's size, in spacings."""
SHADES = [f"color-mix(in srgb, currentcolor {ink}%, transparent)" for ink in range(44, 101, 8)]


class Cloth(Net):
    """Each letter leans with its thread, and is dimmer where the cloth folds."""

    text = Setting(text.visible)
    show: Setting[Show] = Setting(checks.choice(Show))
    color = Setting(page.optional_color)
    link_color = Setting(page.optional_color)
    pin_color = Setting(page.optional_color)

    def __init__(
        self,
        stage: Host,
        text: str,
        columns: int,
        rows: int,
        show: Show,
        colors: tuple[str | None, str | None, str | None],
    ) -> None:
        self.text, self.show = text, show
        self.color, self.link_color, self.pin_color = colors
        super().__init__(stage.world, columns, rows, stage.width, stage.height)
        self._stage = stage
        self._threads = Threads(stage, LinkPath(stage.world, self.particles, self.links), None, 1)
        self._letters = Layer(stage, self.particles, "mizzle-knot mizzle-glyph")
        self._letters.set_palette(SHADES)
        self._rings = Layer(stage, class_name="mizzle-pin mizzle-pointer")
        self._around: list[list[int]] = []
        self._around_for = -1
        stage.on_resize(lambda *_: self.fit(stage.width, stage.height))
        self._changed("text")
        stage.on_draw(self._draw)

    def _draw(self) -> None:
        if self.show == "links":
            self._letters.draw(x=[], y=[], angle=[])
        else:
            angles, shades = self._lie()
            self._letters.draw(
                self.spacing * LETTER * text.GLYPH_CORNER, angle=angles, color=shades
            )
        pins = [self.particles.drawn(i, self._stage.world.blend) for i in sorted(self.pins)]
        self._rings.grow([""] * (len(pins) - len(self._rings)))
        self._rings.draw(x=[x for x, _ in pins], y=[y for _, y in pins])

    def _lie(self) -> tuple[list[float], list[float]]:
        """Each knot's angle and shade, from the neighbours that it is still tied to."""
        xs, ys, links = self.particles.x, self.particles.y, self.links
        if self._around_for != links.version:
            self._around_for, self._around = links.version, [[i] * 4 for i in range(len(xs))]
            for link in links.all:
                side = 0 if link.b == link.a + 1 else 2
                self._around[link.b][side], self._around[link.a][side + 1] = link.a, link.b
        angles: list[float] = []
        shades: list[float] = []
        brightest, spacing = len(SHADES) - 1, self.spacing
        for left, right, above, below in self._around:
            angles.append(degrees(atan2(xs[above] - xs[below], ys[below] - ys[above])))
            flat = (right - left) * spacing
            spread = hypot(xs[right] - xs[left], ys[right] - ys[left]) / flat if flat else 1
            shades.append(min(int(spread * spread * len(SHADES)), brightest))
        return angles, shades

    def _changed(self, name: str) -> None:
        super()._changed(name)
        if name in ("text", "columns", "rows"):
            # A space would leave a hole, so a dot stands for it.
            marks = [each for word in self.text.split() for each in (*text.glyphs(word), "·")]
            self._letters.fill(list(islice(cycle(marks), self.columns * self.rows)))
        if name not in ("pins", "held", "hand", "links"):
            size = self.spacing * LETTER
            self._letters.style(font_size=f"{size:.1f}px", color=self.color)
            self._rings.style(font_size=f"{size + 10:.0f}px", color=self.pin_color)
            self._threads.color = self.link_color or SHADES[0]
            # In a close weave, threads at full width would drown the letters.
            beside_letters = min(max(self.spacing / 24, 0.5), 1)
            self._threads.width = {"points": 0, "links": 1, "both": beside_letters}[self.show]
        self._stage.wake()
