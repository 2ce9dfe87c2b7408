"""Position, rotation, scale and opacity, eased or sprung."""

from collections.abc import Callable, Iterable
from math import inf

from mizzle import checks
from mizzle.browser import page
from mizzle.browser.page import Target
from mizzle.motion.springs import MOST_BOUNCE, Spring
from mizzle.motion.tracks import Curve, Rest, Track
from mizzle.render import pose
from mizzle.runtime.preference import ReducedMotion, explain_stillness
from mizzle.tweening.animation import Animation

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


@checks.options
def animate(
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
    reduced_motion: ReducedMotion = "respect",
) -> Animation:
    """Move every match from where it is, at the speed it has, and leave it at the target."""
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

    animation = Animation(reduced_motion=reduced_motion)
    with animation.starting():
        for style in dict.fromkeys(CHANNELS[name][0] for name in goals):
            poses = animation.take(elements, style)
            for name, goal in goals.items():
                if CHANNELS[name][0] == style:
                    _aim(animation, zip(poses, delays, strict=True), CHANNELS[name][1], goal, curve)
        if animation.held:
            explain_stillness()
        animation.start()
    return animation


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
    animation: Animation,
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
            track = shared[before, delay] = Track(animation.clock, before, goal[1], curve, delay)
        animation.add(each, channel, track)
