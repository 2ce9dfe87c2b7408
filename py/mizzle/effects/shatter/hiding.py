"""Hides stretches of text from the eye alone. Nodes, layout and screen readers notice nothing."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from mizzle import browser
from mizzle.effects.shatter.scraps import Passage

NAME = "mizzle-hidden"
BARE = {
    "shadow": "text-shadow: none !important",
    "stroke": "-webkit-text-stroke-color: transparent !important",
    "line": "text-decoration-color: transparent !important",
    "fill": "-webkit-text-fill-color: transparent !important",
    "background": "background-image: none !important; background-color: transparent !important",
}
"""What a highlight cannot paint out. These are rules and not inline styles, to spare the paper."""

RULE = f"""@media screen {{
  :not(.mizzle-stage *)::highlight({NAME}) {{
    color: transparent;
    -webkit-text-fill-color: transparent;
    -webkit-text-stroke-color: transparent;
    text-decoration-color: transparent;
    text-shadow: none;
  }}
  @layer mizzle {{
    {" ".join(f"[data-mizzle-no-{part}] {{ {css} }}" for part, css in BARE.items())}
  }}
}}"""

_owners: dict[int, Callable[[], object]] = {}
_stripped: dict[tuple[int, str], tuple[ExitStack, set[ExitStack]]] = {}
"""By an element's `js_id` and a part: what puts that back, and all who need it off."""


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

    if any(scrap.look.shadowed for scrap in passage.scraps):
        _strip(undo, place.element, "shadow")
    if any(scrap.look.outlined for scrap in passage.scraps):
        _strip(undo, place.element, "stroke")
    if place.underliner:  # Firefox's highlight leaves it, as does WebKit's if it is an ancestor's.
        _strip(undo, place.underliner, "line")
    if passage.blanked:
        _strip(undo, place.element, "fill")
    if place.painter:
        _strip(undo, place.painter, "background")
    return ranges


def _strip(undo: ExitStack, element: browser.Element, part: str) -> None:
    key = (element.js_id, part)
    mark, users = _stripped.setdefault(key, (ExitStack(), set()))
    users.add(undo)
    browser.print_with(mark, element, **{f"no_{part}": ""})  # With no value, this only marks it.

    @undo.callback
    def leave() -> None:
        users.remove(undo)
        if not users:
            del _stripped[key]
            mark.close()
