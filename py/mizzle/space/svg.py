"""The SVG painter: polygons from far to near, as numbers for a page or as a file."""

import re
from collections.abc import Sequence
from html import escape
from operator import itemgetter
from typing import NamedTuple

from mizzle.space import values
from mizzle.space.lens import ScreenPoint
from mizzle.space.picture import Picture, picture_check
from mizzle.space.values import Color, packed
from mizzle.space.vectors import Vector

BLUE = (0.45, 0.7, 1.0)
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Label(NamedTuple):
    x: float
    y: float
    text: str
    color: str
    size: float


class Drawing:
    """`polygons`, `fills` and `strokes` run from far to near. Colours are 0xRRGGBB.

    A line is a polygon of two corners. A face with no outline is stroked in its own colour, or
    the background would show in the seams.
    """

    def __init__(self, picture: Picture) -> None:
        self._picture = picture_check("picture", picture)
        self.width, self.height = picture.width, picture.height
        primitives = picture.primitives
        self.polygons: list[Sequence[ScreenPoint]] = list(map(itemgetter(1), primitives))
        self.fills = [  # As `packed` does, without a call for each face.
            int(red * top + 0.5) << 16 | int(green * top + 0.5) << 8 | int(blue * top + 0.5)
            for _, _, rgb, shade, _, _ in primitives
            for (red, green, blue), top in [(rgb or BLUE, 255 * shade)]
        ]
        self.strokes = self.fills.copy()
        if any(outlines := list(map(itemgetter(5), primitives))):
            colors = {rgb: packed(rgb) for rgb in set(outlines) if rgb}
            self.strokes = list(map(colors.get, outlines, self.fills))
        self.labels: list[Label] = []

    def locate(self, point: Vector) -> tuple[float, float] | None:
        """Where a point of the world is in pixels, or None if it is behind the camera."""
        return self._picture.locate(point)

    def label(
        self, x: float, y: float, text: str, color: Color | None = None, size: float = 14
    ) -> None:
        """Centre a line of text on a point, above everything."""
        values.text("text", text)
        paint = "currentColor" if color is None else css_color(values.rgb("color", color))
        x, y = values.pixels("x", x), values.pixels("y", y)
        self.labels.append(Label(x, y, text, paint, values.size("size", size)))

    def svg(self, background: Color | None = None, title: str | None = None) -> str:
        """The text of a standalone file."""
        width, height = f"{self.width:g}", f"{self.height:g}"
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" stroke-linejoin="round" stroke-linecap="round" '
            'font-family="system-ui, sans-serif" text-anchor="middle">'
        ]
        if title is not None:
            parts.append(f"<title>{_text(values.text('title', title))}</title>")
        if background is not None:
            fill = css_color(values.rgb("background", background))
            parts.append(f'<rect width="{width}" height="{height}" fill="{fill}"/>')
        for corners, inside, stroke in zip(self.polygons, self.fills, self.strokes, strict=True):
            points = " ".join(f"{x:.2f},{y:.2f}" for x, y, _ in corners)
            parts.append(
                f'<polygon points="{points}" fill="#{inside:06x}" stroke="#{stroke:06x}"/>'
            )
        parts += [
            f'<text x="{x:.2f}" y="{y:.2f}" dy="0.35em" fill="{color}" font-size="{size:g}">'
            f"{_text(text)}</text>"
            for x, y, text, color, size in self.labels
        ]
        return "\n".join([*parts, "</svg>\n"])


def paint_svg(picture: Picture) -> Drawing:
    return Drawing(picture)


def css_color(rgb: Vector) -> str:
    return f"#{packed(rgb):06x}"


def _text(text: str) -> str:
    return escape(NOT_XML.sub("\ufffd", text))
