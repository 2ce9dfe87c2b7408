"""What the package carries for the browser: PyScript, Pyodide, the library and the gallery."""

import hashlib
import io
import posixpath
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from mizzle.cli.errors import Refusal

HERE = Path(__file__).resolve().parent
ASSETS = HERE / "assets"
RESERVED = "mizzle-runtime"  # the one folder that the commands add to a site
PRELOADER = ("failure.js", "download.js", "waiting.js", "preload.js")


def gallery_folder() -> Path:
    """The gallery in the wheel or, in an editable install, the checkout itself."""
    packaged = HERE / "gallery"
    return packaged if packaged.is_dir() else HERE.parents[2]


def library() -> dict[str, bytes]:
    """The library's files, by their path in the browser's file system."""
    package = HERE.parent
    return {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in package.rglob("*")
        if path.suffix in {".py", ".js", ".css", ".mjs", ".wasm"}
        and not path.is_relative_to(HERE)
        and path.name != "__main__.py"
        and not path.name.startswith(".")
    }


def hashed_name(name: str, data: bytes) -> str:
    stem, suffix = posixpath.splitext(name)
    return f"{RESERVED}/{stem}-{hashlib.sha256(data).hexdigest()[:12]}{suffix}"


def size_of(content: Path | bytes) -> int:
    return len(content) if isinstance(content, bytes) else content.stat().st_size


def start_script(parts: Sequence[str], first: str = "") -> bytes:
    """Some of the files in start/ as one script, which keeps its names to itself."""
    code = b"\n".join((HERE / "start" / name).read_bytes() for name in parts)
    return b'(() => {\n"use strict";\n%b%b})();\n' % (first.encode(), code)


class Runtime:
    """PyScript and Pyodide, in a folder named by their content so that caches cannot mix them."""

    def __init__(self) -> None:
        if not (ASSETS / "runtime.hash").exists():
            raise Refusal("The browser runtime is missing. In a checkout, run `make setup`.")
        self.folder = f"{RESERVED}/{(ASSETS / 'runtime.hash').read_text('ascii')}"
        self.files: dict[str, Path | bytes] = {
            f"{self.folder}/{path.relative_to(ASSETS / 'runtime').as_posix()}": path
            for path in (ASSETS / "runtime").rglob("*")
            if path.is_file()
        }
        script = start_script(PRELOADER)
        self.preloader = hashed_name("preload.js", script)
        self.files[self.preloader] = script
        self.interpreter = f"{self.folder}/pyodide/interpreter.js"
        self.modules = self._matching("pyscript/core-*.js", "pyscript/error-*.js", "pyodide/*.js")
        self.downloads = self._matching("pyodide/*.bin")
        self.whole_stdlib = f"{self.folder}/pyodide/python_stdlib_whole.zip"

    def _matching(self, *patterns: str) -> list[str]:
        return [name for glob in patterns for name in sorted(self.files) if Path(name).match(glob)]

    def pyscript(self, name: str) -> str:
        return f"{self.folder}/pyscript/{name}"


def zipped(entries: Mapping[str, bytes]) -> bytes:
    """An archive whose bytes depend on its entries alone."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(entries.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()
