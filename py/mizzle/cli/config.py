"""Read a PyScript configuration as PyScript does: TOML or JSON, from a file or inline."""

import json
import re
import tomllib
from dataclasses import dataclass, field
from typing import Any

from mizzle.cli.errors import Refusal
from mizzle.cli.project import Project
from mizzle.cli.urls import resolve

SHAPES = {"files": dict, "js_modules": dict, "fetch": list, "packages": list, "plugins": list}


@dataclass
class Config:
    """`base` is the file that it was written in, and that its URLs are relative to."""

    base: str
    settings: dict[str, Any] = field(default_factory=dict)
    files: list[tuple[str, str]] = field(default_factory=list)  # a URL and its destination


def read_config(value: str, page: str, project: Project) -> Config:
    """`value` is what a `config` attribute or a <py-config> holds."""
    base, text = page, value.strip()
    try:
        if re.fullmatch(r"[^\n{]*\.(toml|json)(\?\S*)?", text):
            name = resolve(text, page)
            if name is None:
                raise Refusal(f"{page} takes its config from {text}. Copy it into the project.")
            base = name
            text = project.read(name, page).decode("utf-8-sig").strip(" ")
        is_json = base.endswith(".json") or text.startswith("{")
        settings = json.loads(text) if is_json else tomllib.loads(text)
        check(settings)
        files = listed_files(settings.pop("files", {})) + fetched_files(settings.pop("fetch", []))
    except ValueError as error:
        where = f"The config in {page}" if base == page else base
        raise Refusal(f"{where}: {error}") from error
    for replaced in ("packages", "interpreter", "interpreters", "runtimes", "version"):
        settings.pop(replaced, None)
    return Config(base, settings, files)


def check(settings: object) -> None:
    if not isinstance(settings, dict):
        raise ValueError("it must be a table of settings.")
    for key, shape in SHAPES.items():
        if not isinstance(settings.get(key, shape()), shape):
            raise ValueError(f"`{key}` must be a {'table' if shape is dict else 'list'}.")
    if not all(isinstance(table, dict) for table in settings.get("js_modules", {}).values()):
        raise ValueError("`js_modules` must hold the tables `main` or `worker`.")
    if packages := [str(name) for name in settings.get("packages", []) if name != "mizzle"]:
        raise ValueError(
            f"`packages` cannot be self-hosted ({', '.join(packages)}). For a pure-Python package, "
            'put its wheel in the project and list it under [files] as "name.whl" = "./*".'
        )


def listed_files(table: dict[str, object]) -> list[tuple[str, str]]:
    """A [files] table, with its {PLACEHOLDERS} and short destinations filled in."""
    placeholders: dict[str, str] = {}

    def fill(match: re.Match[str]) -> str:
        if match[0] not in placeholders:
            raise ValueError(f"[files] uses {match[0]} before defining it.")
        return placeholders[match[0]]

    files = []
    for key, value in table.items():
        if not isinstance(value, str):
            raise ValueError(f'[files] has a bad entry at {key}. Write "file.py" = "file.py".')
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
            raise ValueError("`fetch` must be a list of tables.")
        source, folder = str(table.get("from", "")), table.get("to_folder", ".")
        if "files" in table:
            prefix = source and source.rstrip("/") + "/"
            files += [(f"{prefix}{name}", f"{folder}/{name}") for name in table["files"]]
        else:
            files.append((source, f"{folder}/{table.get('to_file') or source.rpartition('/')[2]}"))
    return files
