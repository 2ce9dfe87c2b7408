"""Damaged puzzles, links and drafts give a result or a ValueError. `MIZZLE_ROUNDS` runs more."""

import base64
import json
import os
import random
import re
import unicodedata
import zlib
from contextlib import suppress
from types import SimpleNamespace

import pytest

from gallery.scenes.playground.examples import EXAMPLES
from gallery.scenes.playground.sketch import Sketch
from gallery.scenes.playground.store import (
    MOST_BYTES,
    Link,
    from_fragment,
    read_drafts,
    to_fragment,
)
from gallery.scenes.sudoku import DEMOS, attempt, read, reader, solve
from support.sudoku import SEEN

ROUNDS = int(os.environ.get("MIZZLE_ROUNDS", "1"))
CASES = 200
ODD = [*'019.xX_·,;|\t\n\r #%/:"=-+vq…٣²１\ud800\0\u0301\ufdfa\u2028', "", "%00", "%ff", "9" * 5000]


@pytest.fixture(params=range(ROUNDS))
def dice(request):
    return random.Random(request.param)


def damaged(dice, text):
    for _ in range(dice.randint(1, 5)):
        start = dice.randrange(len(text) + 1)
        end = start + dice.choice([0, 1, 1, 12, 200])
        new = dice.choice([dice.choice(ODD), dice.choice(ODD) * 9, text[start:end] * 2])
        text = text[:start] + new + text[end:]
    return text


def test_a_damaged_puzzle_is_read_or_refused_with_its_place(dice):
    outcomes = set()
    for _ in range(CASES * 4):
        between, end = dice.choice(["", *" \t,;|"]), dice.choice(["", "\n", "\n", "\r\n\n"])
        rows = re.findall(".{9}", dice.choice(DEMOS))
        text = end.join(map(between.join, rows)).replace(".", dice.choice([".", "0", " "]))
        try:
            outcomes.add(bool(re.fullmatch("[1-9.]{81}", read(damaged(dice, text)).grid)))
        except ValueError as error:
            outcomes.add(bool(re.search("Line|no puzzle|limit", str(error))) and "said")
    assert outcomes == {True, "said"}


def test_any_clues_are_solved_soundly_or_called_contradictory(dice):
    for _ in range(CASES // 5):
        clues = ["."] * 81
        for cell in dice.sample(range(81), dice.randint(0, 34)):
            free = sorted({*"123456789"} - {clues[peer] for peer in SEEN[cell]})
            clues[cell] = dice.choice(free or ".")
        solution = attempt("".join(clues))
        grid = solution.grid
        assert all(clue in (".", digit) for clue, digit in zip(clues, grid, strict=True))
        assert all(grid[a] == "." or grid[a] != grid[b] for a in range(81) for b in SEEN[a])
        assert all(step.explanation for step in solution.steps)


@pytest.mark.parametrize("wrong", [None, 5, b"." * 81, ["."] * 81])
def test_a_puzzle_must_be_text(wrong):
    with pytest.raises(TypeError, match="A puzzle is text"):
        solve(wrong)


def test_a_flood_of_accents_is_never_normalised_at_once(monkeypatch):
    """That would take half a minute, and longer in a browser."""

    def normalize(form, text):
        assert len(text) < 100
        return unicodedata.normalize(form, text)

    monkeypatch.setattr(reader, "unicodedata", SimpleNamespace(normalize=normalize))
    with pytest.raises(ValueError, match="no puzzle"):
        read("\u0301\u0316" * (reader.LONGEST // 2))


def test_a_damaged_link_opens_as_it_was_written_or_is_refused(dice):
    outcomes = set()
    for _ in range(CASES * 4):
        link = Link(dice.choice([*EXAMPLES.values(), Sketch("☔", "☔" * 30, "", "")]))
        try:
            outcomes.add(from_fragment(damaged(dice, to_fragment(link))) in (link, None))
        except ValueError as error:
            outcomes.add("link" in str(error) and "said")
    assert outcomes == {True, "said"}


def test_a_sound_link_to_any_bytes_gives_text_or_is_refused(dice):
    for _ in range(CASES):
        data = dice.randbytes(dice.randint(0, 4)) * dice.choice([1, 9, MOST_BYTES // 2])
        fragment = "#v1=" + base64.urlsafe_b64encode(zlib.compress(data)).decode()
        with suppress(ValueError):
            assert from_fragment(fragment).sketch.python.encode() == data
            assert len(data) <= MOST_BYTES


def test_a_damaged_draft_is_passed_over(dice):
    good = json.dumps({"version": 1, "saved": 1, "code": "print(1)"})
    texts = [good, "[" * 100_000, good.replace('d": 1', 'd": 1' + "0" * 400)]
    texts += [damaged(dice, good) for _ in range(CASES)]
    stored = {f"mizzle.draft.{n}": text for n, text in enumerate(texts, 1)}
    stored["mizzle.draft." + "9" * 5000] = good
    storage = SimpleNamespace(length=len(stored), key=list(stored).__getitem__, getItem=stored.get)
    drafts = read_drafts(storage)
    assert (drafts[1].sketch.python, drafts.keys() & {2, 3}) == ("print(1)", set())
    assert all(isinstance(draft.sketch.python, str) for draft in drafts.values())
