"""What a heap needs to know about its pieces, whether they are copies or the page's own."""

from math import sqrt

from mizzle import Layer, Signal, Stage
from mizzle.effects.shatter.sight import Rect

Point = tuple[float, float]

CLASS = "mizzle-piece"
MAX_PIECES = 10_000


def check_count(count: int) -> None:
    if count > MAX_PIECES:
        raise ValueError(
            f"a shatter holds at most {MAX_PIECES:,} pieces, and more are in view: "
            "choose a smaller target, or larger pieces with `by`"
        )


class Pieces:
    """Boxes that share a floor. Piece `i` is particle `i`, which is measured from `origin`."""

    def __init__(self, stage: Stage, count: int, class_name: str) -> None:
        self.stage = stage
        self.particles = stage.world.add_set(count)
        self.particles.turns = True
        self.sizes: list[Point] = []
        self.corner: Point = (0.0, 0.0)
        """The top left of their room, on the stage."""
        self.sunk = 0.0
        """How far the floor has gone down. The heap rides with it, and need not wake."""
        self.resized = Signal()
        """Emits when `sizes` or `room` has changed, though the stage may not have."""
        self._layer = Layer(stage, self.particles, class_name)

    @property
    def origin(self) -> Point:
        return self.corner[0], self.corner[1] + self.sunk

    @property
    def room(self) -> Point:
        """The width and height that the pieces may use."""
        return self.stage.width, self.stage.height

    def homes(self) -> list[Point]:
        """Where each piece belongs now, in the stage's pixels."""
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def _weigh(self) -> None:
        """By its side and not its area, or a heading would crush the words under it."""
        for i, (width, height) in enumerate(self.sizes):
            self.particles.inverse_mass[i] = 1 / sqrt(max(1.0, width * height))

    def _on_stage(self, rect: Rect) -> Rect:
        locate = self.stage.surface.locate
        return Rect(*locate(rect.left, rect.top), *locate(rect.right, rect.bottom))
