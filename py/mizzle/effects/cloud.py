"""Clouds of letters along the top of a stage."""

from math import ceil
from random import Random

from mizzle.browser import page, styles
from mizzle.browser.page import Element, Target
from mizzle.dom.sprites import batch
from mizzle.dom.stage import Stage
from mizzle.browser.text import LETTERS, glyphs, visible
from mizzle.effects import cumulus
from mizzle.effects.effect import Effect
from mizzle.settings import Setting

PITCH = 480
"""From one cloud to the next, before scaling: they just touch, so the rain has no gap."""

MOST = 24


def cloud_count(stage: Stage) -> int:
    """A short stage has smaller clouds, and so more of them."""
    wanted = PITCH * min(1.0, max(0.4, stage.height / 760))
    return min(MOST, max(1, ceil(stage.width / wanted - 0.15)))


def cloud_scale(stage: Stage) -> float:
    return stage.width / cloud_count(stage) / PITCH


class CloudBank:
    """As many clouds as the stage is wide. They are still, and cost nothing per frame."""

    def __init__(self, stage: Stage, random: Random) -> None:
        self._stage, self._random = stage, random
        self._element = stage.layer()
        self._element.classList.add("mizzle-apart")
        self._clouds: list[Element] = []
        self._text = ""
        self._glyphs: list[str] = []

    def show(self, text: str, color: str | None, *, shown: bool = True) -> None:
        """Bring the clouds up to date with these settings and the stage's size."""
        if text != self._text:
            self._text, self._glyphs = text, glyphs(text)
            for cloud in self._clouds:
                letters = cloud.children
                for letter, glyph in zip(letters, self._pick(len(letters)), strict=True):
                    letter.firstChild.data = glyph
        scale = cloud_scale(self._stage)
        count = cloud_count(self._stage) if shown else 0
        fresh = [self._make() for _ in range(count - len(self._clouds))]
        self._clouds += fresh
        for k, cloud in enumerate(self._clouds):
            x, y = ((k + 0.5) * PITCH - cumulus.WIDTH / 2) * scale, (13 - k % 2 * 13) * scale
            styles.css(
                cloud,
                display=None if k < count else "none",
                transform=f"translate({x:.0f}px, {y:.0f}px) scale({scale:.3f})",
            )
        height = f"{(cumulus.HEIGHT + 13) * scale:.0f}px"
        styles.css(self._element, color=color, height=height)
        self._element.append(*fresh)

    def _pick(self, count: int) -> list[str]:
        """The text in order, over and over, from a place of its own."""
        start = self._random.randrange(len(self._glyphs))
        return [self._glyphs[(start + k) % len(self._glyphs)] for k in range(count)]

    def _make(self) -> Element:
        puffs = cumulus.puffs(self._random)
        letters = cumulus.letters(puffs, self._random)
        cloud = styles.make(
            "mizzle-cloud mizzle-still",
            width=f"{cumulus.WIDTH}px",
            height=f"{cumulus.HEIGHT}px",
            transform_origin="0 0",
            __puffs=", ".join(map(_veil, puffs)),
        )
        places = [f"margin:{y - 8}px 0 0 {x - 8}px!important" for y, x, _ in letters]
        tones = [f"mizzle-tone-{tone}" for _, _, tone in letters]
        cloud.append(batch(self._pick(len(letters)), tones, places))
        return cloud


def _veil(puff: tuple[float, float]) -> str:
    """The oval behind a puff's letters. A sharp shadow is far cheaper to draw than a gradient."""
    return (
        f"{puff[0]:.0f}px {puff[1] + 100:.0f}px color-mix(in srgb, currentcolor 5.5%, transparent)"
    )


class Cloud(Effect):
    text = Setting(visible)
    color = Setting(page.optional_color)

    def __init__(
        self,
        target: Target = None,
        *,
        text: str = LETTERS,
        color: str | None = None,
        layer: str = "over",
        seed: int | str | None = None,
        reduced_motion: str = "respect",
    ) -> None:
        """Hang clouds of `text` along the top of the viewport, or of the first match."""
        self.text, self.color = text, color
        super().__init__(target, layer=layer, seed=seed, reduced_motion=reduced_motion)
        self._bank = CloudBank(self.stage, self.stage.random)
        self.stage.on_resize(lambda *_: self._changed("size"))
        self._changed("text")

    def _changed(self, name: str) -> None:
        self._bank.show(self.text, self.color)


cloud = Cloud
