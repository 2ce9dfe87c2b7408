"""Keeps the keys with the scene, whatever the visitor has pressed, changed or closed."""

from typing import Any

from gallery.page import by_id, listen
from js import KeyboardEvent, document, window
from mizzle import ARROWS

KEYS_OF = {
    "button": {"Enter", " "},
    "checkbox": {" "},
    "range": set(ARROWS),
}
"""By a control's type, the keys that it uses. A field or a list uses nearly all."""


def focus_scene() -> None:
    """A scene that scrolls marks that part with `data-keys`, so that the arrows scroll it."""
    stage = by_id("stage")
    (stage.querySelector("[data-keys]") or stage).focus(preventScroll=True)


def keep_keys_with_scene() -> None:
    by_pointer = False

    def note_device(event: Any) -> None:
        nonlocal by_pointer
        by_pointer = event.type == "pointerdown"

    def hand_back(event: Any) -> None:
        """A control keeps the focus only if the keyboard gave it, or it is being typed into."""
        kind = getattr(event.target, "type", "")
        opens_list = kind == "select-one" and event.type == "click"
        if by_pointer and kind != "text" and not opens_list and not _has_moved_on():
            focus_scene()

    for kind in ("pointerdown", "keydown"):
        listen(window, kind, note_device)
    for kind in ("click", "change"):
        listen(by_id("chrome"), kind, hand_back)
    listen(by_id("chrome"), "keydown", _pass_on)


def _has_moved_on() -> bool:
    """Whether the press put the focus somewhere of its own, such as a dialog."""
    return not (
        document.activeElement == document.body or by_id("chrome").contains(document.activeElement)
    )


def _pass_on(event: Any) -> None:
    """Give the scene a key that the focused control has no use for, and the focus with it."""
    key, kind = getattr(event, "key", ""), getattr(event.target, "type", "")
    if event.ctrlKey or event.metaKey or event.altKey or event.isComposing:
        return
    if key == "Escape" or (key == "Enter" and kind == "text"):
        event.preventDefault()
        focus_scene()
    elif kind in KEYS_OF and key not in KEYS_OF[kind] and _is_for_scenes(key):
        event.preventDefault()
        focus_scene()
        event.stopPropagation()
        document.activeElement.dispatchEvent(KeyboardEvent.new("keydown", event))


def _is_for_scenes(key: str) -> bool:
    return key in ARROWS or key == "Enter" or (len(key) == 1 and key not in " pP")
