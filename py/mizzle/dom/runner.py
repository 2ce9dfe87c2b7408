"""The life of a stage: its place in the page, its frames, and when it stands still."""

import asyncio
import random
from collections import deque
from collections.abc import Callable

from mizzle import checks
from mizzle.dom import page, styles
from mizzle.dom.handle import F, home
from mizzle.dom.loop import frame_loop
from mizzle.dom.mount import ON_TOP
from mizzle.dom.page import Element, Target
from mizzle.dom.preference import MotionPreference, Respectful
from mizzle.dom.sniffer import Path, Sniffer
from mizzle.dom.surface import Surface, check_opaque
from mizzle.physics import World


class Runner(Respectful):
    """Steps a world over part of the page. `Stage` adds input, and things to put in it."""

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
        self.background = page.optional_color("background", background)
        if background and not behind:
            raise ValueError("background needs layer='behind': over content it would hide it")

        self._sniffer = Sniffer(transform, opaque=bool(background))
        self._callbacks: dict[str, list[Callable[..., object]]] = {}
        self._frame_times: deque[float] = deque(maxlen=30)
        self._shown_still = False
        # A stage that paints its background lies under any other that is behind.
        self.surface = Surface(self, element, -2 if background else -1 if behind else ON_TOP)
        if self.background:
            check_opaque(self.surface.root, self.background)
        if capture:
            touched = element or page.document().documentElement
            styles.borrow(self.undo, touched, touch_action="none")
        self._size = (self.surface.width, self.surface.height)
        self._preference = MotionPreference(self.undo, self.wake)
        self.on_change = self.wake
        self.undo.callback(self.world.sets.clear)  # A force may stop it with steps still to go.
        frame_loop().join(self)

    @property
    def width(self) -> float:
        return self._room[0]

    @property
    def height(self) -> float:
        return self._room[1]

    @property
    def _room(self) -> tuple[float, float]:
        """Hidden, it keeps the size that it last had, so what is set meanwhile will still fit."""
        width, height = self.surface.width, self.surface.height
        return (width, height) if width and height else self._size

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
    def moving(self) -> bool:
        busy = not self.world.resting or any(map(self._callbacks.get, ("frame", "unrest")))
        return busy and self.running and self.surface.shows

    def on_frame(self, callback: F) -> F:
        """Call `callback(seconds)` on each frame, with the time since the last."""
        return self._on("frame", callback)

    def until_still(self, callback: F) -> F:
        """Call `callback(seconds)` once a frame, for as long as it returns True."""
        checks.function("until_still's callback", callback)
        if callback not in self._callbacks.get("unrest", ()):
            self._on("unrest", callback)
        return callback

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
        first = "away" not in self._callbacks
        self._on("away", callback)
        if first and not self.stopped:
            page.listen(self.undo, page.document(), "visibilitychange", self._notice_away)
        asyncio.get_event_loop().call_soon(self._notice_away)
        return callback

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

    def step(self, seconds: float) -> None:
        if self._size != self._room:
            before, self._size = self._size, self._room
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
            seconds = min(seconds, self.world.catch_up)
            self._call("frame", seconds)
            self._calm(seconds)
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
        checks.function(f"on_{event}'s callback", callback)
        self._callbacks.setdefault(event, []).append(callback)
        self.redraw()
        return callback

    def _call(self, event: str, *args: object) -> list[object]:
        callbacks = tuple(self._callbacks.get(event, ()))
        return [self.guard(callback, *args) for callback in callbacks if not self.stopped]


def _area(target: Target) -> Element | None:
    """The first element that `target` stands for, or None for the whole viewport."""
    document = page.document()
    element = None if target is None else page.find_all("target", target)[0]
    return None if element in (document.body, document.documentElement) else element
