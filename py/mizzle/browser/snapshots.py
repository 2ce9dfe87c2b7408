"""Keeps our changes out of the markup that htmx saves for Back. The page itself is not touched."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from mizzle.browser import page
from mizzle.browser.page import Element


class Snapshot:
    """A copy of an element and all that is in it."""

    def __init__(self, original: Element) -> None:
        self.root = original.cloneNode(True)
        listed = page.window().Array.from_
        self._originals = listed(original.querySelectorAll("*"))
        self._copies = listed(self.root.querySelectorAll("*"))

    def copy_of(self, element: Element) -> Element | None:
        at = self._originals.indexOf(element)
        return self._copies[at] if at >= 0 else None


class _History(page.Shared):
    def open(self, undo: ExitStack) -> None:
        page.listen(undo, page.window(), "htmx:historyItemCreated", _save)


_history = _History()
_tidiers: dict[object, Callable[[Snapshot], object]] = {}


def tidy(undo: ExitStack, tidier: Callable[[Snapshot], object]) -> None:
    """Have `tidier` edit each snapshot that is taken until `undo` closes."""
    _history.use(undo)
    _tidiers[key := object()] = tidier
    undo.callback(_tidiers.pop, key)


def edit(undo: ExitStack, element: Element, change: Callable[[Element], object]) -> None:
    """The same for one element: `change` gets its copy."""
    tidy(undo, lambda snapshot: (copy := snapshot.copy_of(element)) and change(copy))


def leave_out(undo: ExitStack, element: Element) -> None:
    edit(undo, element, lambda copy: copy.remove())


def _save(event: Any) -> None:
    """htmx's own text cannot be edited: parsing it would move a stage out of a <p> or a table."""
    document = page.document()
    saved = document.querySelector("[hx-history-elt], [data-hx-history-elt]") or document.body
    snapshot = Snapshot(saved)
    for tidier in reversed(_tidiers.values()):
        tidier(snapshot)
    # htmx leaves out the marks of a request that is under way, and so must this.
    config = getattr(getattr(page.window(), "htmx", None), "config", None)
    busy = config.requestClass if config else "htmx-request"
    for each in list(snapshot.root.getElementsByClassName(busy)):
        each.classList.remove(busy)
        if not each.classList.length:
            each.removeAttribute("class")
    for each in snapshot.root.querySelectorAll("[data-disabled-by-htmx]"):
        each.removeAttribute("disabled")
    event.detail.item.content = snapshot.root.innerHTML
