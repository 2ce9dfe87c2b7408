"""Notices when the page's elements may have moved, without looking on every frame."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from mizzle.browser import page
from mizzle.browser.page import Element
from mizzle.signals import Signal

STAGE = ".mizzle-stage"
PROSE = "h1, h2, h3, h4, h5, h6, p"
STYLE_EVENTS = "transitionrun transitionend animationstart animationend load toggle"

animated = Signal()
"""Emits when Mizzle moves elements by animations, which no observer reports."""


def watch_layout(undo: ExitStack, on_change: Callable[[], object]) -> None:
    """Call `on_change()` after nodes, text, attributes, images or the page's size change.

    Scrolling is the surface's to report.
    """
    document = page.document()

    def restructured() -> None:
        attributes.disconnect()
        _observe_around_stages(attributes, document.documentElement)
        on_change()

    attributes = page.observer(undo, "Mutation", lambda _: on_change())
    _observe_around_stages(attributes, document.documentElement)
    page.watch_nodes(undo, restructured)
    page.observer(undo, "Resize", lambda _: on_change()).observe(document.body)
    page.listen(undo, document, STYLE_EVENTS, lambda _: on_change())


def _observe_around_stages(observer: Any, element: Element) -> None:
    """A stage writes thousands of styles a frame, and none of them moves the page."""
    if page.matches(element, STAGE):
        return
    holds_stage = bool(element.querySelector(STAGE))
    observer.observe(element, attributes=True, characterData=True, subtree=not holds_stage)
    if holds_stage:
        for child in page.children(element):
            _observe_around_stages(observer, child)


def is_animating(elements: list[Element]) -> bool:
    """Whether the browser is playing an animation on one of these, or on an ancestor."""
    targets = [
        animation.effect.target
        for animation in page.document().getAnimations()
        if animation.playState == "running" and animation.effect
    ]
    return any(target and page.contains(target, each) for target in targets for each in elements)


def seen_part(element: Element, style: Any) -> Any:
    """A range round what shows of an element whose box is far larger than that, or None."""
    if element.localName == "table" and element.caption and element.rows.length:
        part = page.document().createRange()
        part.setStartBefore(element.rows[0])
        part.setEndAfter(element.rows[element.rows.length - 1])
        return None if part.collapsed or part.intersectsNode(element.caption) else part
    if page.matches(element, PROSE) and element.textContent.strip() and not _is_painted(style):
        part = page.document().createRange()
        part.selectNodeContents(element)
        return part
    return None


def _is_painted(style: Any) -> bool:
    filled = has_background(style) and style.backgroundClip != "text"
    return filled or (style.borderWidth, style.boxShadow) != ("0px", "none")


def has_background(style: Any) -> bool:
    return (style.backgroundColor, style.backgroundImage) != ("rgba(0, 0, 0, 0)", "none")


def corner_radii(style: Any) -> list[str]:
    """Clockwise from the top left."""
    corners = ("TopLeft", "TopRight", "BottomRight", "BottomLeft")
    return [getattr(style, f"border{corner}Radius") for corner in corners]


def clipping_ancestors(element: Element) -> list[Element]:
    """The scrollers and other boxes, below the body, that can cut part of an element off."""
    found, body, computed = [], page.document().body, page.window().getComputedStyle
    position = computed(element).position
    while position != "fixed" and (element := element.parentElement) and element != body:
        style = computed(element)
        if position != "absolute" or style.position != "static" or style.transform != "none":
            position = style.position
            if style.overflow != "visible" and style.display not in ("inline", "contents"):
                found.append(element)
    return found
