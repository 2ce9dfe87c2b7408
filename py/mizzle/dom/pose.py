"""The transform of one of the page's own elements, which has one owner at a time."""

from collections.abc import Callable
from contextlib import ExitStack

from mizzle.dom import page, styles
from mizzle.dom.page import Element

_owners: dict[int, Callable[[], object]] = {}


def claim(undo: ExitStack, element: Element, let_go: Callable[[], object]) -> str:
    """Take an element's transform until `undo` closes, and return the one that it had.

    If someone else claims it, `let_go` is called, and must close `undo`.
    """
    key = element.js_id
    if key in _owners:
        _owners[key]()
    _owners[key] = let_go
    undo.callback(_owners.pop, key)

    computed = page.window().getComputedStyle(element)
    base: str = computed.transform
    styles.borrow(undo, element, transition_property="none")
    # Without this, the page's own transition would play as the transform is given back.
    undo.callback(lambda: computed.transform)
    styles.borrow(undo, element, transform=base)
    if computed.display == "inline":  # Transforms do not apply to inline boxes.
        styles.borrow(undo, element, display="inline-block")
    if base == "none":
        styles.borrow(undo, element, transform_origin="50% 50%")
    return "" if base == "none" else f" {base}"
