"""What a heap needs to know about its pieces, whether they are copies or the page's own."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from mizzle.effects.shatter.sight import Rect
from mizzle.dom.sprites import Sprites, turn_step
from mizzle.physics import Particles

if TYPE_CHECKING:
    from mizzle.dom.stage import Stage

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

    def __init__(self, stage: "Stage", class_name: str) -> None:
        self.stage = stage
        self.boxes: list[Rect] = []
        """Where each piece started, in the stage's pixels."""
        self.sizes: list[Point] = []
        self.thrown: dict[int, tuple[float, float, float]] = {}
        """The velocity and spin of pieces that were moving when they were taken."""
        self.on_resize: Callable[[], object] = lambda: None
        """Called when `sizes` or `room` has changed, though the stage may not have."""
        self.origin: Point = (0.0, 0.0)
        self.on_lose: Callable[[int], object] = lambda _: None
        """Called with a piece whose original the page, or another effect, has taken back."""
        self._sprites = Sprites(stage.layer(), class_name)

    @property
    def room(self) -> Point:
        """The width and height that the pieces may use."""
        return self.stage.width, self.stage.height

    def homes(self) -> list[Point]:
        """Where each piece belongs now, in the stage's pixels."""
        raise NotImplementedError

    def draw(self, particles: Particles) -> None:
        raise NotImplementedError

    def _on_stage(self, rect: Rect) -> Rect:
        locate = self.stage.surface.locate
        return Rect(*locate(rect.left, rect.top), *locate(rect.right, rect.bottom))

    def _write(self, particles: Particles, channels: dict[str, list[float]]) -> None:
        self._sprites.write(
            channels | {"angle": particles.angle, "from_angle": particles.from_angle},
            blend=self.stage.world.blend,
            turn=turn_step(particles.largest),
            deep=self.stage.path.transform == "3d",
        )
