"""The arguments that `animate` and `Timeline.add` share, checked before anything changes."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import inf
from typing import Any

from mizzle import checks
from mizzle.browser import page
from mizzle.browser.page import Element, Target
from mizzle.motion.springs import MOST_BOUNCE, Spring
from mizzle.motion.stagger import waits
from mizzle.motion.timing import Curve
from mizzle.motion.tracks import Rest
from mizzle.render.pose import SCALE, SCALE_X, SCALE_Y, Pose
from mizzle.tweening import goals
from mizzle.tweening.moves import Move

Ease = str | Spring | Callable[[float], float]

MAX_ELEMENTS = 20_000
DURATION = 0.4
seconds_check = checks.number(0, 86_400)


class Vouched(Sequence[Element]):
    """Distinct elements that Mizzle has made, so the page need not be asked about each."""


class Request:
    """Some elements, when each of them begins, and where their styles go."""

    def __init__(
        self,
        call: Callable[..., object],
        target: Target,
        properties: object,
        named: Mapping[str, object],
        curve: Curve,
        delay: object,
        stagger: tuple[object, object, object],
    ) -> None:
        """`stagger` is the seconds, the origin and the grid. `call` is for naming its options."""
        given = (*_properties(properties).items(), *named.items())
        wanted = {name: value for name, value in given if value is not None}
        wait = seconds_check("delay", delay)
        if isinstance(target, Vouched) and len(target) <= MAX_ELEMENTS:
            self.elements = list(target)
        else:
            self.elements = page.find_distinct("target", target, MAX_ELEMENTS)
        if not wanted:
            raise ValueError(f"{call.__name__} needs something to change, such as x=100")
        self.curve = curve
        self.waits = [wait + each for each in waits(len(self.elements), *stagger)]
        options = [name for name in call.__kwdefaults__ or () if name not in _CHANNELS]
        self.goals = goals.read(self.elements, wanted, options)

    @property
    def first_play(self) -> float:
        """When every element has played once."""
        return max(self.waits) + self.curve.period if self.waits else 0.0

    @property
    def duration(self) -> float:
        return max(self.waits) + self.curve.duration if self.waits else 0.0

    @property
    def appears(self) -> bool:
        """Whether something starts smaller or fainter than it ends."""
        firsts = [goal.stops[0] for goal in self.goals if goal[:2] in _SHOWING and goal.stops]
        return any(row and row[0] is not None and row[0] < row[-1] for row in firsts)

    def moves(
        self, take: Callable[[Sequence[Element], str], list[Pose]], begin: float = 0
    ) -> Iterator[tuple[list[Pose], int, list[Move]]]:
        """Poses, a channel, and a move for each. All poses are taken before any is moved."""
        taken: dict[str, list[Pose]] = {}
        for style, _, stops, _ in self.goals:
            if style not in taken:
                taken[style] = take(
                    [e for e, s in zip(self.elements, stops, strict=True) if s], style
                )
        curve = self.curve
        for style, channel, stops, only_if_moved in self.goals:
            poses, rows = taken[style], zip(self.waits, stops, strict=True)
            which = (
                [k for k, p in enumerate(poses) if len(p.tracks) > channel and _away(p, channel)]
                if only_if_moved
                else None
            )
            if which == []:
                continue
            moves = [(begin + wait, row, curve) for wait, row in rows if row]
            if which:
                poses, moves = [poses[k] for k in which], [moves[k] for k in which]
            yield poses, channel, moves


_SHOWING = {("opacity", 0), *(("transform", k) for k in (SCALE, SCALE_X, SCALE_Y))}
_CHANNELS = {"opacity", "draw", *(name.replace("-", "_") for name in goals.CHANNELS)}


def _away(moved: Pose, channel: int) -> bool:
    track = moved.tracks[channel]
    return not isinstance(track, Rest) or bool(track.end)


def _properties(given: object) -> Mapping[str, object]:
    if given is None:
        return {}
    if not isinstance(given, dict) or not all(isinstance(name, str) for name in given):
        raise checks.refusal(TypeError, "properties", "a dict such as {'--glow': 1}", given)
    return given


def repeat_check(name: str, value: Any) -> float:
    if value == inf:
        return inf
    try:
        return checks.whole(0, 1_000_000)(name, value)
    except (TypeError, ValueError) as error:
        accepts = "a whole number from 0 to 1,000,000, or math.inf"
        raise checks.refusal(type(error), name, accepts, value) from None


def read_curve(ease: object, duration: object, repeat: object, alternate: object) -> Curve:
    seconds = checks.optional(seconds_check)("duration", duration)
    plays = repeat_check("repeat", repeat), checks.flag("alternate", alternate)
    if isinstance(ease, Spring) and seconds != 0:
        if seconds is not None:  # One made from physical constants may be past either limit.
            ease = Spring(seconds, min(max(ease.bounce, -MOST_BOUNCE), MOST_BOUNCE))
        return _sprung(ease, *plays)
    ease = "linear" if isinstance(ease, Spring) else ease
    make = _eased if isinstance(ease, str) else Curve.eased
    return make(ease, DURATION if seconds is None else seconds, *plays)


# A curve keeps its samples, which a call for each of many elements would otherwise make again.
_eased = functools.lru_cache(maxsize=32)(Curve.eased)
_sprung = functools.lru_cache(maxsize=32)(Curve.sprung)
