"""Clouds of letters along the top of a stage."""

from math import ceil
from random import Random

from mizzle import LETTERS, Depth, Handle, Layer, ReducedMotion, Setting, Stage, browser, checks
from mizzle.browser import Element, Target, glyphs, visible
from mizzle.effects import cumulus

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
        self._element = Layer(stage).element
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
            browser.css(
                cloud,
                display=None if k < count else "none",
                transform=f"translate({x:.0f}px, {y:.0f}px) scale({scale:.3f})",
            )
        height = f"{(cumulus.HEIGHT + 13) * scale:.0f}px"
        browser.css(self._element, color=color, height=height)
        self._element.append(*fresh)

    def _pick(self, count: int) -> list[str]:
        """The text in order, over and over, from a place of its own."""
        start = self._random.randrange(len(self._glyphs))
        return [self._glyphs[(start + k) % len(self._glyphs)] for k in range(count)]

    def _make(self) -> Element:
        puffs = cumulus.puffs(self._random)
        letters = cumulus.letters(puffs, self._random)
        cloud = browser.make(
            "mizzle-cloud mizzle-still",
            width=f"{cumulus.WIDTH}px",
            height=f"{cumulus.HEIGHT}px",
            transform_origin="0 0",
            __puffs=", ".join(map(_veil, puffs)),
        )
        places = [f"margin:{y - 8}px 0 0 {x - 8}px!important" for y, x, _ in letters]
        tones = [f"mizzle-tone-{tone}" for _, _, tone in letters]
        cloud.append(Layer.fragment(self._pick(len(letters)), tones, places))
        return cloud


def _veil(puff: tuple[float, float]) -> str:
    """The oval behind a puff's letters. A sharp shadow is far cheaper to draw than a gradient."""
    return (
        f"{puff[0]:.0f}px {puff[1] + 100:.0f}px color-mix(in srgb, currentcolor 5.5%, transparent)"
    )


@checks.options
def cloud(
    target: Target = None,
    *,
    text: str = LETTERS,
    color: str | None = None,
    layer: Depth = "over",
    seed: int | str | None = None,
    reduced_motion: ReducedMotion = "respect",
) -> "Cloud":
    """Hang clouds of `text` along the top of the viewport, or of the first match."""
    sky = Cloud(reduced_motion=reduced_motion)
    with sky.starting(target) as place:
        sky.text, sky.color = text, color
        sky._begin(Stage(place, layer=layer, seed=seed))
    return sky


class Cloud(Handle):
    """The handle of `cloud`."""

    stage: Stage
    text = Setting(visible)
    color = Setting(browser.optional_color)

    def _begin(self, stage: Stage) -> None:
        bank = CloudBank(self.play_on(stage), stage.random)

        def show(*_cause: object) -> None:
            bank.show(self.text, self.color)

        stage.on_resize(show)
        self.changed.connect(show)
        show()
