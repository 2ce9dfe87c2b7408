"""Keeps the keys with the scene, whatever the visitor has pressed, changed or closed."""

from typing import Any

from gallery.page import by_id, listen
from js import KeyboardEvent, document, window
from mizzle import ARROWS

KEYS_OF = {
    "button": {"Enter", " "},
    "file": {"Enter", " "},
    "checkbox": {" "},
    "range": set(ARROWS),
}
"""By a control's type, the keys that it uses. A field or a list uses nearly all."""


def focus_scene(**options: bool) -> None:
    """A scene that scrolls marks that part with `data-keys`, so that the arrows scroll it."""
    stage = by_id("stage")
    (stage.querySelector("[data-keys]") or stage).focus(preventScroll=True, **options)


def keep_keys_with_scene() -> None:
    by_pointer = False

    def note_device(event: Any) -> None:
        nonlocal by_pointer
        by_pointer = event.type == "pointerdown"

    def hand_back(event: Any) -> None:
        """A control keeps the focus only if the keyboard gave it, or it is being typed into."""
        control = document.activeElement
        kind = getattr(control, "type", "")
        done = kind in KEYS_OF or (kind == "select-one" and event.type == "change")
        if by_pointer and done and control.contains(event.target) and not control.closest("dialog"):
            focus_scene()

    for kind in ("pointerdown", "keydown"):
        listen(window, kind, note_device)
    for kind in ("click", "change"):
        listen(window, kind, hand_back)
    listen(by_id("chrome"), "keydown", _leave_control)
    listen(document.body, "keydown", _pass_on)


def _leave_control(event: Any) -> None:
    key, typed = getattr(event, "key", ""), getattr(event.target, "type", "") == "text"
    if (key == "Escape" or (key == "Enter" and typed)) and not event.isComposing:
        event.preventDefault()
        focus_scene()


def _pass_on(event: Any) -> None:
    """Give the scene a key that the focused control has no use for, and the focus with it."""
    key, kind = getattr(event, "key", ""), getattr(event.target, "type", "")
    if kind not in KEYS_OF or key in KEYS_OF[kind] or not _is_for_scenes(key):
        return
    shortcut = event.ctrlKey or event.metaKey or event.altKey
    if not (shortcut or event.defaultPrevented or event.target.closest("dialog, [data-keys]")):
        event.preventDefault()
        event.stopPropagation()
        focus_scene()
        document.activeElement.dispatchEvent(KeyboardEvent.new("keydown", event))


def _is_for_scenes(key: str) -> bool:
    return key in ARROWS or key == "Enter" or (len(key) == 1 and key not in " pP")
