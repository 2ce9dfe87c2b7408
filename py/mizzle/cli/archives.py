"""A page's Python in archives: one to start with, and others that are fetched when asked for."""

import functools
import hashlib
import json
import posixpath
import sys
import zipfile
from collections.abc import Collection, Mapping, Sequence

from mizzle.cli.imports import Modules, is_library, module_name, needs, scan
from mizzle.cli.runtime import ASSETS, RESERVED, hashed_name, zipped

BYTECODE_TAG = "cpython-314"
BUILT_IN = {"js", "polyscript", "pyodide", "pyodide_js", "pyscript"}
SOLVER = "mizzle/stage/solids/"
"""A page fetches this, which is half the library's bytes, only if it uses it."""
INDEX = "mizzle/later.json"  # tools/browser/mizzle_later.py reads it
SOURCE = "<source>"  # the index's name for the archive of the library's source

Files = frozenset[tuple[str, bytes]]


class Archives:
    """`files` maps names in the site to archives, of which `first` is the one to start with.

    `whole_stdlib` says that the page is known to import more than start-up does. `missing` are the
    modules that its scripts cannot start without, and that nothing here supplies.
    """

    def __init__(
        self,
        own: Files,
        scripts: Sequence[bytes],
        later: Collection[str],
        library: Files,
        *,
        runs_more: bool,
        with_pyscript: bool = True,
    ) -> None:
        """`later` are those of `own` that may wait. `runs_more` is for code that cannot be read."""
        self.files: dict[str, bytes] = {}
        self._with_pyscript = with_pyscript
        self._shipped, own_paths = dict(library), {path for path, _ in own}
        self._sources = sources = self._shipped | dict(own)
        inline = {f"<script {number}>.py": script for number, script in enumerate(scripts)}
        at_once = own_paths - self._shipped.keys() - set(later)
        # A folder that is there without its __init__.py would be imported as an empty package.
        at_once |= {f"{folder}__init__.py" for folder in _folders({INDEX, *at_once})} & set(sources)
        modules = Modules(sources | inline)
        start = needs([*inline, *_python(at_once)], modules)
        anything = runs_more or start.anything
        others = (ASSETS / "other-modules.txt").read_text("utf-8").split()
        self.whole_stdlib = anything or not start.outside.isdisjoint(others)

        # At any depth, since a script may add to sys.path.
        supplied = {step for path in own_paths for step in module_name(path).split(".")} | {
            "mizzle"
        }
        certain = {name for path, code in inline.items() for name in scan(path, code).certain}
        self.missing = (
            set() if anything else certain - supplied - sys.stdlib_module_names - BUILT_IN
        )

        present = (at_once | start.files | self._library(anything)) - inline.keys()
        absent = sources.keys() - present
        solver = {path for path in absent if path.startswith(SOLVER)}
        homes: dict[str, str] = {}
        for group in filter(None, (absent - solver, solver)):
            homes |= dict.fromkeys(_python(group), self._add(group))
        # Each module that only a program can ask for gets an archive with all that it imports.
        imported = {name for path in later for name in _imports(path, sources)}
        for path in absent.intersection(later):
            if module_name(path) not in imported:
                wanted = needs([path], modules)
                homes[path] = self._add((wanted.files | self._library(wanted.anything)) - present)
        index = {
            module_name(path): (path, "../.." + homes[path].removeprefix(RESERVED))
            for path in sorted(homes)
        }
        source = _source(frozenset((p, sources[p]) for p in _python(sources) if is_library(p)))
        self.files[name := hashed_name("source.zip", source)] = source
        index[SOURCE] = (SOURCE, "../.." + name.removeprefix(RESERVED))
        # No import can ask for a package that is only a folder, so those are there from the start.
        bare = {folder for folder in _folders(absent) if f"{folder}__init__.py" not in sources}
        there = bare | _folders(present)
        bare = {folder for folder in bare if _folders({folder}) <= there}
        sources |= dict.fromkeys(bare, b"")
        self.first = self._add(present | bare, json.dumps(index).encode())

    def _library(self, wanted: bool) -> set[str]:
        return {path for path in self._shipped if wanted and not path.startswith(SOLVER)}

    def _add(self, paths: Collection[str], index: bytes = b"") -> str:
        files = frozenset((path, self._sources[path]) for path in paths)
        pyscript = self._with_pyscript and bool(index)
        data = _pack(files, index, pyscript, (ASSETS / "bytecode.zip").stat().st_mtime_ns)
        name = hashed_name("python.zip" if index else "later.zip", data)
        self.files[name] = data
        return name


archives_for = functools.lru_cache(1000)(Archives)  # Many pages may run the same Python.


def _python(paths: Collection[str]) -> list[str]:
    return [path for path in paths if path.endswith(".py")]


def _folders(paths: Collection[str]) -> set[str]:
    return {path[: k + 1] for path in paths for k, char in enumerate(path) if char == "/"}


def _imports(path: str, sources: Mapping[str, bytes]) -> set[str]:
    modules = scan(path, sources[path]).modules
    return modules | {module.rpartition(".")[0] for module in modules}


@functools.lru_cache(10)
def _source(files: Files) -> bytes:
    return zipped(dict(files))


@functools.lru_cache(100)  # `serve` plans the site again at every change.
def _pack(files: Files, index: bytes, pyscript: bool, _bytecode_made: int) -> bytes:
    """The files with what bytecode we have, which for the library replaces the source."""
    entries = dict(files)
    with zipfile.ZipFile(ASSETS / "bytecode.zip") as bytecode:
        compiled = set(bytecode.namelist())
        for name, source in files:
            digest = hashlib.sha256(source).hexdigest()
            if not name.endswith(".py") or digest not in compiled:
                continue
            if is_library(name):
                del entries[name]
                entries[f"{name}c"] = bytecode.read(digest)
            else:
                folder, module = posixpath.split(name.removesuffix(".py"))
                cached = posixpath.join(folder, "__pycache__", f"{module}.{BYTECODE_TAG}.pyc")
                entries[cached] = bytecode.read(digest)
        if index:
            entries[INDEX] = index
        if pyscript:
            entries |= {name: bytecode.read(name) for name in compiled if "/" in name}
    return zipped(entries)
