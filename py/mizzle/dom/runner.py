"""The life of a stage: its place in the page, its frames, and when it stands still."""

import asyncio
import random
from collections import deque
from collections.abc import Callable
from typing import Any

from mizzle import checks
from mizzle.dom import page, styles
from mizzle.dom.handle import F, home
from mizzle.dom.keys import Keys
from mizzle.dom.loop import Actor, frame_loop
from mizzle.dom.mount import ON_TOP
from mizzle.dom.page import Element, Target
from mizzle.dom.pointer import Pointer, is_control
from mizzle.dom.preference import MotionPreference, reduced_motion_check
from mizzle.dom.sniffer import Path, Sniffer
from mizzle.dom.surface import Surface, check_opaque
from mizzle.physics import World
from mizzle.settings import Setting


class Runner(Actor):
    """Steps a world over part of the page. `Stage` adds the ways to put things in it."""

    reduced_motion = Setting(reduced_motion_check)

    def __init__(
        self,
        target: Target = None,
        *,
        seed: int | str | None = None,
        layer: str = "over",
        background: str | None = None,
        touch: str = "scroll",
        transform: str | None = None,
        reduced_motion: str = "respect",
        rate: int = 60,
    ) -> None:
        super().__init__()
        element = _area(home(target))
        self.reduced_motion = reduced_motion
        self.random = random.Random(frame_loop().seed(checks.seed("seed", seed)))
        self.world = World(rate)
        behind = checks.one_of("over", "behind")("layer", layer) == "behind"
        capture = checks.one_of("scroll", "capture")("touch", touch) == "capture"
        transform = checks.one_of(None, "2d", "3d")("transform", transform)
        self.background = checks.optional(page.color)("background", background)
        if background and not behind:
            raise ValueError("background needs layer='behind': over content it would hide it")

        self._sniffer = Sniffer(transform, opaque=bool(background))
        self._callbacks: dict[str, list[Callable[..., object]]] = {}
        self._pointer: Pointer | None = None
        self._keys: Keys | None = None
        self._frame_times: deque[float] = deque(maxlen=30)
        self._shown_still = False
        self._gripped = False
        try:
            # A stage that paints its background lies under any other that is behind.
            self.surface = Surface(self, element, -2 if background else -1 if behind else ON_TOP)
            if background:
                check_opaque(self.surface.root, background)
        except Exception:
            self.stop()
            raise
        if capture:
            touched = element or page.document().documentElement
            styles.borrow(self.undo, touched, touch_action="none")
        self._size = (self.width, self.height)
        self._preference = MotionPreference(self.undo, self.wake)
        self.on_change = self.wake
        frame_loop().join(self)

    @property
    def width(self) -> float:
        return self.surface.width

    @property
    def height(self) -> float:
        return self.surface.height

    @property
    def time(self) -> float:
        """Seconds simulated so far."""
        return self.world.time

    @property
    def fps(self) -> float:
        """Frames a second of late, or 0 while it asks for none."""
        times = self._frame_times
        return len(times) / sum(times) if times and self.moving else 0.0

    @property
    def path(self) -> Path:
        """How it is being drawn."""
        return self._sniffer.path

    @property
    def held(self) -> bool:
        """Whether the visitor's preference for reduced motion keeps it still."""
        return self._preference.reduced and self.reduced_motion == "respect"

    @property
    def running(self) -> bool:
        return not (self.paused or self.stopped or self.held)

    @property
    def moving(self) -> bool:
        busy = not self.world.resting or any(map(self._callbacks.get, ("frame", "unrest")))
        return busy and self.running and self.surface.shows

    @property
    def pointer(self) -> Pointer:
        if self._pointer is None:
            self._check_alive()
            self._pointer = Pointer(self.undo, self.surface, self._pointed)
            self._pointer.on_tap = lambda x, y: self._hear("tap", x, y)
        return self._pointer

    @property
    def keys(self) -> set[str]:
        """The keys that are down, with letters in lower case."""
        return self._follow_keys().held

    def on_frame(self, callback: F) -> F:
        """Call `callback(seconds)` on each frame, with the time since the last."""
        return self._on("frame", callback)

    def until_still(self, callback: F) -> F:
        """Call `callback(seconds)` once a frame, for as long as it returns True."""
        if checks.function("until_still", callback) not in self._callbacks.get("unrest", ()):
            self._on("unrest", callback)
        return callback

    def on_point(self, callback: F) -> F:
        """Call `callback(x, y)` as the mouse or any finger arrives or moves on the stage."""
        self.pointer.on_point = lambda x, y: self._hear("point", x, y)
        return self._on("point", callback)

    def on_tap(self, callback: F) -> F:
        """Call `callback(x, y)` on a click or tap, unless a link, button or field took it."""
        _ = self.pointer
        return self._on("tap", callback)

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
        if "key" not in self._callbacks and not self.stopped:
            page.listen(self.undo, page.window(), "keydown", self._key, passive=False)
            self._follow_keys()
        return self._on("key", callback)

    def on_key_up(self, callback: F) -> F:
        """Call `callback(key)` when a key is let go, or the window loses focus while it is down."""
        self._follow_keys()
        return self._on("key_up", callback)

    def on_resize(self, callback: F) -> F:
        """Call `callback(old_width, old_height)` when the stage has changed size."""
        return self._on("resize", callback)

    def on_hold(self, callback: F) -> F:
        """Call `callback()` when reduced motion stills the stage, to compose its still frame."""
        return self._on("hold", callback)

    def on_away(self, callback: F) -> F:
        """Call `callback()` when the stage gets no frames because its tab or place is out of sight.

        An effect that can be awaited jumps to its end here.
        """
        if "away" not in self._callbacks and not self.stopped:
            page.listen(self.undo, page.document(), "visibilitychange", self._notice_away)
        asyncio.get_event_loop().call_soon(self._notice_away)
        return self._on("away", callback)

    def off(self, callback: Callable[..., object]) -> None:
        """Stop calling a callback, if it is being called. With no `on_frame` left, it can rest."""
        for callbacks in self._callbacks.values():
            callbacks[:] = [each for each in callbacks if each != callback]

    def skip(self, seconds: float) -> None:
        """Simulate up to a minute at once, and draw only the end."""
        self.world.run(round(checks.number(0, 60)("seconds", seconds) / self.world.dt))
        self.redraw()

    def wake(self, _changed: str = "") -> None:
        """Step again, if the stage has come to rest. Mizzle's own settings do this themselves."""
        self.world.wake()
        self.redraw()

    def read(self) -> None:
        self.surface.read()
        if self._pointer:
            self._pointer.read()

    def step(self, seconds: float) -> None:
        if self.width and self.height and self._size != (self.width, self.height):
            before, self._size = self._size, (self.width, self.height)
            self._call("resize", *before)
            self.wake()
        if self.held != self._shown_still:
            self._shown_still = self.held
            if self.held:
                self._preference.explain()
                self._call("hold")
        if not self.surface.shows:
            self._notice_away()
        if seconds and self.moving:
            self._frame_times.append(seconds)
            if not frame_loop().driven:
                self._sniff(seconds)
            self._call("frame", min(seconds, self.world.catch_up))
            self._calm(min(seconds, self.world.catch_up))
            if self.running:
                self.world.advance(seconds)

    def _calm(self, seconds: float) -> None:
        unrest = self._callbacks.get("unrest", [])
        for callback in tuple(unrest):
            if self.running and not self.guard(callback, seconds) and callback in unrest:
                unrest.remove(callback)

    def _notice_away(self, _event: object = None) -> None:
        if not self.stopped and (page.document().hidden or not self.surface.shows):
            self._call("away")

    def _sniff(self, seconds: float) -> None:
        before = self.path
        self._sniffer.frame(seconds, sum(each.count for each in self.world.sets))
        if self.path.plain != before.plain:
            self.surface.root.classList.toggle("mizzle-plain", self.path.plain)

    def _check_alive(self) -> None:
        if self.stopped:
            raise RuntimeError("this stage has been stopped; make a new one")

    def _on(self, event: str, callback: F) -> F:
        self._callbacks.setdefault(event, []).append(checks.function(f"on_{event}", callback))
        self.redraw()
        return callback

    def _on_gesture(self, event: str, callback: F) -> F:
        from mizzle.dom.gesture import Gestures  # Only a stage that is dragged pays for this.

        self.pointer.gestures = self.pointer.gestures or Gestures(self._gestured)
        return self._on(event, callback)

    def _gestured(self, event: str, gesture: object) -> None:
        if event == "press":
            self._gripped = self.running and self.surface.shows
        if self._gripped:
            # A press that was heard gets its release, even if the stage was paused meanwhile.
            (self._call if event == "release" else self._hear)(event, gesture)

    def _call(self, event: str, *args: object) -> list[object]:
        callbacks = tuple(self._callbacks.get(event, ()))
        return [self.guard(callback, *args) for callback in callbacks if not self.stopped]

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
        if is_control(event) or event.ctrlKey or event.metaKey or event.altKey:
            return
        if any(result is True for result in self._hear("key", event.key)):
            event.preventDefault()


def _area(target: Target) -> Element | None:
    """The first element that `target` stands for, or None for the whole viewport."""
    document = page.document()
    element = None if target is None else page.find_all("target", target)[0]
    return None if element in (document.body, document.documentElement) else element
