"""Snow that has settled: the flakes that lie on obstacles, and the caps that they build."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from itertools import islice
from math import inf, nan
from typing import TYPE_CHECKING, NamedTuple

from mizzle import Layer, Stage, browser
from mizzle.effects.snow.cap import SnowCap, surface

if TYPE_CHECKING:
    from mizzle import Obstacles

INK = 0.2
"""From a flake's centre to the ground that it lies on, in ems."""

MOST_LYING = 400
"""Past this, the oldest flake is taken into its cap."""

LOAD = 0.36
SINK = 2.0
TURNS = 8
"""Snow changes slowly, so each step reshapes only one cap in this many."""


class Flake(NamedTuple):
    glyph: str
    scale: float
    angle: float


class Lying(NamedTuple):
    flake: Flake
    key: Hashable
    share: float
    """How far along its box it is."""
    since: float
    slot: int


class SnowField:
    """Lying flakes are out of the physics, and cost nothing until their obstacle moves."""

    def __init__(
        self, stage: Stage, obstacles: "Obstacles", drop: Callable[[float, float, Flake], object]
    ) -> None:
        """`drop(x, y, flake)` is given each flake whose obstacle has gone."""
        self._stage, self._obstacles, self._drop = stage, obstacles, drop
        self._glyphs = Layer(stage, class_name="mizzle-flake mizzle-settled mizzle-glyph")
        self._covers = Layer(stage, class_name="mizzle-cap")
        self._lying: deque[Lying] = deque()
        self._free: list[int] = []
        self._caps: dict[Hashable, SnowCap] = {}
        self._cover_of: dict[Hashable, int] = {}
        self._reshaped: set[Hashable] = set()
        self._boxes = obstacles.whole
        self._steps = 0
        self._size = self._melt = self._depth = 1.0
        self._columns: list[list[float]] = [[], [], [], []]
        self._dirty = False
        self._landed = 0

    def __len__(self) -> int:
        return len(self._lying)

    def style(self, size: float, color: str, melt: float, depth: float) -> None:
        self._size, self._melt, self._depth, self._dirty = size, melt, depth, True
        self._reshaped.update(self._caps)
        self._glyphs.style(font_size=f"{size}px", color=color)
        self._covers.style(color=color)

    def settle(self, key: Hashable, x: float, y: float, flake: Flake) -> None:
        self._follow()
        box = self._boxes[key]
        if y < self._obstacles.ceilings[key] and box.top < self._obstacles.boxes[key].top:
            return  # It has met the edge of a scroller, and not the top of the box.
        if key not in self._caps:
            self._caps[key] = SnowCap(box, self._stage.random.uniform(0, 1000))
            taken = set(self._cover_of.values())
            self._cover_of[key] = next(k for k in range(len(taken) + 1) if k not in taken)
            self._reshaped.add(key)
        x = box.place(x, y, -1)[0]
        self._caps[key].add(x - box.left, LOAD * flake.scale)
        if len(self._lying) == MOST_LYING:
            self._free.append(self._lying.popleft().slot)
        slot = self._free.pop() if self._free else len(self._lying)
        share = min(1.0, max(0.0, (x - box.left) / (box.right - box.left)))
        self._lying.append(Lying(flake, key, share, self._stage.time, slot))
        self._landed += 1

    def step(self, dt: float) -> None:
        self._follow()
        self._steps += 1
        turn, lying = self._steps % TURNS, self._lying
        while lying and lying[0].since + self._melt < self._stage.time:
            self._free.append(lying.popleft().slot)
        for key in [key for key, k in self._cover_of.items() if k % TURNS == turn]:
            self._caps[key].age(dt * TURNS, self._melt)
            self._reshaped.add(key)
            if self._caps[key].bare and all(each.key != key for each in lying):
                self._forget(key)
        self._dirty = self._dirty or bool(self._caps and self._steps % (2 * TURNS) == 0)

    def draw(self) -> None:
        self._follow()
        if self._caps:  # Melting goes on under an empty sky.
            self._stage.world.wake()
        if self._dirty or self._landed:
            self._draw_flakes(islice(reversed(self._lying), None if self._dirty else self._landed))
            self._dirty, self._landed = False, 0
            self._place_caps()
        for key in self._reshaped & self._caps.keys() & self._boxes.keys():
            self._reshaped.remove(key)
            self._shape_cap(key)

    def _follow(self) -> None:
        """Ride with the obstacles. One that is only out of sight keeps its snow."""
        if self._boxes is self._obstacles.whole:
            return
        before, self._boxes, self._dirty = self._boxes, self._obstacles.whole, True
        for key, cap in list(self._caps.items()):
            if key in self._boxes:
                hidden = min(cap.box.top, self._boxes[key].top) - self._depth < self._ceiling(key)
                if cap.fit(self._boxes[key]) or hidden:
                    self._reshaped.add(key)
            elif not self._obstacles.exists(key):
                self._shed(key, in_sight=key in before)

    def _ceiling(self, key: Hashable) -> float:
        return self._obstacles.ceilings.get(key, -inf)

    def _shed(self, key: Hashable, *, in_sight: bool) -> None:
        for each in self._lying:
            if each.key == key:
                self._free.append(each.slot)
                if in_sight:
                    self._drop(*self._place(each), each.flake)
        self._lying = deque(each for each in self._lying if each.key != key)
        self._forget(key)

    def _forget(self, key: Hashable) -> None:
        del self._caps[key], self._cover_of[key]
        self._reshaped.discard(key)
        self._dirty = True

    def _place(self, lying: Lying) -> tuple[float, float]:
        box = self._caps[lying.key].box
        x = lying.share * (box.right - box.left)
        return box.place(
            box.left + x, box.top + surface(box, x) - INK * self._size * self._scale(lying)
        )

    def _scale(self, lying: Lying) -> float:
        """A flake soon sinks to half its size, and dwindles through the second half of its time."""
        age = self._stage.time - lying.since
        share = min(max(0.5, 1 - age / SINK / 2), max(0.0, 1 - age / self._melt))
        return round(lying.flake.scale * share, 1)

    def _draw_flakes(self, changed: Iterable[Lying]) -> None:
        glyphs, slots = self._glyphs, len(self._lying) + len(self._free)
        if slots > len(glyphs):  # In batches, since each change to the page has it measured again.
            glyphs.grow(["*"] * (slots - len(glyphs) + 60))
        for column in self._columns:
            column.extend([nan] * (slots - len(column)))
        xs, ys, angles, scales = self._columns
        for k in self._free:
            xs[k] = nan
        for each in changed:
            k = each.slot
            glyphs.say(k, each.flake.glyph)
            xs[k], ys[k] = self._place(each) if each.key in self._boxes else (nan, nan)
            if ys[k] - self._size / 2 < self._ceiling(each.key):
                xs[k] = nan
            angles[k], scales[k] = each.flake.angle, self._scale(each)
        glyphs.draw(x=xs, y=ys, angle=angles, scale=scales)

    def _place_caps(self) -> None:
        slots = max(self._cover_of.values(), default=-1) + 1
        self._covers.grow([""] * (slots - len(self._covers)))
        xs, ys, angles = [nan] * slots, [nan] * slots, [0.0] * slots
        for key, k in self._cover_of.items():
            if box := self._boxes.get(key):
                (xs[k], ys[k]), angles[k] = box.place(box.left, box.top - self._depth), box.angle
        self._covers.draw(self._stage.width, x=xs, y=ys, angle=angles if any(angles) else None)

    def _shape_cap(self, key: Hashable) -> None:
        cap, depth = self._caps[key], self._depth
        hidden = -inf if cap.box.angle else self._ceiling(key) - cap.box.top
        points = ",".join(
            [f"{x:.1f}px {max(y, hidden) + depth:.1f}px" for x, y in cap.outline(depth)]
        )
        browser.css(
            self._covers[self._cover_of[key]],
            width=f"{cap.box.right - cap.box.left:.0f}px",
            height=f"{2 * depth + max(cap.box.radii[:2]) / 2:.0f}px",
            transform_origin="0 0",
            clip_path=f"polygon({points})",
        )
