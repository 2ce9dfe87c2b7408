"""Position, rotation, scale and opacity, eased or sprung."""

from collections.abc import Callable, Iterable
from math import inf

from mizzle import checks
from mizzle.dom import page
from mizzle.dom.handle import Handle
from mizzle.dom.loop import frame_loop
from mizzle.dom.page import Target
from mizzle.dom.poses import pose
from mizzle.dom.poses.director import Run, director
from mizzle.dom.poses.painter import painter
from mizzle.dom.preference import reduced_motion_check
from mizzle.motion.springs import MOST_BOUNCE, Spring
from mizzle.motion.tracks import Curve, Rest, Track
from mizzle.settings import Sealed, Setting

Goal = float | tuple[float, float] | None
"""Where to go, or where to start and where to go."""

MAX_ELEMENTS = 20_000
DURATION = 0.4
CHANNELS = {
    "x": ("transform", pose.X, checks.real),
    "y": ("transform", pose.Y, checks.real),
    "rotate": ("transform", pose.ROTATE, checks.real),
    "scale": ("transform", pose.SCALE, checks.real),
    "opacity": ("opacity", 0, checks.fraction),
}
seconds_check = checks.number(0, 86_400)


class Animation(Sealed, Handle):
    reduced_motion = Setting(reduced_motion_check)

    def __init__(
        self,
        target: Target,
        *,
        x: Goal = None,
        y: Goal = None,
        rotate: Goal = None,
        scale: Goal = None,
        opacity: Goal = None,
        duration: float | None = None,
        ease: str | Spring | Callable[[float], float] = "ease",
        delay: float = 0,
        stagger: float = 0,
        repeat: float = 0,
        alternate: bool = False,
        reduced_motion: str = "respect",
    ) -> None:
        """Move every match from where it is, at the speed it has, and leave it at the target."""
        super().__init__()
        self.reduced_motion = reduced_motion
        given = {"x": x, "y": y, "rotate": rotate, "scale": scale, "opacity": opacity}
        goals = {name: _goal(name, value) for name, value in given.items() if value is not None}
        curve = _curve(ease, duration, repeat, alternate)
        delay, stagger = seconds_check("delay", delay), checks.number(-60, 60)("stagger", stagger)
        elements = page.find_distinct("target", target, MAX_ELEMENTS)
        if not goals:
            raise ValueError("animate needs something to change: x, y, rotate, scale or opacity")
        delays = [delay + abs(stagger) * i for i in range(len(elements))]
        if stagger < 0:
            delays.reverse()

        if self._scope:
            self._scope._afterwards.add(pose.take_back_all)
        run = Run(self, self._end, respectful=reduced_motion == "respect")
        self._run: Run | None = run
        self._poses: list[pose.Pose] = []
        try:
            for style in dict.fromkeys(CHANNELS[name][0] for name in goals):
                poses = pose.take(self, elements, style, run.origin)
                self._poses += poses
                for name, goal in goals.items():
                    if CHANNELS[name][0] == style:
                        _aim(run, zip(poses, delays, strict=True), CHANNELS[name][1], goal, curve)
            if run.held:
                director().preference.explain()
            self.on_change = self._update
            run.start()
        except Exception:
            self.stop()
            raise

    @property
    def held(self) -> bool:
        """Whether the visitor's preference for reduced motion keeps an endless one still."""
        return self._run is not None and self._run.held

    def pause(self) -> None:
        super().pause()
        self._update()

    def resume(self) -> None:
        super().resume()
        self._update()

    def finish(self) -> None:
        """Jump to the end, and stay there."""
        if self._run:
            self._run.finish()
            painter().flush(frame_loop().now)

    def stop(self) -> None:
        """Put back what it found, also after its end. What has been animated since stays."""
        poses, self._poses = self._poses, []
        for each in poses:
            each.take_back(self)
        self.finish()
        painter().flush(frame_loop().now)

    def _update(self, _changed: str = "") -> None:
        if self._run:
            self._run.respectful = self.reduced_motion == "respect"
            self._run.update()

    def _end(self) -> None:
        self._run = self.on_change = None
        super().stop()


def _goal(name: str, value: object) -> tuple[Rest | None, float]:
    check = CHANNELS[name][2]
    if not isinstance(value, (tuple, list)):
        return None, check(name, value)
    if len(value) != 2:
        raise checks.refusal(ValueError, name, "a number or a pair (start, end)", value)
    return Rest(check(name, value[0])), check(name, value[1])


def _curve(ease: object, duration: float | None, repeat: float, alternate: bool) -> Curve:
    duration = checks.optional(seconds_check)("duration", duration)
    alternate = checks.flag("alternate", alternate)
    if repeat != inf:
        try:
            repeat = checks.whole(0, 1_000_000)("repeat", repeat)
        except (TypeError, ValueError) as error:
            accepts = "a whole number from 0 to 1,000,000, or math.inf"
            raise checks.refusal(type(error), "repeat", accepts, repeat) from None
    if isinstance(ease, Spring) and duration != 0:
        if duration is not None:  # One made from physical constants may be past either limit.
            ease = Spring(duration, min(max(ease.bounce, -MOST_BOUNCE), MOST_BOUNCE))
        return Curve.sprung(ease, repeat, alternate)
    period = DURATION if duration is None else duration
    return Curve.eased("linear" if isinstance(ease, Spring) else ease, period, repeat, alternate)


def _aim(
    run: Run,
    delays: Iterable[tuple[pose.Pose, float]],
    channel: int,
    goal: tuple[Rest | None, float],
    curve: Curve,
) -> None:
    """Elements that move alike share a track, which is then worked out once a frame."""
    shared: dict[tuple[Track | Rest, float], Track] = {}
    for each, delay in delays:
        before = goal[0] or each.tracks[channel]
        if (track := shared.get((before, delay))) is None:
            track = shared[before, delay] = Track(run, before, goal[1], curve, delay)
        run.add(each, channel, track)


animate = Animation
