"""What rain and snow share: a steady fall over a stage, in a wind, onto the page's elements."""

from collections.abc import Hashable
from math import inf
from typing import TYPE_CHECKING

from mizzle import Handle, Setting, Stage, browser, checks
from mizzle.physics import Emitter, Particles

if TYPE_CHECKING:
    from mizzle import Obstacles

LONGEST_STEP = 1 / 12
STRIDE, STRIDE_ONTO = 100.0, 20.0
"""The most pixels that a long step may cover: in the open, and among obstacles."""


class Shower(Handle):
    """A subclass says how a particle starts, and what it does when it meets an obstacle."""

    stage: Stage
    text = Setting(browser.visible)
    size = Setting(checks.number(6, 96))
    color = Setting(browser.optional_color)
    wind = Setting(checks.number(-1000, 1000))
    onto = Setting(browser.optional_targets)

    _BOUNCE = 0.0
    _SNUG = 1.0
    _bottom: float

    @property
    def count(self) -> int:
        """How many are in the air."""
        return self._falling.count

    def _start_falling(self, falling: Particles) -> None:
        self._falling = falling
        self._emitter = Emitter(self._launch, rate=0)
        falling.emitters += [self._emitter, self._recycle]
        self._obstacles: Obstacles | None = None
        self._follow_onto()
        self._fit()
        self.stage.on_resize(self._stretch)
        self.stage.on_hold(self._compose)
        self.changed.connect(self._changed)

    def _launch(self, falling: Particles, slot: int, /) -> None:
        raise NotImplementedError

    def _hit(self, falling: Particles, i: int, key: Hashable, nx: float, ny: float, /) -> None:
        raise NotImplementedError

    def _bury(self, falling: Particles, i: int, /) -> None:
        raise NotImplementedError

    def _fit(self) -> None:
        """Work out all that follows from the settings and the stage's size."""
        raise NotImplementedError

    def _compose(self) -> None:
        """Compose a still frame."""
        raise NotImplementedError

    def _changed(self, name: str) -> None:
        if name == "onto":
            self._follow_onto()

    def _allow_long_steps(self, fastest: float) -> None:
        """On a slow page, one long step a frame shows the same fall as several short ones."""
        stride = STRIDE_ONTO if self.onto else STRIDE
        self._falling.longest_step = min(LONGEST_STEP, stride / (fastest + abs(self.wind)))

    def _follow_onto(self) -> None:
        if self._obstacles:
            self._obstacles.onto = self.onto
        elif self.onto:
            self._obstacles = self.stage.obstacles(self.onto, bounce=self._BOUNCE, friction=0)
            self._obstacles.snug = self._SNUG
            self._obstacles.on_hit = self._hit
            self._obstacles.on_buried = self._bury

    def _nearest(self, i: int) -> Hashable:
        boxes = self._obstacles.boxes if self._obstacles else {}
        x, y = self._falling.from_x[i], self._falling.from_y[i]
        return min(boxes, key=lambda key: boxes[key].distance(x, y)[0])

    def _below(self, key: Hashable) -> tuple[float, float]:
        """A free place just under an obstacle, and under any that it lies on."""
        boxes, uniform = self._obstacles.boxes if self._obstacles else {}, self.stage.random.uniform
        (left, _, right, bottom), gap = boxes[key].bounds, self.size * uniform(0.75, 1.1)
        x, y = uniform(max(0, left), min(self.stage.width, right)), bottom + gap
        for left, top, right, bottom in sorted(
            (b.bounds for b in boxes.values()), key=lambda b: b[1]
        ):
            if left - 2 < x < right + 2 and top < y:
                y = max(y, bottom + gap)
        return x, y

    def _recycle(self, falling: Particles, dt: float) -> None:
        """Retire what has fallen through; bring what has blown off one side in at the other."""
        bottom, left, right = self._bottom, -self.size, self.stage.width + self.size
        for i in falling.outside(falling.y, -inf, bottom):
            falling.remove(i)
        for i in falling.outside(falling.x, left, right):
            falling.shift(i, (falling.x[i] - left) % (right - left) + left - falling.x[i], 0)

    def _stretch(self, old_width: float, old_height: float) -> None:
        falling = self._falling
        for i in falling.live if old_width else ():
            falling.shift(i, falling.x[i] * (self.stage.width / old_width - 1), 0)
        self._fit()
        if self.held and self.stage.height > old_height:
            self._compose()
