"""The URLs that a published file links to, and the paths that its code quotes."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator

from mizzle.cli.markup import Tag

LINKS = ("src", "href", "xlink:href", "poster", "data")
CSS_LINK = re.compile(r"""url\(\s*["']?([^"')]+)|@import\s*["']([^"']+)""")
# Comments are matched too, so that the quotes inside them are passed over.
JS_TOKEN = re.compile(r"""/\*.*?\*/|//[^\n]*|(["'`])((?:\\.|(?!\1)[^\\\n])*)\1""", re.DOTALL)
JS_IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](\.{0,2}/[^"'\n]+\.m?js)["']""")


def css_links(css: str) -> list[str]:
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    return [url or imported for url, imported in CSS_LINK.findall(css)]


def tag_links(tag: Tag) -> Iterator[str]:
    yield from filter(None, map(tag.get, LINKS))
    yield from (option.split()[0] for option in tag.get("srcset").split(",") if option.strip())
    yield from css_links(tag.text if tag.name == "style" else tag.get("style"))


def script_links(script: str) -> list[str]:
    return JS_IMPORT.findall(script)


def script_strings(script: str) -> list[str]:
    return [text for _, text in JS_TOKEN.findall(script) if text]


def python_tree(source: str) -> ast.Module | None:
    """None if it does not parse: the browser's Python may be newer, and reports real mistakes."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(textwrap.dedent(source.removeprefix("\ufeff").replace("\r\n", "\n")))
    except (SyntaxError, ValueError):
        return None


def python_strings(source: str) -> list[str]:
    if (tree := python_tree(source)) is None:
        return script_strings(re.sub(r"(?m)(^|\s)#.*", "", source))
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [value for value in constants if isinstance(value, str)]
