"""Sets a text in short lines, and lets them into a liquid one by one. It needs no browser."""

import unicodedata
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import cycle, groupby
from random import Random

from mizzle.browser import has_ink
from mizzle.physics import Box, Particles

COLUMNS = 12
ROW_PITCH = 0.866
"""Spacings between the rows of a hexagonal packing."""

Row = list[tuple[int, float]]
"""Letters, each as its index in the text and its distance from the line's middle, in spacings."""


def typeset(graphemes: Sequence[str], count: int | None) -> tuple[list[str], list[Row]]:
    """The letters in reading order, repeated or cut to `count`, and their lines."""
    # A run of blanks is one gap, or repeating a text of mostly blanks would take minutes.
    marks = [each for ink, run in groupby(graphemes, has_ink) for each in (run if ink else [""])]
    count = sum(map(bool, marks)) if count is None else count
    letters: list[str] = []
    words: list[list[int]] = [[]]
    for mark in cycle([*marks, ""]):
        if len(letters) == count:
            break
        if not mark or len(words[-1]) == COLUMNS:
            words.append([])
        if mark:
            words[-1].append(len(letters))
            letters.append(mark)

    rows: list[list[int | None]] = []
    for word in filter(None, words):
        if rows and len(rows[-1]) + len(word) < COLUMNS:
            rows[-1] += [None, *word]
        else:
            rows.append([*word])
    return letters, [_line(row, letters) for row in rows]


def _line(row: list[int | None], letters: list[str]) -> Row:
    kinds = (unicodedata.bidirectional(letters[i][0]) for i in row if i is not None)
    way = 1 if next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") == "L" else -1
    return [(i, way * (k - (len(row) - 1) / 2)) for k, i in enumerate(row) if i is not None]


def is_wide(letters: Sequence[str]) -> bool:
    """Whether many fill their whole square, as Chinese and emoji do."""
    wide = sum(unicodedata.east_asian_width(each[0]) in "WF" for each in letters)
    return 3 * wide > len(letters)


class Spout:
    """Pours `lines` into a set of particles. Letter `i` of the text is always particle `i`."""

    def __init__(self, particles: Particles, random: Random) -> None:
        self.lines: deque[Row] = deque()
        self.spacing = self.flow = self.at = self.width = self.height = 0.0
        self.boxes: Iterable[Box] = ()
        self._particles = particles
        self._random = random
        self._returns: Row = []
        self._next = 0.0

    def radius(self, i: int) -> float:
        """A little uneven: a crowded row in a perfect line along the floor could never buckle."""
        return self.spacing * (0.45 + 0.15 * (i * 0.618 % 1))

    def take_back(self, i: int) -> None:
        """Remove a letter, to be poured again after the rest."""
        if self._particles.alive[i]:
            self._particles.remove(i)
            if (
                not (self.lines and self.lines[-1] is self._returns)
                or len(self._returns) == COLUMNS
            ):
                self._returns = []
                self.lines.append(self._returns)
            self._returns.append((i, len(self._returns) - (COLUMNS - 1) / 2))

    def pour(self) -> bool:
        """Let the next line in if it is due. Say whether to ask again though nothing moves."""
        particles, spacing = self._particles, self.spacing
        if not self.lines or particles.time < self._next:
            return bool(self.lines)
        pitch = min(spacing, self.width / (COLUMNS + 1))
        half = pitch * (COLUMNS + 1) / 2
        x = min(max(self.at * self.width, half), self.width - half)
        y = self._mouth(x - half, x + half)
        above = particles.within(x - half, y - spacing, x + half, y + 0.8 * spacing)
        if above or y > self.height - spacing:
            return False
        line = self.lines.popleft()
        speed = max(60.0, self.flow / (0.7 * COLUMNS) * spacing)
        x += self._random.uniform(-0.3, 0.3) * pitch  # Or letters would land in towers.
        for i, offset in line:
            particles.add(x + offset * pitch, y, 0, speed, radius=self.radius(i), slot=i)
        self._next = max(self._next, particles.time - 0.05) + len(line) / self.flow
        return True

    def lay(self, spare: int) -> None:
        """Put all but the last `spare` letters straight into a level pool."""
        waiting = deque(i for line in self.lines for i, _ in line)
        spacing, places = self.spacing, list[tuple[float, float]]()
        wanted = len(waiting) - spare
        for row in range(int(self.height / spacing / ROW_PITCH)):
            y = self.height - spacing * (0.5 + ROW_PITCH * row)
            boxes = [box for box in self.boxes if box.top - spacing < y < box.bottom + spacing]
            xs = (spacing * (k + 0.5 + row % 2 / 2) for k in range(int(self.width / spacing - 0.5)))
            free = [x for x in xs if all(box.distance(x, y)[0] >= spacing / 2 for box in boxes)]
            places[:0] = [(x, y) for x in free[: max(0, wanted - len(places))]]
        laid = {waiting.popleft(): place for place in places}
        for i, (x, y) in laid.items():
            self._particles.add(x, y, radius=self.radius(i), slot=i)
        left = ([each for each in line if each[0] not in laid] for line in self.lines)
        self.lines = deque(filter(None, left))

    def _mouth(self, left: float, right: float) -> float:
        """Just above the top or, if something such as a header covers that, just below it."""
        y = -self.spacing / 2
        for box in sorted(self.boxes, key=lambda box: box.top):
            if box.left < right and box.right > left and box.top < y + 1.5 * self.spacing:
                y = max(y, box.bottom + self.spacing / 2)
        return y
