"""Where a dragged element is on the screen, and how far it may go, in its own x and y."""

from math import inf

from mizzle.browser import page
from mizzle.browser.frames import Linear
from mizzle.browser.page import Element, layout_size
from mizzle.motion.curves import Point

Limits = tuple[Point, Point]
"""The least and the most x, and the least and the most y."""

FREE: Limits = ((-inf, inf), (-inf, inf))
PROBE = 100.0


def centre(element: Element) -> Point:
    box = element.getBoundingClientRect()
    return box.x + box.width / 2, box.y + box.height / 2


class Room:
    """Made from where the element's centre shows as it is, and moved by `PROBE` in x and in y.

    That accounts for every scale, turn and zoom above it, with no need to know what they are.
    """

    def __init__(
        self, element: Element, bounds: Element | None, here: Point, across: Point, down: Point
    ) -> None:
        self._element, self._bounds = element, bounds
        a, b, c, d = ((to[k] - here[k]) / PROBE for to in (across, down) for k in (0, 1))
        self._matrix = Linear(a, b, c, d) if abs(a * d - b * c) > 1e-9 else Linear()
        self._content: Point | None = None
        if bounds is not None and page.contains(bounds, element):
            style = page.window().getComputedStyle(bounds)
            if {style.overflowX, style.overflowY} & {"auto", "scroll"} and (
                bounds != element.parentElement or bounds.childElementCount > 1
            ):
                # Taken once: the element would stretch it, by going past its end.
                self._content = (bounds.scrollWidth, bounds.scrollHeight)

    def own(self, dx: float, dy: float) -> Point:
        """A step on the screen, as a step in x and y."""
        return self._matrix.inverse(dx, dy)

    def limits(self, at: Point) -> Limits:
        """What keeps it inside the bounds' borders; or, where it is the larger, over them."""
        bounds = self._bounds
        if bounds is None or not bounds.isConnected:
            return FREE
        (x, y), (left, top) = centre(self._element), centre(bounds)
        offset, size, outer = self.own(left - x, top - y), *map(self._size, (self._element, bounds))
        laid_out = layout_size(bounds)
        inner = self._content or (bounds.clientWidth, bounds.clientHeight)
        edge = [bounds.clientLeft, bounds.clientTop]
        if self._content:
            scrolled = bounds.scrollLeft
            if page.window().getComputedStyle(bounds).direction == "rtl":
                scrolled += inner[0] - bounds.clientWidth
            edge = [edge[0] - scrolled, edge[1] - bounds.scrollTop]

        def span(k: int) -> Point:
            unit = outer[k] / laid_out[k] if laid_out[k] else 1.0
            low = at[k] + offset[k] - outer[k] / 2 + edge[k] * unit + size[k] / 2
            high = low + (inner[k] * unit or outer[k]) - size[k]
            return min(low, high), max(low, high)

        return span(0), span(1)

    def _size(self, element: Element) -> Point:
        box = element.getBoundingClientRect()
        return self._matrix.unbound(box.width, box.height) or layout_size(element)
