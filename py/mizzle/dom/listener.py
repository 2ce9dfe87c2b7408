"""What a stage hears of the mouse, fingers and keys."""

from typing import Any

from mizzle.dom import page
from mizzle.dom.handle import F
from mizzle.dom.keys import Keys, is_for_page
from mizzle.dom.pointer import Pointer
from mizzle.dom.runner import Runner


class Listener(Runner):
    """A runner that takes input. It listens for each kind from the first use of it."""

    _pointer: Pointer | None = None
    _keys: Keys | None = None
    _gripped = False

    @property
    def pointer(self) -> Pointer:
        if self._pointer is None:
            self._check_alive()
            self._pointer = Pointer(self.undo, self.surface, self._pointed)
        return self._pointer

    @property
    def keys(self) -> set[str]:
        """The keys that are down, with letters in lower case."""
        return self._follow_keys().held

    def on_point(self, callback: F) -> F:
        """Call `callback(x, y)` as the mouse or any finger arrives or moves on the stage."""
        self._on("point", callback)
        self.pointer.on_point = lambda x, y: self._hear("point", x, y)
        return callback

    def on_tap(self, callback: F) -> F:
        """Call `callback(x, y)` on a click or tap, unless a link, button or field took it."""
        self._on("tap", callback)
        self.pointer.on_tap = lambda x, y: self._hear("tap", x, y)
        return callback

    def on_press(self, callback: F) -> F:
        """Call `callback(gesture)` when the mouse or a first finger goes down on the stage."""
        return self._on_gesture("press", callback)

    def on_drag(self, callback: F) -> F:
        """Call `callback(gesture)` as a press moves, or as its fingers pinch."""
        return self._on_gesture("drag", callback)

    def on_release(self, callback: F) -> F:
        """Call `callback(gesture)` when the last finger lifts, with the speed of the flick."""
        return self._on_gesture("release", callback)

    def on_key(self, callback: F) -> F:
        """Call `callback(key)` with names like "a" and "ArrowUp". Return True to keep the key."""
        first = "key" not in self._callbacks
        self._on("key", callback)
        if first and not self.stopped:
            page.listen(self.undo, page.window(), "keydown", self._key, passive=False)
            self._follow_keys()
        return callback

    def on_key_up(self, callback: F) -> F:
        """Call `callback(key)` when a key is let go, or the window loses focus while it is down."""
        self._on("key_up", callback)
        self._follow_keys()
        return callback

    def read(self) -> None:
        super().read()
        if self._pointer:
            self._pointer.read()

    def _on_gesture(self, event: str, callback: F) -> F:
        from mizzle.dom.gesture import Gestures  # Only a stage that is dragged pays for this.

        self._on(event, callback)
        self.pointer.gestures = self.pointer.gestures or Gestures(self._gestured)
        return callback

    def _gestured(self, event: str, gesture: object) -> None:
        if event == "press":
            self._gripped = self.running and self.surface.shows
        if self._gripped:
            # A press that was heard gets its release, even if the stage was paused meanwhile.
            (self._call if event == "release" else self._hear)(event, gesture)

    def _hear(self, event: str, *args: object) -> list[object]:
        return self._call(event, *args) if self.running and self.surface.shows else []

    def _pointed(self) -> None:
        if self.running and self.surface.shows:
            self.redraw()

    def _follow_keys(self) -> Keys:
        if self._keys is None:
            self._check_alive()
            self._keys = Keys(self.undo, lambda key: self._call("key_up", key))
        return self._keys

    def _key(self, event: Any) -> None:
        if is_for_page(event):
            return
        if any(result is True for result in self._hear("key", event.key)):
            event.preventDefault()
