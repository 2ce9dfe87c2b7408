"""DOM and text helpers that the shell and the scenes share."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import create_proxy

from js import document
from mizzle.browser import Element

Listener = Callable[[Any], object]


def by_id(name: str) -> Element:
    return document.getElementById(name)


def add(parent: Element, tag: str, text: str = "", **attributes: object) -> Element:
    """Append a new element. `class_` and `aria_label` stand for `class` and `aria-label`."""
    element = parent.appendChild(document.createElement(tag))
    element.textContent = text
    for name, value in attributes.items():
        element.setAttribute(name.rstrip("_").replace("_", "-"), str(value))
    return element


def listen(target: Any, kind: str, listener: Listener) -> Callable[[], None]:
    """Add an event listener, and return a function that removes it."""
    proxy = create_proxy(listener)
    target.addEventListener(kind, proxy)

    def unlisten() -> None:
        target.removeEventListener(kind, proxy)
        proxy.destroy()

    return unlisten


class LiveText:
    """An element's text, rewritten in place: no node comes or goes while a scene runs."""

    def __init__(self, element: Element) -> None:
        self._node = document.createTextNode("")
        self._text = ""
        element.replaceChildren(self._node)

    def set(self, text: str) -> None:
        if text != self._text:
            self._node.data = self._text = text


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def notify(sentences: list[str], detail: str = "", *, about: str = "") -> None:
    """Show these sentences above the scene, as text, in place of any others `about` that cause.

    So when a cause has gone, give it no sentences.
    """
    box = by_id("notice-text")
    for old in list(box.children):
        if old.dataset.about == about:
            old.remove()
    for sentence in sentences:
        add(box, "p", sentence, data_about=about)
    if detail:
        add(box, "pre", detail, data_about=about)
    by_id("notice").hidden = not box.childElementCount


def clear_notices() -> None:
    by_id("notice-text").replaceChildren()
    notify([])
