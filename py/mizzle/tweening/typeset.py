"""Measures split text where the browser has set it, and gives the rows that lie over it."""

import json
from collections.abc import Iterable
from itertools import chain
from typing import Any

from mizzle.browser import segments
from mizzle.tweening import runs, snapping
from mizzle.tweening.runs import NOWHERE, Passage, Row, Run

Spans = list[tuple[int, int, bool]]


def typeset(texts: Any, passages: list[Passage], by: str) -> list[list[Row]]:
    """The rows of each home. `texts` is their texts.js, which is asked three times at most."""
    groups = _measure(texts, passages, by)
    flat = {i: list(chain(*own)) for i, own in groups.items() if passages[i].style}
    _unsnap(texts, {i: own for i, own in flat.items() if snapping.is_snapped(own)})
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
    return [runs.piece(tag if len(own) > 1 or own[0].ink else runs.PART, own) for own in groups]


def _measure(texts: Any, passages: list[Passage], by: str) -> dict[int, list[list[Run]]]:
    """The runs of each span of each passage. A word with several boxes goes by its letters."""

    def ask(wanted: Iterable[tuple[int, Spans]]) -> Any:
        rows = [(i, passages[i].home, passages[i].offsets(spans)) for i, spans in wanted]
        return json.loads(texts.measure(json.dumps(rows))) if rows else []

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
    return groups


def _unsnap(texts: Any, snapped: dict[int, list[Run]]) -> None:
    wanted = [(i, snapping.samples(own)) for i, own in snapped.items()]
    widths = json.loads(texts.widths(json.dumps(wanted))) if wanted else []
    for (i, strings), own in zip(wanted, widths, strict=True):
        snapping.unsnap(snapped[i], dict(zip(strings, own, strict=True)))
