"""A plain number, eased or sprung."""

from collections.abc import Callable
from math import inf

from mizzle import checks
from mizzle.browser.page import Target
from mizzle.motion.limits import finite
from mizzle.motion.timing import Curve
from mizzle.motion.tracks import Leg, Track
from mizzle.runtime.loop import loop
from mizzle.runtime.preference import ReducedMotion
from mizzle.tweening.animation import Animation, player
from mizzle.tweening.request import Ease, read_curve, seconds_check
from mizzle.tweening.scroll import Axis, ScrollRange, read_scroll


class Tween(Animation):
    """The handle of `tween`."""

    _rest: float | None = None

    @property
    def value(self) -> float:
        """The number as it is now."""
        return float(self._track.value(loop.now) if self._rest is None else self._rest)

    @property
    def velocity(self) -> float:
        """Its change in a second."""
        return self._track.velocity(loop.now) if self._rest is None else 0.0

    def stop(self) -> None:
        """Go back to the start, and tell `on_update` so, unless another tween has taken over."""
        tell, self._on_update = self._on_update, None
        self._rest = self._start
        if tell and not self._failed and self._told != self._rest:
            self.guard(tell, self._rest)
        super().stop()

    def _play(self, start: "float | Tween", end: float, curve: Curve, delay: float) -> None:
        self._start, velocity = (
            (start.value, start.velocity) if isinstance(start, Tween) else (start, 0)
        )
        self._track = Track(
            self.clock, (Leg(delay, (self._start, end), curve, 0 if delay else velocity),)
        )
        self._duration = self._track.duration
        if isinstance(start, Tween):
            start._on_update, start._start = None, self._start
            start.stop()
        self.start()

    @property
    def _empty(self) -> bool:
        return False

    def _progress(self) -> float:
        return self.value

    def _finish(self) -> None:
        if self in player.playing and self._rest is None:
            self._rest = self._track.end
        super()._finish()


@checks.options
def tween(
    start: float | Tween,
    end: float,
    *,
    on_update: Callable[[float], object] | None = None,
    duration: float | None = None,
    ease: Ease = "ease",
    delay: float = 0,
    repeat: float = 0,
    alternate: bool = False,
    scroll: Target = None,
    scroll_range: ScrollRange = "auto",
    scroll_axis: Axis = "y",
    reduced_motion: ReducedMotion = "respect",
) -> Tween:
    """Call `on_update(value)` as a number goes to `end`. A tween as `start` is taken over."""
    start, end = start if isinstance(start, Tween) else finite("start", start), finite("end", end)
    curve, delay = read_curve(ease, duration, repeat, alternate), seconds_check("delay", delay)
    follows = read_scroll(scroll, scroll_range, scroll_axis, repeat == inf)
    tell = on_update if on_update is None else checks.function("on_update", on_update)
    made = Tween(reduced_motion=reduced_motion, on_update=tell, scroll=follows)
    made._play(start, end, curve, delay)
    return made
