"""Follow a page to every file that it loads, links to or names."""

import fnmatch
import posixpath
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

from mizzle.cli import kinds, references
from mizzle.cli.boot import PYSCRIPT_URL
from mizzle.cli.project import Project
from mizzle.cli.references import Mentions
from mizzle.cli.urls import resolve

COMPUTED = re.compile(r"\$\{[^}]*\}")


class Use(NamedTuple):
    name: str
    how: Literal["needed", "loaded", "linked", "named"]
    by: str


class Follower:
    """Reads each file once, however many pages use it."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._mentions: dict[str, Mentions] = {}
        self._names: dict[str, list[str]] = {}

    def mentions(self, name: str) -> Mentions:
        if name not in self._mentions:
            read = {
                ".css": references.in_style,
                ".py": references.in_python,
                **dict.fromkeys((".js", ".mjs", ".toml"), references.in_script),
            }.get(kinds.suffix(name))
            path = self.project.files[name]
            self._mentions[name] = read(path.read_text("utf-8", "replace")) if read else Mentions()
        return self._mentions[name]

    def uses(self, source: str, found: Mentions, page: str, mapped: Mentions) -> Iterator[Use]:
        """What `source` mentions, when `page` runs it under the import map of `mapped`."""
        for how, urls in (("loaded", found.loaded), ("linked", found.linked)):
            for url in urls:
                base = source
                for prefix, folder in mapped.prefixes:
                    if url.startswith(prefix):
                        url, base = folder + url.removeprefix(prefix), page  # noqa: PLW2901
                if (name := self.project.locate(url, base)) and name != source:
                    yield Use(name, "loaded" if how == "loaded" else "linked", source)
        for _, folder in found.prefixes:
            inside = f"{resolve(folder, page)}/"
            if not f"./{page}".startswith(inside) and not page.startswith(inside):
                scripts = filter(kinds.is_script, self.project.files)
                yield from (Use(n, "named", source) for n in scripts if n.startswith(inside))
        if source not in self._names:
            self._names[source] = [text for text in found.quoted if self._namesakes(text)]
        for text in self._names[source]:
            exact = {self.project.find(text, base) for base in (source, page, "")} - {None}
            for name in exact or self._by_their_ends(text, found):
                yield Use(str(name), "named", source)

    def _namesakes(self, text: str) -> list[str]:
        """The files whose names fit the last step of a path."""
        last = unquote(re.split("[?#]", text)[0]).rpartition("/")[2].strip()
        by_name = self.project.by_name
        if (
            "${" in last
            and kinds.is_script(last)
            and COMPUTED.sub("", text) not in {".js", "./.js"}
        ):
            fitting = fnmatch.filter(by_name, COMPUTED.sub("*", last))
            return [name for each in fitting for name in by_name[each]]
        return by_name.get(last, [])

    def _by_their_ends(self, text: str, found: Mentions) -> Iterator[str]:
        """A path that is joined at run time, as in `"data/" + "towns.csv"` or `${base}/a.js`.

        The folder that comes before the written part must be in the same script.
        """
        if resolve(text, "") is None:
            return
        written = [step for step in text.split("/")[:-1] if step.strip(".") and "${" not in step]
        folders = {posixpath.basename(each.rstrip("/")) for each in found.quoted}
        for name in self._namesakes(text):
            steps = name.split("/")[:-1]
            before, tail = steps[: len(steps) - len(written)], steps[len(steps) - len(written) :]
            if tail == written and (written or (before and before[-1] in folders)):
                yield name


def pyscript_imports(found: Mentions) -> set[str]:
    return {url for url in found.loaded if PYSCRIPT_URL.fullmatch(url) and ".css" not in url}
