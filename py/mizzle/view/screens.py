"""The elements that show what a painter returns. All are kept from frame to frame."""

import functools
import re
import struct
from array import array
from itertools import chain
from typing import Any, NamedTuple

from mizzle.browser import page, styles
from mizzle.browser.page import Element
from mizzle.browser.rewrites import unwatched
from mizzle.space.grid import MOST_CELLS, Grid
from mizzle.space.markup import css_color
from mizzle.space.svg import HALO, Drawing, Label
from mizzle.space.vectors import Vector

LEADING = 1.2
RULER = 200
GROWTH = 10_000
"""The most polygons that one frame makes. A larger drawing builds up, and the page stays alive."""


@functools.cache
def sheet() -> Any:
    return styles.new_sheet(page.resource("view/view.css"))


def _svg(parent: Element, tag: str) -> Element:
    return parent.appendChild(styles.make_svg(tag))


class SvgScreen:
    """The nth polygon shows the nth face from the back.

    So a new depth order changes which face an element shows, and moves no element: the browser
    would have to style and lay out a moved one from nothing.
    """

    def __init__(self, root: Element) -> None:
        self._svg = _svg(root, "svg")
        self._polygons = page.script("view/polygons.js").new(_svg(self._svg, "g"))
        self._texts: list[Element] = []
        self._labels: list[Label] = []
        self._numbers = array("d")
        self._made = self._shown = self._count = 0

    @property
    def complete(self) -> bool:
        return self._shown == self._count

    def remove(self) -> None:
        self._svg.remove()

    def show(self, drawing: Drawing) -> None:
        polygons = drawing.polygons
        corners = chain.from_iterable(chain.from_iterable(polygons))
        numbers = (*map(len, polygons), *drawing.fills, *drawing.strokes, *corners)
        self._numbers = array("d", struct.pack(f"{len(numbers)}d", *numbers))
        self._shown, self._count = 0, len(polygons)
        self.go_on()
        if drawing.labels != self._labels:
            self._show_labels(drawing.labels)

    def go_on(self) -> None:
        """Show as much more of the drawing as one frame may."""
        start, self._shown = self._shown, min(self._count, self._made + GROWTH)
        self._made = max(self._made, self._shown)
        with unwatched:
            self._polygons.write(self._numbers, self._count, start, self._shown)

    def _show_labels(self, labels: list[Label]) -> None:
        self._labels = list(labels)
        while len(self._texts) < len(labels):
            self._texts.append(_svg(self._svg, "text"))
            self._texts[-1].append("")
        while len(self._texts) > len(labels):
            self._texts.pop().remove()
        for element, (x, y, text, color, size, halo) in zip(self._texts, labels, strict=True):
            element.firstChild.data = text
            element.setAttribute("x", f"{x:.1f}")
            element.setAttribute("y", f"{y + 0.35 * size:.1f}")
            rim = {"stroke": halo, "stroke_width": f"{HALO * size:.1f}px"}
            styles.css(element, color=color, font_size=f"{size}px", **rim)


class Layout(NamedTuple):
    """A grid of characters, and the box that it fills in its view."""

    columns: int
    rows: int
    left: float
    top: float
    width: float
    height: float


class TextScreen:
    """A <pre> for each colour, one over another: far fewer nodes than a span for each run."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._plates: list[Element] = []
        self._shown: list[tuple[str | None, str]] = []
        self._cells: dict[float, tuple[float, float]] = {}
        self._style: dict[str, str] = {}

    def remove(self) -> None:
        for plate in self._plates:
            plate.remove()

    def lay_out(
        self, width: float, height: float, font_size: float, columns: int | None, rows: int | None
    ) -> Layout:
        """Centre a grid. A number of columns or rows is met by scaling, as fonts come in steps."""
        wide, tall = self._cell(font_size)
        fits = [
            room / count
            for room, count in ((width / wide, columns), (height / tall, rows))
            if count
        ]
        scale = min(fits, default=1)
        columns = columns or max(1, min(MOST_CELLS, int(width / (wide * scale))))
        rows = rows or max(1, min(MOST_CELLS, int(height / (tall * scale))))
        across, down = columns * wide * scale, rows * tall * scale
        left, top = (width - across) // 2, (height - down) // 2
        style = {
            "font_size": f"{font_size}px",
            "line_height": f"{tall}px",
            "transform": f"translate({left}px, {top}px) scale({scale})",
        }
        if style != self._style:
            self._style = style
            for plate in self._plates:
                styles.css(plate, **style)
        return Layout(columns, rows, left, top, across, down)

    def show(self, grid: Grid) -> None:
        plates = [(rgb and css_color(rgb), text) for rgb, text in grid.plates()]
        while len(self._plates) < len(plates):
            self._plates.append(self._pre("", **self._style))
            self._shown.append((None, ""))
        plates += [(color, "") for color, _ in self._shown[len(plates) :]]
        for plate, old, (color, text) in zip(self._plates, self._shown, plates, strict=True):
            if color != old[0]:
                styles.css(plate, color=color)
            if text != old[1]:
                plate.firstChild.data = text
        self._shown = plates

    def pen(self) -> tuple[Vector | None, bool]:
        """The colour that the page gives to characters with none, and whether they are bold."""
        sample = self._pre("", color="color-mix(in srgb, currentcolor, currentcolor)")
        style = page.window().getComputedStyle(sample)
        channels = re.findall(r"-?[\d.]+(?:e-?\d+)?", style.color)[:3]  # color(srgb 1 0.5 0)
        bold = float(style.fontWeight or 0) >= 600
        sample.remove()
        if not channels:
            return None, bold
        red, green, blue = (min(max(float(each), 0), 1) for each in channels)
        return (red, green, blue), bold

    def _cell(self, font_size: float) -> tuple[float, float]:
        if font_size not in self._cells:
            ruler = self._pre("M" * RULER, font_size=f"{font_size}px")
            self._cells = {font_size: (ruler.offsetWidth / RULER, round(font_size * LEADING))}
            ruler.remove()
        return self._cells[font_size]

    def _pre(self, text: str, **style: str) -> Element:
        element = page.document().createElement("pre")
        element.append(text)
        styles.css(element, **style)
        return self._root.appendChild(element)
