"""Works out thousands of tracks of one clock in a frame, and only those that are under way."""

from array import array
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from mizzle.motion.timing import FEW, SOON, Curve
from mizzle.motion.tracks import Leg, Track

Run = tuple[int, "array[float]", "array[float]"]
"""A channel, some ids, and a value for each."""


class Lane:
    """Legs with one curve, as columns in the order in which they begin."""

    def __init__(self, channel: int, curve: Curve, rows: list[tuple[float, ...]]) -> None:
        self.channel, self.curve = channel, curve
        self.begins, ids, self.starts, self.ends, waiting = zip(*sorted(rows), strict=True)
        self.ids, self.waiting = array("d", ids), array("d", waiting)
        self.finals = array("d", self.ends if curve.end else self.starts)
        self.alike = len(set(self.starts)) == len(set(self.ends)) == 1

    def run(self, before: float, t: float, known: dict[Any, list[float]]) -> Run:
        """What has changed since `before`. Lanes that keep in step share what is `known`."""
        begins, duration = self.begins, self.curve.duration
        first = bisect(begins, min(before, t) - duration - SOON)
        begun, last = bisect(begins, t + SOON), bisect(begins, max(before, t) + SOON)
        ended = min(max(first, bisect(begins, t - duration + SOON)), begun)
        key = (self.curve, begins[ended:begun])
        if (shares := known.get(key)) is None:
            shares = known[key] = self.curve.progress_since(key[1], t + SOON)
        if self.alike:
            start, way = self.starts[0], self.ends[0] - self.starts[0]
            values = [start + way * share for share in shares]
        else:
            rows = zip(self.starts[ended:begun], self.ends[ended:begun], shares, strict=True)
            values = [start + (end - start) * share for start, end, share in rows]
        column = self.finals[first:ended] + array("d", values) + self.waiting[begun:last]
        return self.channel, self.ids[first:last], column


class Lanes:
    """Tracks of numbers. Those that fit no lane are worked out once for all that share them."""

    def __init__(self, tracks: Iterable[tuple[int, int, Track]]) -> None:
        """Each track comes with an id and its channel."""
        users: dict[tuple[int, Track], list[int]] = defaultdict(list)
        for number, channel, track in tracks:
            users[channel, track].append(number)
        rows: dict[tuple[int, int, Curve], list[tuple[float, ...]]] = defaultdict(list)
        self._loose: list[tuple[int, Track, array[float]]] = []
        for (channel, track), ids in users.items():
            if len(users) <= FEW or not (legs := _simple(track)):
                self._loose.append((channel, track, array("d", ids)))
                continue
            waiting = legs[0].values[0]
            for k, (begin, (start, end), curve, _) in enumerate(legs):
                lane = rows[k, channel, curve]
                for number in ids:
                    lane.append((begin, number, start, end, waiting))
                waiting = end if curve.end else start
        order = sorted(rows, key=lambda key: key[0])
        self._lanes = [Lane(key[1], key[2], rows[key]) for key in order]

    def runs(self, before: float, t: float) -> Iterator[Run]:
        """What has changed between two times. A later run outranks an earlier one."""
        known: dict[Any, list[float]] = {}
        for lane in self._lanes if t >= before else reversed(self._lanes):
            yield lane.run(before, t, known)
        early, late = sorted((before, t))
        for channel, track, ids in self._loose:
            if early <= track.duration + SOON and late >= track.legs[0].begin - SOON:
                yield channel, ids, array("d", [track.at(t)]) * len(ids)


def _simple(track: Track) -> Sequence[Leg]:
    """Its legs, if each goes from rest to one value, and ends before the next."""
    legs, free = [], -1e300
    for leg in track.legs:
        if not isinstance(leg, Leg) or leg.velocity or len(leg.values) > 2 or leg.begin < free:
            return ()
        legs.append(leg)
        free = leg.begin + leg.curve.duration - SOON
    return legs
