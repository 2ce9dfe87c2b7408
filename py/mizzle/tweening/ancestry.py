"""What the elements above a match do to it: how they scroll, turn, scale and clip it."""

import functools
from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

from mizzle.browser import frames
from mizzle.browser.frames import Linear
from mizzle.motion.curves import Point

Sides = Sequence[float]
"""Left, top, right and bottom."""


class Ancestor(NamedTuple):
    """What census.js reads of one element. It comes after its parent."""

    parent: int
    match: int
    """Its number in the census, or -1."""
    scrolled: Point
    position: str
    transform: str
    rotate: str
    scale: str
    zoom: str
    screen: list[float] | None
    """The matrix of an SVG element, which has its `viewBox` in it."""
    overflow: str
    sides: Sides
    is_body: bool


class Context(NamedTuple):
    """What an element and all above it come to."""

    match: int = -1
    """The nearest of them that is in the census."""
    scrolled: Point = (0.0, 0.0)
    """Since the first look."""
    linear: Linear = Linear()
    opening: Sides = (-inf, -inf, inf, inf)
    """The part of the screen that none of them cuts off."""


def contexts(rows: Sequence[Any]) -> list[Context]:
    """One for each row, and a last one, for the parent -1."""
    found = [Context()] * (len(rows) + 1)
    for k, row in enumerate(map(Ancestor._make, rows)):
        above = found[row.parent]
        x, y = (0.0, 0.0) if row.position == "fixed" else above.scrolled
        opening = above.opening
        if row.is_body:  # Its overflow, and the root's, is that of the window.
            opening = found[-1].opening
        elif row.overflow != "visible":
            opening = overlap(opening, row.sides)
        found[k] = Context(
            above.match if row.match < 0 else row.match,
            (x + row.scrolled[0], y + row.scrolled[1]),
            Linear(*row.screen) if row.screen else _through(above.linear, row),
            opening,
        )
    return found


def overlap(a: Sides, b: Sides) -> Sides:
    return (*map(max, a[:2], b[:2]), *map(min, a[2:], b[2:]))


def _through(linear: Linear, row: Ancestor) -> Linear:
    steps = list(frames.rotate_and_scale(row).values())
    if row.zoom not in ("", "1", "normal"):
        steps.append(f"scale({row.zoom})")
    if steps:
        linear = linear.after(_parsed(" ".join(steps)))
    if row.transform.startswith("matrix"):
        v = [float(each) for each in row.transform.partition("(")[2][:-1].split(",")]
        linear = linear.after(Linear(*v[:4]) if len(v) == 6 else Linear(*v[:2], *v[4:6]))
    return linear


_parsed = functools.lru_cache(maxsize=64)(frames.parsed)
