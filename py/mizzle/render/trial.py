"""Finds the fastest rendering path from frame times alone. It needs no browser."""

from collections import deque
from collections.abc import Sequence

BUDGET = 1 / 48
"""Seconds. Typical frames that are longer than this are missing a 60 Hz screen's."""

WINDOW = 24
"""Frames that make a measurement."""

PATIENCE = 120
"""Slow frames to sit out at a load that has run well: the machine is busy, not the path slow."""

WARM_UP = 1
"""Frames to ignore after a switch, which pay for the switch itself."""

GLANCE, LOOK = 2, 8
"""Frames after which a path is given up if it is plainly slower, and if it is slower at all."""

WIN, LOSS = 0.9, 1.25
"""The rival's frame time over the holder's: under the first it stays, over the second it goes."""


class Trial:
    """Feed it each frame's length and load. `choice` is the index of the path to draw with.

    Each load gets one round of trials. So a screen capped at 30 Hz, where no rival wins, is left
    alone.
    """

    def __init__(self, limits: Sequence[float]) -> None:
        """`limits` has, for each path, the greatest load at which it may be tried."""
        self.choice = self._holder = 0
        self._limits = limits
        self._queue: list[int] = []
        self._times: dict[int, float] = {}
        self._frames: deque[tuple[float, int]] = deque(maxlen=WINDOW)
        self._tried_at = self._fine_at = self._misses = 0
        self._skip = 0

    def frame(self, seconds: float, load: int) -> None:
        if self._skip:
            self._skip -= 1
            return
        self._frames.append((seconds, load))
        if self._queue:
            self._judge(load)
        elif len(self._frames) == WINDOW and self._is_new(load):
            self._watch(load)

    def _is_new(self, load: int) -> bool:
        steady = _alike(load, self._frames[0][1], 1.1)
        return load > 0 and steady and not _alike(load, self._tried_at, 2)

    def _watch(self, load: int) -> None:
        typical = self._typical()
        if typical <= BUDGET:
            self._fine_at, self._misses = load, 0
            return
        self._misses += 1
        if self._misses > PATIENCE or not _alike(load, self._fine_at, 1.25):
            self._tried_at, self._times, self._misses = load, {self._holder: typical}, 0
            allowed = [path for path, limit in enumerate(self._limits) if load <= limit]
            # The holder runs again at the end: a busy spell may have spoilt its first time.
            self._queue = [*(path for path in allowed if path != self._holder), self._holder]
            self._next()

    def _judge(self, load: int) -> None:
        frames, typical, times = len(self._frames), self._typical(), self._times
        allowed = min(times.values()) * (LOSS if frames < LOOK else 1)
        if not _alike(load, self._tried_at, 1.25):  # The comparison is no longer fair.
            self._queue.clear()
        elif frames < WINDOW and (frames < GLANCE or typical < allowed):
            return
        else:
            times[self.choice] = min(typical, times.get(self._queue.pop(0), typical))
            if not self._queue:
                self._holder = self._winner()
        self._next()

    def _winner(self) -> int:
        best = min(self._times, key=self._times.__getitem__)
        return best if self._times[best] < self._times[self._holder] * WIN else self._holder

    def _typical(self) -> float:
        """The mean without the slowest sixth, so that one hiccup decides nothing."""
        times = sorted(seconds for seconds, _ in self._frames)
        kept = times[: len(times) - max(1, len(times) // 6)] or times
        return sum(kept) / len(kept)

    def _next(self) -> None:
        self.choice = self._queue[0] if self._queue else self._holder
        self._frames.clear()
        self._skip = WARM_UP


def _alike(a: int, b: int, ratio: float) -> bool:
    return a <= b * ratio and b <= a * ratio
