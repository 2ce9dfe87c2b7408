"""The page's own elements as solid boxes."""

from collections.abc import Hashable, Iterator
from contextlib import ExitStack
from typing import Any

from mizzle.browser import layout, page
from mizzle.browser.page import Element, Target
from mizzle.physics import Box, Boxes
from mizzle.stage.host import Host

CORNERS = ("TopLeft", "TopRight", "BottomRight", "BottomLeft")
BEYOND = 200.0
"""Boxes are cut off this far outside the stage."""


class Obstacle:
    """One `element` that is solid, and what its style says about its outline."""

    def __init__(self, element: Element) -> None:
        self.element = element
        self.near = True
        self._known = False

    def forget(self) -> None:
        """Read its style again when it is next needed."""
        self._known = False

    def lines(self, stage: Host) -> int:
        """How many boxes it has, in sight or not."""
        if not self._known:
            self._read_style(stage)
        return len(self.element.getClientRects()) if self._shows else 0

    def outlines(self, stage: Host, clips: dict[int, Any]) -> Iterator[Box]:
        """One box, or one for each line of an inline element. `clips` caches ancestors' boxes."""
        if not self._known:
            self._read_style(stage)
        if not self._shows:
            return
        surface = stage.surface
        limits = [(-BEYOND, -BEYOND, stage.width + BEYOND, stage.height + BEYOND)]
        for ancestor in self._clippers:
            if ancestor.js_id not in clips:
                clips[ancestor.js_id] = surface.box(ancestor)
            limits.append(clips[ancestor.js_id])
        if self._seen_part:
            limits.append(surface.box(self._seen_part))
        for rect in self.element.getClientRects():
            whole = (*surface.locate(rect.left, rect.top), *surface.locate(rect.right, rect.bottom))
            lefts, tops, rights, bottoms = zip(whole, *limits, strict=True)
            left, top, right, bottom = max(lefts), max(tops), min(rights), min(bottoms)
            if left < right and top < bottom:
                short = min(right - left, bottom - top)
                a, b, c, d = (min(short / 2, px + share * short) for px, share in self._radii)
                yield Box(left, top, right, bottom, (a, b, c, d))

    def _read_style(self, stage: Host) -> None:
        style = page.window().getComputedStyle(self.element)
        self._known, self._shows = True, style.visibility == "visible"
        if self._shows and hasattr(self.element, "checkVisibility"):
            self._shows = self.element.checkVisibility()
        self._clippers = layout.clipping_ancestors(self.element)
        self._seen_part = layout.seen_part(self.element, style)
        self._radii = [(0.0, 0.0)] * 4
        if self._shows and not self._seen_part and style.borderRadius != "0px":
            zoom = stage.surface.zoom(self.element)
            self._radii = [_radius(getattr(style, f"border{c}Radius"), zoom) for c in CORNERS]


def _radius(text: str, zoom: float) -> tuple[float, float]:
    """A corner as pixels and a share of the shorter side. An oval corner is taken as round."""
    first = text.split(maxsplit=1)[0]
    if first.endswith("%") and "(" not in first:
        return 0.0, float(first[:-1]) / 100
    return (float(first[:-2]) * zoom if first.endswith("px") and "(" not in first else 0.0), 0.0


class Obstacles(Boxes):
    """Every match of `onto`, followed as the page scrolls and changes."""

    def __init__(self, stage: Host, onto: Target, *, bounce: float, friction: float) -> None:
        super().__init__(bounce=bounce, friction=friction)
        self._stage = stage
        self._onto: Target = None
        self._obstacles: dict[int, Obstacle] = {}
        self._watching = ExitStack()
        self._stale = True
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
            self._place({})
            return
        undo, surface = self._watching, self._stage.surface
        layout.watch_layout(undo, self._page_changed)
        self._resizes = page.observer(undo, "Resize", lambda _: self._page_changed())
        # On a long page, only what is within a screen of the viewport is measured.
        self._nearness = page.observer(undo, "Intersection", self._crossed, rootMargin="100%")
        surface.measured.connect(self._measure, undo)
        self._stale = True
        surface.measure()
        self._measure()

    def exists(self, key: Any) -> bool:
        """Whether a box that is missing from `boxes` is only out of sight, and has not gone."""
        obstacle = self._obstacles.get(key[0])
        return obstacle is not None and key[1] < obstacle.lines(self._stage)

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
            elif not (element.closest(layout.STAGE) or element.contains(root)):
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
        clips: dict[int, Any] = {}
        boxes: dict[Hashable, Box] = {
            (key, line): box
            for key, obstacle in near.items()
            for line, box in enumerate(obstacle.outlines(self._stage, clips))
        }
        self._place(boxes)
        if layout.is_animating([each.element for each in near.values()]):
            self._stage.surface.stale = True
