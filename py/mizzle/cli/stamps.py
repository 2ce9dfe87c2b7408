"""Put each file's content into the URLs that load it, so that no cache can mix two builds."""

import functools
import hashlib
import json
import posixpath
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from mizzle.cli import kinds
from mizzle.cli.markup import Markup, Tag, decode, encode
from mizzle.cli.page import is_python
from mizzle.cli.references import CSS_LINK, JS_IMPORT, LINKS
from mizzle.cli.runtime import RESERVED
from mizzle.cli.urls import relative, resolve

Files = Mapping[str, Path | bytes]
Change = Callable[[str], str]  # from a URL to the one that takes its place

MEDIA = ("image/", "font/", "audio/", "video/")
SRCSET = re.compile(r"(?:^|,)\s*([^\s,]+)")
MAPPED = re.compile(r'"(\.{0,2}/[^"\n]+\.m?js)"')
# A host shows this page at any depth, so its URLs that start with a slash must stay so.
NOT_FOUND = "404.html"


def substitute(pattern: re.Pattern[str], text: str, change: Change) -> str:
    """Change the URL in each match, which is the last group that took part."""

    def changed(match: re.Match[str]) -> str:
        start, end = match.span(match.lastindex or 0)
        return text[match.start() : start] + change(text[start:end]) + text[end : match.end()]

    return pattern.sub(changed, text)


def read(content: Path | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()


class Stamper:
    """Code gets a stamped copy beside it. Media, which may be large, get a stamped query.

    Every file keeps its plain name too, for links from outside and names made at run time.
    """

    def __init__(self, files: Files) -> None:
        self._files = files
        self._copies: dict[str, str] = {}
        self._survey = functools.cache(self._digest_and_links)

    def site(self) -> dict[str, Path | bytes]:
        site = dict(self._files)
        for name in filter(self._is_own, self._files):
            change = functools.partial(self._url, base=name)
            if kinds.content_type(name) == kinds.PAGE:
                site[name] = self._page(name, change)
            elif (code := self._code(name, change)) is not None:
                site[name] = code
        return site | {copy: site[name] for copy, name in self._copies.items()}

    def _is_own(self, name: str) -> bool:
        return name in self._files and not name.startswith(f"{RESERVED}/")

    def _code(self, name: str, change: Change) -> bytes | None:
        pattern = {"text/css": CSS_LINK, kinds.SCRIPT: JS_IMPORT}.get(kinds.content_type(name))
        if pattern is None:
            return None
        return encode(substitute(pattern, decode(read(self._files[name])), change))

    def _digest_and_links(self, name: str) -> tuple[bytes, set[str]]:
        links: set[str] = set()

        def note(url: str) -> str:
            links.add(resolve(url, name) or "")
            return url

        self._code(name, note)
        return hashlib.sha256(read(self._files[name])).digest(), set(filter(self._is_own, links))

    def _stamp(self, name: str) -> str:
        """It covers all that the file leads to, since their stamps are in its text."""
        digests, queue = {}, [name]
        while queue:
            if (each := queue.pop()) not in digests:
                digests[each], links = self._survey(each)
                queue += links
        return hashlib.sha256(ascii(sorted(digests.items())).encode()).hexdigest()[:12]

    def _url(self, url: str, base: str) -> str:
        name = resolve(url, base)
        path, query, fragment = re.findall(r"(?s)([^?#]*)(\?[^#]*)?(.*)", url.strip())[0]
        if not (path and name and self._is_own(name)):
            return url
        kind = kinds.content_type(name)
        if kind == kinds.PAGE or kinds.suffix(name) == ".webmanifest":
            return url  # These are known by their addresses.
        if kind.startswith(MEDIA):
            query = f"{query}{'&' if query else '?'}v={self._stamp(name)}"
        else:
            stem, suffix = posixpath.splitext(name)
            copy = f"{stem}.{self._stamp(name)}{suffix}"
            self._copies[copy], name = name, copy
        rooted = base == NOT_FOUND and path.startswith("/")
        path = relative(name, base).removeprefix("." if rooted else "")
        return f"{path}{query}{fragment}"

    def _page(self, name: str, change: Change) -> bytes:
        markup = Markup(decode(read(self._files[name])))
        if any(tag.name == "base" and tag.get("href") for tag in markup.tags):
            return encode(markup.source)  # Its URLs may mean anything.
        for tag in markup.tags:
            if changes := self._attributes(tag, change):
                attributes = tag.attributes | changes
                target = resolve(tag.get("src") or tag.get("href"), name) or ""
                if self._is_own(target) and self._survey(target)[1]:
                    attributes.pop("integrity", None)  # It is the digest of the text as it was.
                markup.retag(tag, attributes)
            if tag.name in {"style", "script"} and not is_python(tag):
                script = MAPPED if tag.get("type") == "importmap" else JS_IMPORT
                text = substitute(CSS_LINK if tag.name == "style" else script, tag.text, change)
                markup.replace(tag.end, tag.end + len(tag.text), text)
        return encode(markup.edited())

    def _attributes(self, tag: Tag, change: Change) -> dict[str, str]:
        followed = tag.name in {"a", "area"} or tag.get("rel") in {"alternate", "canonical"}
        new = {key: change(tag.get(key)) for key in (() if followed else LINKS)}
        new["srcset"] = substitute(SRCSET, tag.get("srcset"), change)
        new["style"] = substitute(CSS_LINK, tag.get("style"), change)
        if is_python(tag):
            config = json.loads(tag.get("config"))
            for table in (config["files"], *config.get("js_modules", {}).values()):
                for url in list(table):
                    table[change(url)] = table.pop(url)
            new["config"] = json.dumps(config)
        return {key: value for key, value in new.items() if value != tag.get(key)}


def for_hosting(files: Files, out: Path) -> dict[str, Path | bytes]:
    """A planned site as a static host needs it."""
    # Without this file, GitHub Pages leaves out names that start with an underscore.
    marker = out / ".nojekyll"
    return Stamper(files).site() | {marker.name: marker.read_bytes() if marker.is_file() else b""}
