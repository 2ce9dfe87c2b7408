"""How an element's own pixels lie on the screen, under all the transforms above it."""

from math import atan2, degrees, hypot
from typing import Any, NamedTuple

from mizzle.browser import page
from mizzle.browser.page import Element


class Linear(NamedTuple):
    """A turn, scale or skew: (x, y) goes to (a x + c y, b x + d y)."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1

    def __call__(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y, self.b * x + self.d * y

    def after(self, first: "Linear") -> "Linear":
        return Linear(*self(first.a, first.b), *self(first.c, first.d))

    @property
    def inverse(self) -> "Linear":
        a, b, c, d = self
        area = a * d - b * c
        return Linear(d / area, -b / area, -c / area, a / area) if abs(area) > 1e-9 else Linear()

    @property
    def angle(self) -> float:
        return degrees(atan2(self.b, self.a))

    @property
    def scales(self) -> tuple[float, float]:
        return hypot(self.a, self.b), hypot(self.c, self.d)

    @property
    def turns(self) -> bool:
        return abs(self.angle) > 0.01

    def unbound(self, width: float, height: float) -> tuple[float, float] | None:
        """The size of the box that shows within one this large. Near 45°, that cannot be known."""
        a, b, c, d = map(abs, self)
        if abs(a * d - b * c) < 0.2 * (a * d + b * c):
            return None
        return Linear(a, b, c, d).inverse(width, height)


def parsed(transform: str) -> Linear:
    if not transform.strip():
        return Linear()
    matrix = page.window().DOMMatrix.new(transform)
    return Linear(matrix.a, matrix.b, matrix.c, matrix.d)


def rotate_and_scale(style: Any) -> dict[str, str]:
    """Those of the two properties that act in the plane, each as a part of a `transform`."""
    found, rotate, scale = {}, style.rotate, style.scale
    if rotate != "none" and " " not in rotate:
        found["rotate"] = f"rotate({rotate})"
    if scale != "none":
        found["scale"] = f"scale({', '.join(scale.split()[:2])})"
    return found


def linear(element: Element, known: dict[int, tuple[Element, Linear]] | None = None) -> Linear:
    """`known` remembers ancestors, for several calls in one frame."""
    if not element:
        return Linear()
    known = {} if known is None else known
    if element.js_id not in known:
        style = page.window().getComputedStyle(element)
        steps = [*rotate_and_scale(style).values(), style.transform.replace("none", "")]
        if (zoom := style.getPropertyValue("zoom")) not in ("", "1", "normal"):
            steps.append(f"scale({zoom})")
        own = parsed(" ".join(steps))
        above = element.parentElement or getattr(element.parentNode, "host", None)
        known[element.js_id] = element, linear(above, known).after(own)
    return known[element.js_id][1]
