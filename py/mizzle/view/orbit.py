"""Turns and zooms a view's camera by drag, pinch, wheel and keys."""

from collections.abc import Callable
from contextlib import ExitStack
from math import exp, hypot
from typing import Any

from mizzle.browser import page, styles
from mizzle.input.gesture import Gesture, Gestures
from mizzle.input.keys import is_control, is_for_page
from mizzle.input.tracker import tracker
from mizzle.motion import Inertia
from mizzle.region import Region
from mizzle.space import Camera

SWEEP = 200
"""Degrees for a drag across the view's shorter side."""
COAST = Inertia().time_constant
"""Seconds in which the speed of a flick falls by a factor of e."""
SLOWEST = 2
TURNS = {"ArrowLeft": (10, 0), "ArrowRight": (-10, 0), "ArrowUp": (0, -10), "ArrowDown": (0, 10)}
ZOOMS = {"+": 1.2, "=": 1.2, "-": 1 / 1.2, "_": 1 / 1.2}
WHEEL_PIXELS = (1, 16, 400)
"""In one unit of each `deltaMode`."""


class Orbit:
    """Listens until `undo` closes. It hears only what lands on the target, not on a menu above."""

    def __init__(
        self,
        view: Region,
        camera: Callable[[], Camera],
        home: Callable[[], None],
        undo: ExitStack,
        *,
        capture: bool,
    ) -> None:
        self._view, self._camera, self._home, self._capture = view, camera, home, capture
        self._gestures = Gestures(self._gestured)
        self.speed = (0.0, 0.0)
        """Degrees a second of heading and pitch, left over from a flick."""
        window, target = page.window(), view.surface.target
        area = target or window
        page.listen(undo, area, "pointerdown", self._press)
        tracker.use(undo)
        undo.callback(self._gestures.fingers.clear)
        if target or capture:
            page.listen(undo, area, "wheel", self._wheel, passive=False)
            keys = window if capture else target
            page.listen(undo, keys, "keydown", self._key, passive=False, capture=False)
        if target:
            styles.borrow(undo, target, cursor="grab")
            styles.default_attributes(undo, target, tabindex="0")
            if not capture:
                styles.borrow(undo, target, touch_action="pan-y")

    @property
    def dragging(self) -> bool:
        return bool(self._gestures.fingers)

    def coast(self, seconds: float) -> None:
        (heading, pitch), left = self.speed, exp(-seconds / COAST)
        if heading or pitch:
            self._camera().orbit(heading * COAST * (1 - left), pitch * COAST * (1 - left))
            slow = hypot(heading, pitch) * left < SLOWEST
            self.speed = (0.0, 0.0) if slow else (heading * left, pitch * left)

    def _press(self, event: Any) -> None:
        if (press := tracker.presses.get(event.pointerId)) and not is_control(event):
            press.claimed = self._view.surface.target is not None
            self._gestures.follow(press, lambda x, y: (x, y))

    def _gestured(self, kind: str, gesture: Gesture) -> None:
        view = self._view
        rate = SWEEP / max(200, min(view.width, view.height))
        self.speed = (0.0, 0.0)
        if kind == "drag":
            self._camera().orbit(-gesture.dx * rate, gesture.dy * rate)
            self._camera().zoom(gesture.zoom)
        elif kind == "release" and view.running:
            self.speed = (-gesture.vx * rate, gesture.vy * rate)
            view.redraw()

    def _wheel(self, event: Any) -> None:
        # A pinch on a trackpad comes as a wheel with Control held, in much smaller steps.
        if self._capture or event.ctrlKey or event.metaKey:
            event.preventDefault()
            amount = event.deltaY * WHEEL_PIXELS[event.deltaMode] / (100 if event.ctrlKey else 600)
            self._camera().zoom(exp(-max(-0.3, min(amount, 0.3))))

    def _key(self, event: Any) -> None:
        key = getattr(event, "key", "")
        if event.defaultPrevented or is_for_page(event) or not self._view.surface.shows:
            return
        if key in TURNS:
            self._camera().orbit(*TURNS[key])
        elif key in ZOOMS:
            self._camera().zoom(ZOOMS[key])
        elif key in ("Home", "0"):
            self._home()
        else:
            return
        self.speed = (0.0, 0.0)
        event.preventDefault()
