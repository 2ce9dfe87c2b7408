"""Styles on our own elements, and styles borrowed on the page's, all of which can be undone."""

import functools
from contextlib import ExitStack
from operator import methodcaller
from typing import Any

from mizzle.browser import loans, page, snapshots
from mizzle.browser.page import Element
from mizzle.browser.rewrites import unwatched


def css(element: Element, **properties: object) -> None:
    """Style one of our own elements, past any rule of the page. None removes a property."""
    style = page.inline_style(element)
    for name, value in properties.items():
        style.setProperty(name.replace("_", "-"), "" if value is None else str(value), "important")


def make(class_name: str, **properties: object) -> Element:
    """A new div, not yet in the page."""
    element = page.document().createElement("div")
    element.className = class_name
    css(element, **properties)
    return element


def make_svg(tag: str) -> Element:
    return page.document().createElementNS("http://www.w3.org/2000/svg", tag)


def new_sheet(text: str) -> Any:
    sheet = page.window().CSSStyleSheet.new()
    sheet.replaceSync(text)
    return sheet


@functools.cache
def _sheet() -> Any:
    return new_sheet(page.resource("browser/mizzle.css"))


def use_sheet(undo: ExitStack, element: Element, sheet: Any = None) -> None:
    """Apply a style sheet, or Mizzle's, to the tree that holds `element`, with no node added.

    Each user adopts it once more, so the list of adopted sheets is its own count of users.
    """
    tree, sheet = element.getRootNode(), sheet or _sheet()
    tree.adoptedStyleSheets.push(sheet)

    def release() -> None:
        at = tree.adoptedStyleSheets.indexOf(sheet)
        if at >= 0:
            tree.adoptedStyleSheets.splice(at, 1)

    undo.callback(release)


def borrow(undo: ExitStack, element: Element, **properties: str) -> None:
    """Style one of the page's elements until `undo` closes. Borrowers may leave in any order."""
    with unwatched:
        for key, value in properties.items():
            lent, name = loans.overrides(element), key.replace("_", "-")
            lent.take(name, value)
            undo.callback(lent.give_back, name, value)


def borrow_class(undo: ExitStack, element: Element, name: str) -> None:
    """Give one of the page's elements a class until `undo` closes."""
    with unwatched:
        lent = loans.classes(element)
        lent.take(name)
        undo.callback(lent.give_back, name)


def print_with(undo: ExitStack, element: Element, **properties: str) -> None:
    """Have these values on paper, in place of borrowed ones. mizzle.css has a rule for each."""
    for name, value in properties.items():
        default_attributes(undo, element, **{f"data_mizzle_{name}": ""})
        if value:
            borrow(undo, element, **{f"__mizzle_print_{name}": value})


def make_holdable(undo: ExitStack, element: Element) -> None:
    """iOS selects text or opens a preview under a resting finger, with no event to refuse."""
    borrow(undo, element, _webkit_user_select="none", _webkit_touch_callout="none")


def default_attributes(undo: ExitStack, element: Element, **attributes: str) -> None:
    """Give one of the page's elements the attributes that it lacks, until `undo` closes."""
    for key, value in attributes.items():
        if not element.hasAttribute(name := key.replace("_", "-")):
            element.setAttribute(name, value)
            undo.callback(element.removeAttribute, name)
            snapshots.edit(undo, element, methodcaller("removeAttribute", name))
