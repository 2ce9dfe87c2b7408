"""The files behind a config's `packages`: resolved and fetched once, then kept."""

import hashlib
import json
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import click
from packaging.requirements import InvalidRequirement, Requirement

from mizzle.cli import sources
from mizzle.cli.config import Config
from mizzle.cli.errors import Refusal
from mizzle.cli.project import Project
from mizzle.cli.resolver import choose, is_supplied
from mizzle.cli.runtime import RESERVED, Runtime
from mizzle.cli.urls import relative, resolve

FETCH_SETTINGS = {"index_urls", "packageBaseUrl"}  # They may hold passwords, so no page gets them.


@dataclass
class Packages:
    """`files` are new files of the site. `entries` are the page's `packages`, for Pyodide."""

    files: dict[str, Path] = field(default_factory=dict)
    entries: list[str] = field(default_factory=list)


def host_packages(config: Config, project: Project, runtime: Runtime, page: str) -> Packages:
    indexes, hosted = sources.index_urls(config), Packages()
    wanted = [each for entry in config.packages if (each := requirement(entry, config, project))]
    chosen = fetched(wanted, indexes, config) if wanted else {}
    # Pyodide puts a shared library in its place only if asked for it by its name in the lock.
    # Names go last, or one would bring the lock's copy of a dependency that a wheel supplies.
    for name, path in sorted(chosen.items(), key=lambda item: item[1].suffix != ".whl"):
        is_wheel = path.suffix == ".whl"
        folder = f"{RESERVED}/{path.parent.name}" if is_wheel else f"{runtime.folder}/pyodide"
        hosted.files[f"{folder}/{path.name}"] = path
        hosted.entries.append(relative(f"{folder}/{path.name}", page) if is_wheel else name)
    return hosted


def requirement(entry: str, config: Config, project: Project) -> Requirement | Path | str | None:
    """A requirement, or a wheel's path or URL. Only wheels, since building a package runs it."""
    if entry.endswith(".whl"):
        if (name := resolve(entry, config.base)) is None:
            return entry
        if name not in project.files:
            project.read(name, config.where(entry))  # which says why not
        return project.files[name]
    try:
        parsed = Requirement(entry)
    except InvalidRequirement:
        parsed = None
    if parsed is None or parsed.url or entry.endswith((".zip", ".gz", ".tgz", ".tar")):
        raise Refusal(
            f'{config.where(entry)}: "{entry}" is not a package. '
            'Write a name such as "numpy" or "numpy>=2", or the path of a wheel.'
        )
    return None if is_supplied(parsed) else parsed


def fetched(
    wanted: list[Requirement | Path | str], indexes: list[str], config: Config
) -> dict[str, Path]:
    """Each package's file in the cache, where its folder is named by its hash."""
    cache = sources.cache_folder()
    facts = sorted(sources.digest(each) if isinstance(each, Path) else str(each) for each in wanted)
    key = ascii([sources.digest(sources.LOCK), indexes, facts]).encode()
    record = cache / f"{hashlib.sha256(key).hexdigest()[:16]}.json"
    try:
        chosen = json.loads(record.read_bytes())
    except (FileNotFoundError, ValueError):
        chosen = None
    if chosen is None or not all((cache / kept).is_file() for _, kept in chosen):
        names = (sources.without_secrets(entry) for entry in config.packages)
        click.echo(f"Fetching {', '.join(names)} for the browser", err=True)
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            source = sources.Sources(config, indexes, Path(scratch))
            chosen = sorted(
                (each.name, source.file(each).relative_to(cache).as_posix())
                for each in choose(wanted, source)
            )
        record.write_text(json.dumps(chosen), "ascii")
    return {name: cache / kept for name, kept in chosen}
