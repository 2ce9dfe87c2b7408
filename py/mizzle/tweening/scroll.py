"""How far a scroller has been scrolled, or how far an element has come through one."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Literal, NamedTuple

from mizzle import checks
from mizzle.browser import page
from mizzle.browser.page import Element, Target

Axis = Literal["x", "y"]
ScrollRange = Literal["auto", "cover", "contain", "entry", "exit"]


class _Names(NamedTuple):
    edge: str
    size: str
    overflow: str


AXES = {"x": _Names("Left", "Width", "overflowX"), "y": _Names("Top", "Height", "overflowY")}


class Scroll:
    """Progress from 0 to 1 between two scroll offsets, both of which can be reached."""

    def __init__(self, element: Element, part: ScrollRange, axis: Axis) -> None:
        self.element, self._part, self._axis, self._names = element, part, axis, AXES[axis]
        self.progress = 0.0
        self.native: Any = None
        """The options with which the browser follows it by itself, if it can."""
        self._range: tuple[Element, float, float] = (None, 0, 0)
        self._length, self._sign = 0, 1

    def follow(self, undo: ExitStack, on_change: Callable[[bool], object]) -> None:
        """Call `on_change(new_range)` after each scroll, and when the layout may have changed."""

        def look(_cause: object = None) -> None:
            on_change(self.element.isConnected and self.measure())

        def scrolled(_event: object) -> None:
            if self._read():
                on_change(False)
            else:
                look()

        document, element = page.document(), self.element
        for tree in {each.js_id: each for each in (document, element.getRootNode())}.values():
            page.listen(undo, tree, "scroll", scrolled)
        page.listen(undo, page.window(), "resize", look)
        page.watch_nodes(undo, look)
        self.measure()
        sizes, scroller = page.observer(undo, "Resize", look), self._scroller()
        for each in (element, element.parentElement or element, scroller, *scroller.children):
            sizes.observe(each)

    def measure(self) -> bool:
        """Update the progress, and say whether the range has changed."""
        scroller, size = self._scroller(), self._names.size
        view, self._length = getattr(scroller, f"client{size}"), getattr(scroller, f"scroll{size}")
        start, end = 0.0, self._length - view
        if scroller != self.element and not _is_page(self.element):
            start, end = (min(max(each, 0), end) for each in self._passage(scroller, view))
        before, self._range = self._range, (scroller, start, end)
        self._sign = -1 if self._backwards(scroller) else 1
        self._read()
        if before == self._range:
            return False
        self.native, js = None, page.window()
        if end > start and hasattr(js, "ScrollTimeline"):
            self.native = js.Object.new()
            self.native.timeline = js.ScrollTimeline.new(source=scroller, axis=self._axis)
            self.native.rangeStart, self.native.rangeEnd = f"{start}px", f"{end}px"
        return True

    def _read(self) -> bool:
        """Update the progress in the range that is known. Say whether that still seems right."""
        (scroller, start, end), (edge, size, _) = self._range, self._names
        offset = getattr(scroller, f"scroll{edge}") * self._sign
        if end > start:
            self.progress = min(max((offset - start) / (end - start), 0.0), 1.0)
        else:  # With no room to scroll, nothing may stay hidden.
            self.progress = float(offset >= end - 1)
        return end > start and getattr(scroller, f"scroll{size}") == self._length

    def _scroller(self) -> Element:
        """The element itself or the nearest one round it that scrolls, or else the page."""
        node, (_, size, overflow) = self.element, self._names
        while node and not _is_page(node):
            if self._scrolls(node, size, overflow):
                return node
            node = node.parentElement or getattr(node.getRootNode(), "host", None)
        document, style = page.document(), page.window().getComputedStyle
        # The body's overflow is the page's, unless the root has one of its own.
        apart = style(document.documentElement).overflow != "visible"
        return (
            document.body
            if apart and self._scrolls(document.body, size, overflow)
            else document.scrollingElement
        )

    @staticmethod
    def _scrolls(node: Element, size: str, overflow: str) -> bool:
        allowed = getattr(page.window().getComputedStyle(node), overflow) in ("auto", "scroll")
        return allowed and getattr(node, f"scroll{size}") > getattr(node, f"client{size}")

    def _backwards(self, scroller: Element) -> bool:
        return self._axis == "x" and page.window().getComputedStyle(scroller).direction == "rtl"

    def _passage(self, scroller: Element, view: float) -> tuple[float, float]:
        """The offsets between which the element passes. Its own motion does not count."""
        edge, size, _ = self._names
        place, length = self._place(self.element), page.layout_size(self.element)[size == "Height"]
        length = length or getattr(self.element.getBoundingClientRect(), size.lower())
        if scroller != page.document().scrollingElement:
            place -= self._place(scroller) + getattr(scroller, f"client{edge}")
        if self._backwards(scroller):
            place = view - place - length
        arrives, leaves = place - view, place + length
        whole, going = sorted((place, place + length - view))
        return {
            "auto": (whole, going) if length > view + 1 else (arrives, leaves),
            "cover": (arrives, leaves),
            "contain": (whole, going),
            "entry": (arrives, whole),
            "exit": (going, leaves),
        }[self._part]

    def _place(self, node: Element) -> float:
        """Where layout puts an element in the page, with nothing scrolled or transformed."""
        edge, place = self._names.edge, 0.0
        if not hasattr(node, "offsetParent"):  # SVG has no offsets, so go by what holds it.
            parent = node.parentElement
            inner, outer = (
                getattr(e.getBoundingClientRect(), edge.lower()) for e in (node, parent)
            )
            scrolled = 0 if _is_page(parent) else getattr(parent, f"scroll{edge}")
            return float(self._place(parent) + inner - outer + scrolled)
        if node == page.document().body:
            return float(
                getattr(node.getBoundingClientRect(), edge.lower())
                + getattr(page.document().scrollingElement, f"scroll{edge}")
            )
        while node:
            place += getattr(node, f"offset{edge}")
            if node := node.offsetParent:
                place += getattr(node, f"client{edge}")
        return place


def _is_page(element: Element) -> bool:
    document = page.document()
    return element in (document.documentElement, document.body)


def read_scroll(target: Target, part: object, axis: object, endless: bool) -> Scroll | None:
    """The check for `scroll` and its options."""
    checked = (
        checks.choice(ScrollRange)("scroll_range", part),
        checks.choice(Axis)("scroll_axis", axis),
    )
    if target is None or target is False:
        return None
    element = page.find_one("scroll", page.document().documentElement if target is True else target)
    if endless:
        raise ValueError("scroll needs an animation that ends, so repeat must not be math.inf")
    return Scroll(element, *checked)
