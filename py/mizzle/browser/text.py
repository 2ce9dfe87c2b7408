"""Users' text, split where a reader would split it."""

import functools
import re
import unicodedata
from typing import Any

from mizzle import checks
from mizzle.browser import page

LETTERS = (
    "Mizzle drizzle & squall Smirr haar downpour Virga cloudburst & sprinkle "
    "Petrichor deluge Fog shower & flurry Nimbus torrent"
)
"""The default text: words for wet weather."""

GLYPH_CORNER = 0.71
"""From a glyph's centre to the corner of its box, in ems."""

MAX_TEXT = 10_000
MAX_GRAPHEME = 100
"""Each particle that bore a longer one would take milliseconds to lay out."""

UNCOMBINED = "[\x20-\u02ff\u0370-\u0482\u2010-\u2027\u3041-\u3096\u30a1-\u30fa\u4e00-\u9fff]*"
"""Latin, Greek, Cyrillic, kana and Han without their marks, where each character is a grapheme.

So wide a class takes milliseconds to compile, which waits for its first use."""


@functools.cache
def segmenter(granularity: str) -> Any:
    return page.window().Intl.Segmenter.new(None, granularity=granularity)


def graphemes(text: str) -> list[str]:
    """Emoji, flags and letters with their marks each stay whole."""
    if text.isascii():  # The first segmenter takes milliseconds to load its tables.
        return list(text.replace("\r\n", "\n"))
    if re.fullmatch(UNCOMBINED, text):
        return list(text)
    return [part.segment for part in segmenter("grapheme").segment(text)]


def has_ink(text: str) -> bool:
    return any(unicodedata.category(c) not in ("Zs", "Zl", "Zp", "Cc", "Cf") for c in text)


def glyphs(text: str) -> list[str]:
    """The graphemes that show."""
    return [each for each in graphemes(text) if has_ink(each)]


def visible(name: str, value: object) -> str:
    """The check for a text to draw."""
    accepts = f"a string of up to {MAX_TEXT:,} characters, at least one of them visible"
    if not isinstance(value, str):
        raise checks.refusal(TypeError, name, accepts, value)
    if len(value) > MAX_TEXT or not has_ink(value):
        raise checks.refusal(ValueError, name, accepts, value)
    if len(value) > MAX_GRAPHEME and max(map(len, graphemes(value))) > MAX_GRAPHEME:
        accepts = f"a string with up to {MAX_GRAPHEME} characters in any one letter or emoji"
        raise checks.refusal(ValueError, name, accepts, value)
    return value
