"""Walks the part of a page that is in view, and says how each element there is shown."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import Any, NamedTuple

from mizzle import browser
from mizzle.browser import Element

ELEMENT, TEXT = 1, 3
PICTURES = ("canvas", "embed", "iframe", "img", "object", "video")
SEALED = (*PICTURES, "audio", "select", "svg", "textarea")
"""Elements whose children are not laid out as the page's text is."""


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, box: Any) -> "Rect":
        return cls(box.left, box.top, box.right, box.bottom)

    @classmethod
    def around(cls, rects: "list[Rect]") -> "Rect":
        lefts, tops, rights, bottoms = zip(*rects, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def __and__(self, other: "Rect") -> "Rect":
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def meets(self, other: "Rect") -> bool:
        shared = self & other
        return shared.width > 0 and shared.height > 0

    def holds(self, other: "Rect", slack: float = 1.5) -> bool:
        shared = self & other
        return shared.width >= other.width - slack and shared.height >= other.height - slack


EVERYWHERE = Rect(-inf, -inf, inf, inf)


@dataclass(frozen=True)
class Place:
    """An element, and all that it and its ancestors do to what is inside it."""

    element: Element = None
    style: Any = None
    outer: "Place | None" = None
    holder: "Place | None" = None
    """The nearest ancestor whose clipping it cannot escape."""
    clip: Rect = EVERYWHERE
    clipper: Element = None
    masked: bool = False
    zoom: float = 1.0
    upright: bool = True
    opacity: float = 1.0
    lang: str = ""
    underliner: Element = None
    """The element that draws a line under, over or through the text here."""
    painter: Element = None
    """The element whose background shows through the text here."""

    def enter(self, element: Element) -> "Place":
        style = browser.window().getComputedStyle(element)
        display, loose = style.display, style.position in ("absolute", "fixed")
        around = self._holder(element) if loose else self
        scale, upright = _scale(style)
        zoom = self.zoom * scale
        clip = _clip(element, style, zoom) if display not in ("inline", "contents") else None
        apart = loose or display.startswith("inline-") or style.cssFloat != "none"
        inherited = None if apart else self.underliner
        return replace(
            self,
            element=element,
            style=style,
            outer=self,
            holder=around,
            clip=around.clip & clip if clip else around.clip,
            clipper=element if clip else around.clipper,
            masked=self.masked or style.clipPath != "none" or (loose and style.clip != "auto"),
            zoom=zoom,
            upright=self.upright and upright,
            opacity=self.opacity * float(style.opacity),
            lang=element.getAttribute("lang") or self.lang,
            underliner=element if style.textDecorationLine != "none" else inherited,
            painter=element if "text" in style.backgroundClip else self.painter,
        )

    def _holder(self, element: Element) -> "Place":
        """A positioned element escapes the clipping of some ancestors."""
        clippers, place = browser.clipping_ancestors(element), self
        while place.outer and place.element not in clippers:
            place = place.outer
        return place

    def uncovered(self, x: float, y: float) -> bool:
        """Whether nothing of the page is painted over this element at a point of the viewport."""
        tree = self.element.getRootNode()
        top = tree.elementFromPoint(x, y)
        if top == self.element:
            return True
        stack = list(tree.elementsFromPoint(x, y))
        if self.element not in stack:  # Cut away, or else only deaf to the pointer.
            return not (self.masked and self.style.pointerEvents != "none")
        return not any(map(_paints, stack[: stack.index(self.element)]))


def viewport() -> Rect:
    return Rect(0, 0, browser.window().innerWidth, browser.window().innerHeight)


def padding_box(element: Element, zoom: float) -> Rect:
    box = element.getBoundingClientRect()
    left, top = box.left + element.clientLeft * zoom, box.top + element.clientTop * zoom
    return Rect(left, top, left + element.clientWidth * zoom, top + element.clientHeight * zoom)


def walk(
    targets: list[Element], view: Rect, whole: Callable[[Place], bool] = lambda _: False
) -> Iterator[tuple[Any, Place]]:
    """Each text node that may be in view, with its parent's place.

    An element for which `whole` is true comes with its own place, and is not entered.
    """
    keys = {target.js_id: target for target in targets}
    for target in keys.values():
        if not _reaches(target, view):
            continue
        ancestors = list(_ancestors(target))
        if not any(each.js_id in keys for each in ancestors):
            place = Place()
            for each in reversed(ancestors):
                place = place.enter(each)
            yield from _visit(target, place, view, whole)


def in_view(node: Any, start: int, end: int, view: Rect, few: int) -> Iterator[tuple[int, int]]:
    """Stretches of a node's children or characters, `few` at most, that may be in view.

    Halving asks the browser a dozen questions about a thousand paragraphs, and assumes no order.
    """
    if end - start <= few:
        yield start, end
        return
    middle, span = (start + end) // 2, browser.document().createRange()
    for low, high in ((start, middle), (middle, end)):
        span.setStart(node, low)
        span.setEnd(node, high)
        if view.meets(Rect.of(span.getBoundingClientRect())):
            yield from in_view(node, low, high, view, few)


def is_clear(color: str) -> bool:
    """Whether a computed colour is wholly transparent."""
    return (color.startswith("rgba") and color.endswith(", 0)")) or color.endswith("/ 0)")


def _visit(
    element: Element, outer: Place, view: Rect, whole: Callable[[Place], bool]
) -> Iterator[tuple[Any, Place]]:
    if browser.matches(element, browser.STAGE):
        return
    place, name = outer.enter(element), element.localName
    boxed = place.style.display != "contents"
    if not place.opacity or (boxed and not _is_rendered(element)):
        return
    if boxed and whole(place):
        yield element, place
    elif name not in SEALED:
        for child in _children(element, name, view):
            if child.nodeType == TEXT:
                yield child, place
            elif child.nodeType == ELEMENT and _reaches(child, view):
                yield from _visit(child, place, view, whole)


def _children(element: Element, name: str, view: Rect) -> list[Any]:
    if name == "slot" and (assigned := list(element.assignedNodes())):
        return assigned
    if name == "details" and not element.open:
        return list(element.querySelectorAll(":scope > summary"))
    parent = element.shadowRoot or element
    nodes = parent.childNodes
    stretches = in_view(parent, 0, nodes.length, view, 16)
    return [nodes.item(k) for stretch in stretches for k in range(*stretch)]


def _reaches(element: Element, view: Rect) -> bool:
    """Whether its box, or text that overflows it, is in view. One with no box may hold either."""
    box = Rect.of(element.getBoundingClientRect())
    if view.meets(box) or not any(box):
        return True
    contents = browser.document().createRange()
    contents.selectNodeContents(element)
    return view.meets(Rect.of(contents.getBoundingClientRect()))


def _is_rendered(element: Element) -> bool:
    if hasattr(element, "checkVisibility"):
        return bool(element.checkVisibility())
    return bool(element.getClientRects().length)


def _ancestors(element: Element) -> Iterator[Element]:
    while element := element.parentElement or getattr(element.parentNode, "host", None):
        yield element


def _scale(style: Any) -> tuple[float, bool]:
    """How much an element is enlarged, and whether that is all that is done to its shape."""
    across = down = float(style.getPropertyValue("zoom").replace("normal", "") or 1)
    upright = style.rotate in ("none", "0deg")
    if style.scale != "none":
        factors = style.scale.split()
        across, down = across * float(factors[0]), down * float(factors[:2][-1])
    if style.transform != "none":
        matrix = browser.window().DOMMatrix.new(style.transform)
        across, down = across * matrix.a, down * matrix.d
        upright = upright and abs(matrix.b) + abs(matrix.c) < 1e-3
    upright = upright and across > 0 and abs(across - down) < 1e-3
    return (across if upright else 1.0), upright


def _clip(element: Element, style: Any, zoom: float) -> Rect | None:
    contained = any(word in style.contain for word in ("paint", "strict", "content"))
    across, down = (contained or each != "visible" for each in (style.overflowX, style.overflowY))
    if not (across or down) or element.localName in ("html", "body"):
        return None
    left, top, right, bottom = padding_box(element, zoom)
    if style.textOverflow == "ellipsis" and element.scrollWidth > element.clientWidth:
        dots = float(style.fontSize.removesuffix("px")) * zoom
        left, right = (left + dots, right) if style.direction == "rtl" else (left, right - dots)
    if not across:
        left, right = -inf, inf
    return Rect(left, top, right, bottom) if down else Rect(left, -inf, right, inf)


def _paints(element: Element) -> bool:
    style = browser.window().getComputedStyle(element)
    filled = style.backgroundImage != "none" or not is_clear(style.backgroundColor)
    return (filled or element.localName in PICTURES) and style.opacity != "0"
