"""What a browser does not say of a `::first-letter`: its size if sunk, or in WebKit, its place."""

import json
from typing import Any

from mizzle.tweening.lineage import Lineage
from mizzle.tweening.runs import Box, Passage, css, units

BOX = ("float", "line-height", "vertical-align", "margin", "padding", "border")
SPARE = "x" * 8
LARGE = 1000
"""The size in pixels at which a font is measured."""
CODEC = ("utf-16-le", "surrogatepass")


def measure(texts: Any, lineage: Lineage, passages: list[Passage]) -> None:
    """Size each `initial-letter`, and set the `unranged` boxes. `texts` is their texts.js."""
    _size_initial_letters(texts, passages)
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
        rows.append((i, _each_unit(0, count), head, css(look), tail))
    for i, boxes in zip(lost, json.loads(texts.measureInstead(json.dumps(rows))), strict=True):
        passages[i].unranged = boxes


def _size_initial_letters(texts: Any, passages: list[Passage]) -> None:
    """Its capitals reach from those of the first line to the baseline of the last that it spans."""
    sunk = {
        i: each.style
        for i, each in enumerate(passages)
        if "initial-letter" in each.style.get("initial", ())
    }
    if not sunk:
        return
    fonts = [
        (i, own)
        for i, style in sunk.items()
        for own in ("", f"{css(style['initial'])}; font-size: {LARGE}px")
    ]
    rows = [(i, "", f"{own}; width: .7em; width: 1cap") for i, own in fonts]
    rows += [(i, "", "line-height: inherit; width: 1lh") for i in sunk]
    widths = [each or 0 for each in json.loads(texts.widths(json.dumps(rows)))]
    baselines = json.loads(texts.baselines(json.dumps([(i, "x", own) for i, own in fonts])))
    for k, style in enumerate(sunk.values()):
        line, (cap, own_cap) = widths[len(fonts) + k], widths[2 * k : 2 * k + 2]
        spans, _, sink = style["initial"].pop("initial-letter").partition(" ")
        scale = ((float(spans) - 1) * line + cap) / (own_cap or LARGE)
        lines = int(sink) if sink.isdigit() else 1 if sink == "raise" else int(float(spans))
        style["initial"]["font-size"] = f"{scale * LARGE:.3f}px"
        # From the middle of the first line to its own. A baseline is rounded down.
        style["drop"] = baselines[2 * k] + 0.5 + (lines - 1) * line - baselines[2 * k + 1] * scale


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
