"""Find a page's tags with their places, so that some can change and every other byte stays."""

import html
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from html.parser import HTMLParser

Attributes = Mapping[str, str | None]
WITH_TEXT = {"script", "style", "py-config", "py-script"}
ATTRIBUTE = re.compile(r"""\s*([^\s/>=]+)(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]*))?""")
CHARSET = re.compile(rb"""(?i)<meta\s[^>]*charset\s*=\s*["']?([\w-]+)""")


def written(attributes: Attributes) -> str:
    """In ASCII, which reads the same in any page's encoding."""
    text = "".join(
        f" {key}" if value is None else f' {key}="{html.escape(value)}"'
        for key, value in attributes.items()
    )
    return text.encode("ascii", "xmlcharrefreplace").decode()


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

    @property
    def is_python(self) -> bool:
        return self.name == "py-script" or (self.name == "script" and self.get("type") == "py")


class Markup(HTMLParser):
    """A page's tags, and edits to them that `edited` applies."""

    # What looks like a tag inside these is text.
    CDATA_CONTENT_ELEMENTS = ("script", "style", "textarea", "title", "xmp", "iframe")  # type: ignore[misc]

    def __init__(self, data: bytes) -> None:
        super().__init__()
        self.source = data.decode("utf-8", "surrogateescape")  # Any bytes survive this, and back.
        self.tags: list[Tag] = []
        self._charset = found[1].decode() if (found := CHARSET.search(data, 0, 1024)) else "cp1252"
        self._edits: list[tuple[int, int, str]] = []
        self._lines = [0, *(match.end() for match in re.finditer("\n", self.source))]
        self._open: Tag | None = None
        self.feed(self.source)
        self.close()

    def _place(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def _as_read(self, text: str) -> str:
        """Text that is not UTF-8, as a browser reads it."""
        if text.isascii() or not re.search("[\udc80-\udcff]", text):
            return text
        return text.encode("utf-8", "surrogateescape").decode(self._charset, "replace")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._place()
        end = start + len(self.get_starttag_text() or "")
        attributes = {key: value and self._as_read(value) for key, value in reversed(attrs)}
        self.tags.append(Tag(tag, attributes, start, end, close=end))
        if tag in WITH_TEXT:
            self._open = self.tags[-1]

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)  # browsers ignore the slash

    def handle_endtag(self, tag: str) -> None:
        if self._open and self._open.name == tag:
            self._open.text = self._as_read(self.source[self._open.end : self._place()])
            self._open.close = self.source.index(">", self._place()) + 1
            self._open = None

    def replace(self, start: int, end: int, text: str) -> None:
        self._edits.append((start, end, text))

    def insert(self, place: int, name: str, attributes: Attributes, text: str = "") -> None:
        end = "" if name == "link" else f"{text}</{name}>"
        self.replace(place, place, f"<{name}{written(attributes)}>{end}\n")

    def retag(self, tag: Tag, changes: Attributes, without: Collection[str] = ()) -> None:
        """Set some attributes and remove others. The rest stay as they were written."""
        after_name = tag.start + 1 + len(tag.name)
        self.replace(after_name, after_name, written(changes))
        for match in ATTRIBUTE.finditer(self.source, after_name, tag.end):
            if match[1].lower() in {*changes, *without}:
                self.replace(*match.span(), "")

    def edited(self) -> bytes:
        parts, done = [], 0
        for start, end, text in sorted(self._edits, key=lambda edit: edit[:2]):
            parts += [self.source[done:start], text]
            done = end
        return "".join([*parts, self.source[done:]]).encode("utf-8", "surrogateescape")
