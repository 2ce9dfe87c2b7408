"""What has moved, arrived or left between two looks at the page."""

import json
from typing import Any, NamedTuple

from mizzle.browser import page
from mizzle.browser.page import Element
from mizzle.motion.curves import Point

STILL = 0.05
"""Pixels. A smaller step is the rounding of a box."""


class Changes(NamedTuple):
    """Elements, by their numbers in the census."""

    moved: dict[int, Point]
    """The step from each one's new place back to its old, in its own x and y."""
    arrived: list[int]
    left: list[int]


class Census:
    """Takes its first look when it is made. `target` is a selector, or a JavaScript collection."""

    def __init__(self, target: Any) -> None:
        self._js = page.script("tweening/census.js").new(target)
        self._before: list[tuple[str, Point | None]] = json.loads(self._js.before())

    def __len__(self) -> int:
        return int(self._js.elements.length)

    def compare(self) -> Changes:
        """Take the second look."""
        rows, parents = json.loads(self._js.after())
        was = [at for _, at in self._before] + [None] * (len(rows) - len(self._before))
        gone = {i: None for i, (_, at, _) in enumerate(rows) if was[i] and not at}
        # A page that renders its rows afresh says which is which by their ids.
        heirs = {self._before[i][0]: i for i in gone if self._before[i][0]}
        steps: dict[int, Point] = {}
        new: dict[int, None] = {}
        for i, (name, at, parent) in enumerate(rows):
            if at and not was[i] and name in heirs:
                old = heirs.pop(name)
                was[i] = was[old]
                del gone[old]
            if at and (start := was[i]):
                _, across, down = parents[parent][:3]  # What has scrolled has not moved.
                steps[i] = (start[0] - across - at[0], start[1] - down - at[1])
            elif at:
                new[i] = None

        moved = {}
        for i, (x, y) in steps.items():
            around, _, _, a, b, c, d = parents[rows[i][2]]
            carried = steps.get(around, (0.0, 0.0))
            dx, dy, area = x - carried[0], y - carried[1], a * d - b * c
            if area and (abs(dx) > STILL or abs(dy) > STILL):
                moved[i] = (round((d * dx - c * dy) / area, 2), round((a * dy - b * dx) / area, 2))
        return Changes(moved, [i for i in new if parents[rows[i][2]][0] not in new], list(gone))

    def elements(self, numbers: list[int]) -> list[Element]:
        return list(self._js.pick(json.dumps(numbers)))

    def ghosts(self, numbers: list[int], root: Element) -> list[Element]:
        """Copies, inside `root`, of those that have left from somewhere in view."""
        return list(self._js.ghosts(json.dumps(numbers), root))
