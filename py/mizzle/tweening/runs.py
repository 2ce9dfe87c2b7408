"""Stretches of text that each have one box, and the pieces that they make up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any
from unicodedata import category

from mizzle.browser import segments
from mizzle.browser.segments import Span

Box = Sequence[float]
"""Left, top, width and height."""

Look = dict[str, str]
Row = tuple[str, Any, float, float, float, float, Look]
"""An element for texts.js: its tag, its text or rows, its box, and any more styles."""

PART, SOFT_HYPHEN = "mizzle-part", "\xad"
AFTER = "--mizzle-after"
"""What a piece shows after its text, that is not in the text."""
COLLAPSIBLE = re.compile(r"[ \t\n\r\f]+")
NOWHERE: Box = (0, 0, 0, 0)
OVERHANG = 0.25
"""Of a line's height. A background shows only inside a box, and ink can lean out of its own."""


@dataclass(slots=True)
class Run:
    passage: "Passage"
    start: int
    end: int
    box: Box
    ink: bool
    look: Look


@dataclass
class Passage:
    """One text node. Its `spans` cover it: the letters or words, and the gaps between them."""

    text: str
    spans: list[tuple[int, int, bool]]
    parent: int
    target: int
    block: int = -1
    home_parent: int = -1
    """These four are elements, by their numbers in a `Lineage`."""
    home: int = -1
    style: dict[str, Any] = field(default_factory=dict)
    """What the `Lineage` says of it. It is empty for white space between two tags."""
    unranged: list[list[Box]] = field(default_factory=list)
    """The boxes of each UTF-16 unit that the browser leaves out of ranges, at the start."""

    @classmethod
    def cut(cls, text: str, parent: int, target: int, *, by_letter: bool) -> "Passage":
        inked = list(segments.words(text))
        if by_letter:
            inked = [letter for word in inked for letter in segments.letters(text, *word)]
        return cls(text, list(covering(inked, 0, len(text))), parent, target)

    @cached_property
    def count(self) -> int:
        return sum([ink for _, _, ink in self.spans])

    @property
    def initial_end(self) -> int:
        """Where a styled first letter ends, with the punctuation that touches it. Or 0."""
        if not self.style.get("initial"):
            return 0
        word = next(segments.words(self.text))
        end, found = word[0], False
        for start, stop in segments.letters(self.text, *word):
            if category(self.text[start]) not in ("Ps", "Pe", "Pi", "Pf", "Po"):
                if found:
                    break
                found = True
            end = stop
        return end

    @property
    def vertical(self) -> bool:
        return not self.style.get("writing-mode", "horizontal").startswith("horizontal")

    def offsets(self, spans: Sequence[tuple[int, int, bool]]) -> list[int]:
        """The DOM counts in UTF-16, where an emoji is two."""
        ends = [at for start, end, _ in spans for at in (start, end)]
        if max(self.text, default="") <= "\uffff":
            return ends
        before = list(accumulate(map(units, self.text), initial=0))
        return [before[at] for at in ends]


def css(look: Look) -> str:
    return ";".join(map(":".join, look.items()))


def units(text: str) -> int:
    """Its length in UTF-16."""
    return len(text) if text.isascii() else sum(1 + (c > "\uffff") for c in text)


def covering(inked: Sequence[Span], start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    """These spans, and the gaps that they leave between `start` and `end`."""
    for low, high in inked:
        if low > start:
            yield start, low, False
        yield low, high, True
        start = high
    if start < end:
        yield start, end, False


def style_opening(runs: list[Run]) -> None:
    """Give the runs of one block what they have from `::first-line` and `::first-letter`."""
    passage = runs[0].passage
    end = passage.initial_end
    initial = [run for run in runs if run.ink and run.passage is passage and run.start < end]
    rest = [run for run in runs if run.ink][len(initial) :]
    for run in runs if rest else ():
        if (opening := run.passage.style["opening"]) and level(*map(_in_block, (rest[0], run))):
            run.look = run.look | opening
    for run in initial:
        run.look = run.look | passage.style["initial"]
        if rest and "drop" in passage.style:
            _, top, _, height = _in_block(rest[0]).box
            middle = passage.style["block_box"][1] + top + height / 2 + passage.style["drop"]
            size = float(run.look["font-size"][:-2])
            run.box = (run.box[0], middle - size / 2, run.box[2], size)


def _in_block(run: Run) -> Run:
    """The same run, measured from the corner of its block and not from its home."""
    (x, y, *size), (left, top, _, _) = run.box, run.passage.style["block_box"]
    return replace(run, box=(x - left, y - top, *size))


def dress(runs: list[Run]) -> None:
    """Give the runs of one passage whatever else they would lose by standing alone."""
    text, style = runs[0].passage.text, runs[0].passage.style
    rtl = style["direction"] == "rtl"
    if rtl or segments.has_right_to_left(text):
        for k, run in enumerate(runs):
            if _backwards(runs, k, rtl):
                run.look = run.look | {"direction": "rtl"}
    if style["text-transform"] == "capitalize":
        for run in runs:
            if not segments.INITIAL.search(text, run.start, run.end):
                run.look = run.look | {"text-transform": "none"}
    if style["hyphens"] == "auto" or SOFT_HYPHEN in text:
        for run, after in pairwise(each for each in runs if each.ink):
            between = text[run.end : after.start]
            whole = style["hyphens"] == "auto" and text[run.end - 1 : after.start + 1].isalpha()
            lettered = not segments.is_unspaced(text[after.start : after.start + 1])
            if (between == SOFT_HYPHEN or (whole and lettered)) and not level(run, after):
                run.look = run.look | {AFTER: "'-'"}


def carry_underlines(last: Run | None, runs: list[Run]) -> None:
    """Have the line under each space go with the piece before it, and not be left hanging."""
    for before, run in zip([last, *runs], runs, strict=False):
        if not run.ink:
            run.look = run.look | {"text-decoration": "none"}
            if before and run.box[2] > 0.05 and run.passage.text[run.start].isspace():
                before.look = before.look | {AFTER: "' '"}


def _backwards(runs: list[Run], k: int, rtl: bool) -> bool:
    """A bracket or a comma takes its direction from what is near, so the layout is asked."""
    run = runs[k]
    part = run.passage.text[run.start : run.end]
    if any(map(str.isalpha, part)):
        return segments.has_right_to_left(part)
    for other, side in ((k - 1, -1), (k + 1, 1)):
        if 0 <= other < len(runs) and level(run, near := runs[other]):
            left, right = sorted((run.box, near.box), key=lambda box: box[0])
            if abs(left[0] + left[2] - right[0]) < 1.5:
                return side * (near.box[0] - run.box[0]) < 0
    return rtl


def level(a: Run, b: Run) -> bool:
    """Whether two runs are on one line."""
    k = int(not a.passage.vertical)
    one, other = a.box, b.box
    apart = abs(one[k] + one[k + 2] / 2 - other[k] - other[k + 2] / 2)
    return apart <= max(one[k + 2], other[k + 2]) / 2


def lines(runs: list[Run]) -> list[list[Run]]:
    """The runs of one block, by line. A gap stays with the ink before it."""
    found: list[list[Run]] = [[]]
    last: Run | None = None
    for run in runs:
        if run.ink and run.box is NOWHERE:
            continue
        if run.ink:
            if last and not level(last, run):
                found.append([])
            # A drop capital is level with several lines.
            last = None if last is None and run.start < run.passage.initial_end else run
        found[-1].append(run)
    return [line for line in found if any(run.ink for run in line)]


def merged(line: list[Run]) -> list[Run]:
    """Fewer runs, where the browser would space them the same by itself."""
    kept = [line[0]]
    for run in line[1:]:
        last, style = kept[-1], run.passage.style
        (x, y, width, height), box = last.box, run.box
        touches = box[2] > 0 and abs(x + width - box[0]) < 1.5 and (y, height) == (box[1], box[3])
        alike = run.passage is last.passage and run.look is last.look and last.ink
        if (
            alike
            and touches
            and style["text-align"] != "justify"
            and style["white-space"] == "normal"
        ):
            whole = (x, y, box[0] + box[2] - x, height)
            kept[-1] = Run(run.passage, last.start, run.end, whole, True, run.look)
        else:
            kept.append(run)
    return kept


def piece(tag: str, runs: list[Run]) -> Row:
    """One element for these runs. If it takes several, they are parts inside it."""
    first = runs[0]
    if len(runs) == 1 and not first.passage.style.get("foreign"):
        return _row(tag, first, 0, 0)
    # A word that is broken over two lines turns about its first part.
    boxes = [run.box for run in runs if run.ink and level(first, run)] or [
        run.box for run in runs if run.ink
    ]
    left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
    right, bottom = max(box[0] + box[2] for box in boxes), max(box[1] + box[3] for box in boxes)
    for run in runs:  # The pointer goes through a link's part of a line, to the link beneath.
        if not run.passage.style.get("foreign"):
            run.look = run.look | {"pointer-events": "auto"}
    parts = [_row(PART, run, left, top) for run in runs]
    return tag, parts, left, top, right - left, bottom - top, {"pointer-events": "none"}


def _row(tag: str, run: Run, left: float, top: float) -> Row:
    passage, look, (x, y, width, height) = run.passage, run.look, run.box
    style, text = passage.style, segments.joined(passage.text, run.start, run.end)
    if style.get("white-space", "normal") in ("normal", "nowrap") and len(text) + (not run.ink) > 1:
        text = COLLAPSIBLE.sub(" ", text)
    if not (run.ink or (width and height)):
        x, y, look = left, top, {"text-decoration": "none", "overflow": "hidden"}
    if passage.vertical:
        look = look | {"writing-mode": style["writing-mode"], "line-height": f"{width}px"}
    if paint := style.get("paint"):
        spare, (across, down, *size) = round(height * OVERHANG), style["painter_box"]
        x -= spare
        look = (
            look
            | paint
            | {
                "padding": f"0 {spare}px",
                "margin-right": f"{-width - 2 * spare}px",
                "background-position": f"{across - x}px {down - y}px",
            }
        )
        if paint["background-size"].startswith("auto"):
            look["background-size"] = "{}px {}px".format(*size)
    return tag, text, x - left, y - top, width, height, look
