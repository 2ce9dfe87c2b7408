"""What has moved, arrived or left between two looks at the page."""

import json
from typing import Any, NamedTuple

from mizzle.browser import page
from mizzle.browser.page import Element
from mizzle.motion.curves import Point
from mizzle.tweening.ancestry import Sides, contexts, overlap

Place = tuple[float, float, float, float, float, float]
"""A box on the screen, then a width and a height before any transform."""

STILL = 0.05
"""Pixels. A smaller step is the rounding of a box."""
UNPLACED = """position: relative; inset: 0; margin: 0; translate: none; rotate: none; scale: none;
    transform-origin: center; transform: matrix({}, {}, {}, {}, 0, 0)"""


class Changes(NamedTuple):
    """Elements, by their numbers in the census."""

    moved: dict[int, tuple[float, float, float, float]]
    """The way from each one's new box back to its old: a step in its own x and y, and a scale."""
    arrived: list[int]
    left: list[int]


class Census:
    """Takes its first look when it is made. `target` is a selector, or a JavaScript collection."""

    def __init__(self, target: Any) -> None:
        self._js = page.script("tweening/census.js").new(target)
        self._before: list[tuple[str, Place | None]] = json.loads(self._js.before())

    def __len__(self) -> int:
        return int(self._js.elements.length)

    def compare(self, *, resize: bool) -> Changes:
        """Take the second look."""
        rows, ancestors = json.loads(self._js.after())
        parents = contexts(ancestors)
        was, arrived, left = self._pair(rows)
        holders = {each.match for each in parents}  # Scaling one would scale the matches in it.
        steps: dict[int, Point] = {}
        scales: dict[int, Point] = {}
        for i, old in was.items():
            _, new, parent = rows[i]
            across, down = parents[parent].scrolled  # What has scrolled has not moved.
            x, y = old[0] - across - new[0], old[1] - down - new[1]
            grown = abs(old[4] - new[4]) > 1 or abs(old[5] - new[5]) > 1
            if grown and resize and i not in holders and all((*old[4:], *new[4:])):
                scales[i] = (old[4] / new[4], old[5] / new[5])
                x, y = x + (old[2] - new[2]) / 2, y + (old[3] - new[3]) / 2
            steps[i] = (x, y)
        asked = json.loads(self._js.origins(json.dumps(list(scales)))) if scales else ()
        origins = dict(zip(scales, asked, strict=True))

        moved = {}
        for i, (x, y) in steps.items():
            around, _, (a, b, c, d), _ = parents[rows[i][2]]
            carried, area = steps.get(around, (0.0, 0.0)), a * d - b * c
            dx, dy = x - carried[0], y - carried[1]
            if not area or (abs(dx) <= STILL and abs(dy) <= STILL and i not in scales):
                continue
            dx, dy, scale = (d * dx - c * dy) / area, (a * dy - b * dx) / area, (1.0, 1.0)
            if i in scales:  # About any other origin, a scale moves the centre too.
                scale, (width, height) = scales[i], rows[i][1][4:]
                dx -= (origins[i][0] - width / 2) * (1 - scale[0])
                dy -= (origins[i][1] - height / 2) * (1 - scale[1])
            moved[i] = (round(dx, 2), round(dy, 2), *scale)
        return Changes(
            moved, [i for i in arrived if parents[rows[i][2]].match not in arrived], left
        )

    def _pair(self, rows: Any) -> tuple[dict[int, Place], dict[int, None], list[int]]:
        """The old place of each that still shows, those that are new, and those that have gone."""
        before = {i: at for i, (_, at) in enumerate(self._before) if at}
        gone = dict.fromkeys(i for i in before if not rows[i][1])
        # A page that renders its rows afresh says which is which by their ids.
        namesakes = {self._before[i][0]: i for i in gone if self._before[i][0]}
        was, arrived = {}, dict[int, None]()
        for i, (name, at, _) in enumerate(rows):
            if at and i in before:
                was[i] = before[i]
            elif at and name in namesakes:
                old = namesakes.pop(name)
                was[i] = before[old]
                del gone[old]
            elif at:
                arrived[i] = None
        return was, arrived, list(gone)

    def elements(self, numbers: list[int]) -> list[Element]:
        return list(self._js.pick(json.dumps(numbers)))

    def ghosts(self, numbers: list[int], root: Element) -> list[Element]:
        """Copies, inside `root`, of those that have left from somewhere in view."""
        js = page.window()
        screen = (0, 0, js.innerWidth, js.innerHeight)
        seen = {i: at for i in numbers if (at := self._before[i][1]) and _in_view(at, screen)}
        copies, ancestors = json.loads(self._js.copy(json.dumps(list(seen))))
        found, rows = contexts(ancestors), []
        for i, own, display, collapse, spacing in copies:
            left, top, right, bottom = overlap(screen, found[ancestors[own][0]].opening)
            x, y, across, down, width, height = seen[i]
            x, y = x + (across - width) / 2 - left, y + (down - height) / 2 - top
            ghost = _placed(x, y, width, height)
            if display == "table-row":
                ghost += _table(width, collapse, spacing)
            frame = _placed(left, top, right - left, bottom - top) + "; overflow: hidden"
            rows.append((frame, ghost, UNPLACED.format(*found[own].linear)))
        return list(self._js.ghosts(json.dumps(rows), root))


def _in_view(place: Place, screen: Sides) -> bool:
    x, y, across, down, width, _ = place
    return bool(width) and -across < x < screen[2] and -down < y < screen[3]


def _placed(x: float, y: float, width: float, height: float) -> str:
    return f"position: absolute; left: {x}px; top: {y}px; width: {width}px; height: {height}px"


def _table(width: float, collapse: str, spacing: str) -> str:
    """The table that forms round a lone row adds the spacing, which this takes away again."""
    gaps = [0.0] if collapse == "collapse" else [float(each[:-2]) for each in spacing.split()]
    across, down = gaps[0], gaps[-1]
    return f"""; border-collapse: {collapse}; border-spacing: {spacing};
        margin: {-down}px {-across}px; width: {width + 2 * across}px"""
