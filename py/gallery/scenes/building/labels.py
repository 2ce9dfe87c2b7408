"""Words on the picture, kept whole, apart and readable over any colour. Needs no browser."""

from math import hypot

from gallery.scenes.building.model import Point, captions
from gallery.scenes.building.plan import Plan, figures, measurements
from mizzle.space import Drawing

INK, HALO = "#f3eee2", "#0b1226"
SIZE, LINE, MARGIN = 14, 21, 8
LETTER = 0.58 * SIZE
"""The mean width of a letter in the widest of the usual fonts."""


def write_dimensions(drawing: Drawing, plan: Plan, eye: Point, top: float, bottom: float) -> None:
    """Put each dimension just outside its line, or as near as it fits between two heights."""
    middle = drawing.locate((0, 0, 0))
    taken: list[tuple[float, float, float]] = []
    for point, words in captions(plan, eye):
        if not (middle and (spot := drawing.locate(point))):
            continue
        half = len(words) * LETTER / 2
        across, down = spot[0] - middle[0], spot[1] - middle[1] + 1
        length = hypot(across, down) or 1
        x = spot[0] + (half + MARGIN) * across / length
        y = spot[1] + LINE * min(max(2 * down / length, -1), 1)
        x = min(max(x, half + MARGIN), drawing.width - half - MARGIN)
        y = min(max(y, top + LINE / 2), bottom - LINE / 2)
        for there, level, reach in taken:
            if abs(x - there) < half + reach + MARGIN and abs(y - level) < LINE:
                y = level + LINE if level + 1.5 * LINE <= bottom else level - LINE
        taken.append((x, y, half))
        drawing.label(x, y, words, INK, SIZE, HALO)


def write_order(drawing: Drawing, plan: Plan) -> tuple[float, float]:
    """Put the measurements at the top and the figures at the foot. Returns the gap between."""
    asked = _rows(measurements(plan), drawing.width)
    found = _rows([f"{name} {figure}" for name, figure in figures(plan).items()], drawing.width)
    top, bottom = MARGIN + len(asked) * LINE, drawing.height - MARGIN - len(found) * LINE
    for start, rows in ((MARGIN, asked), (bottom, found)):
        for k, row in enumerate(rows):
            drawing.label(drawing.width / 2, start + (k + 0.5) * LINE, row, INK, SIZE, HALO)
    return top, bottom


def _rows(phrases: list[str], width: float) -> list[str]:
    """As many whole phrases to a row as fit."""
    rows = phrases[:1]
    for phrase in phrases[1:]:
        if len(longer := f"{rows[-1]} · {phrase}") * LETTER <= width - MARGIN:
            rows[-1] = longer
        else:
            rows.append(phrase)
    return rows
