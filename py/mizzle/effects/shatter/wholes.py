"""Pieces that are the page's own elements, moved by their transforms."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from math import ceil, cos, floor, isnan, nan, radians, sin
from operator import sub
from typing import TYPE_CHECKING

from mizzle import checks
from mizzle.browser import page, styles
from mizzle.tweening.room import layout_size
from mizzle.browser.page import Element
from mizzle.render import pose
from mizzle.effects.shatter import sight
from mizzle.effects.shatter.pieces import CLASS, Pieces, Point, check_count
from mizzle.effects.shatter.sight import Place, Rect
from mizzle.physics import Particle, Particles

if TYPE_CHECKING:
    from mizzle.dom.stage import Stage


def find_elements(targets: list[Element], view: Rect, by: str) -> list[list[Place]]:
    """The outermost matches in view, grouped by the box that clips them. This changes nothing."""
    try:
        matched = any(each.matches(by) or each.querySelector(by) for each in targets)
    except page.ffi().JsException:
        matched = False
    if not matched:
        accepts = "'word', 'letter' or a CSS selector that matches inside the target"
        raise checks.refusal(ValueError, "by", accepts, by)

    def whole(place: Place) -> bool:
        return bool(place.element.matches(by)) and place.element.localName not in ("html", "body")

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


class Wholes(Pieces):
    """Elements that no box clips, or that one does: then they stay in it, to be seen."""

    def __init__(self, stage: "Stage", places: list[Place]) -> None:
        super().__init__(stage, "mizzle-spare")
        self._elements = [place.element for place in places]
        self._undos: dict[int, ExitStack] = {}
        self._particles: Particles | None = None
        stage.undo.callback(self._release_all)
        self._sprites.grow([""] * len(places))
        for i, place in enumerate(places):
            self._take(i, place)

        surface, outer = stage.surface, _outer(places[0])
        unit = self._on_stage(Rect(0, 0, 1, 1)).width
        self._zooms = [_outer(place).zoom * unit for place in places]
        self.boxes = [Rect(*surface.box(element)) for element in self._elements]
        self.sizes = [(box.width, box.height) for box in self.boxes]
        self._laid_out = list(map(layout_size, self._elements))
        self._homes = [box.centre for box in self.boxes]
        self._clipper = outer.clipper
        self._backwards = (
            page.window().getComputedStyle(self._clipper or page.document().body).direction == "rtl"
        )
        if self._clipper:
            pen = self._on_stage(outer.clip) & Rect(0, 0, stage.width, stage.height)
            self.origin = pen[:2]
            # As margins inside the clipping box, so that the pen moves and stretches with it.
            self._margins = [a - b for a, b in zip(pen, surface.box(self._clipper), strict=True)]
            self._pen = pen
        surface.measured.connect(self._measure)

    @property
    def room(self) -> Point:
        return (self._pen.width, self._pen.height) if self._clipper else super().room

    def homes(self) -> list[Point]:
        return self._homes

    def draw(self, particles: Particles) -> None:
        self._particles = particles
        xs, ys = [nan] * len(self._elements), [nan] * len(self._elements)
        for i in self._undos:
            xs[i], ys[i] = (each / self._zooms[i] for each in self._offset(particles, i))
        self._write(particles, {"x": xs, "y": ys})

    def _offset(self, particles: Particles, i: int) -> Point:
        """From home to where it is drawn: never a pixel further out than the room or its home.

        Contacts are softer than that, and one pixel would bring a scrollbar.
        """
        blend, before = self.stage.world.blend, particles.from_angle[i]
        turn = radians(before + (particles.angle[i] - before) * blend)
        c, s, spare = abs(cos(turn)), abs(sin(turn)), 1.5 if turn else -0.01
        half_width, half_height = (each / 2 for each in self.sizes[i])
        across = half_width * c + half_height * s + spare
        down = half_width * s + half_height * c + spare
        (x, y), (width, height) = particles.drawn(i, blend), self.room
        home_x, home_y = map(sub, self._homes[i], self.origin)
        dy = min(y - home_y, floor(max(height - home_y, half_height) - down))
        if self._backwards:
            return max(x - home_x, ceil(across - max(home_x, half_width))), dy
        return min(x - home_x, floor(max(width - home_x, half_width) - across)), dy

    def _take(self, i: int, place: Place) -> None:
        element, style, undo = place.element, place.style, ExitStack()
        inline = style.display == "inline" and not element.clientHeight  # An image has one.
        base, (vx, vy, spin) = pose.claim(
            undo, element, partial(self._drop, i), partial(self._drift, i)
        )
        if vx or vy or spin:
            self.thrown[i] = (vx * _outer(place).zoom, vy * _outer(place).zoom, spin)
        self._undos[i] = undo
        if inline:  # Padding takes no room on an inline box's line, and must take none now.
            styles.borrow(
                undo,
                element,
                margin_top=f"calc(0px - {style.paddingTop} - {style.borderTopWidth})",
                margin_bottom=f"calc(0px - {style.paddingBottom} - {style.borderBottomWidth})",
                text_indent="0",
            )
        _borrow_class(undo, element)
        self._sprites.adopt(i, element, base)

    def _drift(self, i: int) -> pose.Drift:
        if self._particles is None:
            return self._sprites.drift(i, (0, 0, 0))
        piece, zoom = Particle(self._particles, i), self._zooms[i]
        return self._sprites.drift(i, (piece.vx / zoom, piece.vy / zoom, piece.spin))

    def _measure(self) -> None:
        surface, before = self.stage.surface, (self.room, self.sizes.copy())
        if self._clipper and self._clipper.isConnected:
            edges = zip(surface.box(self._clipper), self._margins, strict=True)
            self._pen = Rect(*map(sum, edges))
            self.origin = self._pen[:2]
        for i in tuple(self._undos):
            if not self._elements[i].isConnected:
                self._drop(i)
                continue
            box = Rect(*surface.box(self._elements[i]))
            if box.width or box.height:
                dx, dy = (0 if isnan(d) else d * self._zooms[i] for d in self._sprites.offset(i))
                self._homes[i] = (box.centre[0] - dx, box.centre[1] - dy)
                if (size := layout_size(self._elements[i])) != self._laid_out[i]:
                    self._laid_out[i] = size
                    self.sizes[i] = (size[0] * self._zooms[i], size[1] * self._zooms[i])
        if before != (self.room, self.sizes):
            self.on_resize()

    def _drop(self, i: int) -> None:
        if undo := self._undos.pop(i, None):
            self._sprites.release(i)
            undo.close()
            self.on_lose(i)

    def _release_all(self) -> None:
        while self._undos:
            self._undos.popitem()[1].close()


def _borrow_class(undo: ExitStack, element: Element) -> None:
    spelling = element.getAttribute("class") if element.hasAttribute("class") else None
    before = list(element.classList)
    element.classList.add(CLASS)

    def give_back() -> None:
        if element.classList.contains(CLASS):
            element.classList.remove(CLASS)
            if list(element.classList) == before:
                element.setAttribute("class", spelling or "")
                if spelling is None:
                    element.removeAttribute("class")

    undo.callback(give_back)
