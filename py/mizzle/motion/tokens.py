"""CSS text as tokens, by the rules of CSS Syntax Level 3."""

import re
from typing import NamedTuple

_ESCAPE = r"\\(?:([0-9a-f]{1,6})(?:\r\n|[ \t\n\r\f])?|([^\n\r\f]))"
# Every character beyond ASCII may be in a name. A negated class compiles faster than a range.
_LETTER = rf"(?:[a-z_]|[^\x00-\x7f]|{_ESCAPE})"
_NAME = rf"(?:--|-?{_LETTER})(?:[0-9-]|{_LETTER})*"
_TOKEN = rf"""
      (?P<space> [ \t\n\r\f]+ )
    | (?P<comment> /\* .*? (?:\*/|\Z) )
    | (?P<digits> [+-]? (?:[0-9]*\.[0-9]+|[0-9]+) (?:e[+-]?[0-9]+)? )
      (?: (?P<percent> % ) | (?P<unit> {_NAME} ) )?
    | (?P<name> {_NAME} ) (?P<call> \( )?
    | .
"""
_FLAGS = re.ASCII | re.IGNORECASE | re.DOTALL | re.VERBOSE


class Token(NamedTuple):
    kind: str
    """One of "number", "percent", "dimension", "name", "function" and "end", or a delimiter."""
    text: str
    name: str = ""
    """A name, a function's name or a unit: unescaped, and in lower case."""
    value: float = 0
    spaced: bool = False
    """Whether white space came before it."""


class Tokens:
    """A stream with one token of lookahead. It raises ValueErrors that say what was expected."""

    def __init__(self, text: str) -> None:
        self._matches = re.finditer(_TOKEN, text, _FLAGS)
        self.next = self._read()

    def take(self) -> Token:
        token, self.next = self.next, self._read()
        return token

    def skip(self, kind: str) -> bool:
        """Take the next token if it is of this kind."""
        return self.next.kind == kind and bool(self.take())

    def word(self, *names: str) -> str | None:
        """Take the next token if it is one of these names."""
        return self.take().name if self.next.kind == "name" and self.next.name in names else None

    def expect(self, kind: str) -> None:
        if not self.skip(kind):
            raise self.unexpected("nothing more" if kind == "end" else f"“{kind}”")

    def close(self) -> None:
        """In CSS the end of the text closes any bracket that is still open."""
        if self.next.kind != "end":
            self.expect(")")

    def unexpected(self, wanted: str) -> ValueError:
        found = "the end" if self.next.kind == "end" else repr(self.next.text[:30])
        return ValueError(f"expected {wanted}, found {found}")

    def _read(self) -> Token:
        spaced = False
        for match in self._matches:
            if match["space"]:
                spaced = True
            elif match["digits"]:
                kind = "percent" if match["percent"] else "dimension" if match["unit"] else "number"
                unit = _plain(match["unit"] or "")
                return Token(kind, match[0], unit, float(match["digits"]), spaced)
            elif match["name"]:
                kind = "function" if match["call"] else "name"
                return Token(kind, match[0], _plain(match["name"]), spaced=spaced)
            elif not match["comment"]:
                return Token(match[0], match[0], spaced=spaced)
        return Token("end", "", spaced=spaced)


def _plain(name: str) -> str:
    if "\\" in name:
        name = re.sub(_ESCAPE, _unescape, name, flags=_FLAGS)
    # Only ASCII has case in CSS, whereas Python would lower a Kelvin sign to "k".
    return name.lower() if name.isascii() else name


def _unescape(match: re.Match[str]) -> str:
    return match[2] or chr(min(int(match[1], 16), 0xFFFD))
