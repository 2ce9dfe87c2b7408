"""A piece of the page with a size, frames and input."""

import asyncio
import gc
import itertools
from collections import deque
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Literal

from mizzle import checks
from mizzle.browser import page, styles
from mizzle.browser.page import Target
from mizzle.browser.stacking import ON_TOP
from mizzle.browser.surface import Surface
from mizzle.checks import T
from mizzle.input.cursor import STRIDE, Cursor
from mizzle.input.keys import Keys, is_for_page
from mizzle.input.pointer import Pointer
from mizzle.runtime.handle import Handle, or_scope_target
from mizzle.runtime.loop import Ticker, loop
from mizzle.runtime.preference import ReducedMotion, explain_stillness
from mizzle.settings import Setting
from mizzle.signals import F, Signal

if TYPE_CHECKING:
    from mizzle.input.gesture import Gesture, Gestures

Depth = Literal["over", "behind"]
Touch = Literal["scroll", "capture"]
Seed = int | str | None

_made = itertools.count(1)


class Region(Handle):
    """Covers the viewport, or the first element that `target` matches. It has no physics."""

    longest_frame = Setting(checks.number(0.001, 60))
    """A slower frame counts as this many seconds, so that nothing jumps after a stall."""
    random: Random
    surface: Surface
    """Its geometry: `locate(client_x, client_y)`, `box(element)` and the `root` element."""

    _can_hold = True
    _z_index_behind = -1

    @checks.options
    def __init__(
        self,
        target: Target = None,
        *,
        seed: Seed = None,
        layer: Depth = "over",
        touch: Touch = "scroll",
        reduced_motion: ReducedMotion = "respect",
    ) -> None:
        # Stopped regions are cycles, which Python is slow to free: it cannot see their nodes.
        if next(_made) % 16 == 0 and gc.isenabled():
            gc.collect()
        document, target = page.document(), or_scope_target(target)
        element = None if target is None else page.find_one("target", target)
        element = None if element in (document.body, document.documentElement) else element
        self.random = Random(loop.seed(checks.seed("seed", seed)))
        behind = checks.choice(Depth)("layer", layer) == "behind"
        capture = checks.choice(Touch)("touch", touch) == "capture"
        super().__init__(reduced_motion=reduced_motion)
        self.longest_frame = 0.1
        self._signals: dict[str, Signal] = {}
        self._frame_times: deque[float] = deque(maxlen=30)
        self._time, self._was_held, self._pressed = 0.0, False, False
        with self.starting():
            self.surface = Surface(self.undo, element, self._z_index_behind if behind else ON_TOP)
        if capture:
            styles.borrow(self.undo, element or document.documentElement, touch_action="none")
        self._size = (self.surface.width, self.surface.height)
        self._ticker = Ticker(
            self, lambda: self.moving, read=self._read, step=self._step, write=self._write
        )
        self.surface.disturbed.connect(self._disturbed)

    @property
    def width(self) -> float:
        """While it is hidden it keeps its last size, so what is set meanwhile will still fit."""
        return self.surface.width if self.surface.height and self.surface.width else self._size[0]

    @property
    def height(self) -> float:
        """In its own pixels, as `width` is."""
        return self.surface.height if self.surface.height and self.surface.width else self._size[1]

    @property
    def time(self) -> float:
        """Seconds for which it has run."""
        return self._time

    @property
    def moving(self) -> bool:
        """Whether it is asking for frames."""
        return self._busy and self._live

    @property
    def fps(self) -> float:
        """Frames a second of late, or 0 while it asks for none."""
        times = self._frame_times
        return len(times) / sum(times) if times and self.moving else 0.0

    @cached_property
    def pointer(self) -> Pointer:
        """The mouse and fingers: `position`, `down` and `points`."""
        self.check_alive()
        pointer = Pointer(self.undo, self.surface, self._call)
        pointer.changed.connect(lambda: self._ticker.request() if self._live else None)
        return pointer

    @property
    def keys(self) -> set[str]:
        """The keys that are down, with letters in lower case."""
        return self._keys.held

    def on_frame(self, callback: Callable[[float], T]) -> Callable[[float], T]:
        """Call `callback(seconds)` on each frame, with the time since the last."""
        return self._on("frame", callback)

    def until_still(self, callback: Callable[[float], T]) -> Callable[[float], T]:
        """Call `callback(seconds)` once a frame, for as long as it returns True."""
        checks.function("until_still's callback", callback)
        known = callback in self._signal("until_still").callbacks
        return callback if known else self._on("until_still", callback)

    def on_draw(self, callback: Callable[[], T]) -> Callable[[], T]:
        """Call `callback()` in each frame's write phase."""
        return self._on("draw", callback)

    def on_resize(self, callback: Callable[[float, float], T]) -> Callable[[float, float], T]:
        """Call `callback(old_width, old_height)` when it has changed size."""
        return self._on("resize", callback)

    def on_hold(self, callback: Callable[[], T]) -> Callable[[], T]:
        """Call `callback()` when reduced motion stills it, to compose a still frame."""
        return self._on("hold", callback)

    def on_away(self, callback: Callable[[], T]) -> Callable[[], T]:
        """Call `callback()` when its tab or its place is out of sight, so no frames will come."""
        self._on("away", callback)
        asyncio.get_event_loop().call_soon(self._notice_away)
        return callback

    def on_point(self, callback: Callable[[float, float], T]) -> Callable[[float, float], T]:
        """Call `callback(x, y)` as the mouse or any finger arrives or moves here."""
        return self._on("point", callback, "_points")

    def on_tap(self, callback: Callable[[float, float], T]) -> Callable[[float, float], T]:
        """Call `callback(x, y)` on a click or tap, unless a link, button or field took it."""
        return self._on("tap", callback, "_taps")

    def on_press(self, callback: Callable[["Gesture"], T]) -> Callable[["Gesture"], T]:
        """Call `callback(gesture)` when the mouse or a first finger goes down here."""
        return self._on("press", callback, "_gestures")

    def on_drag(self, callback: Callable[["Gesture"], T]) -> Callable[["Gesture"], T]:
        """Call `callback(gesture)` as a press moves, or as its fingers pinch."""
        return self._on("drag", callback, "_gestures")

    def on_release(self, callback: Callable[["Gesture"], T]) -> Callable[["Gesture"], T]:
        """Call `callback(gesture)` when the last finger lifts, with the speed of the flick."""
        return self._on("release", callback, "_gestures")

    def on_key(self, callback: Callable[[str], T]) -> Callable[[str], T]:
        """Call `callback(key)` with names like "a" and "ArrowUp". Return True to keep the key."""
        return self._on("key", callback, "_keys")

    def on_key_up(self, callback: Callable[[str], T]) -> Callable[[str], T]:
        """Call `callback(key)` when a key is let go, or the window loses focus while it is down."""
        return self._on("key_up", callback, "_keys")

    def off(self, callback: Callable[..., object]) -> None:
        """Stop calling a callback, if it is being called. With no `on_frame` left, it can rest."""
        for signal in self._signals.values():
            signal.disconnect(callback)
        self.redraw()

    @checks.options
    def cursor(self, element: Target = None, stride: float = STRIDE) -> Cursor:
        """A point that the arrow keys carry and Escape hides. `element` is shown there."""
        self.check_alive()
        element = None if element is None else page.find_one("element", element)
        cursor = Cursor(self.surface, self._call, element, checks.distance("stride", stride))
        self.on_resize(cursor.rescale)
        self.on_key(cursor.steer)
        return cursor

    def redraw(self) -> None:
        """Ask for one frame."""
        self._ticker.request()

    def check_alive(self) -> None:
        """Raise RuntimeError if it has been stopped."""
        if self.stopped:
            name = type(self).__name__.lower()
            raise RuntimeError(f"this {name} has been stopped; make a new one")

    @property
    def _busy(self) -> bool:
        return bool(self._signals.get("frame") or self._signals.get("until_still"))

    @property
    def _live(self) -> bool:
        return self.running and self.surface.shows

    def _read(self) -> None:
        self.surface.read()
        if "pointer" in vars(self):
            self.pointer.read()

    def _step(self, seconds: float) -> None:
        if self._size != (size := (self.width, self.height)):
            before, self._size = self._size, size
            self._emit("resize", *before)
        if self.held != self._was_held:
            self._was_held = self.held
            if self.held:
                explain_stillness()
                self._emit("hold")
        if not self.surface.shows:
            self._notice_away()
        if seconds and self.moving:
            self._frame_times.append(seconds)
            self._advance(seconds)

    def _advance(self, seconds: float) -> None:
        seconds = min(seconds, self.longest_frame)
        self._time += seconds
        self._emit("frame", seconds)
        unsettled = self._signal("until_still")
        for callback in unsettled.callbacks:
            if self.running and not self.guard(callback, seconds):
                unsettled.disconnect(callback)

    def _write(self) -> None:
        self._emit("draw")

    def _follow_state(self) -> None:
        self._ticker.request()
        if page.document().hidden:
            self._notice_away()

    def _disturbed(self) -> None:
        if self.surface.root.isConnected:
            self._ticker.request()
        else:
            self.stop()

    def _notice_away(self) -> None:
        if page.document().hidden or not self.surface.shows:
            self._emit("away")

    def _call(self, callback: Callable[..., object], *args: object) -> object:
        return None if self.stopped else self.guard(callback, *args)

    def _signal(self, event: str) -> Signal:
        if event not in self._signals:
            self._signals[event] = Signal(self._call)
        return self._signals[event]

    def _on(self, event: str, callback: F, source: str = "") -> F:
        """The `source` of an event is a property that starts listening when it is first read."""
        checks.function(f"on_{event}'s callback", callback)
        if source:
            getattr(self, source)
        self.redraw()
        return self._signal(event).connect(callback)

    def _emit(self, event: str, *args: object) -> list[object]:
        return self._signal(event).emit(*args)

    @cached_property
    def _points(self) -> object:
        return self.pointer.pointed.connect(lambda *at: self._live and self._emit("point", *at))

    @cached_property
    def _taps(self) -> object:
        return self.pointer.tapped.connect(lambda *at: self._live and self._emit("tap", *at))

    @cached_property
    def _gestures(self) -> "Gestures":
        from mizzle.input.gesture import Gestures  # Only a region that is dragged pays for this.

        gestures = Gestures(self._gestured)
        self.pointer.pressed.connect(lambda press: gestures.follow(press, self.surface.locate))
        return gestures

    def _gestured(self, event: str, gesture: "Gesture") -> None:
        if event == "press":
            self._pressed = self._live
        # A press that was heard gets its release, even if the region was paused meanwhile.
        if self._pressed and (self._live or event == "release"):
            self._emit(event, gesture)

    @cached_property
    def _keys(self) -> Keys:
        self.check_alive()
        page.listen(self.undo, page.window(), "keydown", self._key, passive=False)
        return Keys(self.undo, lambda key: self._emit("key_up", key))

    def _key(self, event: Any) -> None:
        results = self._emit("key", event.key) if self._live and not is_for_page(event) else []
        if any(result is True for result in results):
            event.preventDefault()
