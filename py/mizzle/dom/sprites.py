"""The element pool, and the one packed buffer that carries a frame's numbers to it."""

import functools
import struct
from array import array
from collections.abc import Mapping, Sequence
from math import degrees, isnan
from typing import Any

from mizzle.dom import page
from mizzle.dom.page import Element

PER_CARRIER = 48
CARRY_FROM = 1200
"""With fewer elements than this, neighbours are born too far apart to move as one."""

TURNS = (9, 6, 5, 4, 3, 2, 1, 0.5, 0.25, 0.125, 0.0625)


@functools.cache
def writer() -> Any:
    return page.window().Function(page.resource("writer.js"))()


def batch(texts: Sequence[str], classes: Sequence[str], styles: Sequence[str]) -> Element:
    """A document fragment with a div for each text. Short lists of classes and styles repeat."""
    return writer().batch(*map(page.strings, (texts, classes, styles)))


def turn_step(reach: float) -> float:
    """The coarsest step to which rounding moves an edge, `reach` from the centre, under a pixel.

    Few angles mean few writes, and glyphs that the browser has already drawn.
    """
    return next((step for step in TURNS if step / 2 * reach < degrees(1)), TURNS[-1])


class Sprites:
    """A pool of divs under `parent`. It grows when asked and never shrinks: spares are hidden."""

    def __init__(self, parent: Element, class_name: str) -> None:
        self._sheet = writer().Sheet.new(parent, class_name, PER_CARRIER)
        self._numbers = array("d")
        self._deep = False
        self.size = 0

    def grow(self, texts: Sequence[str], kinds: Sequence[str] = ("",)) -> None:
        """Add an element for each text. They take the classes in `kinds` by turns."""
        if texts:
            self._sheet.grow(page.strings(texts), page.strings(kinds))
            self.size += len(texts)

    def retext(self, texts: Sequence[str]) -> None:
        """Change what the first elements say, in the text nodes that they have."""
        self._sheet.retext(page.strings(texts))

    def element(self, i: int) -> Element:
        return self._sheet.slots[i].element

    def offset(self, i: int) -> tuple[float, float]:
        """The translation last written to slot `i`."""
        slot = self._sheet.slots[i]
        return slot.x, slot.y

    def drift(self, i: int, velocity: Sequence[float]) -> list[tuple[float, float]]:
        """The translation and angle last written to slot `i`, each paired with its velocity."""
        written = (*self.offset(i), self._sheet.slots[i].angle)
        return [(0.0 if isnan(at) else at, v) for at, v in zip(written, velocity, strict=True)]

    def set_palette(self, colors: Sequence[str]) -> None:
        """The colours that the `color` channel picks from by index."""
        self._sheet.palette = page.strings(colors)
        self._sheet.reset()

    def adopt(self, i: int, element: Element, base: str) -> None:
        self._sheet.adopt(i, element, base)

    def release(self, i: int) -> None:
        self._sheet.release(i)

    def write(
        self,
        channels: Mapping[str, Sequence[float]],
        *,
        blend: float = 1.0,
        turn: float = 1.0,
        deep: bool = False,
        together: bool = False,
        instead: Mapping[int, tuple[float, float]] | None = None,
    ) -> None:
        """Draw one element for each item of the channels, and hide the rest.

        The channels are `x` and `y`, where NaN hides; `angle`; `from_x`, `from_y` and
        `from_angle`, to blend from; `width` and `height`, as scales; `opacity`; and `color`.
        `deep` takes the 3D path. `together` says that neighbours move alike. `instead` gives
        some elements another place for this frame.
        """
        count = len(channels["x"])
        numbers, layout = self._numbers, f"{count}d"
        missing = count * len(channels) + 1 - len(numbers)
        if missing > 0:
            numbers.frombytes(bytes(missing * numbers.itemsize))
        for k, (name, column) in enumerate(channels.items()):
            struct.pack_into(layout, numbers, k * count * numbers.itemsize, *column)
            if instead and name in ("x", "from_x", "y", "from_y"):
                axis = name.endswith("y")
                for i, place in instead.items():
                    numbers[k * count + i] = place[axis]
        if deep != self._deep:
            self._deep = deep
            self._sheet.reset()
        carry = together and count >= CARRY_FROM
        self._sheet.write(numbers, " ".join(channels), count, blend, turn, deep, carry)
