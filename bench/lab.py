"""What suites share: the options, built sites and the browser, each made when first needed."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from click import ClickException

from bench.chromium import Chromium
from tests.support.server import ROOT, static_server

HERE = Path(__file__).resolve().parent


@dataclass
class Lab:
    undo: ExitStack
    rounds: int
    drops: int | None
    only: frozenset[str]
    browsers: Sequence[str]
    pixels: int = 1
    slowed: int = 1
    rows_seen: set[str] = field(default_factory=set)
    works: set[str] = field(default_factory=set)
    """Names in `only` that choose among a suite's races, and not among their rows."""
    _built: dict[Path, Path] = field(default_factory=dict)
    _addresses: dict[Path, str] = field(default_factory=dict)

    @cached_property
    def chromium(self) -> Chromium:
        return Chromium(self.undo, self.pixels, self.slowed)

    def gallery(self, **query: object) -> str:
        """The address of the front page, as `mizzle build` writes it."""
        return f"{self._site(ROOT)}?{urlencode(query)}"

    def project(self, name: str, /, **query: object) -> str:
        """The address of projects/NAME, as `mizzle build` writes it."""
        return f"{self._site(HERE / 'projects' / name)}?{urlencode(query)}"

    def timed(self, name: str | None = None) -> str:
        """The address of the gallery or of projects/NAME, with stopwatch.js in the page."""
        return f"{self._site(HERE / 'projects' / name if name else ROOT)}timed.html"

    def peer(self, page: str, /, **query: object) -> str:
        """The address of peers/PAGE.html, which finds its libraries in /node_modules."""
        return f"{self._address(self.peers)}peers/{page}.html?{urlencode(query)}"

    def built(self, project: Path = ROOT) -> Path:
        """The folder that `mizzle build` writes, with a timed.html beside its index.html."""
        if project not in self._built:
            out = Path(self.undo.enter_context(TemporaryDirectory(prefix="mizzle-bench-"))) / "site"
            _run(sys.executable, "-m", "mizzle", "build", str(project), "--out", str(out))
            page = (out / "index.html").read_text("utf-8")
            timed = page.replace("</title>", '</title><script src="stopwatch.js"></script>')
            (out / "timed.html").write_text(timed, "utf-8")
            shutil.copy(HERE / "stopwatch.js", out)
            self._built[project] = out
        return self._built[project]

    @cached_property
    def peers(self) -> Path:
        """The folder that holds peers/, once their libraries are installed there."""
        lock, installed = HERE / "package-lock.json", HERE / "node_modules" / ".package-lock.json"
        if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
            npm = shutil.which("npm")
            if npm is None:
                raise ClickException("The peers are installed by npm. Install Node 20 or later.")
            _run(npm, "ci")
        return HERE

    def _site(self, project: Path) -> str:
        return self._address(self.built(project))

    def _address(self, folder: Path) -> str:
        if folder not in self._addresses:
            self._addresses[folder] = self.undo.enter_context(static_server(folder))
        return self._addresses[folder]


def _run(*command: str) -> None:
    """Stay silent unless it fails, so that the output is Markdown alone."""
    done = subprocess.run(command, cwd=HERE, capture_output=True, text=True, check=False)
    if done.returncode:
        raise ClickException(f"`{' '.join(command)}` failed:\n{done.stdout}{done.stderr}")
