"""The wheels behind a config's `packages`: found by pip, and kept so that it runs only once."""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import platformdirs
from packaging.requirements import InvalidRequirement, Requirement

from mizzle.cli.config import Config
from mizzle.cli.errors import Refusal
from mizzle.cli.project import Project
from mizzle.cli.runtime import HERE, RESERVED
from mizzle.cli.urls import resolve

PYTHON, PLATFORM = "3.14.2", "pyemscripten_2026_0_wasm32"  # those of the Pyodide that we carry


def wheels(config: Config, project: Project) -> dict[str, Path]:
    """The packages and all that they depend on, by their names in the site."""
    wanted = [each for entry in config.packages if (each := requirement(entry, config, project))]
    if not wanted:
        return {}
    facts = [digest(each) if isinstance(each, Path) else each for each in wanted]
    key = hashlib.sha256(ascii([PLATFORM, *sorted(facts)]).encode()).hexdigest()[:16]
    folder = Path(os.environ.get("MIZZLE_CACHE") or platformdirs.user_cache_dir("mizzle"), key)
    if not any(folder.glob("*.whl")):
        download(wanted, folder, config)
    return {f"{RESERVED}/{digest(path)}/{path.name}": path for path in sorted(folder.glob("*.whl"))}


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]


def requirement(entry: str, config: Config, project: Project) -> str | Path | None:
    """What to ask pip for, if anything. Only wheels, since building a package runs its code."""
    if entry.endswith(".whl"):
        if (name := resolve(entry, config.base)) is None:
            return entry
        project.read(name, config.where(entry))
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
    supplied = parsed.name.lower() == "mizzle" or parsed.name in sys.stdlib_module_names
    return None if supplied else entry


def download(wanted: list[str | Path], folder: Path, config: Config) -> None:
    click.echo(f"Fetching {', '.join(config.packages)} for the browser", err=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "wheels").resolve()
        pip = subprocess.run(
            [
                *(sys.executable, "-P", "-X", "utf8", HERE / "browser_pip.py", PYTHON, "download"),
                *("--disable-pip-version-check", "--no-input", "--only-binary=:all:"),
                *("--platform", PLATFORM, "--python-version", PYTHON, "--implementation", "cp"),
                *("--dest", draft, "--", *wanted),
            ],
            cwd=scratch,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if pip.returncode:
            raise Refusal(explain(pip.stderr, pip.stdout, config))
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
        if not folder.exists():  # Another command may have fetched the same meanwhile.
            draft.rename(folder)


def explain(errors: str, progress: str, config: Config) -> str:
    missing = errors.partition("No matching distribution found for ")[2].partition("\n")[0]
    if "Retrying" in errors:
        return f"Could not reach the package index for {', '.join(config.packages)}."
    if missing:
        place = config.where(missing if missing in config.packages else "packages")
        return (
            f"{place}: found no wheel of {missing} that runs in a browser. Check its name and "
            f"version. It needs a wheel that is pure Python, or built for {PLATFORM}."
        )
    causes = [line for line in progress.splitlines() if " depends on " in line]
    said = [line for line in errors.splitlines() if line.startswith("ERROR")]
    detail = "\n".join([*said[:1], *causes[:5]]) or errors
    return f"{config.where('packages')}: pip found no browser wheels that fit.\n{detail}"
