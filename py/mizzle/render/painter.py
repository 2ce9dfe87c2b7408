"""Shows poses: as keyframes for the browser to play, or as numbers written in every frame."""

import functools
import json
from array import array
from collections.abc import Callable
from math import inf
from typing import Any, Protocol

from mizzle.browser import page
from mizzle.motion.sampling import keyframes
from mizzle.motion.tracks import Rest, Track
from mizzle.runtime.loop import loop

PLAYED_UP_TO = 300
"""Each played animation is a layer, so past this many they are written (see bench: animate)."""

LONGEST_SAMPLED = 20.0
TOLERANCES = {"transform": (0.05, 0.05, 0.02, 0.0003), "opacity": (0.002,)}


class Paintable(Protocol):
    """What the painter needs of a pose."""

    id: int
    style: str
    tracks: list[Track | Rest]
    released: bool
    insists: bool

    @property
    def lent(self) -> bool: ...
    @property
    def at_home(self) -> bool: ...
    def release(self) -> None: ...


class Painter:
    def __init__(self) -> None:
        self.slots: Any = page.window().Function(page.resource("render/poses.js"))().new()
        self.played: set[Paintable] = set()
        self.written: dict[Paintable, None] = {}
        self.stale: dict[Paintable, None] = {}
        """Poses whose tracks have changed since the last `flush`."""
        self.afterwards: list[Callable[[], object]] = []
        """Called once the page shows the changes, since they may run a user's code."""

    def flush(self, now: float) -> None:
        stale, self.stale = self.stale, {}
        self.played -= stale.keys()
        moving, resting = [], []
        for pose in stale:
            self.written.pop(pose, None)
            if pose.lent or pose.released:
                continue
            if any(isinstance(track, Track) and track.moves(now) for track in pose.tracks):
                moving.append(pose)
            elif pose.at_home:
                pose.release()
            else:
                resting.append(pose)
        few = len(self.played) + len(moving) <= PLAYED_UP_TO
        plans = {pose: plan for pose in moving if few and (plan := _plan(pose, now))}
        fresh = [pose for pose in moving if pose not in plans]
        self.played.update(plans)
        self.written.update(dict.fromkeys(fresh))
        self._write(resting + fresh, now, len(resting))
        if plans:
            self.slots.play(json.dumps([(pose.id, *plan) for pose, plan in plans.items()]))
            self._seek(now)
        while self.afterwards:
            self.afterwards.pop(0)()

    def frame(self, now: float) -> None:
        self._write(list(self.written), now, 0)
        self._seek(now)

    def _seek(self, now: float) -> None:
        if self.played and loop.driven:
            self.slots.seek(now * 1000)

    def _write(self, poses: list[Paintable], now: float, resting: int) -> None:
        numbers: list[float] = []
        for pose in poses:
            if len(pose.tracks) == 1:
                numbers += (pose.id, pose.tracks[0].value(now), 0, 0, 0)
            else:
                x, y, turn, size = pose.tracks
                numbers += (pose.id, x.value(now), y.value(now), turn.value(now), size.value(now))
        if numbers:
            self.slots.write(array("d", numbers), resting)


@functools.cache
def painter() -> Painter:
    return Painter()


def _plan(pose: Paintable, now: float) -> tuple[object, object, float] | None:
    """Keyframes, timing and a start time, or None if the browser cannot play it."""
    if pose.insists:
        return None
    tracks = pose.tracks
    moving = [track for track in tracks if isinstance(track, Track) and track.moves(now)]
    clock, (delay, _, _, _, curve) = moving[0].clock, moving[0].leg
    timing: dict[str, object] = {"id": "mizzle", "fill": "both"}
    as_one = all(
        each.clock is clock and each.leg.begin == delay and not (each.leg.velocity or each.earlier)
        for each in moving
    )
    # Before its delay is over, an easing such as `step-start` must not show yet.
    if as_one and curve.period and (curve.css or not (delay and curve.shape(0)[0])):
        if not curve.css and (curve.period > LONGEST_SAMPLED or not curve.samples):
            return None
        ways = [(t.leg.start, t.leg.distance) if t in moving else (t.value(now), 0) for t in tracks]
        shares = [(0.0, (0.0,)), (1.0, (1.0,))] if curve.css else curve.samples
        frames = [(at, *(start + way * share for start, way in ways)) for at, (share,) in shares]
        timing |= {
            "delay": delay * 1000,
            "duration": curve.period * 1000,
            "easing": curve.css or "linear",
            "iterations": "Infinity" if curve.repeat == inf else curve.repeat + 1,
            "direction": "alternate" if curve.alternate else "normal",
        }
        return frames, timing, clock.origin * 1000

    seconds = max(track.duration - track.clock.time(now) for track in moving)
    if seconds > LONGEST_SAMPLED:
        return None
    points = keyframes(
        lambda t: tuple([track.value(now + t) for track in tracks]), seconds, TOLERANCES[pose.style]
    )
    frames = [(at, *values) for at, values in points]
    return (frames, timing | {"duration": seconds * 1000}, now * 1000) if frames else None
