"""A change of layout, played as motion: measure first and last, invert the difference, and play."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Self

from mizzle import checks
from mizzle.browser import page, styles
from mizzle.browser.mount import mount
from mizzle.browser.page import Element, Target
from mizzle.browser.stacking import ON_TOP
from mizzle.motion.springs import Spring
from mizzle.motion.timing import Curve
from mizzle.motion.tracks import Leg, Rest, Track
from mizzle.render import pose
from mizzle.runtime.handle import Handle
from mizzle.runtime.preference import ReducedMotion
from mizzle.tweening.animation import Animation
from mizzle.tweening.census import Census
from mizzle.tweening.goals import CHANNELS
from mizzle.tweening.request import MAX_ELEMENTS, Ease, read_curve

Away = Mapping[str, float]
"""How an element differs from itself before it arrives, or once it has left."""

SPRING = Spring(duration=0.35, bounce=0.1)
FADED: Away = MappingProxyType({"opacity": 0, "scale": 0.9})
OFFSETS, FACTORS = ("x", "y", "rotate"), ("scale", "opacity")
WAYS = ("x", "y", "scale-x", "scale-y")
LAST_COMPOUND = re.compile(r"[\s>]*[^\s>]+\s*$")


@checks.options
def flip(
    target: Target,
    *,
    duration: float | None = None,
    ease: Ease = SPRING,
    stagger: float = 0,
    enter: Away | None = FADED,
    leave: Away | None = FADED,
    resize: bool = True,
    reduced_motion: ReducedMotion = "respect",
) -> "Flip":
    """Animate every match that moves, arrives or leaves inside a `with` block."""
    curve = read_curve(ease, duration, 0, False)
    stagger = checks.number(0, 60)("stagger", stagger)
    enter, leave = _away_check("enter", enter), _away_check("leave", leave)
    resize = checks.flag("resize", resize)
    if not isinstance(target, str):
        target = page.ffi().to_js(page.find_distinct("target", target, MAX_ELEMENTS))
    elif (count := page.count("target", target)) > MAX_ELEMENTS:
        raise ValueError(f"target must be at most {MAX_ELEMENTS:,} elements, not {count:,}")
    return Flip(target, curve, stagger, enter, leave, resize=resize, reduced_motion=reduced_motion)


def _away_check(name: str, value: object) -> Away:
    known = (*OFFSETS, *FACTORS)
    accepts = f"None or a dict with any of {', '.join(known)}"
    if value is not None and not isinstance(value, Mapping):
        raise checks.refusal(TypeError, name, accepts, value)
    for key in value or ():
        if key not in known:
            raise checks.refusal(ValueError, name, accepts, key)
    return {
        key: (checks.fraction if key == "opacity" else checks.real)(f"{name}'s {key}", amount)
        for key, amount in (value or {}).items()
    }


class Flip(Handle):
    """The handle of `flip`, which plays as its block ends. `stop()` jumps to the new layout."""

    _can_hold = True

    def __init__(
        self,
        target: Any,
        curve: Curve,
        stagger: float = 0,
        enter: Away = MappingProxyType({}),
        leave: Away = MappingProxyType({}),
        *,
        resize: bool = True,
        reduced_motion: ReducedMotion = "respect",
    ) -> None:
        super().__init__(reduced_motion=reduced_motion)
        self._matches, self._curve, self._stagger = target, curve, stagger
        self._enter, self._leave, self._resize = enter, leave, resize
        self._census: Census | None = None
        self._entered = False

    def __enter__(self) -> Self:
        if self._entered:
            raise RuntimeError("a flip plays once: call flip() again for each `with`")
        self._entered = True
        with self.starting():
            self._census = Census(self._matches)
        return self

    def __exit__(self, error: object, *_: object) -> None:
        census, self._census = self._census, None
        with self.starting():
            if census is not None and not (error or self.stopped):
                self._play(census)
        if not self.children:
            self.stop()

    def __await__(self) -> Any:
        if not self._entered or self._census is not None:
            raise RuntimeError("await a flip after its block: `with flip(...) as moves: ...`")
        return super().__await__()

    def finish(self) -> None:
        """Jump to the new layout."""
        self.stop()

    def _play(self, census: Census) -> None:
        moved, arrived, left = census.compare(resize=self._resize)
        if not len(census) and isinstance(self._matches, str):
            _check_empty(self._matches)
        if self.held or not self._curve.duration or len(census) > 2 * MAX_ELEMENTS:
            return
        ghosts: list[Element] = []
        if left and self._leave:
            root = styles.make("mizzle-stage")
            styles.default_attributes(self.undo, root, inert="", aria_hidden="true")
            ghosts = census.ghosts(left, root)
            mount(self.undo, root, None, ON_TOP)

        motion = Animation(on_behalf_of=self)
        movers = census.elements(list(moved))
        poses = pose.take(self, movers, "transform", motion.clock.origin)
        for name, steps in zip(WAYS, zip(*moved.values(), strict=True), strict=False):
            self._aim(motion, poses, name, steps)
        for elements, away in ((census.elements(arrived), self._enter), (ghosts, self._leave)):
            for name, amount in away.items() if elements else ():
                style = "opacity" if name == "opacity" else "transform"
                poses = pose.take(self, elements, style, motion.clock.origin)
                self._aim(motion, poses, name, [amount] * len(poses), out=elements is ghosts)
        motion.on_stop(self.stop)
        motion.start()

    def _aim(
        self,
        motion: Animation,
        poses: list[pose.Pose],
        name: str,
        amounts: Sequence[float],
        *,
        out: bool = False,
    ) -> None:
        """Go from that much away to where each was going, at the speed it has. Or go `out`."""
        channel = 0 if name == "opacity" else CHANNELS[name][0]
        clock, scales = motion.clock, name not in OFFSETS
        unchanged, now = float(scales), clock.origin
        shared: dict[tuple[Track | Rest, float, float], Track] = {}
        moving, tracks = [], []
        for i, (each, amount) in enumerate(zip(poses, amounts, strict=True)):
            if amount == unchanged:
                continue
            old, delay = each.track(channel), i * self._stagger
            if (track := shared.get((old, amount, delay))) is None:
                at = old.value(now)
                away = at * amount if scales else at + amount
                way = (at, away) if out else (away, old.end)
                leg = Leg(delay, way, self._curve, 0.0 if delay else old.velocity(now))
                track = shared[old, amount, delay] = Track(clock, (leg,))
            moving.append(each)
            tracks.append(track)
        motion.bind(moving, channel, tracks)


def _check_empty(selector: str) -> None:
    """A list may be empty, but a selector that does not even find the list is a slip."""
    parent = LAST_COMPOUND.sub("", selector)
    try:
        page.find_one("target", parent)
    except ValueError:
        page.find_one("target", selector)
