"""Where packages come from: an index, through pip, or Pyodide's distribution, by its lock file."""

import base64
import functools
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import Request, urlopen

import platformdirs
from packaging.utils import canonicalize_name, parse_wheel_filename

from mizzle.cli.config import Config
from mizzle.cli.errors import Refusal
from mizzle.cli.runtime import ASSETS

# Those of the Pyodide that we carry.
PYTHON, PLATFORM = "3.14.2", "pyemscripten_2026_0_wasm32"
DISTRIBUTION = "https://cdn.jsdelivr.net/pyodide/v314.0.7/full/"
LOCK = ASSETS / "pyodide-lock.json"

PYPI = "https://pypi.org/simple"
ADDRESS = re.compile(r"https?://([^\s/?#\[\]]*@)?([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?(/\S*)?")


@dataclass(frozen=True)
class Package:
    """One version. `locked` is for the distribution's, whose `depends` are the lock's."""

    name: str
    version: str
    file_name: str
    sha256: str
    locked: bool = False
    depends: tuple[str, ...] = ()


def cache_folder() -> Path:
    return Path(os.environ.get("MIZZLE_CACHE") or platformdirs.user_cache_dir("mizzle")).resolve()


def digest(path: Path) -> str:
    status = path.stat()
    return _digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@functools.lru_cache
def _digest(path: Path, *_status: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def without_secrets(text: str) -> str:
    """Text whose URLs have no user, password or query."""
    return re.sub(r"(?<=://)(?:[^\s/]*@)?([^\s?]*)\S*", r"\1", text)


def index_urls(config: Config) -> list[str]:
    """The address of a package's page on each index, with {package_name} to be filled in."""
    value = config.settings.get("index_urls", [])
    pages = []
    for entry in value if isinstance(value, list) else [value]:
        url = PYPI if entry == "PYPI" else entry
        if not isinstance(url, str) or not ADDRESS.fullmatch(url) or url.endswith("}/json"):
            raise Refusal(
                f"{config.where('index_urls')}: `index_urls` must hold the addresses of simple "
                'indexes, such as "https://example.com/simple", or "PYPI".'
            )
        pages.append(url if "{package_name}" in url else url.rstrip("/") + "/{package_name}/")
    return pages


class Sources:
    """Whatever is fetched is kept in the cache under its hash, and only once it is whole."""

    def __init__(self, config: Config, indexes: list[str], scratch: Path) -> None:
        self.config, self.indexes, self.scratch = config, indexes, scratch
        self.homes: dict[str, str] = {}  # for each name, its page on the first index that has one
        self.lock: dict[str, Package] = {}
        for name, entry in json.loads(LOCK.read_bytes())["packages"].items():
            facts = entry["version"], entry["file_name"], entry["sha256"]
            depends = tuple(map(canonicalize_name, entry["depends"]))
            self.lock[name] = Package(name, *facts, locked=True, depends=depends)

    def from_index(self, name: str, specifier: str) -> Package | None:
        """The newest wheel that fits. No index is asked after one that has the name."""
        if not self.indexes:
            return self._pip(name + specifier)[0]
        for index in self.indexes:
            page = index.replace("{package_name}", name)
            package, log = self._pip(name + specifier, page)
            status = re.search(r"Could not fetch URL \S+: (\d{3} )?", log)
            if status and status[1] == "404 ":
                continue
            if status or "Skipping page" in log:
                raise Refusal(
                    f"{self.config.where('index_urls')}: {without_secrets(page)} gave "
                    f"{f'error {status[1]}and ' if status and status[1] else ''}no list of wheels."
                )
            self.homes[name] = page
            return package
        return None

    def from_wheel(self, wheel: Path | str) -> Package:
        """A wheel given by its path or URL."""
        if package := self._pip(str(wheel))[0]:
            return package
        raise Refusal(f"{self.config.where('packages')}: {Path(wheel).name} does not fit Pyodide.")

    def _pip(self, wanted: str, page: str = "") -> tuple[Package | None, str]:
        """One wheel and pip's log. pip would judge dependencies by the host, so it takes none."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        # These override pip's config files, and unlike arguments no other user can read them.
        only = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": page, "PIP_CONSTRAINT": os.devnull}
        pip = subprocess.run(
            [
                *(sys.executable, "-P", "-X", "utf8", "-m", "pip", "download", "--no-deps"),
                *("--disable-pip-version-check", "--no-input", "--only-binary=:all:"),
                *("--platform", PLATFORM, "--python-version", PYTHON, "--implementation", "cp"),
                *("--log", folder / "log", "--dest", folder, "--", wanted),
            ],
            cwd=folder,
            env=os.environ | (only if page else {}),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        log = (folder / "log").read_text("utf-8", "replace") if (folder / "log").exists() else ""
        if not pip.returncode:
            [wheel] = folder.glob("*.whl")
            name, version, _, _ = parse_wheel_filename(wheel.name)
            package = Package(name, str(version), wheel.name, digest(wheel))
            self._keep(wheel, package)
            return package, log
        if "Retrying" in pip.stderr:
            raise Refusal(f"Could not reach the package index for {without_secrets(wanted)}.")
        if re.search("No matching distribution|ResolutionImpossible|different Python", pip.stderr):
            return None, log
        said = [line for line in pip.stderr.splitlines() if line.startswith("ERROR")]
        detail = f"pip could not fetch {wanted}.\n{said[0] if said else pip.stderr}"
        raise Refusal(f"{self.config.where('packages')}: {without_secrets(detail)}")

    def file(self, package: Package) -> Path:
        if not (path := self._path(package)).is_file():
            self._keep(self._download(package), package)
        return path

    def _path(self, package: Package) -> Path:
        return cache_folder() / package.sha256[:12] / package.file_name

    def _keep(self, draft: Path, package: Package) -> None:
        self._path(package).parent.mkdir(exist_ok=True)
        draft.replace(self._path(package))

    def _download(self, package: Package) -> Path:
        mirror = os.environ.get("MIZZLE_PYODIDE_URL")
        base = mirror or self.config.settings.get("packageBaseUrl", DISTRIBUTION)
        if not isinstance(base, str) or not ADDRESS.fullmatch(base):
            place = "MIZZLE_PYODIDE_URL" if mirror else self.config.where("packageBaseUrl")
            raise Refusal(f"{place}: a mirror must be an address such as {DISTRIBUTION}")
        url = f"{without_secrets(base).rstrip('/')}/{package.file_name}"
        request, draft = Request(url), self.scratch / package.file_name
        if login := urlsplit(base).netloc.rpartition("@")[0]:
            token = base64.b64encode(unquote(login).encode()).decode()
            request.add_unredirected_header("Authorization", f"Basic {token}")
        try:
            with urlopen(request, timeout=30) as response, draft.open("wb") as file:
                shutil.copyfileobj(response, file)
        except (OSError, HTTPException) as error:
            raise Refusal(
                f"{package.name} comes from Pyodide's distribution, and {url} could not be "
                f"fetched ({error}). MIZZLE_PYODIDE_URL can name a mirror."
            ) from error
        if digest(draft) != package.sha256:
            raise Refusal(f"{url} does not have the SHA-256 hash that Pyodide's lock file gives.")
        return draft
