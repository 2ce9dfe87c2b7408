"""Measures split text where the browser has set it, and gives the rows that lie over it."""

import json
from collections.abc import Iterable
from itertools import chain
from typing import Any

from mizzle.browser import segments
from mizzle.tweening import ligatures, runs, snapping
from mizzle.tweening.runs import NOWHERE, Box, Passage, Row, Run

Spans = list[tuple[int, int, bool]]


def typeset(texts: Any, passages: list[Passage], by: str) -> list[list[Row]]:
    """The rows of each home. `texts` is their texts.js, which is asked four times at most."""
    groups = _measure(texts, passages, by)
    flat = {i: list(chain(*own)) for i, own in groups.items() if passages[i].style}
    ornate: dict[int, list[Run]] = {}
    for i, own in flat.items():
        if "block_box" in passages[i].style:
            ornate.setdefault(passages[i].block, []).extend(own)
    for own in ornate.values():
        runs.style_opening(own)
    ranged = {i: _ranged_runs(own) for i, own in flat.items()}
    _unsnap(texts, {i: own for i, own in ranged.items() if own and snapping.is_snapped(own)})
    last = None
    for i, own in flat.items():
        runs.dress(own)
        if underlined := passages[i].style["underlined"] and by != "line":
            runs.carry_underlines(last, own)
        last = own[-1] if underlined else None

    homes: dict[int, list[list[Run]]] = {}
    for i, each in groups.items():
        homes.setdefault(passages[i].home, []).extend(each)
    return [_rows(home, f"mizzle-{by}") for home in homes.values()]


def _rows(groups: list[list[Run]], tag: str) -> list[Row]:
    if tag == "mizzle-line":
        return [runs.piece(tag, runs.merged(line)) for line in runs.lines(list(chain(*groups)))]
    rows: list[Row] = []
    for own in groups:
        if own:
            rows.append(runs.piece(tag if len(own) > 1 or own[0].ink else runs.PART, own))
        else:  # A ligature has taken this letter in. Its piece stays, since the font may change.
            rows.append((tag, "", *rows[-1][2:6], {"pointer-events": "none"}))
    return rows


def _measure(texts: Any, passages: list[Passage], by: str) -> dict[int, list[list[Run]]]:
    """The runs of each span of each passage. A word with several boxes goes by its letters."""

    def ask(wanted: Iterable[tuple[int, Spans]]) -> Any:
        asked = [(i, passages[i], passages[i].offsets(spans)) for i, spans in wanted]
        rows = [(i, each.home, _ranged(each, offsets)) for i, each, offsets in asked]
        found = json.loads(texts.measure(json.dumps(rows))) if rows else []
        for (_, each, offsets), boxes in zip(asked, found, strict=True):
            for k, start in enumerate(offsets[::2]) if each.unranged else ():
                if start < len(each.unranged):
                    rest = boxes[k] if offsets[2 * k + 1] > len(each.unranged) else []
                    boxes[k] = each.unranged[start] + rest
        return [[own if len(own) < 2 else _filled(own) for own in boxes] for boxes in found]

    def placed(passage: Passage, spans: Spans, boxes: Any) -> list[Run]:
        look = passage.style.get("look", {})
        # The letter after a hyphen is also given the hyphen's box, before its own.
        return [
            Run(passage, start, end, own[-1 if ink else 0] if own else NOWHERE, ink, look)
            for (start, end, ink), own in zip(spans, boxes, strict=True)
        ]

    shown = [(i, each.spans) for i, each in enumerate(passages) if each.home >= 0 and each.spans]
    groups: dict[int, list[list[Run]]] = {}
    broken: list[tuple[int, int, Spans]] = []
    for (i, spans), boxes in zip(shown, ask(shown), strict=True):
        passage = passages[i]
        groups[i] = [[run] for run in placed(passage, spans, boxes)]
        for k, (start, end, ink) in enumerate(spans) if by != "letter" else ():
            if ink and (len(boxes[k]) > 1 or (k < 2 and passage.style.get("initial"))):
                letters = segments.letters(passage.text, start, end)
                broken.append((i, k, list(runs.covering(letters, start, end))))
    for (i, k, spans), boxes in zip(broken, ask((i, own) for i, _, own in broken), strict=True):
        groups[i][k] = placed(passages[i], spans, boxes)

    lettered = [(i, groups[i][k]) for i, k, _ in broken]
    if by == "letter":
        lettered = [(i, list(chain(*own))) for i, own in groups.items() if passages[i].style]
    if taken_in := ligatures.join(texts, [each for each in lettered if each[1][0].passage.style]):
        for own in groups.values():
            own[:] = [[run for run in group if id(run) not in taken_in] for group in own]
    return groups


def _ranged(passage: Passage, offsets: list[int]) -> list[int]:
    lost = len(passage.unranged)
    return [max(0, at - lost) for at in offsets] if lost else offsets


def _ranged_runs(own: list[Run]) -> list[Run]:
    lost = len(own[0].passage.unranged)
    return [run for run in own if run.start >= lost] if lost else own


def _filled(boxes: list[Box]) -> list[Box]:
    """Those that have an area, or else the first."""
    return [box for box in boxes if box[2] > 0.05 and box[3] > 0.05] or boxes[:1]


def _unsnap(texts: Any, snapped: dict[int, list[Run]]) -> None:
    wanted = {i: snapping.samples(own) for i, own in snapped.items()}
    rows = [(i, *sample) for i, samples in wanted.items() for sample in samples]
    widths = iter(json.loads(texts.widths(json.dumps(rows))) if rows else ())
    for i, samples in wanted.items():
        snapping.unsnap(snapped[i], {sample: next(widths) for sample in samples})
