"""Where one row of a list or a grid would be, at each position that it could take."""

from collections.abc import Sequence
from math import dist

from mizzle.motion.curves import Point

Box = Sequence[float]
"""Left, top, width and height."""


class Places:
    """The other rows keep their order, so these do not change as the row moves between them.

    They are exact for a list, or a grid of equal cells. Otherwise they are corrected on arrival.
    """

    def __init__(self, boxes: Sequence[Box], index: int, *, rtl: bool = False) -> None:
        self.rtl = rtl
        self.axis: int | None = next((1 - k for k in (0, 1) if _in_line(boxes, k)), None)
        """0 for a row of items, 1 for a column, and None for a grid."""
        left, top, width, height = boxes[index]
        self.corners: list[Point] = []
        for k, (x, y, w, h) in enumerate(boxes):
            later = k > index
            across = x + w - width if later != rtl else x
            down = y + h - height if later and self.axis == 1 else y
            self.corners.append(
                (left if self.axis == 1 else across, top if self.axis == 0 else down)
            )

    def nearest(self, at: Point, index: int) -> int:
        """The position for a row that shows at `at`. A tie leaves it at `index`."""
        gaps = [dist(at, each) for each in self.corners]
        best = min(gaps)
        return gaps.index(best) if best < gaps[index] - 1 else index

    def beside(self, index: int, across: int, down: int) -> int | None:
        """The position that an arrow key leads to, or None if it is no way to go in this list."""
        if self.axis == (0 if down else 1):
            return None
        corners = self.corners
        if self.axis is None and down:
            x, y = corners[index]
            ahead = [k for k, each in enumerate(corners) if (each[1] - y) * down > 1]
            return min(
                ahead, key=lambda k: (abs(corners[k][1] - y), abs(corners[k][0] - x)), default=index
            )
        if self.axis is None:
            backwards = self.rtl
        else:
            backwards = corners[-1][self.axis] < corners[0][self.axis]
        return min(max(index + (across + down) * (-1 if backwards else 1), 0), len(corners) - 1)

    def extent(self) -> tuple[float, float, float, float]:
        """The least x and y of a corner, and the most."""
        xs, ys = zip(*self.corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


def _in_line(boxes: Sequence[Box], k: int) -> bool:
    """Whether one line crosses them all, at some x (0) or some y (1)."""
    return max(box[k] for box in boxes) + 1 < min(box[k] + box[k + 2] for box in boxes)
