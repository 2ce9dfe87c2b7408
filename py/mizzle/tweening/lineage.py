"""The elements above split text: which block each text is in, and what look it has from them."""

import functools
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from mizzle.tweening.runs import Look, Passage

LOOKS = (
    *("color", "font-family", "font-size", "font-style", "font-weight", "font-stretch"),
    *("font-variant", "font-feature-settings", "font-variation-settings", "letter-spacing"),
    *("word-spacing", "text-shadow", "text-transform"),
    *("-webkit-text-fill-color", "-webkit-text-stroke"),
)
FONT = LOOKS[1:10]
DECORATION = (
    *(f"text-decoration-{part}" for part in ("line", "style", "color", "thickness")),
    "text-underline-offset",
)
FLOW = ("direction", "writing-mode", "white-space", "text-align", "hyphens")
BOX = ("display", "position", "background-clip", "-webkit-background-clip")
BACKING = ("background-color", "padding-left")
SINKING = ("initial-letter", "-webkit-initial-letter")
PSEUDOS = ("::first-letter", "::first-line")

Query = tuple[Sequence[int], str, Sequence[str]]
"""Some elements, a pseudo-element or "", and some properties."""


class Lineage:
    """Elements go by their numbers in `texts`, which is a texts.js."""

    def __init__(self, texts: Any, parents: list[int], passages: list[Passage]) -> None:
        self._texts, self._parents, self._passages = texts, parents, passages
        self._ornate: dict[int, None] = {}
        """The blocks that style their first letter or line."""
        self._surveyed: tuple[str, ...] = ()
        self.containers: list[int] = []
        """The elements whose size decides where the lines break."""

    def wrap(self, *, by_line: bool) -> None:
        """Give each passage that has ink a host, and a home: the host that its pieces go in."""
        (found,) = self.computed((range(len(self._parents)), "", ("display",)))
        inline = [each["display"] in ("inline", "contents", "ruby") for each in found]
        tops = [self._find_block(each, inline) for each in self._passages]
        blocks = list({each.block: None for each in self._passages if each.count})
        own, *pseudos = self.computed(
            *((blocks, each, (*LOOKS, *SINKING)) for each in ("", *PSEUDOS))
        )
        self._ornate = {
            k: None for i, k in enumerate(blocks) if any(p[i] != own[i] for p in pseudos)
        }
        self.containers = [
            next((k for k in self._upwards(block) if not inline[k]), block) for block in blocks
        ]
        rows, home, block, home_parent = [], -1, -1, -1
        for i, (passage, top) in enumerate(zip(self._passages, tops, strict=True)):
            side = ""
            if not (by_line and passage.block == block):
                if not passage.count:
                    continue
                home, block = home + 1, passage.block
                home_parent = block if by_line else passage.parent
                # A line may cross tags, so it must not be inside the one that it starts in.
                side = "before" if by_line and top >= 0 else ""
            if by_line and block in self._ornate:
                side = "after"  # Any earlier, it would be taken for part of the first line.
            passage.home, passage.home_parent = home, home_parent
            if passage.count:
                rows.append((i, home, block in self._ornate, side, top))
        self._texts.wrap(json.dumps(rows), json.dumps(list(self._ornate)))

    def survey(self) -> bool:
        """Give each passage its `style`. Say whether any has moved or changed since last time."""
        ornate, everything = list(self._ornate), range(len(self._parents))
        asked: list[Query] = [(everything, "", (*LOOKS, *DECORATION, *FLOW, *BOX))]
        asked += [(ornate, each, (*LOOKS, *BACKING, *SINKING)) for each in PSEUDOS]
        lines, answer = self._texts.survey(), self._ask(asked)
        styles, *pseudos = _parsed(asked, answer)
        initials, openings = (
            {k: _pseudo_look(own, styles[k]) for k, own in zip(ornate, each, strict=True)}
            for each in pseudos
        )
        inherited = functools.cache(functools.partial(self._inherited, styles))
        wanted: list[tuple[Passage, str, int]] = []
        for passage, found in zip(self._passages, json.loads(lines), strict=True):
            passage.style = {}
            if found:
                block, opening = passage.block, openings.get(passage.block, {})
                initial = initials.pop(block, {})
                # The first line's look gives way to that of a tag inside it.
                inner = _differences(styles[passage.parent], styles[block]) if opening else {}
                own = {
                    "lines": found[0],
                    "initial": {} if initial == opening else initial,
                    "opening": {name: v for name, v in opening.items() if name not in inner},
                }
                passage.style = inherited(passage.parent, passage.home_parent) | own
                if block in self._ornate:
                    wanted.append((passage, "block_box", block))
                if (painter := passage.style["painter"]) is not None:
                    wanted.append((passage, "painter_box", painter))
        rows = [(passage.home, element) for passage, _, element in wanted]
        places = self._texts.place(json.dumps(rows)) if rows else "[]"
        for (passage, name, _), box in zip(wanted, json.loads(places), strict=True):
            passage.style[name] = box
        before, self._surveyed = self._surveyed, (lines, answer, places)
        return before != self._surveyed

    def computed(self, *queries: Query) -> list[list[Look]]:
        """For each query, the style of each of its elements."""
        return _parsed(queries, self._ask(queries))

    def _ask(self, queries: Iterable[Query]) -> str:
        return str(self._texts.computed(json.dumps([(list(k), *rest) for k, *rest in queries])))

    def _upwards(self, element: int) -> Iterator[int]:
        while element >= 0:
            yield element
            element = self._parents[element]

    def _find_block(self, passage: Passage, inline: list[bool]) -> int:
        """Set its `block`, and give the child of that which it is inside, or -1."""
        top = -1
        for each in self._upwards(passage.parent):
            passage.block = each
            if each == passage.target or not inline[each]:
                break
            top = each
        return top

    def _inherited(self, styles: list[Look], parent: int, home: int) -> dict[str, Any]:
        """What a text has from above, and what of that a piece in `home` would not inherit."""
        own, decorator, painter, flows = styles[parent], None, None, True
        for k in self._upwards(parent):
            its = styles[k]
            if flows and decorator is None and its["text-decoration-line"] != "none":
                decorator = k
            if (
                painter is None
                and "text" in its["background-clip"] + its["-webkit-background-clip"]
            ):
                painter = k
            if its["display"].startswith("inline-") or its["position"] in ("absolute", "fixed"):
                flows = False
        look = _differences(own, styles[home])
        if decorator is not None and decorator != home:
            look |= {name: styles[decorator][name] for name in DECORATION}
        return {name: own[name] for name in (*FLOW, "text-transform", "font-feature-settings")} | {
            "font": tuple(own[name] for name in FONT),
            "look": look,
            "underlined": decorator is not None,
            "foreign": home != parent,
            "painter": painter,
        }


def _parsed(queries: Sequence[Query], answer: str) -> list[list[Look]]:
    """Elements that are alike share one style."""
    found = []
    for (_, _, names), texts in zip(queries, json.loads(answer), strict=True):
        styles = {text: dict(zip(names, text.split("\n"), strict=True)) for text in set(texts)}
        found.append([styles[text] for text in texts])
    return found


def _differences(style: Look, other: Look) -> Look:
    return {} if style is other else {k: style[k] for k in LOOKS if style[k] != other[k]}


def _pseudo_look(pseudo: Look, block: Look) -> Look:
    look = _differences(pseudo, block)
    color, padding = (pseudo[name] for name in BACKING)
    if color != "rgba(0, 0, 0, 0)":  # This background is unseen with the text.
        look |= {"background-color": color, "box-shadow": f"0 0 0 {padding} {color}"}
    standard, prefixed = (pseudo[name] for name in SINKING)  # Safari gives the sink first.
    if (lines := standard or " ".join(reversed(prefixed.split()))) not in ("", "normal"):
        look["initial-letter"] = lines
    return look
