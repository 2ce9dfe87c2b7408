"""Which keys are down."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from mizzle.browser import page

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
"""Each arrow key's way across and down."""

CONTROLS = "a[href], button, input, label, select, summary, textarea, [contenteditable]"
OVERLAYS = "dialog, [popover], [role=dialog], [role=alertdialog]"


def around(target: Any, selector: str) -> page.Element:
    """The nearest match round an event's target, which may be the window or the document."""
    return page.closest(target, selector) if hasattr(target, "localName") else None


def is_control(event: Any) -> bool:
    """Whether an event belongs to a link, button or field of the page, or a dialog's backdrop."""
    target = event.composedPath()[0]
    return getattr(target, "localName", "") == "dialog" or bool(around(target, CONTROLS))


def is_over(event: Any, element: page.Element) -> bool:
    """Whether an event belongs to a dialog or popover that lies over `element`."""
    overlay = element is not None and around(event.target, OVERLAYS)
    while overlay and element:
        if overlay.contains(element):
            return False
        element = getattr(element.getRootNode(), "host", None)
    return bool(overlay)


def is_shortcut(event: Any) -> bool:
    return bool(event.ctrlKey or event.metaKey or event.altKey)


def is_for_page(event: Any) -> bool:
    """Whether a key is typed into a control, or is part of a shortcut."""
    return is_control(event) or is_shortcut(event)


class Keys:
    """Follows keys by their place on the keyboard, since Shift may rename one while it is down."""

    def __init__(self, undo: ExitStack, on_up: Callable[[str], object]) -> None:
        self._down: dict[str, str] = {}
        self._on_up = on_up
        page.listen(undo, page.window(), "keydown", self._press)
        page.listen(undo, page.window(), "keyup", self._release)
        page.on_leaving(undo, self._release_all)

    @property
    def held(self) -> set[str]:
        return {key.lower() if len(key) == 1 else key for key in self._down.values()}

    def _press(self, event: Any) -> None:
        if not is_for_page(event):
            self._down.setdefault(event.code or event.key, event.key)

    def _release(self, event: Any) -> None:
        if self._down and (key := self._down.pop(event.code or event.key, None)):
            self._on_up(key)

    def _release_all(self) -> None:
        while self._down:
            self._on_up(self._down.popitem()[1])
