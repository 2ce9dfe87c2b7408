"""The files that a page, a style sheet or a script mentions.

Scripts are searched, not parsed: whatever stands between two quotes may be a file's name.
"""

import ast
import functools
import json
import re
import textwrap
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from mizzle.cli.markup import Tag

URL_ATTRIBUTES = ("src", "href", "xlink:href", "poster", "data")
LINKING_TAGS = {"a", "area", "iframe", "object", "embed"}
LOADING_LINKS = re.compile(r"(?i)stylesheet|icon|preload|manifest")
CODE_ATTRIBUTES = ("on", "@", ":", "x-", "v-", "hx-", "data-")
# An address ends at white space, not at a comma, which may be part of it.
SRCSET = re.compile(r"[\s,]*(\S*[^\s,])(?:,+|\s[^,]*|$)")
CSS_URL = re.compile(r"""(?:url\(|@import)\s*(["'])(.*?)\1|url\(\s*([^\s"')]+)""")
IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'`]([^"'`\n]+)["'`]""")
# Only what is plainly a comment: a whole line, or a short one that follows a statement.
COMMENT = re.compile(r"(?m)^[ \t]*//.*|(?<=[;){}])[ \t]+// .{0,120}$")
# A file that is only named is not run, unless something on the page can run a file by its name.
RUNNERS = {
    (".js", ".mjs"): re.compile(r"""Worker|import\s*\(|importScripts|["'`]script["'`]"""),
    (".py", ".toml"): re.compile("PyWorker|create_named_worker"),
}


@dataclass
class Mentions:
    """URLs, by how sure it is that the browser asks for them."""

    loaded: set[str] = field(default_factory=set)
    linked: set[str] = field(default_factory=set)
    quoted: set[str] = field(default_factory=set)
    runs: set[str] = field(default_factory=set)
    """The suffixes of files that it can run by name."""
    prefixes: set[tuple[str, str]] = field(default_factory=set)
    """An import map's entries for whole folders."""

    def take(self, other: "Mentions") -> None:
        for name, found in vars(other).items():
            vars(self)[name] |= found


def in_page(tags: Iterable[Tag]) -> Mentions:
    found = Mentions()
    for tag in tags:
        loads = not tag.get("rel") or LOADING_LINKS.search(tag.get("rel"))
        urls = found.loaded if loads and tag.name not in LINKING_TAGS else found.linked
        for key in tag.attributes:
            value = tag.get(key)
            if key.startswith(CODE_ATTRIBUTES) or value.startswith("javascript:"):
                found.take(in_script(value))
                found.linked.add(value)
            elif key in URL_ATTRIBUTES and tag.name != "py-config":
                urls.add(value)
            elif key.endswith("srcset"):
                urls.update(SRCSET.findall(value))
            elif key == "style":
                found.take(in_style(value))
        if tag.is_python:
            found.take(in_python(tag.text))
        elif tag.name == "style":
            found.take(in_style(tag.text))
        elif tag.get("type") == "importmap":
            table = import_map(tag.text)
            for entries in (table.get("imports", {}), *table.get("scopes", {}).values()):
                found.loaded.update(filter(None, entries.values()))
                found.prefixes.update(pair for pair in entries.items() if pair[0].endswith("/"))
        elif tag.name == "script":
            found.take(in_script(tag.text))
    return found


def import_map(text: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        return {}  # The browser passes over it too.


@functools.lru_cache(10_000)  # `serve` plans the site again at every change.
def in_style(css: str) -> Mentions:
    css = re.sub(r"(?s)/\*.*?\*/", "", css)
    return Mentions(loaded={quoted or bare for _, quoted, bare in CSS_URL.findall(css)})


@functools.lru_cache(10_000)
def in_script(script: str) -> Mentions:
    script = COMMENT.sub("", script)
    return Mentions(set(IMPORT.findall(script)), quoted=quoted(script), runs=runs(script))


@functools.lru_cache(10_000)
def in_python(source: str) -> Mentions:
    if (tree := python_tree(source)) is None:
        return Mentions(quoted=quoted(re.sub(r"(?m)(^|\s)#.*", "", source)), runs=runs(source))
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    strings = "\n".join(f'"{value}"' for value in constants if isinstance(value, str))
    return Mentions(quoted=quoted(strings), runs=runs(source))


def quoted(text: str) -> set[str]:
    """Every stretch between two quotes, so it does not matter which of them open a string."""
    text = text.replace(r"\/", "/")
    stretches = {part for quote in "\"'`" for part in text.split(quote)[1:-1]}
    return {part.rstrip("\\") for part in stretches if len(part) < 500 and "\n" not in part}


def runs(code: str) -> set[str]:
    return {suffix for kind, sign in RUNNERS.items() if sign.search(code) for suffix in kind}


def python_tree(source: str) -> ast.Module | None:
    """None if it does not parse: the browser's Python may be newer, and reports real mistakes."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(textwrap.dedent(source.removeprefix("\ufeff").replace("\r\n", "\n")))
    except (SyntaxError, ValueError):
        return None
