"""WebKit leaves a `::first-letter` out of its text's ranges. This finds it by other means."""

import json
from typing import Any

from mizzle.tweening.lineage import Lineage
from mizzle.tweening.runs import Box, Passage, units

BOX = ("float", "line-height", "vertical-align", "margin", "padding", "border")
SPARE = "x" * 8
CODEC = ("utf-16-le", "surrogatepass")


def measure(texts: Any, lineage: Lineage, passages: list[Passage]) -> None:
    """Set the `unranged` boxes of each passage. `texts` is their texts.js."""
    for each in passages:
        each.unranged = []
    if not (lost := _count_unranged(texts, passages)):
        return
    texts.clear(json.dumps(list(lost)))  # There, a floated letter also escapes its host's opacity.
    (styles,) = lineage.computed(([passages[i].block for i in lost], "::first-letter", BOX))
    rows = []
    for (i, count), style in zip(lost.items(), styles, strict=True):
        coded, look = passages[i].text.encode(*CODEC), passages[i].style["initial"] | style
        head, tail = coded[: 2 * count].decode(*CODEC), coded[2 * count :].decode(*CODEC)
        rows.append((i, _each_unit(0, count), head, ";".join(map(":".join, look.items())), tail))
    for i, boxes in zip(lost, json.loads(texts.measureInstead(json.dumps(rows))), strict=True):
        passages[i].unranged = boxes


def _count_unranged(texts: Any, passages: list[Passage]) -> dict[int, int]:
    """As many UTF-16 units as are left out at the start of a text have no box at its end."""
    rows = []
    for i, each in enumerate(passages):
        if each.initial_end:
            tail = "x" * units(each.text[: each.initial_end]) + SPARE
            start = units(each.text)
            rows.append((i, _each_unit(start, start + len(tail)), each.text + tail, "", ""))
    found = json.loads(texts.measureInstead(json.dumps(rows))) if rows else []
    shown = {row[0]: list(map(_shows, boxes)) for row, boxes in zip(rows, found, strict=True)}
    return {i: own[::-1].index(True) for i, own in shown.items() if any(own) and not own[-1]}


def _shows(boxes: list[Box]) -> bool:
    return any(width and height for _, _, width, height in boxes)


def _each_unit(start: int, end: int) -> list[int]:
    return [at for k in range(start, end) for at in (k, k + 1)]
