"""Hides stretches of text from the eye alone. Nodes, layout and screen readers notice nothing."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from mizzle import browser
from mizzle.effects.shatter.scraps import Passage

NAME = "mizzle-hidden"
RULE = f"""@media screen {{
  :not(.mizzle-stage *)::highlight({NAME}) {{
    color: transparent;
    -webkit-text-fill-color: transparent;
    -webkit-text-stroke-color: transparent;
    text-decoration-color: transparent;
    text-shadow: none;
  }}
}}"""

_owners: dict[int, Callable[[], object]] = {}


def check_support() -> None:
    if not hasattr(browser.window().CSS, "highlights"):
        raise RuntimeError(
            "shattering text needs CSS highlights, which this browser lacks: "
            "give `by` a selector for whole elements"
        )


def reclaim(node: Any) -> None:
    """Make whoever is hiding a node show it again."""
    if let_go := _owners.get(node.js_id):
        let_go()


def hide(undo: ExitStack, passage: Passage, let_go: Callable[[], object]) -> list[Any]:
    """Hide what a passage has taken until `undo` closes, and return the live ranges.

    If someone else wants the node, `let_go` is called, and must close `undo`.
    """
    js, node, place = browser.window(), passage.node, passage.place
    _owners[node.js_id] = let_go
    undo.callback(_owners.pop, node.js_id)
    highlights = js.CSS.highlights
    if not highlights.has(NAME):
        highlights.set(NAME, js.Highlight.new())
    highlight = highlights.get(NAME)
    undo.callback(lambda: highlight.size or highlights.delete(NAME))

    ranges = []
    for start, end in passage.taken:
        span = browser.document().createRange()
        span.setStart(node, start)
        span.setEnd(node, end)
        highlight.add(span)
        undo.callback(highlight.delete, span)
        ranges.append(span)

    # WebKit paints no highlight on unselectable text, so there a listener does the refusing.
    prefixed_only = not js.CSS.supports("user-select", "none")
    if prefixed_only and js.getComputedStyle(place.element).webkitUserSelect == "none":
        browser.borrow(undo, place.element, _webkit_user_select="text")
        browser.listen(
            undo, place.element, "selectstart", lambda e: e.preventDefault(), passive=False
        )

    if prefixed_only:  # On iOS, a link that is held would open its preview.
        browser.borrow(undo, place.element, _webkit_touch_callout="none")

    # A highlight cannot paint these out.
    if any(scrap.look.shadowed for scrap in passage.scraps):
        browser.borrow(undo, place.element, text_shadow="none")
    if any(scrap.look.outlined for scrap in passage.scraps):
        browser.borrow(undo, place.element, _webkit_text_stroke_color="transparent")
    if place.underliner:  # Firefox's cannot, nor can WebKit's if the line is an ancestor's.
        browser.borrow(undo, place.underliner, text_decoration_color="transparent")
    if passage.blanked:
        browser.borrow(undo, place.element, _webkit_text_fill_color="transparent")
    if place.painter:
        browser.borrow(undo, place.painter, background_image="none", background_color="transparent")
    return ranges
