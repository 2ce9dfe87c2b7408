"""Turns a stage's gravity as the phone is tipped."""

import asyncio
from contextlib import ExitStack
from math import atan2, cos, degrees, radians, sin
from typing import Any, Literal
from weakref import WeakKeyDictionary

from mizzle import checks
from mizzle.browser import page
from mizzle.runtime.handle import Handle
from mizzle.signals import F, Signal

State = Literal["on", "waiting", "untapped", "refused", "insecure", "missing"]

REASONS = {
    "insecure": "Tilt needs HTTPS, and this page came over plain HTTP.",
    "missing": "This device has no tilt sensor.",
    "untapped": "Tap the page to allow tilt.",
    "refused": "Tilt was refused. To be asked again, close the browser and reopen this page.",
    "waiting": "Waiting for the tilt sensor.",
    "on": "",
}

LEAST_FALL = 0.3
"""Gravity keeps this much of a downward part, so a phone that lies flat still has a floor."""

TREMOR = 2.0
"""Degrees. Following a smaller change would keep a heap awake in the steadiest hand."""


_upright: WeakKeyDictionary[Any, list[float]] = WeakKeyDictionary()
"""A steered stage's own lean, once for each tilt that steers it, so they may stop in any order."""


def downhill(beta: float, gamma: float, screen: float) -> tuple[float, float]:
    """The share of true gravity that acts across and down a picture turned by `screen` degrees."""
    x, y = cos(radians(beta)) * sin(radians(gamma)), sin(radians(beta))
    c, s = cos(radians(screen)), sin(radians(screen))
    return x * c + y * s, y * c - x * s


class Tilt(Handle):
    """Steers the gravity of stages or effects. Where permission is needed, a tap asks for it."""

    x: float
    y: float
    lean: float

    def __init__(self, *steered: Handle) -> None:
        stages = [_stage_of("what is steered", each) for each in steered]
        super().__init__()
        self.x = self.y = self.lean = 0.0
        self._state: State = "waiting"
        self._stages: set[Any] = set()
        self._on_state = Signal(self.guard)
        self._taps = self.undo.enter_context(ExitStack())
        for stage in stages:
            self.steer(stage)
        self.undo.callback(self._level)
        window = page.window()
        if not window.isSecureContext:
            self._state = "insecure"
        elif not hasattr(window, "DeviceOrientationEvent"):
            self._state = "missing"
        else:
            page.listen(self.undo, window, "deviceorientation", self._read)
            if hasattr(window.DeviceOrientationEvent, "requestPermission"):
                self._ask()

    @property
    def state(self) -> State:
        """One of "on", "waiting", "untapped", "refused", "insecure" and "missing"."""
        return self._state

    @property
    def reason(self) -> str:
        """Why it is not steering, as a sentence for the visitor. Empty once it is."""
        return REASONS[self._state]

    def steer(self, stage: Any) -> None:
        """Steer one more stage or effect."""
        stage = _stage_of("stage", stage)
        if not (self.stopped or stage in self._stages):
            self._stages.add(stage)
            leans = _upright.setdefault(stage, [])
            leans.append(leans[0] if leans else stage.lean)
            if self._state == "on":
                stage.lean = self.lean

    def on_state(self, callback: F) -> F:
        """Call `callback()` now, and whenever `state` changes."""
        self._on_state.connect(checks.function("on_state's callback", callback), self.undo)
        self.guard(callback)
        return callback

    def _ask(self, _tap: object = None) -> None:
        # Safari wants the question put during the tap itself, so it cannot wait for a task.
        answer = page.window().DeviceOrientationEvent.requestPermission()
        asyncio.ensure_future(answer).add_done_callback(self._answered)

    def _answered(self, answer: "asyncio.Future[str]") -> None:
        untapped = answer.exception() is not None
        self._taps.close()
        if self.stopped or self._state in ("on", "missing"):
            return
        if untapped:
            page.listen(self._taps, page.window(), "click touchend", self._ask)
            self._enter("untapped")
        else:
            self._enter("waiting" if answer.result() == "granted" else "refused")

    def _enter(self, state: State) -> None:
        if state != self._state:
            self._state = state
            self._on_state.emit()

    def _read(self, event: Any) -> None:
        beta, gamma = event.beta, event.gamma
        if not (isinstance(beta, (int, float)) and isinstance(gamma, (int, float))):
            self._enter("missing")  # One empty reading is how a browser says so.
            return
        if not self.paused:
            self.x, self.y = downhill(beta, gamma, _screen_angle())
            lean = degrees(atan2(self.x, max(self.y, LEAST_FALL)))
            if abs(lean - self.lean) >= TREMOR:
                self.lean = lean
                self._stages = {stage for stage in self._stages if not stage.stopped}
                for stage in self._stages:
                    stage.lean = lean
        self._enter("on")

    def _level(self) -> None:
        for stage in self._stages:
            lean = _upright[stage].pop()
            if not _upright[stage]:
                stage.lean = lean
        self._stages.clear()


def _stage_of(name: str, steered: object) -> Any:
    if not isinstance(steered, Handle) or steered.stage is None:
        raise checks.refusal(TypeError, name, "a stage or an effect", steered)
    return steered.stage


def _screen_angle() -> float:
    """The older name comes first: like the sensor, it counts from upright on an iPad too."""
    window = page.window()
    return float(
        window.orientation if hasattr(window, "orientation") else window.screen.orientation.angle
    )
