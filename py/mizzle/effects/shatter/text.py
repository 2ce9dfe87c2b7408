"""Pieces that are copies of a page's words or letters, laid exactly over the hidden originals."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from mizzle import Stage, browser
from mizzle.browser import Element
from mizzle.effects.shatter import hiding, sight
from mizzle.effects.shatter.pieces import CLASS, Pieces, Point, check_count
from mizzle.effects.shatter.scraps import Passage, Scrap
from mizzle.effects.shatter.sight import Rect


def find_passages(targets: list[Element], view: Rect, *, by_letter: bool) -> list[Passage]:
    """The text that shows in `view`. What has already fallen is called back, to fall again."""
    hiding.check_support()
    passages, count, found = [], 0, list(sight.walk(targets, view))
    for node, _ in found:
        hiding.reclaim(node)
    for node, place in found:
        if place.underliner or node.length > 200 or node.data.strip():
            passage = Passage(node, place, view)
            passage.cut(by_letter=by_letter)
            check_count(count := count + len(passage.scraps))
            if passage.taken:
                passages.append(passage)
    return passages


@dataclass(eq=False)
class Original:
    passage: Passage
    indices: range
    undo: ExitStack = field(default_factory=ExitStack)
    ranges: list[Any] = field(default_factory=list)


class TextPieces(Pieces):
    def __init__(self, stage: Stage, passages: list[Passage]) -> None:
        super().__init__(stage, sum(len(each.scraps) for each in passages), CLASS)
        self._originals: list[Original] = []
        scraps: list[Scrap] = []
        for passage in passages:
            indices = range(len(scraps), len(scraps) + len(passage.scraps))
            self._originals.append(Original(passage, indices))
            scraps += passage.scraps
        stage.undo.callback(self._show_all)

        self._boxes = [self._on_stage(scrap.box) for scrap in scraps]
        self.sizes = [(box.width, box.height) for box in self._boxes]
        self._xs, self._ys = ([box.centre[axis] for box in self._boxes] for axis in (0, 1))
        for box in self._boxes:
            self.particles.add(*box.centre)
        self._weigh()
        unit = self._on_stage(Rect(0, 0, 1, 1)).width
        self._zooms = [round(scrap.look.place.zoom * unit, 5) for scrap in scraps]
        self._scaled = any(zoom != 1 for zoom in self._zooms)
        self._layer.grow([scrap.text for scrap in scraps])
        rules = self._dress(scraps)

        places = [each.place for each in passages]
        styled = (each for at in places for each in (at.element, at.underliner, at.painter))
        trees = [stage.surface.root, *filter(None, styled)]
        changes = browser.observer(stage.undo, "Mutation", self._drop_changed)
        sheet = browser.new_sheet(hiding.RULE + rules)
        for tree in {(root := each.getRootNode()).js_id: root for each in trees}.values():
            browser.use_sheet(stage.undo, tree, sheet)
            changes.observe(tree, childList=True, characterData=True, subtree=True)
        browser.Fonts(stage.undo, self._remeasure)
        for original in self._originals:
            let_go = partial(self._drop, original)
            original.ranges = hiding.hide(original.undo, original.passage, let_go)

    def _remeasure(self) -> None:
        """A font has arrived, in which the words are wider or narrower."""
        for i, passage, scrap in self._scraps():
            before = scrap.box.width
            passage.remeasure(scrap)
            width = self.sizes[i][0] * scrap.box.width / before
            self.sizes[i], own = (width, self.sizes[i][1]), width / self._zooms[i]
            margin = (self._boxes[i].width - width) / self._zooms[i] / 2
            browser.css(self._layer[i], width=f"{own}px", margin_left=f"{margin}px")
        self.resized.emit()

    def homes(self) -> list[Point]:
        homes, locate = list(zip(self._xs, self._ys, strict=True)), self.stage.surface.locate
        for i, passage, scrap in self._scraps():
            homes[i] = locate(*passage.locate(scrap))
        return homes

    def _scraps(self) -> Iterator[tuple[int, Passage, Scrap]]:
        """Those that can be measured: the app may have edited a text since the last report."""
        for original in self._originals:
            if (passage := original.passage).intact:
                for i, scrap in zip(original.indices, passage.scraps, strict=True):
                    yield i, passage, scrap

    def draw(self) -> None:
        """Each copy is laid out at its start, to a fraction of a pixel, and moved from there."""
        p, blend = self.particles, self.stage.world.blend
        xs, ys = (
            [a + (b - a) * blend - start + sunk for a, b, start in zip(*columns, strict=True)]
            for *columns, sunk in (
                (p.from_x, p.x, self._xs, 0),
                (p.from_y, p.y, self._ys, self.sunk),
            )
        )
        self._layer.draw(p.largest, x=xs, y=ys, scale=self._zooms if self._scaled else None)

    def _dress(self, scraps: list[Scrap]) -> str:
        """Place each copy, and return the rules that they share: a long inline style is slow."""
        names: dict[tuple[object, ...], str] = {}
        rules, prefix = [], f"mizzle-look-{id(self):x}"
        for i, (scrap, box, zoom) in enumerate(zip(scraps, self._boxes, self._zooms, strict=True)):
            look, (x, y) = scrap.look, box.centre
            line, trim = scrap.line, scrap.box.top - scrap.line.top
            leading = (line.width if look.vertical else line.height - 2 * trim) / look.place.zoom
            key = (look, round(leading, 2), scrap.backwards)
            if key not in names:
                names[key] = f"{prefix}-{len(names)}"
                rules.append(f".mizzle-stage .{names[key]} {{ {_rule(scrap, leading)} }}")
            width, height = box.width / zoom, box.height / zoom
            sizes = {"left": x - width / 2, "top": y - height / 2, "width": width, "height": height}
            own = {name: f"{value:.6f}px" for name, value in sizes.items()}
            if zoom != 1:  # Layout would round the place to a pixel, and the scale enlarge that.
                own["translate"] = f"{own.pop('left')} {own.pop('top')}"
            element = self._layer[i]
            element.className = f"{CLASS} {names[key]}"
            element.style.cssText = _important(own | look.backdrop(scrap.box))
            if look.place.lang:
                element.lang = look.place.lang
        return f"@layer mizzle {{ {' '.join(rules)} }}"

    def _drop_changed(self, _records: object) -> None:
        for original in tuple(self._originals):
            # A range collapses when its node is moved, or is given even the same text again.
            if not original.passage.intact or any(span.collapsed for span in original.ranges):
                self._drop(original)

    def _drop(self, original: Original) -> None:
        if original in self._originals:
            self._originals.remove(original)
            original.undo.close()
            for i in original.indices:
                self.particles.remove(i)

    def _show_all(self) -> None:
        while self._originals:
            self._originals.pop().undo.close()


def _rule(scrap: Scrap, leading: float) -> str:
    css = scrap.look.css | {
        "line-height": f"{leading:.2f}px",
        "direction": "rtl" if scrap.backwards else "ltr",
        "text-align": "start",
    }
    return _important(css)


def _important(css: dict[str, str]) -> str:
    return "".join(f"{name}: {value} !important;" for name, value in css.items())
