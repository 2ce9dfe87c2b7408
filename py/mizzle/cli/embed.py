"""One script as a folder that any site can serve, and start with one tag."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from mizzle.cli.archives import archives_for
from mizzle.cli.config import Config
from mizzle.cli.errors import Refusal
from mizzle.cli.imports import Modules, is_library, needs
from mizzle.cli.packages import host_packages
from mizzle.cli.page import IDLE_PLUGINS, WHOLE_STDLIB
from mizzle.cli.project import Project
from mizzle.cli.runtime import Runtime, size_of, start_script

MOMENTS = ("load", "idle", "visible", "click")
PARTS = ("download.js", "waiting.js", "embed.js")


class Embed:
    """`files` are the folder's, of which the tag names `entry`. `modules` are the script's own."""

    def __init__(self, script: Path, packages: Sequence[str], when: str, on: str | None) -> None:
        if script.suffix != ".py":
            raise Refusal(f"{script.name} is not a Python script. Its name must end in .py.")
        project, runtime = Project(script.parent), Runtime()
        code = project.read(script.name, "The embed")
        try:
            text = code.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise Refusal(f"{script.name} is not UTF-8 text. Save it as UTF-8.") from error
        beside = {
            name: path.read_bytes()
            for name, path in project.files.items()
            if name.endswith(".py") and not is_library(name)
        }
        found = needs([script.name], Modules(beside))
        self.modules = sorted(found.files - {script.name})
        for name in filter(project.is_secret, self.modules):
            raise Refusal(f'{script.name} imports {name}, whose name says "secret". Rename it.')

        self.entry = f"{script.stem}.js"
        config = Config(script.name, "", "--package", packages=list(packages))
        hosted = host_packages(config, project, runtime, self.entry)
        uses_pyscript = "pyscript" in found.outside
        archives = archives_for(
            frozenset((name, beside[name]) for name in self.modules),
            (code,),
            frozenset(),
            project.library,
            runs_more=bool(hosted.files),
            with_pyscript=uses_pyscript,
        )
        if archives.missing:
            raise Refusal(
                f"{script.name} imports {min(archives.missing)}, which is not beside it. "
                f"If it is a package, add --package {min(archives.missing)}."
            )
        self.files: dict[str, Path | bytes] = {**runtime.files, **archives.files, **hosted.files}
        del self.files[runtime.preloader]
        whole = runtime.whole_stdlib if archives.whole_stdlib else None
        downloads = filter(None, [*runtime.downloads, archives.first, whole])
        settings = {
            "name": script.name,
            "code": text,
            "when": when,
            "on": on,
            "version": runtime.folder + _digest(ascii(sorted(project.library)).encode()),
            "modules": {name: _digest(beside[name]) for name in self.modules},
            "interpreter": runtime.interpreter,
            "runtime": runtime.downloads,
            "archive": archives.first,
            "stdlib": whole and {"file": whole, "path": WHOLE_STDLIB},
            "sizes": {name: size_of(self.files[name]) for name in downloads},
            "packages": hosted.entries,
            "usesPyScript": uses_pyscript,
            "pyscript": runtime.pyscript("core.js"),
            "plugins": [f"!{name}" for name in (*IDLE_PLUGINS, "error", "py-terminal")],
        }
        self.files[self.entry] = start_script(PARTS, f"const EMBED = {json.dumps(settings)};\n")

    def tag(self, out: Path) -> str:
        """The tag, if the current folder is the root of the site."""
        here = Path.cwd().resolve()
        folder = out.relative_to(here if out.is_relative_to(here) else out.parent)
        return f'<script src="/{quote((folder / self.entry).as_posix())}" defer></script>'


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
