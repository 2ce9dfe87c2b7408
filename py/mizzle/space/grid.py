"""A rectangle of characters in a few colours."""

import sys
from array import array
from collections.abc import Iterator
from itertools import groupby
from math import dist, floor

from mizzle import checks
from mizzle.space import values
from mizzle.space.markup import css_color, svg_file, xml_text
from mizzle.space.picture import Picture, picture_check
from mizzle.space.values import Color
from mizzle.space.vectors import Vector

MOST_CELLS = 2000
MAX_INKS = 32
ADVANCE = 0.602
"""The width of a character over the size of its font, in the usual monospace fonts."""
cells_check = checks.whole(1, MOST_CELLS)
_BLANKS = b" " + bytes(range(1, 256))


class Grid:
    """Each of `cells`, by rows, is a character's code plus an `ink`."""

    @checks.options
    def __init__(self, columns: int, rows: int, picture: Picture | None = None) -> None:
        self.columns, self.rows = cells_check("columns", columns), cells_check("rows", rows)
        self.cells = [ord(" ")] * (self.columns * self.rows)
        self._picture = checks.optional(picture_check)("picture", picture)
        self._palette: list[Vector | None] = [None]
        self._inks: dict[Vector | None, int] = {None: 0}

    def ink(self, rgb: Color | None) -> int:
        """What to add to a character's code to colour it. A full palette gives its nearest."""
        if not (isinstance(rgb, tuple) and rgb in self._inks):
            rgb = values.optional_rgb("rgb", rgb)
        if rgb is not None and rgb not in self._inks:
            if len(self._palette) <= MAX_INKS:
                self._inks[rgb] = len(self._palette) << 8
                self._palette.append(rgb)
            else:
                nearest = min(filter(None, self._palette), key=lambda each: dist(each, rgb))
                self._inks[rgb] = self._inks[nearest]
        return self._inks[rgb]

    def write(self, column: float, row: float, text: str, color: Color | None = None) -> None:
        """Put text over whatever is there. What falls outside the grid is left out."""
        left, top = floor(values.pixels("column", column)), floor(values.pixels("row", row))
        ink = self.ink(values.optional_rgb("color", color))
        for down, line in enumerate(_lines(text), top):
            shown = line[max(0, -left) : max(0, self.columns - left)]
            if 0 <= down < self.rows:
                start = down * self.columns + max(0, left)
                self.cells[start : start + len(shown)] = [ink + code for code in shown.encode()]

    def center(self, row: float, text: str, color: Color | None = None) -> None:
        """Write text in the middle of a row."""
        row = values.pixels("row", row)
        for down, line in enumerate(_lines(text)):
            self.write((self.columns - len(line)) // 2, row + down, line, color)

    def locate(self, point: Vector) -> tuple[int, int] | None:
        """The column and row of a point of the world, or None if it is behind the camera."""
        picture = self._picture
        if picture is None or (at := picture.locate(point)) is None:
            return None
        x, y = at
        return floor(x * self.columns / picture.width), floor(y * self.rows / picture.height)

    def lines(self) -> list[str]:
        return self._rows(self._planes()[0])

    def __str__(self) -> str:
        return "\n".join(line.rstrip() for line in self.lines())

    def ansi(self) -> str:
        """The text with its colours, for a terminal."""
        codes = [
            "\x1b[38;2;{};{};{}m".format(*values.packed(rgb).to_bytes(3)) if rgb else ""
            for rgb in self._palette
        ]
        return "\n".join(
            "".join(f"{codes[ink]}{text}\x1b[39m" if ink else text for ink, text in runs).rstrip()
            for runs in self._runs()
        )

    def svg(
        self,
        background: Color | None = None,
        title: str | None = None,
        color: Color | None = None,
        *,
        bold: bool = False,
    ) -> str:
        """The characters as the text of a standalone file. `color` is for those that have none."""
        picture, plain = self._picture, values.optional_rgb("color", color)
        size = (picture.width, picture.height) if picture else (7.2 * self.columns, 14 * self.rows)
        wide, tall = size[0] / self.columns, size[1] / self.rows
        fills = [css_color(rgb) if rgb else "currentColor" for rgb in (plain, *self._palette[1:])]
        lines = []
        for row, runs in enumerate(self._runs()):
            spans, column = "", 0
            for ink, text in runs:
                x = f"{column * wide:.2f}"
                spans += f'<tspan x="{x}" fill="{fills[ink]}">{xml_text(text)}</tspan>'
                column += len(text)
            lines.append(f'<text y="{(row + 0.8) * tall:.2f}" xml:space="preserve">{spans}</text>')
        attributes = (
            'font-family="Menlo, DejaVu Sans Mono, Courier New, monospace" '
            f'font-size="{wide / ADVANCE:g}" text-rendering="geometricPrecision" '
            f'font-weight="{"bold" if checks.flag("bold", bold) else "normal"}"'
        )
        return svg_file(size, attributes, lines, background, title)

    def plates(self) -> list[tuple[Vector | None, str]]:
        """Each colour with the text that has it, to be laid one over another."""
        glyphs, inks = self._planes()
        # One AND of two huge integers masks the whole grid, with no loop over its cells.
        whole, plates = int.from_bytes(glyphs), []
        for number, rgb in enumerate(self._palette):
            if number in inks:
                mask = inks.translate(bytes(number) + b"\xff" + bytes(255 - number))
                own = (whole & int.from_bytes(mask)).to_bytes(len(glyphs)).translate(_BLANKS)
                plates.append((rgb, "\n".join([row.rstrip() for row in self._rows(own)])))
        return plates

    def _runs(self) -> Iterator[list[tuple[int, str]]]:
        """Each row, as the number of a colour with the text that has it, from left to right."""
        for start in range(0, len(self.cells), self.columns):
            runs = groupby(self.cells[start : start + self.columns], lambda cell: cell >> 8)
            yield [(ink, bytes(cell & 255 for cell in run).decode()) for ink, run in runs]

    def _planes(self) -> tuple[bytes, bytes]:
        both, low = array("H", self.cells).tobytes(), int(sys.byteorder == "big")
        return both[low::2], both[1 - low :: 2]

    def _rows(self, glyphs: bytes) -> list[str]:
        text, columns = glyphs.decode(), self.columns
        return [text[start : start + columns] for start in range(0, len(text), columns)]


def _lines(text: object) -> list[str]:
    lines = values.text("text", text).expandtabs().splitlines()
    if not all(line.isascii() and line.isprintable() for line in lines):
        raise checks.refusal(ValueError, "text", "printable ASCII, one cell a character", text)
    return lines
