"""Any style or SVG attribute, eased or sprung."""

from collections.abc import Callable, Mapping
from math import inf

from mizzle import checks
from mizzle.browser.page import Target
from mizzle.motion.stagger import Origin
from mizzle.runtime.preference import ReducedMotion
from mizzle.tweening import moves
from mizzle.tweening.animation import Animation
from mizzle.tweening.goals import To
from mizzle.tweening.request import Ease, Request, read_curve
from mizzle.tweening.scroll import Axis, ScrollRange, read_scroll


def animate(
    target: Target,
    properties: Mapping[str, To] | None = None,
    *,
    x: To = None,
    y: To = None,
    rotate: To = None,
    scale: To = None,
    opacity: To = None,
    duration: float | None = None,
    ease: Ease = "ease",
    delay: float = 0,
    stagger: float = 0,
    stagger_from: Origin | int = "first",
    grid: int | None = None,
    repeat: float = 0,
    alternate: bool = False,
    scroll: Target = None,
    scroll_range: ScrollRange = "auto",
    scroll_axis: Axis = "y",
    on_update: Callable[[float], object] | None = None,
    reduced_motion: ReducedMotion = "respect",
    **styles: To,
) -> Animation:
    """Take every match from where it is, at the speed it has, and leave it at the target.

    Any CSS property or SVG attribute is a keyword, as are `scale_x`, `skew_x`, `rotate_x`, their
    twins for y, `z` and `draw`. A list is keyframes. A function is given each element's index.
    """
    named = {"x": x, "y": y, "rotate": rotate, "scale": scale, "opacity": opacity, **styles}
    curve = read_curve(ease, duration, repeat, alternate)
    request = Request(
        animate, target, properties, named, curve, delay, (stagger, stagger_from, grid)
    )
    follows = read_scroll(scroll, scroll_range, scroll_axis, repeat == inf)
    on_update = on_update if on_update is None else checks.function("on_update", on_update)

    animation = Animation(reduced_motion=reduced_motion, on_update=on_update, scroll=follows)
    with animation.starting():
        for poses, channel, wanted in request.moves(animation.take):
            befores = [each.track(channel) for each in poses]
            animation.bind(poses, channel, moves.follow(animation.clock, poses, befores, wanted))
        animation.start(request.first_play, appears=request.appears)
    return animation
