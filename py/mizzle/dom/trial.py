"""Finds the faster of two rendering paths from frame times alone. It needs no browser."""

from collections import deque

BUDGET = 1 / 48
"""Seconds. Typical frames that are longer than this are missing a 60 Hz screen's."""

WINDOW = 20
"""Frames that make a measurement."""

WARM_UP = 2
"""Frames to ignore after a switch, which pay for the switch itself."""

GLANCE = 3
"""Frames after which a path that is plainly slower is given up."""

WIN, LOSS = 0.9, 1.25
"""The rival's frame time over the holder's: under the first it stays, over the second it goes."""


class Trial:
    """Feed it each frame's length and load. `choice`, 0 or 1, is the path to draw with.

    Each load gets one trial. So a screen capped at 30 Hz, where neither path wins, is left alone.
    """

    def __init__(self) -> None:
        self.choice = 0
        self._frames: deque[tuple[float, int]] = deque(maxlen=WINDOW)
        self._tried_at: int | None = None
        self._to_beat: float | None = None
        self._skip = 0

    @property
    def running(self) -> bool:
        return self._to_beat is not None

    def frame(self, seconds: float, load: int) -> None:
        if self._skip:
            self._skip -= 1
            return
        self._frames.append((seconds, load))
        if self._to_beat is not None:
            self._judge(self._to_beat, load)
        elif len(self._frames) == WINDOW and self._is_new(load) and self._typical() > BUDGET:
            self._tried_at, self._to_beat = load, self._typical()
            self._switch()

    def _is_new(self, load: int) -> bool:
        steady = _alike(load, self._frames[0][1], 1.1)
        return load > 0 and steady and not (self._tried_at and _alike(load, self._tried_at, 2))

    def _judge(self, to_beat: float, load: int) -> None:
        frames = len(self._frames)
        fair = _alike(load, self._tried_at or 0, 1.25)
        if fair and frames < WINDOW and (frames < GLANCE or self._typical() < to_beat * LOSS):
            return
        self._to_beat = None
        if not (fair and self._typical() < to_beat * WIN):
            self._switch()

    def _typical(self) -> float:
        """The mean without the slowest quarter, so that one hiccup decides nothing."""
        times = sorted(seconds for seconds, _ in self._frames)
        kept = times[: len(times) - max(1, len(times) // 4)] or times
        return sum(kept) / len(kept)

    def _switch(self) -> None:
        self.choice = 1 - self.choice
        self._frames.clear()
        self._skip = WARM_UP


def _alike(a: int, b: int, ratio: float) -> bool:
    return a <= b * ratio and b <= a * ratio
