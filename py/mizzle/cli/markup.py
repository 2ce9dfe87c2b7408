"""Find a page's tags with their places, so that some can change and every other byte stays."""

import html
import re
from dataclasses import dataclass
from html.parser import HTMLParser

Attributes = dict[str, str | None]
WITH_TEXT = {"script", "style", "py-config", "py-script"}


def decode(data: bytes) -> str:
    """Text that `encode` turns back into the same bytes, whatever their encoding was."""
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def start_tag(name: str, attributes: Attributes) -> str:
    parts = [
        key if value is None else f'{key}="{html.escape(value)}"'
        for key, value in attributes.items()
    ]
    return f"<{' '.join([name, *parts])}>"


@dataclass
class Tag:
    """A start tag. `text` and `close`, the end of the end tag, are known for WITH_TEXT alone."""

    name: str
    attributes: Attributes
    start: int
    end: int
    close: int
    text: str = ""

    def get(self, attribute: str) -> str:
        return (self.attributes.get(attribute) or "").strip()


class Markup(HTMLParser):
    """A page's tags, and edits to them that `edited` applies."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.source = source
        self.tags: list[Tag] = []
        self._edits: list[tuple[int, int, str]] = []
        self._lines = [0, *(match.end() for match in re.finditer("\n", source))]
        self._open: Tag | None = None
        self.feed(source)
        self.close()

    def _place(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._place()
        end = start + len(self.get_starttag_text() or "")
        self.tags.append(Tag(tag, dict(attrs), start, end, close=end))
        if tag in WITH_TEXT:
            self._open = self.tags[-1]

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)  # browsers ignore the slash

    def handle_endtag(self, tag: str) -> None:
        if self._open and self._open.name == tag:
            self._open.text = self.source[self._open.end : self._place()]
            self._open.close = self.source.index(">", self._place()) + 1
            self._open = None

    def replace(self, start: int, end: int, text: str) -> None:
        self._edits.append((start, end, text))

    def retag(self, tag: Tag, attributes: Attributes) -> None:
        self.replace(tag.start, tag.end, start_tag(tag.name, attributes))

    def edited(self) -> str:
        parts, done = [], 0
        for start, end, text in sorted(self._edits, key=lambda edit: edit[:2]):
            parts += [self.source[done:start], text]
            done = end
        return "".join(parts) + self.source[done:]
