"""Scrolling a list while a row is held near an edge."""

from typing import Any

from mizzle.browser import page
from mizzle.browser.layout import clipping_ancestors
from mizzle.browser.page import Element
from mizzle.motion.curves import Point

ZONE = 64.0
"""Pixels from an edge at which scrolling begins, or a quarter of a small scroller."""
FASTEST = 900.0
"""Pixels a second, at the edge. Past it, up to twice that."""
SIDES = (("left", "right"), ("top", "bottom"))


class Edges:
    """Scrolls the innermost box that hides some of the list on the pointer's side."""

    def __init__(self, holder: Element, row: Element, start: Point) -> None:
        computed, self._holder = page.window().getComputedStyle, holder
        self._root = page.document().scrollingElement
        self._ranges: list[tuple[Element, int, float, float]] = []
        for box in (*clipping_ancestors(row), page.document().body, self._root):
            style = computed(box)
            # Taken once: the row would stretch them, by going past the end.
            spare = (box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight)
            for k, overflow in enumerate((style.overflowX, style.overflowY)):
                scrolls = overflow in ("auto", "scroll") or (box, overflow) == (
                    self._root,
                    "visible",
                )
                if scrolls and spare[k] > 0:
                    low = -spare[k] if k == 0 and style.direction == "rtl" else 0
                    self._ranges.append((box, k, low, low + spare[k]))
        self._least, self._most, self._owed = list(start), list(start), [0.0, 0.0]

    def scroll(self, at: Point, seconds: float, axis: int | None) -> bool:
        """Scroll for a pointer at `at`, and say whether there is more to do."""
        going = set()
        for box, k, low, high in self._ranges:
            self._least[k], self._most[k] = min(self._least[k], at[k]), max(self._most[k], at[k])
            if k in going or axis == 1 - k or not (speed := self._speed(box, k, at[k])):
                continue
            now = box.scrollTop if k else box.scrollLeft
            if (room := high - now if speed > 0 else now - low) >= 1:
                going.add(k)
                self._owed[k] += speed * seconds
                step = int(min(max(self._owed[k], -room), room))  # Browsers drop a fraction.
                self._owed[k] = (self._owed[k] - step) if abs(self._owed[k]) < room else 0.0
                box.scrollBy(**{SIDES[k][0]: step}, behavior="instant")
        return bool(going)

    def _speed(self, box: Element, k: int, at: float) -> float:
        js = page.window()
        start, end = 0.0, js.innerHeight if k else js.innerWidth
        if box != self._root:
            first, last = _span(box, k)
            start, end = max(start, first), min(end, last)
        if (zone := min(ZONE, (end - start) / 4)) <= 0:
            return 0.0
        first, last = _span(self._holder, k)
        own = box == self._holder
        # A row that is picked up near an edge scrolls nothing until it is carried that way.
        if at > end - zone and at > self._least[k] and (own or last > end - zone):
            return FASTEST * min((at - end) / zone + 1, 2)
        if at < start + zone and at < self._most[k] and (own or first < start + zone):
            return -FASTEST * min((start - at) / zone + 1, 2)
        return 0.0


def _span(element: Element, k: int) -> tuple[Any, Any]:
    box = element.getBoundingClientRect()
    return getattr(box, SIDES[k][0]), getattr(box, SIDES[k][1])
