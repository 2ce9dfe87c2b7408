"""What we have borrowed of an element's `style` and `class`, which stay the page's to rewrite."""

import functools
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple, cast

from mizzle.browser import page, rewrites
from mizzle.browser.page import Element
from mizzle.browser.rewrites import unwatched
from mizzle.signals import Signal

Declared = tuple[str, str]
"""A value and its priority."""

rendered = Signal()
"""Emits when the page has replaced a borrowed attribute, which may have moved its element."""

rebased = Signal()
"""Emits a `js_id` and a transform, when a render has changed the one that lies under a pose."""


class _Reading(NamedTuple):
    """A style attribute, as its borrowed properties and the text of all the rest."""

    borrowed: dict[str, Declared]
    rest: str


class StyleOverrides:
    """What has been borrowed of one element's inline style, and what the page has there."""

    shorthands: Mapping[str, Declared] = {}
    """To set last, since borrowing a part has broken them up."""

    def __init__(self, element: Element, key: int, attribute: str | None, text: str) -> None:
        self._key = key
        self.element, self.attribute, self.text = element, attribute, text
        self.before: dict[str, Declared] = {}
        self.values: dict[str, list[str]] = {}
        rewrites.watch("style", key, self)

    @functools.cached_property
    def _style(self) -> Any:
        return page.inline_style(self.element)

    def take(self, name: str, value: str) -> None:
        if name not in self.values:
            self.before[name] = _declared(self._style, name)
        self.values.setdefault(name, []).append(value)
        self._style.setProperty(name, value)

    def note(self, name: str, value: str, priority: str) -> None:
        """Take a property whose value is known, for the borrower to write. Its loan is ""."""
        self.before.setdefault(name, (value, priority))
        self.values.setdefault(name, []).append("")

    def give_back(self, name: str, value: str) -> None:
        with unwatched:
            style, values = self._style, self.values[name]
            values.remove(value)
            if values:
                style.setProperty(name, values[-1])
                return
            style.setProperty(name, *self.before.pop(name))
            del self.values[name]
            if self.values:
                return
            for shorthand, before in self.shorthands.items():
                style.setProperty(shorthand, *before)
            if self.close(style.cssText):
                page.set_attribute(self.element, "style", self.attribute)

    def close(self, text: str) -> bool:
        """End the loan. Say whether, with this `cssText`, the page's attribute should be put back.

        The browser respells the attribute, but the page may have made changes of its own.
        """
        rewrites.forget("style", self._key)
        return _alike(text, self.text)

    def tidy(self, copy: Element) -> None:
        style = page.inline_style(copy)
        for name, before in (*self.before.items(), *self.shorthands.items()):
            style.setProperty(name, *before)
        if _alike(style.cssText, self.text):
            page.set_attribute(copy, "style", self.attribute)

    def mend(self, earlier: list[str]) -> None:
        """Note what the page now declares, and put back what its writes swept away in passing."""
        style, attribute = self._style, page.attribute(self.element, "style")
        readings = [self._read(text) for text in (*earlier, attribute or "")]
        own_transform = self.before.get("transform")
        swept: dict[str, Declared] = {}
        for old, new in pairwise(readings):
            self._follow(old, new, swept)
        if readings[-1].borrowed == self.before:  # It is all the page's.
            self.attribute, self.text = attribute, style.cssText
            kept = {name: _declared(style, name) for name in self.shorthands}
            self.shorthands = {name: each for name, each in kept.items() if each[0]}
        for name, ours in swept.items():
            style.setProperty(name, *ours)
        if swept:
            rendered.emit()
        if "transform" in swept and self.before["transform"] != own_transform:
            rebased.emit(self._key, self.before["transform"][0])

    def _follow(self, old: _Reading, new: _Reading, swept: dict[str, Declared]) -> None:
        """Take in one write. A render changes more than the property that we have borrowed."""
        before = dict(self.before)
        changed = [name for name in self.values if old.borrowed[name] != new.borrowed[name]]
        whole = self._replaces_all(old, new, changed)
        self.before.update({name: new.borrowed[name] for name in (before if whole else changed)})
        news = {name for name in changed if new.borrowed[name] != before[name]}
        for name in changed:
            loan, ours = self.values[name][-1], old.borrowed[name]
            in_passing = whole or old.rest != new.rest or bool(news - {name})
            if name == "transform":
                meant = not loan and not in_passing
            else:
                meant = (name in news and bool(new.borrowed[name][0])) or not (loan or in_passing)
            if meant:
                swept.pop(name, None)
            elif ours != before[name]:
                swept.setdefault(name, ours)
            elif loan:
                swept.setdefault(name, (loan, ""))

    def _replaces_all(self, old: _Reading, new: _Reading, changed: list[str]) -> bool:
        """Whether even the values that have stayed are the page's: it removed some it never set."""
        stayed = [name for name in self.values if name not in changed and old.borrowed[name][0]]
        removed = [
            name
            for name in changed
            if self.values[name][-1] and not (new.borrowed[name][0] or self.before[name][0])
        ]
        others = len(changed) > 1 or old.rest != new.rest
        return others and len(removed) >= max(1, len(stayed)) and "transform" not in stayed

    def _read(self, text: str) -> _Reading:
        style = _scratch()
        style.cssText = text
        borrowed = {name: _declared(style, name) for name in self.values}
        for name in borrowed:
            style.removeProperty(name)
        return _Reading(borrowed, style.cssText)


class AddedClasses:
    """The classes that we have given to one element, and how the page spells its own."""

    def __init__(self, element: Element, key: int) -> None:
        self.element, self._key = element, key
        self._spelling = page.attribute(element, "class")
        self._names: list[str] = []
        rewrites.watch("class", key, self)

    def take(self, name: str) -> None:
        self._names.append(name)
        self.element.classList.add(name)

    def give_back(self, name: str) -> None:
        with unwatched:
            self._names.remove(name)
            if name not in self._names:
                self._remove(self.element, [name])
            if not self._names:
                rewrites.forget("class", self._key)

    def tidy(self, copy: Element) -> None:
        self._remove(copy, self._names)

    def mend(self, earlier: list[str]) -> None:
        spelling = page.attribute(self.element, "class")
        if not set(self._names) <= set((spelling or "").split()):
            self._spelling = spelling
            self.element.classList.add(*self._names)
            rendered.emit()

    def _remove(self, element: Element, names: list[str]) -> None:
        element.classList.remove(*names)
        if list(element.classList) == list(dict.fromkeys((self._spelling or "").split())):
            page.set_attribute(element, "class", self._spelling)


def overrides(element: Element, known: tuple[int, str | None, str] | None = None) -> StyleOverrides:
    """What is borrowed of its style. `known` is its `js_id`, style attribute and `cssText`."""
    key = known[0] if known else element.js_id
    if lent := rewrites.loans["style"].get(key):
        return cast(StyleOverrides, lent)
    known = known or (key, page.attribute(element, "style"), page.inline_style(element).cssText)
    return StyleOverrides(element, *known)


def classes(element: Element) -> AddedClasses:
    return rewrites.loans["class"].get(element.js_id) or AddedClasses(element, element.js_id)


@functools.cache
def _scratch() -> Any:
    return page.document().createElement("div").style


def _declared(style: Any, name: str) -> Declared:
    return style.getPropertyValue(name), style.getPropertyPriority(name)


def _alike(text: str, other: str) -> bool:
    return text == other or _declarations(text) == _declarations(other)


def _declarations(text: str) -> list[str]:
    return sorted(each.strip() for each in text.split(";"))
