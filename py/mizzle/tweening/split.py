"""Text as letters, words or lines that can be moved, with the page's layout left as it was."""

import functools
import json
from collections.abc import Callable, Iterator
from typing import Any, Literal, overload

from mizzle import checks
from mizzle.browser import page, snapshots, styles
from mizzle.browser.page import Element, Target
from mizzle.runtime.handle import Handle
from mizzle.settings import Setting
from mizzle.tweening import initials
from mizzle.tweening.lineage import Lineage
from mizzle.tweening.request import Vouched
from mizzle.tweening.runs import Passage, Row
from mizzle.tweening.typeset import typeset

Unit = Literal["letter", "word", "line"]

MAX_PIECES, MAX_CHARACTERS = 20_000, 200_000
PAINT = ("background-image", "background-color", "background-size", "background-clip")
RULES = """
:where(mizzle-text) { position: relative }
:where(mizzle-letter, mizzle-word, mizzle-line, mizzle-part) {
  display: inline-block; position: relative; vertical-align: top; box-sizing: content-box;
  margin: 0; padding: 0; border-width: 0; font: inherit; color: inherit; letter-spacing: inherit;
  white-space: pre; text-align: start; text-decoration: inherit; unicode-bidi: isolate }
:where([data-mizzle-after])::after { content: var(--mizzle-after) }
"""

_splits: dict["Split", None] = {}


@checks.options
def split(
    target: Target, by: Unit = "letter", *, on_change: Callable[["Split"], object] | None = None
) -> "Split":
    """Show the text of every match as an element for each letter, word or line."""
    by = checks.choice(Unit)("by", by)
    elements = page.find_distinct("target", target, MAX_PIECES)
    texts = page.script("tweening/texts.js").new(page.ffi().to_js(elements))
    written, parents = json.loads(texts.read())
    if (length := sum(len(text) for text, _, _ in written)) > MAX_CHARACTERS:
        raise ValueError(f"target must have at most {MAX_CHARACTERS:,} characters, not {length:,}")
    passages = [Passage.cut(*row, by_letter=by == "letter") for row in written]
    if by != "line" and (count := sum(each.count for each in passages)) > MAX_PIECES:
        raise ValueError(f"target must have at most {MAX_PIECES:,} {by}s, not {count:,}")
    pieces = Split()
    with pieces.starting(elements):
        pieces.on_change = on_change
        pieces._lineage = Lineage(texts, parents, passages)
        pieces._begin(elements, texts, passages, by)
    return pieces


@functools.cache
def _sheet() -> Any:
    return styles.new_sheet(RULES)


class Split(Handle, Vouched):
    """The handle of `split`, and the list of its pieces in reading order, until it stops."""

    on_change: Setting[Any] = Setting(checks.optional(checks.function))

    def __init__(self) -> None:
        super().__init__()
        self._pieces: list[Element] = []
        self._texts: Any = None
        self._lineage: Lineage

    def __len__(self) -> int:
        return len(self._pieces)

    def __iter__(self) -> Iterator[Element]:
        return iter(self._pieces[:])

    @overload
    def __getitem__(self, index: int) -> Element: ...
    @overload
    def __getitem__(self, index: slice) -> list[Element]: ...
    def __getitem__(self, index: int | slice) -> Any:
        return self._pieces[index]

    def _begin(self, targets: list[Element], texts: Any, passages: list[Passage], by: Unit) -> None:
        for earlier in [each for each in _splits if each._texts.shares(texts)]:
            earlier.stop()
        self._texts, self._passages, self._by = texts, passages, by
        self._paints: dict[int, dict[str, str]] = {}
        undo, js = self.undo, page.window()
        _splits[self] = None
        undo.callback(_splits.pop, self)
        for tree in texts.trees():
            styles.use_sheet(undo, tree, _sheet())
        undo.callback(texts.unwrap)
        snapshots.tidy(undo, self._tidy)
        undo.callback(self._pieces.clear)
        self._lineage.wrap(by_line=by == "line")
        self._fit = page.proxy(undo, self._measure)
        self._show()

        def refit(_cause: object) -> None:
            self.guard(self._refit)

        sizes = page.observer(undo, "Resize", refit)
        changes = page.observer(undo, "Mutation", lambda _: self.stop())
        texts.watch(sizes, changes, json.dumps(self._lineage.containers))
        page.watch_nodes(undo, lambda: None if texts.connected else self.stop())
        page.listen(undo, js, "resize", refit)
        page.Fonts(undo, lambda: refit(None))
        if by == "line":  # A link's part of a line is not inside it, so it is restyled by hand.
            for each in targets:
                page.listen(undo, each, "pointerover pointerout transitionend", refit)

    def _tidy(self, snapshot: snapshots.Snapshot) -> None:
        for each in self._texts.hosted:
            if copy := snapshot.copy_of(each.host):
                copy.replaceWith(each.holder.textContent)
        for host in self._texts.extras():
            if copy := snapshot.copy_of(host):
                copy.remove()

    def _refit(self) -> None:
        if self._show() and self.on_change:
            self.guard(self.on_change, self)

    def _show(self) -> bool:
        """Lay the pieces over the text, if it has moved. Say whether the list has changed."""
        self._rows: list[list[Row]] | None = None
        self._texts.upright(self._fit)
        if self._rows is None:
            return False
        made = self._texts.show(json.dumps(self._rows), f"mizzle-{self._by}")
        if changed := page.is_a(made, "Array"):
            self._pieces[:] = made
        return changed

    def _measure(self) -> None:
        if not self._lineage.survey():
            return
        for style in (each.style for each in self._passages):
            if style.get("painter") is not None:
                style["paint"] = self._paint(style["painter"])
        initials.measure(self._texts, self._lineage, self._passages)
        self._rows = typeset(self._texts, self._passages, self._by)

    def _paint(self, painter: int) -> dict[str, str]:
        """Take over a background that is cut to the text, so that it goes where the pieces go."""
        if painter not in self._paints:
            ((self._paints[painter],),) = self._lineage.computed(([painter], "", PAINT))
            element = self._texts.elements[painter]
            styles.borrow(
                self.undo, element, background_image="none", background_color="transparent"
            )
        return self._paints[painter]
