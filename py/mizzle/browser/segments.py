"""Where a text breaks into words and letters, and what keeps a lone letter's shape."""

import functools
import re
import unicodedata
from collections.abc import Iterator

from mizzle.browser.text import graphemes, has_ink, segmenter

Span = tuple[int, int]

JOINER, TATWEEL, HAMZA, LAM, ALEFS = "\u200d", "\u0640", "\u0621", "\u0644", "اأإآ"
CHUNK = re.compile(r"[^\s—]+—*|—+")
INITIAL = re.compile(r"(?<!\w)(?<!\w['’.\xad])\w")
UNSPACED = (
    "[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3000-\u9fff\uf900-\ufaff\uff00-\uffef"
    "\U00020000-\U0003ffff]"
)
"""Thai, Lao, Tibetan, Burmese, Khmer, Chinese and Japanese put no spaces between words."""


def is_unspaced(text: str) -> bool:
    """The pattern takes milliseconds to compile, which most pages are spared."""
    return not text.isascii() and bool(re.search(UNSPACED, text))


def words(text: str) -> Iterator[Span]:
    """Each word, with the punctuation that touches it."""
    for chunk in CHUNK.finditer(text):
        if is_unspaced(chunk[0]):
            yield from _dictionary_words(chunk[0], chunk.start())
        elif has_ink(chunk[0]):
            yield chunk.span()


def letters(text: str, start: int, end: int) -> list[Span]:
    """Each grapheme that shows. Lam and alef are always written as one shape, so they stay one."""
    if (word := text[start:end]).isascii() and word.isprintable() and " " not in word:
        return [(k, k + 1) for k in range(start, end)]
    spans: list[Span] = []
    for each in graphemes(word):
        stop = start + len(each)
        if spans and each[0] in ALEFS and text[spans[-1][0]] == LAM and spans[-1][1] == start:
            spans[-1] = (spans[-1][0], stop)
        elif has_ink(each):
            spans.append((start, stop))
        start = stop
    return spans


def joined(text: str, start: int, end: int) -> str:
    """A part of `text`, with a zero-width joiner on each side where its letters were joined."""
    part = text[start:end]
    if part.isascii():
        return part
    before = JOINER if _join_at(text, start) else ""
    return before + part + (JOINER if _join_at(text, end) else "")


def capitalized(text: str, start: int, end: int) -> str:
    """A part of `text` as `text-transform: capitalize` shows it in the whole."""
    return "".join(
        text[k].title() if INITIAL.match(text, k) else text[k] for k in range(start, end)
    )


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def _dictionary_words(chunk: str, offset: int) -> Iterator[Span]:
    start = end = offset
    has_word = False
    for part in segmenter("word").segment(chunk):
        segment, is_word = part.segment, part.isWordLike
        if has_word and (is_word or unicodedata.category(segment[0]) in ("Ps", "Pi")):
            yield start, end
            start, has_word = end, False
        has_word = has_word or is_word
        end += len(segment)
    yield start, end


def _join_at(text: str, at: int) -> bool:
    bases = (c for c in reversed(text[max(0, at - 8) : at]) if unicodedata.category(c) != "Mn")
    before, after = next(bases, ""), text[at : at + 1]
    return _joins(before) and before not in _never_lead() and _joins(after)


def _joins(letter: str) -> bool:
    if letter in ("", HAMZA, TATWEEL):
        return letter == TATWEEL
    return unicodedata.bidirectional(letter) == "AL" and unicodedata.category(letter) == "Lo"


@functools.cache
def _never_lead() -> set[str]:
    """Letters that join only the one before: Unicode gives them a final form and no initial."""
    forms = [unicodedata.decomposition(chr(code)).split() for code in range(0xFB50, 0xFEFD)]
    final, initial = (
        {chr(int(form[1], 16)) for form in forms if len(form) == 2 and form[0] == kind}
        for kind in ("<final>", "<initial>")
    )
    return final - initial
