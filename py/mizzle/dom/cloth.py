"""A net with a letter at each knot."""

from itertools import cycle, islice
from math import atan2, degrees, hypot
from typing import TYPE_CHECKING

from mizzle import checks
from mizzle.dom import page, styles, text
from mizzle.dom.sprites import Sprites
from mizzle.dom.swarm import CORNER
from mizzle.dom.threads import Threads
from mizzle.physics.net import Net
from mizzle.settings import Setting

if TYPE_CHECKING:
    from mizzle.dom.stage import Stage

LETTER = 0.7
"""A letter's size, in spacings."""
SHADES = [f"color-mix(in srgb, currentcolor {ink}%, transparent)" for ink in range(44, 101, 8)]


class Cloth(Net):
    """Each letter leans with its thread, and is dimmer where the cloth folds."""

    text = Setting(text.visible)
    show = Setting(checks.one_of("both", "points", "links"))
    color = Setting(page.optional_color)
    link_color = Setting(page.optional_color)
    pin_color = Setting(page.optional_color)

    def __init__(
        self,
        stage: "Stage",
        text: str,
        *,
        columns: int = 15,
        rows: int = 10,
        show: str = "both",
        color: str | None = None,
        link_color: str | None = None,
        pin_color: str | None = None,
    ) -> None:
        self.text, self.show = text, show
        self.color, self.link_color, self.pin_color = color, link_color, pin_color
        super().__init__(stage.world, columns, rows, stage.width, stage.height)
        self._stage = stage
        self._threads = Threads(stage, self.particles, self.links, None, 1)
        self._letter_layer, self._pin_layer = stage.layer(), stage.layer()
        self._letters = Sprites(self._letter_layer, "mizzle-knot mizzle-glyph")
        self._letters.set_palette(SHADES)
        self._rings = Sprites(self._pin_layer, "mizzle-pin mizzle-pointer")
        self._around: list[list[int]] = []
        self._around_for = -1
        stage.on_resize(lambda *_: self.fit(stage.width, stage.height))
        self._changed("text")

    def draw(self) -> None:
        stage, particles = self._stage, self.particles
        self._threads.draw()
        places = {name: getattr(particles, name) for name in ("x", "y", "from_x", "from_y")}
        letters = {"x": [], "y": []} if self.show == "links" else places | self._lie()
        stage.paint(self._letters, letters, self.spacing * LETTER * CORNER)
        pins = sorted(self.pins)
        self._rings.grow([""] * (len(pins) - self._rings.size))
        self._rings.write(
            {name: [column[i] for i in pins] for name, column in places.items()},
            blend=stage.world.blend,
        )

    def _lie(self) -> dict[str, list[float]]:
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
        return {"angle": angles, "color": shades}

    def _changed(self, name: str) -> None:
        super()._changed(name)
        if name in ("text", "columns", "rows"):
            # A space would leave a hole, so a dot stands for it.
            marks = [each for word in self.text.split() for each in (*text.glyphs(word), "·")]
            letters = list(islice(cycle(marks), self.columns * self.rows))
            self._letters.grow(letters[self._letters.size :])
            self._letters.retext(letters)
        if name not in ("pins", "held", "hand", "links"):
            size = self.spacing * LETTER
            styles.css(self._letter_layer, font_size=f"{size:.1f}px", color=self.color)
            styles.css(self._pin_layer, font_size=f"{size + 10:.0f}px", color=self.pin_color)
            self._threads.color = self.link_color or SHADES[0]
            # In a close weave, threads at full width would drown the letters.
            beside_letters = min(max(self.spacing / 24, 0.5), 1)
            self._threads.width = {"points": 0, "links": 1, "both": beside_letters}[self.show]
        self._stage.wake()
