"""The page's own elements as solid boxes."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from mizzle.browser import layout, page
from mizzle.browser.frames import Linear, linear
from mizzle.browser.page import Element, Target
from mizzle.browser.stacking import Bars
from mizzle.browser.surface import Surface
from mizzle.physics import Box, Boxes
from mizzle.stage.host import Host

POLL = 12
"""Frames between looks for the changes that no observer reports."""
BEYOND = 200.0
"""Boxes are cut off this far outside the stage."""


class Obstacle:
    """One `element` that is solid, and what its style says about its outline."""

    def __init__(self, element: Element) -> None:
        self.element = element
        self.near, self.ceiling = True, 0.0
        self._known = False

    def forget(self) -> None:
        """Read its style again when it is next needed."""
        self._known = False

    def lines(self) -> int:
        """How many boxes it has, in sight or not."""
        if not self._known:
            self._read_style()
        return len(self.element.getClientRects()) if self._shows else 0

    def outlines(self, stage: Host, cache: dict[Any, Any]) -> Iterator[tuple[Box, float]]:
        """One box, or one for each line of an inline element, each with where its top really is.

        `cache` keeps what is measured of ancestors in one frame.
        """
        if not self._known:
            self._read_style()
        if not self._shows:
            return
        surface, element = stage.surface, self.element
        limits = [(-BEYOND, -BEYOND, stage.width + BEYOND, stage.height + BEYOND)]
        for ancestor in self._clippers:
            if ("clip", ancestor.js_id) not in cache:
                cache["clip", ancestor.js_id] = surface.box(ancestor)
            limits.append(cache["clip", ancestor.js_id])
        self.ceiling = max(limit[1] for limit in limits)
        outward = linear(element, cache)
        inward = surface.inward.after(outward)
        part = self._seen_part and self._seen_part.getBoundingClientRect()
        for rect in element.getClientRects():
            if outward.turns or inward.turns:
                box = self._turned(part or rect, outward, surface)
                if all(_meet(box.bounds, limit) for limit in limits):
                    yield box, box.top
                continue
            own = [
                (*surface.locate(r.left, r.top), *surface.locate(r.right, r.bottom))
                for r in (rect, part)
                if r
            ]
            lefts, tops, rights, bottoms = zip(*own, *limits, strict=True)
            left, top, right, bottom = max(lefts), max(tops), min(rights), min(bottoms)
            if left < right and top < bottom:
                radii = self._corners(right - left, bottom - top, inward.a)
                yield Box(left, top, right, bottom, radii), max(each[1] for each in own)

    def _turned(self, rect: Any, outward: Linear, surface: Surface) -> Box:
        """Named from whichever side is uppermost, so that its angle is within 45°."""
        inward = surface.inward.after(outward)
        size = outward.unbound(rect.width, rect.height) or page.layout_size(self.element)
        width, height = (abs(side * scale) for side, scale in zip(size, inward.scales, strict=True))
        quarters = round(inward.angle / 90)
        radii = self._corners(width, height, inward.scales[0])
        a, b, c, d = (radii[(k - quarters) % 4] for k in range(4))
        across, down = (height / 2, width / 2) if quarters % 2 else (width / 2, height / 2)
        x, y = surface.locate(rect.left + rect.width / 2, rect.top + rect.height / 2)
        return Box(
            x - across, y - down, x + across, y + down, (a, b, c, d), inward.angle - 90 * quarters
        )

    def _corners(
        self, width: float, height: float, zoom: float
    ) -> tuple[float, float, float, float]:
        short = min(width, height)
        a, b, c, d = (min(short / 2, px * zoom + share * short) for px, share in self._radii)
        return a, b, c, d

    def _read_style(self) -> None:
        style = page.window().getComputedStyle(self.element)
        self._known, self._shows = True, style.visibility == "visible"
        if self._shows and hasattr(self.element, "checkVisibility"):
            self._shows = self.element.checkVisibility()
        self._clippers = layout.clipping_ancestors(self.element)
        self._seen_part = layout.seen_part(self.element, style)
        self._radii = [(0.0, 0.0)] * 4
        if self._shows and not self._seen_part and style.borderRadius != "0px":
            self._radii = list(map(_radius, layout.corner_radii(style)))


def _meet(a: Sequence[float], b: Sequence[float]) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _radius(text: str) -> tuple[float, float]:
    """A corner as pixels and a share of the shorter side. An oval corner is taken as round."""
    first = text.split(maxsplit=1)[0]
    if first.endswith("%") and "(" not in first:
        return 0.0, float(first[:-1]) / 100
    return (float(first[:-2]) if first.endswith("px") and "(" not in first else 0.0), 0.0


class Obstacles(Boxes):
    """Every match of `onto`, followed as the page scrolls and changes."""

    whole: dict[Hashable, Box]
    """The same as `boxes`, but with their tops where they are, though a scroller hides them."""
    ceilings: dict[Hashable, float]
    """For each, the y above which a scroller or a sticky header hides what lies on it."""

    def __init__(self, stage: Host, onto: Target, *, bounce: float, friction: float) -> None:
        super().__init__(bounce=bounce, friction=friction)
        self._stage = stage
        self._onto: Target = None
        self._obstacles: dict[int, Obstacle] = {}
        self._watching = ExitStack()
        self._stale, self._frames, self.whole, self.ceilings = True, 0, {}, {}
        stage.on_draw(self._poll)
        self.onto = onto
        stage.undo.callback(self._watching.close)

    @property
    def onto(self) -> Target:
        """A selector, elements, or None."""
        return self._onto

    @onto.setter
    def onto(self, value: Target) -> None:
        self._onto = page.optional_targets("onto", value)
        self._watching.close()
        self._obstacles = {}
        if not self._onto or self._stage.stopped:
            self.whole = {}
            self._place({})
            return
        undo, surface = self._watching, self._stage.surface
        layout.watch_layout(undo, self._page_changed)
        self._resizes = page.observer(undo, "Resize", lambda _: self._page_changed())
        # On a long page, only what is within a screen of the viewport is measured.
        self._nearness = page.observer(undo, "Intersection", self._crossed, rootMargin="100%")
        self._fonts = page.Fonts(undo, self._page_changed)
        self._bars: Bars | None = None
        layout.animated.connect(surface.disturb, undo)
        surface.measured.connect(self._measure, undo)
        self._stale = True
        surface.measure()
        self._measure()

    def exists(self, key: Any) -> bool:
        """Whether a box that is missing from `boxes` is only out of sight, and has not gone."""
        obstacle = self._obstacles.get(key[0])
        return obstacle is not None and key[1] < obstacle.lines()

    def owner(self, key: Any) -> Obstacle:
        """What a solid body that meets a box is said to collide with."""
        return self._obstacles[key[0]]

    def _page_changed(self) -> None:
        self._stale = True
        self._stage.surface.disturb()

    def _crossed(self, entries: Any) -> None:
        for entry in entries:
            if obstacle := self._obstacles.get(entry.target.js_id):
                obstacle.near = entry.isIntersecting
        self._stage.surface.disturb()

    def _select(self) -> None:
        onto, root = self._onto, self._stage.surface.root
        matches = page.document().querySelectorAll(onto) if isinstance(onto, str) else onto
        old, self._obstacles = self._obstacles, {}
        for element in matches:
            if known := old.pop(element.js_id, None):
                known.forget()
                self._obstacles[element.js_id] = known
            elif not (page.closest(element, layout.STAGE) or page.contains(element, root)):
                self._obstacles[element.js_id] = Obstacle(element)
                self._resizes.observe(element, box="border-box")
                self._nearness.observe(element)
        for gone in old.values():
            self._resizes.unobserve(gone.element)
            self._nearness.unobserve(gone.element)

    def _measure(self) -> None:
        if self._stale:
            self._stale = False
            self._select()
        near = {key: each for key, each in self._obstacles.items() if each.near}
        surface, cache = self._stage.surface, dict[Any, Any]()
        if near and not self._bars:
            self._bars = Bars(next(iter(near.values())).element)
        bars = [(bar, surface.box(bar)) for bar, _ in self._bars.boxes()] if self._bars else []
        boxes: dict[Hashable, Box] = {}
        whole, self.ceilings = dict[Hashable, Box](), {}
        for key, obstacle in near.items():
            for line, (box, top) in enumerate(obstacle.outlines(self._stage, cache)):
                boxes[key, line], whole[key, line] = box, box._replace(top=top)
                over = (
                    bottom
                    for bar, (left, _, right, bottom) in bars
                    if left < box.right
                    and box.left < right
                    and not page.contains(bar, obstacle.element)
                )
                self.ceilings[key, line] = max([obstacle.ceiling, *over])
        self.whole = self.whole if whole == self.whole else whole
        self._place(boxes)
        self._look_for_changes()

    def _poll(self) -> None:
        self._frames += 1
        if self._obstacles and self._frames % POLL == 0:
            self._look_for_changes()

    def _look_for_changes(self) -> None:
        """Nothing announces a font that a script adds, or an animation that one starts."""
        self._fonts.check()
        if layout.is_animating([each.element for each in self._obstacles.values() if each.near]):
            self._stage.surface.disturb()
