"""A handle over the animations that the browser plays in one part of the page."""

from math import ceil, isinf
from typing import Any, NamedTuple

from mizzle import checks
from mizzle.browser import page
from mizzle.browser.page import Element, Target
from mizzle.runtime.handle import Handle
from mizzle.runtime.loop import Ticker, loop
from mizzle.runtime.preference import ReducedMotion, explain_stillness
from mizzle.settings import Setting

RUNWAY = 1e8
"""Milliseconds. Played backwards, even an endless animation ends at 0, so it starts this far on."""
SLOWEST = 1e-9
"""Any slower is a pause, since the moment at which it must have started would be out of range."""


class _Found(NamedTuple):
    animation: Any
    born: float
    rate: float
    paused: bool


class Playback(Handle):
    """Keeps every CSS or Web animation in an element on one clock, with no Python per frame."""

    rate = Setting(checks.number(-1000, 1000))
    element: Element
    _can_hold = True

    @checks.options
    def __init__(
        self, element: Target, *, rate: float = 1, reduced_motion: ReducedMotion = "respect"
    ) -> None:
        self.rate, self.element = rate, page.find_one("element", element)
        super().__init__(reduced_motion=reduced_motion)
        self._found: dict[int, _Found] = {}
        self._time = self._since = self._speed = 0.0
        self._on_screen = True
        self._explained = False
        undo = self.undo
        Ticker(self, self._driven, step=self._step)
        undo.callback(self._give_back)
        self._find()
        if not loop.driven:  # What is already under way must not jump.
            times = (each.animation.currentTime or 0 for each in self._found.values())
            self._time = max(times, default=0) / 1000
        page.observer(undo, "Intersection", self._crossed).observe(self.element)
        page.watch_nodes(undo, self._notice)
        page.listen(undo, self.element, "animationstart", self._notice)
        self.changed.connect(self._apply)
        self._apply()

    @property
    def time(self) -> float:
        """Seconds into the animations. Set it to seek, also while paused or held."""
        return self._time + (self._speed and self._speed * (page.now() - self._since))

    @time.setter
    def time(self, seconds: float) -> None:
        self._time, self._speed = checks.real("time", seconds), 0.0
        self._apply()

    def _driven(self) -> bool:
        return loop.driven and self.running and self._on_screen

    def _follow_state(self) -> None:
        self._apply()

    def _step(self, seconds: float) -> None:
        if seconds and self._driven():
            self._time += seconds * self.rate
            self._apply()

    def _find(self) -> bool:
        """Take on the animations that are new, and say whether there were any."""
        transition, known = page.window().CSSTransition.prototype, self._found
        self._found = {k: each for k, each in known.items() if each.animation.playState != "idle"}
        count = len(self._found)
        for each in self.element.getAnimations(subtree=True):
            if each.js_id in self._found or each.id == "mizzle" or transition.isPrototypeOf(each):
                continue
            if each.timeline != page.document().timeline:  # It follows a scroll, and not a clock.
                continue
            paused = each.playState == "paused"
            self._found[each.js_id] = _Found(each, self.time, each.playbackRate, paused)
        return len(self._found) > count

    def _apply(self, _cause: object = None) -> None:
        if self.stopped:
            return
        self._find()
        if self.held and not self._explained:
            self._explained = True
            explain_stillness()
        seen = self._on_screen and not page.document().hidden
        plays = self.running and seen and not loop.driven
        self._time, self._since, self._speed = self.time, page.now(), self.rate if plays else 0.0
        for found in self._found.values():
            animation, at = found.animation, self._place(found)
            if abs(speed := self._speed * found.rate) > SLOWEST:
                animation.playbackRate = speed
                animation.startTime = self._since * 1000 - at / speed
            else:
                animation.pause()
                animation.currentTime = at

    def _place(self, found: _Found) -> float:
        """An animation's own time. Loops keep in step, and one that ends starts when it appears."""
        timing = found.animation.effect.getComputedTiming()
        if not isinf(timing.endTime):
            return (self._time - found.born) * 1000 * found.rate
        at: float = self._time * 1000 * found.rate
        if at < 0 or self._speed * found.rate < 0:
            there_and_back = RUNWAY if isinf(timing.duration) else 2 * timing.duration
            at += ceil((RUNWAY - min(at, 0)) / there_and_back) * there_and_back
        return at

    def _notice(self, _cause: object = None) -> None:
        if not self.element.isConnected:
            self.stop()
        elif self._find():
            self._apply()

    def _crossed(self, entries: Any) -> None:
        self._on_screen = entries[-1].isIntersecting
        self._apply()

    def _give_back(self) -> None:
        self._time, self._speed = self.time, 0.0
        for animation, _, rate, paused in self._found.values():
            if animation.playState != "idle":
                animation.playbackRate = rate
                if paused or not rate:
                    animation.pause()
                else:  # `play()` would rewind one that has finished.
                    animation.startTime = page.now() * 1000 - animation.currentTime / rate
        self._found.clear()
