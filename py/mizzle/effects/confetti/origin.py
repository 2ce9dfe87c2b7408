"""Where on the viewport something happened."""

from numbers import Real
from typing import Any

from mizzle import browser, checks
from mizzle.browser import Element, is_a
from mizzle.physics import Area


def origin(name: str, source: Any) -> Area | None:
    """The place of an (x, y), an event or an element, or None if it has no place of its own."""
    if source is None:
        return None
    if isinstance(source, (tuple, list)) and any(isinstance(each, Real) for each in source):
        if len(source) != 2:
            raise checks.refusal(ValueError, name, "a point (x, y)", source)
        x, y = checks.point(name, source)
        return Area(x, y, x, y)
    if is_a(source, "Event"):
        return _of_event(source)
    try:
        return _of_element(browser.find_one(name, source))
    except TypeError:
        accepts = "a CSS selector, an element, a point (x, y), an event or None"
        raise checks.refusal(TypeError, name, accepts, source) from None


def _of_event(event: Any) -> Area | None:
    touches = getattr(event, "changedTouches", None)
    pointer = touches.item(0) if touches else event
    x, y = getattr(pointer, "clientX", 0), getattr(pointer, "clientY", 0)
    if x or y:  # A click by keyboard or by script says that it was at (0, 0).
        return Area(x, y, x, y)
    for element in (getattr(event, "submitter", None), *event.composedPath()[:1], event.target):
        if is_a(element, "Element") and (area := _of_element(element)):
            return area
    return None


def _of_element(element: Element) -> Area | None:
    """The middle of the part that is on screen, or the nearest edge of the screen."""
    js, document, box = browser.window(), browser.document(), element.getBoundingClientRect()
    if not (box.width or box.height) or element in (document.body, document.documentElement):
        return None
    left, right = (min(max(0, x), js.innerWidth) for x in (box.left, box.right))
    top, bottom = (min(max(0, y), js.innerHeight) for y in (box.top, box.bottom))
    across, down = (right - left) / 4, (bottom - top) / 4
    return Area(left + across, top + down, right - across, bottom - down)
