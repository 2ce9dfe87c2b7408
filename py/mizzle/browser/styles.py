"""Styles on our own elements, and styles borrowed on the page's, all of which can be undone."""

import functools
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from mizzle.browser import page
from mizzle.browser.page import Element


def css(element: Element, **properties: object) -> None:
    """Style one of our own elements, past any rule of the page. None removes a property."""
    style = element.style
    for name, value in properties.items():
        style.setProperty(name.replace("_", "-"), "" if value is None else str(value), "important")


def make(class_name: str, **properties: object) -> Element:
    """A new div, not yet in the page."""
    element = page.document().createElement("div")
    element.className = class_name
    css(element, **properties)
    return element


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


class StyleOverrides:
    """What has been borrowed of one element's inline style, and what was there before."""

    shorthands: Mapping[str, tuple[str, str]] = {}
    """Values and priorities to set last, since borrowing a part has broken them up."""

    def __init__(self, element: Element, key: int, attribute: str | None, text: str) -> None:
        self._key = key
        self.element, self.attribute, self.text = element, attribute, text
        self.before: dict[str, tuple[str, str]] = {}
        self.values: dict[str, list[str]] = {}

    def take(self, name: str, value: str) -> None:
        style = self.element.style
        if name not in self.values:
            self.before[name] = (style.getPropertyValue(name), style.getPropertyPriority(name))
        self.values.setdefault(name, []).append(value)
        style.setProperty(name, value)

    def note(self, name: str, value: str, priority: str) -> None:
        """Take a property whose value is known, for the borrower to write. Its loan is ""."""
        self.before.setdefault(name, (value, priority))
        self.values.setdefault(name, []).append("")

    def keep(self, name: str) -> None:
        """The page has set this property itself since, so that is the value to give back."""
        style = self.element.style
        self.before[name] = (style.getPropertyValue(name), style.getPropertyPriority(name))

    def give_back(self, name: str, value: str) -> None:
        element, values = self.element, self.values[name]
        values.remove(value)
        if values:
            element.style.setProperty(name, values[-1])
            return
        element.style.setProperty(name, *self.before.pop(name))
        del self.values[name]
        if self.values:
            return
        for shorthand, before in self.shorthands.items():
            element.style.setProperty(shorthand, *before)
        if self.close(element.style.cssText):
            element.setAttribute("style", self.attribute or "")
            if self.attribute is None:
                element.removeAttribute("style")

    def close(self, text: str) -> bool:
        """End the loan. Say whether, with this `cssText`, the old attribute should be put back.

        The browser respells the attribute, but the page may have made changes of its own.
        """
        del _overrides[self._key]
        return text == self.text or _declarations(text) == _declarations(self.text)


_overrides: dict[int, StyleOverrides] = {}


def overrides(element: Element, known: tuple[int, str | None, str] | None = None) -> StyleOverrides:
    """What is borrowed of its style. `known` is its `js_id`, style attribute and `cssText`."""
    key = known[0] if known else element.js_id
    if key not in _overrides:
        if known is None:
            attribute = element.getAttribute("style") if element.hasAttribute("style") else None
            known = (key, attribute, element.style.cssText)
        _overrides[key] = StyleOverrides(element, *known)
    return _overrides[key]


def borrow(undo: ExitStack, element: Element, **properties: str) -> None:
    """Style one of the page's elements until `undo` closes. Borrowers may leave in any order."""
    for key, value in properties.items():
        lent, name = overrides(element), key.replace("_", "-")
        lent.take(name, value)
        undo.callback(lent.give_back, name, value)


def make_holdable(undo: ExitStack, element: Element) -> None:
    """iOS selects text or opens a preview under a resting finger, with no event to refuse."""
    borrow(undo, element, _webkit_user_select="none", _webkit_touch_callout="none")


def default_attributes(undo: ExitStack, element: Element, **attributes: str) -> None:
    """Give one of the page's elements the attributes that it lacks, until `undo` closes."""
    for key, value in attributes.items():
        if not element.hasAttribute(name := key.replace("_", "-")):
            element.setAttribute(name, value)
            undo.callback(element.removeAttribute, name)


def _declarations(text: str) -> list[str]:
    return sorted(each.strip() for each in text.split(";"))
