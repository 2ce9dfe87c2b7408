"""Letters that a font draws as one glyph. They cannot move apart and still look the same."""

import json
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Any

from mizzle.browser import segments
from mizzle.tweening.runs import Passage, Run, level, units

LARGE = "position: fixed; font-size: 400px; writing-mode: horizontal-tb"
"""At this size, Safari's rounding to whole pixels hides no difference."""
FEATURES_OFF = '"liga" 0, "clig" 0, "dlig" 0, "hlig" 0, "calt" 0'

Pair = tuple[str, str]


def join(texts: Any, words: Iterable[tuple[int, list[Run]]]) -> set[int]:
    """Have the first run of each ligature cover it. Give the `id` of each run that it takes in.

    Each list of letters comes with its number in `texts`, which is a texts.js.
    """
    fonts: dict[object, tuple[int, Passage]] = {}
    neighbours: dict[int, dict[Pair, list[tuple[Run, Run]]]] = {}
    for i, runs in words:
        passage = runs[0].passage
        text, style = passage.text, passage.style
        if segments.has_right_to_left(text):
            continue  # Joined letters keep their shapes by other means.
        sample, _ = fonts.setdefault((style["font"], style["text-transform"]), (i, passage))
        pairs, initial = neighbours.setdefault(sample, defaultdict(list)), passage.initial_end
        for a, b in pairwise(runs):
            if a.ink and b.ink and a.start >= initial:
                pairs[text[a.start : a.end], text[b.start : b.end]].append((a, b))

    asked = [(i, each, list(filter(_may_join, neighbours[i]))) for i, each in fonts.values()]
    asked = [each for each in asked if each[2]]
    rows = [row for each in asked for row in _samples(*each)]
    found = json.loads(texts.advances(json.dumps(rows))) if rows else []
    joints = [
        joint
        for (i, _, tried), on, off in zip(asked, found[::2], found[1::2], strict=True)
        for pair, ligated, apart in zip(tried, on, off, strict=True)
        if abs(sum(ligated) - sum(apart)) > 1
        for joint in neighbours[i][pair]
        if level(*joint)
    ]
    for a, b in sorted(joints, key=lambda joint: -joint[0].start):
        left, top = min(a.box[0], b.box[0]), min(a.box[1], b.box[1])
        right, bottom = (max(a.box[k] + a.box[k + 2], b.box[k] + b.box[k + 2]) for k in (0, 1))
        a.end, a.box = b.end, (left, top, right - left, bottom - top)
    return {id(b) for _, b in joints}


def _may_join(pair: Pair) -> bool:
    """Chinese, Japanese and Korean have no ligatures, and too many pairs to try."""
    return max(pair) < "\u3000"


def _samples(i: int, passage: Passage, pairs: list[Pair]) -> list[tuple[int, str, str, list[int]]]:
    """The pairs, with ligatures and without. A letter in one has another width than alone."""
    words = [f"{a}{b} " for a, b in pairs]
    starts = accumulate(map(units, words), initial=0)
    offsets = [k for (a, _), at in zip(pairs, starts, strict=False) for k in (at, at + units(a))]
    style, text = passage.style, "".join(words)
    on = LARGE + "; text-transform: none" * (style["text-transform"] == "capitalize")
    features = f"{style['font-feature-settings']}, {FEATURES_OFF}".removeprefix("normal, ")
    off = f"{on}; font-variant-ligatures: none; font-feature-settings: {features}"
    return [(i, text, on, offsets), (i, text, off, offsets)]
