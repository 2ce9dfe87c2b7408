"""Pieces that are the page's own elements, moved by their transforms."""

from dataclasses import replace
from math import ceil, cos, floor, nan, radians, sin
from operator import sub

from mizzle import Stage, browser, checks
from mizzle.browser import Element
from mizzle.effects.shatter import sight
from mizzle.effects.shatter.pieces import CLASS, Pieces, Point, check_count
from mizzle.effects.shatter.sight import Place, Rect


def find_elements(targets: list[Element], view: Rect, by: str) -> list[list[Place]]:
    """The outermost matches in view, grouped by the box that clips them. This changes nothing."""
    try:
        matched = any(browser.matches(each, by) or each.querySelector(by) for each in targets)
    except browser.ffi().JsException:
        matched = False
    if not matched:
        accepts = "'word', 'letter' or a CSS selector that matches inside the target"
        raise checks.refusal(ValueError, "by", accepts, by)

    def whole(place: Place) -> bool:
        return browser.matches(place.element, by) and place.element.localName not in (
            "html",
            "body",
        )

    groups: dict[int, list[Place]] = {}
    for node, place in sight.walk(targets, view, whole):
        if node.nodeType == sight.ELEMENT and _can_fall(place, view):
            clipper = _outer(place).clipper
            groups.setdefault(clipper.js_id if clipper else -1, []).append(place)
            check_count(sum(map(len, groups.values())))
    return list(groups.values())


def _outer(place: Place) -> Place:
    """What the ancestors do to an element, without what it does to its own content."""
    outer, holder = place.outer or Place(), place.holder or Place()
    return replace(outer, clip=holder.clip, clipper=holder.clipper)


def _can_fall(place: Place, view: Rect) -> bool:
    rects = [Rect.of(each) for each in place.element.getClientRects()]
    if not rects or place.style.visibility != "visible" or not _outer(place).upright:
        return False
    box, seen = Rect.around(rects), view & _outer(place).clip
    # As an inline block, one that runs over two lines would make its paragraph reflow.
    wrapped = place.style.display == "inline" and any(r.top > rects[0].centre[1] for r in rects)
    return not wrapped and seen.meets(box) and box.centre[1] < seen.bottom


class ElementPieces(Pieces):
    """Elements that no box clips, or that one does: then they stay in it, to be seen."""

    def __init__(self, stage: Stage, places: list[Place]) -> None:
        super().__init__(stage, len(places), "mizzle-spare")
        surface, outer = stage.surface, _outer(places[0])
        self._layer.adopt({self.particles.add(0, 0): place.element for place in places})
        self._adopted = list(self._layer.adopted.values())
        for each in self._adopted:
            browser.borrow_class(each.undo, each.element, CLASS)
            browser.make_holdable(each.undo, each.element)
        self.sizes = [each.size for each in self._adopted]
        self._weigh()
        self._clipper = outer.clipper
        self._backwards = (
            browser.window().getComputedStyle(self._clipper or browser.document().body).direction
            == "rtl"
        )
        if self._clipper:
            pen = self._on_stage(outer.clip) & Rect(0, 0, stage.width, stage.height)
            self.corner = pen[:2]
            # As margins inside the clipping box, so that the pen moves and stretches with it.
            self._margins = [a - b for a, b in zip(pen, surface.box(self._clipper), strict=True)]
            self._pen = pen
            for i in self.particles.live:
                self.particles.shift(i, -pen.left, -pen.top)
        surface.measured.connect(self._measure)

    @property
    def room(self) -> Point:
        return (self._pen.width, self._pen.height) if self._clipper else super().room

    def homes(self) -> list[Point]:
        return [each.home for each in self._adopted]

    def draw(self) -> None:
        xs, ys = [nan] * len(self._adopted), [nan] * len(self._adopted)
        for i, each in self._layer.adopted.items():
            dx, dy = self._offset(i)
            xs[i], ys[i] = each.home[0] + dx, each.home[1] + dy
        self._layer.draw(self.particles.largest, x=xs, y=ys)

    def _offset(self, i: int) -> Point:
        """From home to where it is drawn: never a pixel further out than the room or its home.

        Contacts are softer than that, and one pixel would bring a scrollbar.
        """
        particles = self.particles
        blend, before = self.stage.world.blend, particles.from_angle[i]
        turn = radians(before + (particles.angle[i] - before) * blend)
        c, s, spare = abs(cos(turn)), abs(sin(turn)), 1.5 if turn else -0.01
        half_width, half_height = (each / 2 for each in self.sizes[i])
        across = half_width * c + half_height * s + spare
        down = half_width * s + half_height * c + spare
        (x, y), (width, height) = particles.drawn(i, blend), self.room
        height -= self.sunk
        home_x, home_y = map(sub, self._adopted[i].home, self.origin)
        dy = min(y - home_y, floor(max(height - home_y, half_height) - down))
        if self._backwards:
            return max(x - home_x, ceil(across - max(home_x, half_width))), dy
        return min(x - home_x, floor(max(width - home_x, half_width) - across)), dy

    def _measure(self) -> None:
        surface, before = self.stage.surface, (self.room, self.sizes)
        if self._clipper and self._clipper.isConnected:
            edges = zip(surface.box(self._clipper), self._margins, strict=True)
            self._pen = Rect(*map(sum, edges))
            self.corner = self._pen[:2]
        self.sizes = [each.size for each in self._adopted]
        if before != (self.room, self.sizes):
            self.resized.emit()
