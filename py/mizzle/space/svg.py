"""The SVG painter: polygons from far to near, as numbers for a page or as a file."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from mizzle.space import values
from mizzle.space.lens import ScreenPoint
from mizzle.space.markup import css_color, svg_file, xml_text
from mizzle.space.picture import Picture, picture_check
from mizzle.space.values import Color, packed
from mizzle.space.vectors import Vector

BLUE = (0.45, 0.7, 1.0)
HALO = 0.36
"""The width of the stroke behind a label, over the size of its text."""


class Label(NamedTuple):
    x: float
    y: float
    text: str
    color: str
    size: float
    halo: str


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
        self,
        x: float,
        y: float,
        text: str,
        color: Color | None = None,
        size: float = 14,
        halo: Color | None = None,
    ) -> None:
        """Centre a line of text on a point, above everything. A `halo` sets it off from that."""
        values.text("text", text)
        paint = "currentColor" if color is None else css_color(values.rgb("color", color))
        rim = "none" if halo is None else css_color(values.rgb("halo", halo))
        x, y = values.pixels("x", x), values.pixels("y", y)
        self.labels.append(Label(x, y, text, paint, values.size("size", size), rim))

    def svg(self, background: Color | None = None, title: str | None = None) -> str:
        """The text of a standalone file."""
        parts = []
        for corners, inside, stroke in zip(self.polygons, self.fills, self.strokes, strict=True):
            points = " ".join(f"{x:.2f},{y:.2f}" for x, y, _ in corners)
            parts.append(
                f'<polygon points="{points}" fill="#{inside:06x}" stroke="#{stroke:06x}"/>'
            )
        parts += [
            f'<text x="{x:.2f}" y="{y:.2f}" dy="0.35em" fill="{color}" font-size="{size:g}" '
            f'stroke="{halo}" stroke-width="{HALO * size:g}" paint-order="stroke">'
            f"{xml_text(text)}</text>"
            for x, y, text, color, size, halo in self.labels
        ]
        attributes = (
            'stroke-linejoin="round" stroke-linecap="round" '
            'font-family="system-ui, sans-serif" text-anchor="middle"'
        )
        return svg_file((self.width, self.height), attributes, parts, background, title)


def paint_svg(picture: Picture) -> Drawing:
    return Drawing(picture)
