"""Makes the tracks that carry on from where poses are, at the speed they have."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from mizzle.browser import page
from mizzle.motion import figures
from mizzle.motion.timing import Clock, Curve
from mizzle.motion.tracks import (
    INSTANT,
    AnyLeg,
    Css,
    Fade,
    Leg,
    Mix,
    Replay,
    Rest,
    Track,
    Value,
    ahead,
)
from mizzle.render.painter import TOLERANCES
from mizzle.render.pose import Pose
from mizzle.tweening.goals import Stops, measure

Move = tuple[float, Any, Curve]
"""When it begins, its `Stops` or a `Nest`, and its curve."""

DEFAULTS = {"row-gap": ("normal", "0px"), "column-gap": ("normal", "0px"), "z-index": ("auto", "0")}
UNCLIPPED = {"inset": "inset(0%)", "circle": "circle(71%)", "ellipse": "ellipse(71% 71%)"}


class Nest(NamedTuple):
    """The moves of a timeline that is played as one move of another."""

    moves: tuple[Move, ...]


def follow(
    clock: Clock, poses: Sequence[Pose], befores: Sequence[Track | Rest], moves: Sequence[Move]
) -> list[Track]:
    """For each pose of one style, the track that makes a move after what came before.

    Those that move alike share a track, which is then worked out once a frame.
    """
    numbers = not poses or poses[0].style in TOLERANCES
    starts = {} if numbers else _text_starts(clock, poses, befores, moves)
    shared: dict[object, Track] = {}
    tracks, now = [], clock.origin
    for i, (before, move) in enumerate(zip(befores, moves, strict=True)):
        begin, stops, curve = move
        if isinstance(stops, Nest):
            tracks.append(_replay(clock, poses[i], before, move))
            continue
        if (track := shared.get(key := (before, move, starts.get(i)))) is None:
            follows, resting = stops[0] is None, isinstance(before, Rest)
            leg: AnyLeg
            if not numbers:
                start, lead = starts.get(i, (stops[0], ""))
                leg = Fade(begin, _blendable(poses[i].style, (start, *stops[1:])), curve, lead)
            elif not follows:
                leg = Leg(begin, stops, curve)
            elif resting:
                leg = Leg(begin, (before.end, *stops[1:]), curve, before.velocity(now + begin))
            else:
                leg = number_leg(clock, before, begin, stops, curve)
            earlier = () if resting else _earlier(clock, before, begin, follows)
            track = shared[key] = Track(clock, (*earlier, leg))
        tracks.append(track)
    return tracks


def number_leg(clock: Clock, before: Track | Rest, begin: float, stops: Stops, curve: Curve) -> Leg:
    if isinstance(before, Track) and before.clock is clock:
        return Leg(begin, (before.at(begin), *stops[1:]), curve, before.slope(begin))
    when = _when(clock, before, begin)
    velocity = before.velocity(when) if when == clock.origin + begin else 0.0
    return Leg(begin, (before.value(when), *stops[1:]), curve, velocity)


def _when(clock: Clock, before: Track | Rest, begin: float) -> float:
    """The page's time at which `before` is left. Only one on a plain clock goes on meanwhile."""
    return clock.origin + (begin if isinstance(before, Rest) or before.clock.plain else 0)


def _value(clock: Clock, before: Track | Rest, begin: float, later: float = 0) -> Value:
    if isinstance(before, Track) and before.clock is clock:
        return before.at(begin + later)
    return before.value(_when(clock, before, begin) + later)


def _earlier(clock: Clock, before: Track | Rest, begin: float, follows: bool) -> Sequence[AnyLeg]:
    """The legs that show until a new one begins."""
    if isinstance(before, Rest):
        return ()
    if before.clock is clock:
        return before.legs
    goes_on = follows and begin and before.clock.plain and before.moves(clock.origin)
    return before.remaining(clock.origin, begin) if goes_on else ()


def _replay(clock: Clock, moved: Pose, before: Track | Rest, move: Move) -> Track:
    (begin, nest, curve), inside = move, Clock(0)
    track: Any = Rest(_value(clock, before, begin))
    for each in nest.moves:
        (track,) = follow(inside, [moved], [track], [each])
    return Track(clock, (*_earlier(clock, before, begin, True), Replay(begin, track, curve)))


def _text_starts(
    clock: Clock, poses: Sequence[Pose], befores: Sequence[Track | Rest], moves: Sequence[Move]
) -> dict[int, tuple[Css, str]]:
    """By index, where each move with no start of its own finds its text, and where that leads."""
    style, starts = poses[0].style, {}
    places: dict[int, Any] = {}
    leads: dict[int, Any] = {}
    for i, (before, (begin, stops, _)) in enumerate(zip(befores, moves, strict=True)):
        if isinstance(stops, Nest) or stops[0] is not None:
            continue
        value = _value(clock, before, begin)
        if isinstance(value, Mix):
            places[i] = value
            if lead := ahead(value, _value(clock, before, begin, INSTANT)):
                leads[i] = lead
        elif isinstance(before, Rest) and value.written not in ("", value.text):
            places[i] = value.written  # What `auto` comes to may have changed since.
        else:
            starts[i] = (value, "")
    for asked in (places, leads):
        if style[0] == "@":
            found = [[figures.spell(mix)] for mix in asked.values()]
        else:
            found = measure([(poses[i].element, [style], {style: v}) for i, v in asked.items()])
        for (i, value), (text,) in zip(list(asked.items()), found, strict=True):
            asked[i] = Css(text, value if isinstance(value, str) else text)
    return starts | {i: (at, leads[i].text if i in leads else "") for i, at in places.items()}


def _blendable(style: str, stops: Stops) -> Stops:
    """Where CSS would not blend from a default, give that a value that looks the same."""
    if style.startswith("--"):
        return _in_one_type(stops)
    if style == "clip-path":
        shapes = (each.text.partition("(")[0] for each in stops)
        default, same = "none", next((UNCLIPPED[k] for k in shapes if k in UNCLIPPED), "none")
    elif style in DEFAULTS:
        default, same = DEFAULTS[style]
    else:
        return stops
    return tuple(each._replace(text=same) if each.text == default else each for each in stops)


def _in_one_type(stops: Stops) -> Stops:
    """A custom property that is unset, or a bare 0, takes the type of its other values."""
    other = next((each.text for each in stops if each.text not in ("", "0")), "0")
    if unit := re.fullmatch(f"{figures.NUMBER}(.*)", other):
        nothing = f"0{unit[1]}"
    else:
        nothing = "transparent" if page.window().CSS.supports("color", other) else other
    return tuple(each._replace(text=nothing) if each.text in ("", "0") else each for each in stops)
