"""Shows poses: as keyframes for the browser to play, or as values written in every frame."""

import functools
import json
from array import array
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from mizzle.browser import layout, page
from mizzle.browser.rewrites import unwatched
from mizzle.motion import figures
from mizzle.motion.lanes import Lanes
from mizzle.motion.plans import Planner, Tracks, fewest_frames
from mizzle.motion.timing import Clock
from mizzle.motion.tracks import Css, Fade, Rest, Track, Value
from mizzle.runtime.loop import loop

PLAYED_UP_TO = 300
"""Each played transform or opacity is a layer, so past this many they are written (see bench)."""
MOST_KEYFRAMES, FEW_KEYFRAMES = 2000, 10
"""The browser takes some 20 µs to start each keyframe of each element. Past the first of these in
all, a pose with more than the second is written."""

TOLERANCES = {
    "transform": (0.05, 0.05, 0.02, *[0.0003] * 3, *[0.02] * 4, 0.05, 0.02, 0.02),
    "opacity": (0.002,),
}
"""For each channel of the styles that are numbers."""
RESTING, MOVING = -1, -2
"""In place of a channel, these head all the channels of one pose."""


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
    @staticmethod
    def release_all(poses: Sequence[Any]) -> None: ...


class Batch:
    """All that one frame writes, so that it crosses to JavaScript once."""

    def __init__(self) -> None:
        self.numbers = array("d")
        self.texts: list[tuple[list[int], object, bool]] = []

    def whole(self, poses: Sequence[Paintable], now: float, resting: bool) -> None:
        numbers: list[float] = []
        head, tracks, values = RESTING if resting else MOVING, None, []
        for pose in poses:
            if pose.tracks != tracks:
                tracks = pose.tracks
                values = [track.value(now) for track in tracks]
            if pose.style in TOLERANCES:
                numbers += (head, len(values), pose.id, *values)
            else:
                self.text([pose.id], pose.style, values[0], resting)
        self.numbers.fromlist(numbers)

    def text(self, ids: list[int], style: str, value: Value, resting: bool = False) -> None:
        if isinstance(value, Css):
            value = value.written
        elif style[0] == "@":
            value = figures.spell(value)
        elif not value.lead and figures.is_rgb(value.start) and figures.is_rgb(value.end):
            value = figures.rgb(value.start, value.end, round(value.share, 3))
        self.texts.append((ids, value, resting))

    def send(self, slots: Any) -> None:
        if not (self.numbers or self.texts):
            return
        with unwatched:
            if self.numbers:
                slots.write(self.numbers)
            if self.texts:
                slots.writeTexts(json.dumps(self.texts))


class Sheet:
    """The written poses that one clock moves, as they were shown at its `time`."""

    def __init__(self, clock: Clock, now: float) -> None:
        self.clock, self.time = clock, clock.time(now)
        self.poses: dict[Paintable, None] = {}
        self.lanes: Lanes | None = None
        self._texts: dict[tuple[str, Track], list[int]] = {}

    def catch_up(self, now: float, batch: Batch) -> None:
        before, self.time = self.time, self.clock.time(now)
        if before == self.time:
            return
        if self.lanes is None:
            self.lanes = self._sort()
        for channel, ids, values in self.lanes.runs(before, self.time):
            batch.numbers.extend((channel, len(ids)))
            batch.numbers += ids + values
        early, late = sorted((before, self.time))
        for (style, track), users in self._texts.items():
            if early <= track.duration and late >= track.legs[0].begin:
                batch.text(users, style, track.at(self.time))

    def _sort(self) -> Lanes:
        clock = self.clock
        ours = [
            (pose, channel, track)
            for pose in self.poses
            for channel, track in enumerate(pose.tracks)
            if isinstance(track, Track) and track.clock is clock
        ]
        self._texts = {}
        for pose, _, track in ours:
            if pose.style not in TOLERANCES:
                self._texts.setdefault((pose.style, track), []).append(pose.id)
        return Lanes([(pose.id, k, track) for pose, k, track in ours if pose.style in TOLERANCES])


class Painter:
    def __init__(self) -> None:
        self.slots: Any = page.script("render/poses.js").new(page.script("browser/inline.js"))
        self.played: set[Paintable] = set()
        self.written: dict[Paintable, tuple[Clock, ...]] = {}
        self.sheets: dict[Clock, Sheet] = {}
        self.stale: dict[Paintable, None] = {}
        """Poses whose tracks have changed since the last `flush`."""
        self.afterwards: list[Callable[[], object]] = []
        """Called once the page shows the changes, since they may run a user's code."""
        self._layers: set[Paintable] = set()
        self._any_easing = page.window().CSS.supports("animation-timing-function", "linear(0, 1)")

    def flush(self, now: float) -> None:
        if self.stale:
            layout.animated.emit()
            self._show(now)
        while self.afterwards:
            self.afterwards.pop(0)()

    def frame(self, now: float) -> None:
        if self.played or self.written:
            layout.animated.emit()
        batch = Batch()
        for sheet in self.sheets.values():
            sheet.catch_up(now, batch)
        batch.send(self.slots)
        self._seek(now)

    def _show(self, now: float) -> None:
        stale, self.stale, batch = self.stale, {}, Batch()
        self._forget(stale)
        moving: dict[Paintable, tuple[Clock, ...]] = {}
        resting, home = [], []
        for pose in stale:
            if pose.released or pose.lent:
                continue
            clocks: tuple[Clock, ...] = ()
            for track in pose.tracks:
                if isinstance(track, Track) and track.clock not in clocks and track.moves(now):
                    clocks += (track.clock,)
            if clocks:
                moving[pose] = clocks
            elif pose.at_home:
                home.append(pose)
            else:
                resting.append(pose)
        if home:
            home[0].release_all(home)
        if moving:
            self._play(moving, now)
        for clock in {clock for clocks in moving.values() for clock in clocks}:
            sheet = self.sheets.setdefault(clock, Sheet(clock, now))
            sheet.catch_up(now, batch)
            sheet.lanes = None
        for pose, clocks in moving.items():
            for clock in clocks:
                self.sheets[clock].poses[pose] = None
        self.written.update(moving)
        batch.whole(resting, now, resting=True)
        batch.whole(list(moving), now, resting=False)
        batch.send(self.slots)

    def _forget(self, stale: dict[Paintable, None]) -> None:
        self.played.difference_update(stale)
        self._layers.difference_update(stale)
        for pose in stale if self.written else ():
            for clock in self.written.pop(pose, ()):
                sheet = self.sheets[clock]
                sheet.lanes = None
                del sheet.poses[pose]
                if not sheet.poses:
                    del self.sheets[clock]

    def _play(self, moving: dict[Paintable, tuple[Clock, ...]], now: float) -> None:
        """Hand to the browser what it can play, and take that out of `moving`."""
        layers = [pose for pose in moving if pose.style in TOLERANCES]
        blends = [pose for pose in moving if pose.style not in TOLERANCES and pose.style[0] != "@"]
        wanted = layers if len(self._layers) + len(layers) <= PLAYED_UP_TO else []
        if len(blends) > PLAYED_UP_TO:
            written = {track: _is_colour(track) for track in {pose.tracks[0] for pose in blends}}
            blends = [pose for pose in blends if not written[pose.tracks[0]]]
        wanted += blends
        asked = {
            pose: tuple(pose.tracks)
            for pose in wanted
            if not pose.insists and ((scroll := moving[pose][0].scroll) is None or scroll.native)
        }
        dear = [asked[pose] for pose in layers if pose in asked]
        refused = _over_budget(dear, {key: fewest_frames(key, now) for key in set(dear)})
        planner = Planner(now, self._any_easing)
        plans = planner.plan(
            {key: TOLERANCES.get(p.style, ()) for p, key in asked.items() if key not in refused}
        )
        # Only sampling tells how many frames a mix takes.
        sizes = {key: len(planner.frames[plan.frames]) for key, plan in plans.items()}
        for key in _over_budget([key for key in dear if key in plans], sizes):
            del plans[key]
        if not plans:
            return
        numbers = {key: k for k, key in enumerate(plans)}
        rows, scrolls = [], dict[Any, int]()
        for pose, key in asked.items():
            if key in plans:
                scroll = moving.pop(pose)[0].scroll
                rows.append(
                    (pose.id, numbers[key], scroll and scrolls.setdefault(scroll, len(scrolls)))
                )
                self.played.add(pose)
        self._layers.update(self.played.intersection(layers))
        text = json.dumps([planner.frames, list(plans.values()), rows])
        with unwatched:
            self.slots.play(text, *[scroll.native for scroll in scrolls])
        self._seek(now)

    def _seek(self, now: float) -> None:
        if self.played and loop.driven:
            self.slots.seek(now * 1000)


def _over_budget(wanted: list[Tracks], sizes: dict[Tracks, int]) -> set[Tracks]:
    if sum(sizes[key] for key in wanted) <= MOST_KEYFRAMES:
        return set()
    return {key for key in wanted if sizes[key] > FEW_KEYFRAMES}


def _is_colour(track: Track | Rest) -> bool:
    legs = track.legs if isinstance(track, Track) else ()
    return all(
        isinstance(leg, Fade) and all(figures.is_rgb(each.text) for each in leg.values)
        for leg in legs
    )


@functools.cache
def painter() -> Painter:
    return Painter()
