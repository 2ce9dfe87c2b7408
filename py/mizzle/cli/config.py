"""Read a PyScript configuration as PyScript does: TOML or JSON, from a file or inline."""

import json
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pathspec import GitIgnoreSpec

from mizzle.cli.errors import Refusal
from mizzle.cli.project import Project

SHAPES = dict.fromkeys(["files", "js_modules"], dict) | dict.fromkeys(
    ["fetch", "packages", "plugins", "mizzle_later"], list
)


class MistakeError(ValueError):
    """A wrong setting. `word` is how to find it in the text, since parsers keep no lines."""

    def __init__(self, word: str, message: str) -> None:
        super().__init__(message)
        self.word = word


@dataclass
class Config:
    """`base` is the file that it was written in, and that its URLs are relative to."""

    base: str
    text: str
    title: str
    settings: dict[str, Any] = field(default_factory=dict)
    files: list[tuple[str, str]] = field(default_factory=list)  # a URL and its destination
    packages: list[str] = field(default_factory=list)
    later: GitIgnoreSpec = field(default_factory=lambda: GitIgnoreSpec([]))

    def may_wait(self, paths: Iterable[str]) -> set[str]:
        """The modules that `mizzle_later` lets the page start without."""
        return {path for path in paths if path.endswith(".py") and self.later.match_file(path)}

    def where(self, word: str) -> str:
        """The place where a key or a value is first written, to start a message with."""
        for part in (word, word.rpartition("/")[2]):  # A placeholder may stand for the folder.
            if found := re.search(rf"(?m)^[^#\n]*?(?<![\w.-]){re.escape(part)}(?!\w)", self.text):
                return self.line_at(found.end())
        return self.title

    def line_at(self, offset: int) -> str:
        line = self.text.count("\n", 0, offset) + 1
        return f"Line {line} of {self.title}"


def read_config(value: str, page: str, project: Project) -> Config:
    """`value` is what a `config` attribute or a <py-config> holds."""
    config = Config(page, value.strip(), f"the config in {page}")
    try:
        if re.fullmatch(r"[^\n{]*\.(toml|json)(\?\S*)?", config.text):
            name = project.locate(config.text, page)
            if name is None:
                raise Refusal(
                    f"{page} takes its config from {config.text}. Copy it into the project."
                )
            config.base = config.title = name
            config.text = project.read(name, page).decode("utf-8-sig").strip(" ")
        is_json = config.base.endswith(".json") or config.text.startswith("{")
        settings = json.loads(config.text) if is_json else tomllib.loads(config.text)
        check(settings)
        config.later = GitIgnoreSpec.from_lines(settings.pop("mizzle_later", []))
        config.files = listed_files(settings.pop("files", {}))
        config.files += fetched_files(settings.pop("fetch", []))
    except MistakeError as error:
        raise Refusal(f"{config.where(error.word)}: {error}") from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{config.title} is not UTF-8 text. Save it as UTF-8.") from error
    except ValueError as error:
        at_end = "end of document" in str(error)  # The one case in which tomllib gives no line.
        place = config.line_at(len(config.text.rstrip())) if at_end else config.title
        raise Refusal(f"{place}: {error}") from error
    config.packages = [entry.strip() for entry in settings.pop("packages", [])]
    for replaced in ("interpreter", "interpreters", "runtimes", "version"):
        settings.pop(replaced, None)
    config.settings = settings
    return config


def check(settings: object) -> None:
    if not isinstance(settings, dict):
        raise ValueError("it must be a table of settings.")
    for key, shape in SHAPES.items():
        if not isinstance(settings.get(key, shape()), shape):
            raise MistakeError(key, f"`{key}` must be a {'table' if shape is dict else 'list'}.")
    if not all(isinstance(table, dict) for table in settings.get("js_modules", {}).values()):
        raise MistakeError("js_modules", "`js_modules` must hold the tables `main` or `worker`.")
    for key, example in {"packages": "numpy", "mizzle_later": "levels/"}.items():
        if not all(isinstance(entry, str) for entry in settings.get(key, [])):
            raise MistakeError(key, f'`{key}` must hold names in quotes, such as "{example}".')


def listed_files(table: dict[str, object]) -> list[tuple[str, str]]:
    """A [files] table, with its {PLACEHOLDERS} and short destinations filled in."""
    placeholders: dict[str, str] = {}

    def fill(match: re.Match[str]) -> str:
        if match[0] not in placeholders:
            raise MistakeError(match[0], f"[files] uses {match[0]} before defining it.")
        return placeholders[match[0]]

    files = []
    for key, value in table.items():
        if key in SHAPES and not isinstance(value, str):
            raise MistakeError(key, f"move `{key}` above [files], or it counts as a file.")
        if not isinstance(value, str):
            raise MistakeError(key, f'[files] has a bad entry at {key}. Write "file.py" = "".')
        destination = re.sub(r"\{.+?\}", fill, value)
        if re.fullmatch(r"\{.+\}", key):
            placeholders[key] = destination
            continue
        url = re.sub(r"\{.+?\}", fill, key)
        if not destination or destination.endswith("/"):
            destination += url.rpartition("/")[2]
        files.append((url, destination))
    return files


def fetched_files(tables: list[Any]) -> list[tuple[str, str]]:
    """The older [[fetch]] tables, in the terms of [files]."""
    files = []
    for table in tables:
        if not isinstance(table, dict):
            raise MistakeError("fetch", "`fetch` must be a list of tables.")
        source, folder = str(table.get("from", "")), table.get("to_folder", ".")
        if "files" in table:
            prefix = source and source.rstrip("/") + "/"
            files += [(f"{prefix}{name}", f"{folder}/{name}") for name in table["files"]]
        else:
            files.append((source, f"{folder}/{table.get('to_file') or source.rpartition('/')[2]}"))
    return files
