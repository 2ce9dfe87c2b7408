"""The ASCII painter: Bresenham lines and shaded faces, behind a depth buffer."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from mizzle.space.facet import LINE
from mizzle.space.grid import Grid
from mizzle.space.lens import ScreenPoint
from mizzle.space.picture import Picture, picture_check
from mizzle.space.primitive import AMBIENT, Primitive
from mizzle.space.vectors import Vector, lerp

RAMP = b".,:;=+*#%@"
LINE_BIAS = 1.01
"""Depth bias: a line shows over a face that it lies on."""
FACE_BIAS = 1e-11
"""Depth bias: of two coplanar faces, the later shows."""
MAX_EXACT_COLORS = 12


def paint_ascii(picture: Picture, columns: int, rows: int) -> Grid:
    """Divide a picture into cells, which need not be square, and choose a character for each."""
    grid = Grid(columns, rows, picture_check("picture", picture))
    for layer in picture.layers:
        _Raster(grid, picture).paint(layer)
    return grid


def bresenham(across: int, down: int) -> list[tuple[int, int]]:
    """The cells from (0, 0) to (across, down), both included."""
    step_x, step_y = (1 if across > 0 else -1), (1 if down > 0 else -1)
    wide, tall = abs(across), abs(down)
    x, y, error, cells = 0, 0, wide - tall, [(0, 0)]
    while (x, y) != (across, down):
        twice = 2 * error
        if twice >= -tall:
            error, x = error - tall, x + step_x
        if twice <= wide:
            error, y = error + wide, y + step_y
        cells.append((x, y))
    return cells


@lru_cache(maxsize=4096)
def _stroke(across: int, down: int, columns: int, aspect: float) -> tuple[list[int], int]:
    """A line's offsets into the grid, and the character that slopes as it does."""
    wide, tall = abs(across), abs(down) * aspect
    if not wide + tall:
        glyph = "."
    elif tall < 0.45 * wide:
        glyph = "-"
    elif wide < 0.3 * tall:
        glyph = "|"
    else:
        glyph = "\\" if across * down > 0 else "/"
    return [y * columns + x for x, y in bresenham(across, down)], ord(glyph)


def _quantized(rgb: Vector) -> Vector:
    """The nearest of a few bright colours, since each colour costs the page a `<pre>`."""
    top = max(rgb)
    red, green, blue = (0.3 + 0.35 * round(2 * each / top) if top else 1.0 for each in rgb)
    return red, green, blue


class _Raster:
    """Rasterizes one layer, with a depth buffer of 1 / depth for each cell."""

    def __init__(self, grid: Grid, picture: Picture) -> None:
        self.grid = grid
        self.inverse_depth = [0.0] * len(grid.cells)
        self.sx, self.sy = grid.columns / picture.width, grid.rows / picture.height
        self.aspect = round(self.sx / self.sy, 2)

    def paint(self, primitives: list[Primitive]) -> None:
        bias, steps = 1.0, (len(RAMP) - 0.01) / (1 - AMBIENT)
        last: object = None
        for key, corners, rgb, shade, shape, _ in primitives:
            if (rgb, shape) != last:
                last, glyph = (rgb, shape), ord(shape.glyph or "\0")
                quantize = key != LINE and shape.mesh.color_count > MAX_EXACT_COLORS
                ink = self.grid.ink(_quantized(rgb) if rgb and quantize else rgb)
            if key == LINE:
                self.line(corners, ink, glyph)
            else:
                bias += FACE_BIAS
                self.fill(corners, ink + (glyph or RAMP[int((shade - AMBIENT) * steps)]), bias)

    def line(self, ends: Sequence[ScreenPoint], ink: int, glyph: int) -> None:
        (x0, y0, w), (x1, y1, w1) = ends
        grid, sx, sy = self.grid, self.sx, self.sy
        x0, y0, x1, y1 = x0 * sx, y0 * sy, x1 * sx, y1 * sy
        columns, rows = grid.columns, grid.rows
        if not (0 <= x0 < columns and 0 <= x1 < columns and 0 <= y0 < rows and 0 <= y1 < rows):
            if not (inside := _clip((x0, y0, w), (x1, y1, w1), columns, rows)):
                return
            (x0, y0, w), (x1, y1, w1) = inside
        column, row = int(x0), int(y0)
        offsets, sloped = _stroke(int(x1) - column, int(y1) - row, columns, self.aspect)
        start, cell = row * columns + column, ink + (glyph or sloped)
        cells, inverse_depth = grid.cells, self.inverse_depth
        step = (w1 - w) / (len(offsets) - 1 or 1) * LINE_BIAS
        w *= LINE_BIAS
        for offset in offsets:
            at = start + offset
            if w > inverse_depth[at]:
                inverse_depth[at] = w
                cells[at] = cell
            w += step

    def fill(self, corners: Sequence[ScreenPoint], cell: int, bias: float) -> None:
        """Fill the cells whose centres are inside, by the even-odd rule, so concave is fine."""
        grid, sx, sy = self.grid, self.sx, self.sy
        columns, rows = grid.columns, grid.rows
        crossings = []  # Conditionals replace min and max, whose calls are slow in this loop.
        before = corners[-1]
        before_row = ceil(before[1] * sy - 0.5)
        for corner in corners:
            corner_row = ceil(corner[1] * sy - 0.5)
            if corner_row != before_row:
                # Always downwards, so that two faces agree exactly on the edge that they share.
                if before_row < corner_row:
                    (x, y, w), (x1, y1, w1), top, end = before, corner, before_row, corner_row
                else:
                    (x, y, w), (x1, y1, w1), top, end = corner, before, corner_row, before_row
                tall = (y1 - y) * sy
                x, y, dx, dw = x * sx - 0.5, y * sy - 0.5, (x1 - x) * sx / tall, (w1 - w) / tall
                for row in range(top if top > 0 else 0, end if end < rows else rows):  # noqa: FURB136
                    crossings.append((row, x + (row - y) * dx, w + (row - y) * dw))
            before, before_row = corner, corner_row
        crossings.sort()
        cells, inverse_depth, pairs = grid.cells, self.inverse_depth, iter(crossings)
        for row, x, w in pairs:
            _, x1, w1 = next(pairs)
            left, right = ceil(x) if x > 0 else 0, ceil(x1) if x1 < columns else columns
            if left < right:
                step = (w1 - w) / (x1 - x)
                near, start = (w + (left - x) * step) * bias, row * columns
                for at in range(start + left, start + right):
                    if near > inverse_depth[at]:
                        inverse_depth[at] = near
                        cells[at] = cell
                    near += step


def _clip(
    start: ScreenPoint, end: ScreenPoint, columns: int, rows: int
) -> tuple[ScreenPoint, ScreenPoint] | None:
    """The part of a line that is on the grid."""
    for axis, size in enumerate((columns, rows)):
        for edge, outwards in ((0.0, -1), (size - 1e-6, 1)):
            a, b = (start[axis] - edge) * outwards, (end[axis] - edge) * outwards
            if a > 0 and b > 0:
                return None
            if a > 0 or b > 0:
                x, y, w = lerp(start, end, a / (a - b))
                cut = (min(max(x, 0), columns - 1e-6), edge, w) if axis else (edge, y, w)
                start, end = (cut, end) if a > 0 else (start, cut)
    return start, end
