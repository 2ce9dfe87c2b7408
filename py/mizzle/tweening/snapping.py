"""WebKit widens the box of a part of a text to whole pixels. This finds the fractions again."""

from collections.abc import Mapping
from itertools import pairwise

from mizzle.browser import segments
from mizzle.tweening.runs import COLLAPSIBLE, Run, css, level

Sample = tuple[str, str]
"""A string, and the style that it has besides its passage's."""


def is_snapped(runs: list[Run]) -> bool:
    """Whether neighbours overlap by a pixel, in a text that runs from left to right."""
    passage = runs[0].passage
    if passage.vertical or passage.style["direction"] == "rtl":
        return False
    overlaps = (a.box[0] + a.box[2] - b.box[0] for a, b in pairwise(runs[:50]))
    return any(0.3 < each < 1.01 for each in overlaps) and not segments.has_right_to_left(
        passage.text
    )


def samples(runs: list[Run]) -> list[Sample]:
    """The samples whose widths `unsnap` needs."""
    return list({text: None for pair in pairwise(runs) for text in _kerned(*pair)})


def unsnap(runs: list[Run], widths: Mapping[Sample, float]) -> None:
    """Add up the advances along each line, without leaving the pixel that the browser gave."""
    lines = runs[0].passage.style["lines"]
    for before, run in zip([None, *runs], runs, strict=False):
        x, y, width, height = run.box
        if before and before.box[2] and level(before, run):
            both, second = _kerned(before, run)
            guess = before.box[0] + widths[both] - widths[second]
        else:
            guess = next((line[0] for line in lines if abs(line[1] - y) < 1), x)
        if width and x - 1 < guess < x + 2:
            left = min(max(guess, x), x + 1)
            run.box = (left, y, x + width - left, height)


def _kerned(run: Run, after: Run) -> tuple[Sample, Sample]:
    text, style = run.passage.text, css(run.look)
    second = COLLAPSIBLE.sub(" ", text[after.start : after.start + 1])
    return (COLLAPSIBLE.sub(" ", text[run.start : run.end]) + second, style), (second, style)
