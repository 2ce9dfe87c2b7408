"""Measures the words or letters of a text node by `Range`, and leaves the node whole."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Any

from mizzle import browser
from mizzle.browser import segments
from mizzle.effects.shatter import sight
from mizzle.effects.shatter.looks import Look
from mizzle.effects.shatter.sight import Place, Rect

STRETCH, MARGIN = 400, 80
"""A long node is narrowed down to stretches of characters, with room for the words at each end."""

SOFT_HYPHEN = "\xad"


@dataclass
class Scrap:
    """A word or letter, in the viewport's pixels. `start` and `end` are offsets into its node."""

    start: int
    end: int
    text: str
    line: Rect
    box: Rect
    look: Look
    backwards: bool


class Passage:
    """One text node, its scraps, and the stretches of it that they stand in for."""

    def __init__(self, node: Any, place: Place, view: Rect) -> None:
        self.node, self.place, self._view = node, place, view
        self.scraps: list[Scrap] = []
        self.taken: list[list[int]] = []
        self.blanked = False
        """Whether its whole element must be hidden, for a drop capital or a hyphen to go."""
        self._range = browser.document().createRange()
        seen = [n for each in sight.in_view(node, 0, node.length, view, STRETCH) for n in each]
        self._first = first = max(0, min(seen, default=0) - MARGIN)
        self._length = max(seen) + MARGIN - first if seen else 0
        self._text = text = self._read()
        # The DOM counts in UTF-16, where an emoji is two.
        self._offsets = list(accumulate((1 + (c > "\uffff") for c in text), initial=first))
        self._mixed = place.style.direction == "rtl" or segments.has_right_to_left(text)

    @property
    def intact(self) -> bool:
        """Whether the node is still in the page, and still says what it said."""
        node = self.node
        if self.blanked and self.place.element.textContent != self._all:
            return False
        return bool(node.isConnected and node.length >= self._first and self._read() == self._text)

    def cut(self, *, by_letter: bool) -> None:
        """Find the scraps that are in view, and neither clipped nor covered."""
        text, place = self._text, self.place
        if not text.strip():
            if place.underliner and text:  # Or its bit of the line would be left hanging.
                self._take(0, len(text))
            return
        look = Look(place, place.style)
        if not (look.shows and place.upright):
            return
        initial, opening = self._openers()
        first = Rect(0, 0, 0, 0)
        for k, word in enumerate(segments.words(text)):
            for start, end, line in self._parts(*word):
                own = look
                if initial and k == 0 and start == word[0]:
                    own = initial
                    if not self._blank():
                        continue
                elif opening:
                    first = first if any(first) else line
                    own = opening if line.centre[1] < first.bottom else look
                if not self._shows(own.ink(text[start:end], line)):
                    continue
                self._take(start, end)
                if by_letter:
                    for low, high in segments.letters(text, start, end):
                        if rects := self._rects(low, high):
                            self._add(low, high, rects[-1], own)
                else:
                    self._add(start, end, line, own)
                if end < word[1] and self._hyphenated(end, line) and self._blank():
                    self.scraps[-1].text += "-"

    def locate(self, scrap: Scrap) -> tuple[float, float]:
        """Where the centre of a scrap's box belongs now."""
        x, y = scrap.box.centre
        rects = self._measure(scrap.start, scrap.end)
        if not rects:
            return x, y
        now = Rect.around([each for each in rects if each.top == rects[-1].top])
        return x + now.left - scrap.line.left, y + now.top - scrap.line.top

    def remeasure(self, scrap: Scrap) -> None:
        """Give a scrap the width that its text has now."""
        if rects := self._measure(scrap.start, scrap.end):
            width = Rect.around([each for each in rects if each.top == rects[-1].top]).width
            scrap.box = scrap.box._replace(right=scrap.box.left + width)

    def _blank(self) -> bool:
        """No range covers what the browser adds to a text. Take it only if nothing need stay."""
        place = self.place
        if not self.blanked:
            box = Rect.of(place.element.getBoundingClientRect())
            self.blanked = (self._view & place.clip).holds(box)
            self._all = place.element.textContent
        return self.blanked

    def _read(self) -> str:
        return str(self.node.substringData(self._first, self._length))

    def _openers(self) -> tuple[Look | None, Look | None]:
        """The looks of a drop capital and of a first line, if this node opens its block."""
        if self._first or self.node.previousSibling or self.place.style.display == "inline":
            return None, None
        initial = Look.of_pseudo(self.place, "::first-letter")
        opening = Look.of_pseudo(self.place, "::first-line")
        return (None if initial and opening and initial.css == opening.css else initial), opening

    def _measure(self, start: int, end: int) -> list[Rect]:
        self._range.setStart(self.node, start)
        self._range.setEnd(self.node, end)
        rects = map(Rect.of, self._range.getClientRects())
        return [each for each in rects if each.width > 0.05 and each.height > 0.05]

    def _rects(self, start: int, end: int) -> list[Rect]:
        return self._measure(self._offsets[start], self._offsets[end])

    def _parts(self, start: int, end: int) -> Iterator[tuple[int, int, Rect]]:
        """A word, in as many parts as line breaks and changes of direction have made of it."""
        runs: list[Rect] = []
        for rect in sorted(self._rects(start, end), key=lambda each: (each.top, each.left)):
            if runs and _follows(runs[-1], rect):
                runs[-1] = Rect.around([runs[-1], rect])
            else:
                runs.append(rect)
        if len(runs) < 2:
            yield from ((start, end, run) for run in runs)
            return
        spans = segments.letters(self._text, start, end)
        placed = [(span, rects[-1]) for span in spans if (rects := self._rects(*span))]

        def run_of(letter: tuple[segments.Span, Rect]) -> int:
            fits = [k for k, run in enumerate(runs) if run.holds(letter[1], 0.5)]
            return min(fits, key=lambda k: runs[k].height, default=-1)

        for _, group in groupby(placed, run_of):
            some, rects = map(list, zip(*group, strict=True))
            yield some[0][0], some[-1][1], Rect.around(rects)

    def _hyphenated(self, end: int, line: Rect) -> bool:
        """Whether the browser has drawn a hyphen where it broke a word."""
        text = self._text
        if not self.scraps or not (after := self._rects(end, min(end + 2, len(text)))):
            return False
        automatic = self.place.style.hyphens == "auto" and text[end - 1 : end + 1].isalpha()
        return after[-1].top > line.centre[1] and (automatic or text[end] == SOFT_HYPHEN)

    def _shows(self, box: Rect) -> bool:
        if not self._view.meets(box):
            return False
        left, top, right, bottom = seen = box & self._view
        corners = ((left + 1, top + 1), (right - 1, bottom - 1))
        place = self.place
        return place.clip.holds(seen) and all(place.uncovered(*each) for each in corners)

    def _take(self, start: int, end: int) -> None:
        text = self._text
        while start and text[start - 1].isspace():
            start -= 1
        while end < len(text) and (text[end].isspace() or text[end] == SOFT_HYPHEN):
            end += 1
        if self.taken and self.taken[-1][1] >= self._offsets[start]:
            self.taken[-1][1] = self._offsets[end]
        else:
            self.taken.append([self._offsets[start], self._offsets[end]])

    def _add(self, start: int, end: int, line: Rect, look: Look) -> None:
        spell = segments.capitalized if look.capitalized else segments.joined
        text = spell(self._text, start, end)
        # A background shows only inside the box, so text that is cut out of one keeps it all.
        box = line if self.place.painter else look.ink(text, line)
        spaced = self.place.underliner and self._text[end : end + 1].isspace()
        if spaced and self._rects(end, end + 1):  # The line runs on under the space.
            text += " "
        backwards = self._mixed and self._runs_backwards(start, end, line)
        first, last = self._offsets[start], self._offsets[end]
        self.scraps.append(Scrap(first, last, text, line, box, look, backwards))

    def _runs_backwards(self, start: int, end: int, line: Rect) -> bool:
        """Asks the layout, since a bracket or a comma takes its direction from what is near."""
        text = self._text
        if end - start == 1:
            if text[start].isalnum():
                return segments.has_right_to_left(text[start])
            for other, side in ((end, 1), (start - 1, -1)):
                near = self._rects(other, other + 1) if 0 <= other < len(text) else []
                if near and abs(near[0].top - line.top) < 1:
                    return side * (near[0].left - line.left) < 0
            return bool(self.place.style.direction == "rtl")
        first, last = self._rects(start, start + 1), self._rects(end - 1, end)
        if first and last and first[0].left != last[0].left:
            return first[0].left > last[0].left
        return segments.has_right_to_left(text[start:end])


def _follows(a: Rect, b: Rect) -> bool:
    return abs(a.top - b.top) + abs(a.bottom - b.bottom) < 1 and b.left - a.right < 1
