"""A page's Python in archives: one to start with, and others that are fetched when asked for."""

import functools
import hashlib
import json
import posixpath
import sys
import zipfile
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from mizzle.cli.extras import SOLVER, STAGE, extra_of
from mizzle.cli.imports import Modules, is_library, module_name, needs, scan
from mizzle.cli.runtime import ASSETS, RESERVED, hashed_name, zipped

BYTECODE_TAG = "cpython-314"
BUILT_IN = {"js", "polyscript", "pyodide", "pyodide_js", "pyscript"}
INDEX = "mizzle/later.json"  # tools/browser/mizzle_later.py reads it
SOURCE = "<source>"  # the index's name for the archive of the library's source

Files = frozenset[tuple[str, bytes]]
Index = dict[str, tuple[str, list[str]]]
"""From a module's name to its path, and the archives that hold it and what it imports."""


class Archives:
    """`files` maps names in the site to archives, of which `first` is the one to start with.

    `later` gives the archives of each module that only `mizzle.load` can ask for.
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
        # Only a program can ask for a module that no other imports.
        imported = {name for path in later for name in _imports(path, sources)}
        roots = [path for path in _python(absent & {*later}) if module_name(path) not in imported]
        index = self._split(absent, roots, modules)
        self.later = {name: index[name][1] for name in sorted(map(module_name, roots))}
        source = _source(frozenset((p, sources[p]) for p in _python(sources) if is_library(p)))
        self.files[name := hashed_name("source.zip", source)] = source
        index[SOURCE] = (SOURCE, [name])
        index = {key: (path, list(map(_address, names))) for key, (path, names) in index.items()}
        # No import can ask for a package that is only a folder, so those are there from the start.
        bare = {folder for folder in _folders(absent) if f"{folder}__init__.py" not in sources}
        there = bare | _folders(present)
        bare = {folder for folder in bare if _folders({folder}) <= there}
        sources |= dict.fromkeys(bare, b"")
        self.first = self._add(present | bare, json.dumps(index).encode())

    def _split(self, absent: set[str], roots: Sequence[str], modules: Modules) -> Index:
        """Files that the same roots need share an archive, so that none is fetched twice."""
        users: dict[str, set[str]] = {path: set() for path in sorted(absent)}
        stage = {STAGE} & modules.files.keys() - absent  # A root may ask more of the page's own.
        for root in roots:
            wanted = needs([root, *stage], modules)
            for path in (wanted.files | self._library(wanted.anything)) & absent:
                users[path].add(root)
        groups = defaultdict(list)
        for path, its_users in users.items():
            unforeseen = [SOLVER] if _is_solver(path) else []
            groups[frozenset(its_users or unforeseen)].append(path)
        names = {key: self._add(paths) for key, paths in groups.items()}
        by_user = defaultdict(list)
        for key in groups:
            for root in key:
                by_user[root].append(key)
        index: Index = {}
        for key, paths in groups.items():
            # Whatever needs a module needs all that it imports.
            wider = [each for each in by_user[min(key)] if each >= key] if key else [key]
            archives = [names[each] for each in wider]
            index |= {module_name(path): (path, archives) for path in _python(paths)}
        return index

    def _library(self, wanted: bool) -> set[str]:
        return {path for path in self._shipped if wanted and not _is_solver(path)}

    def _add(self, paths: Collection[str], index: bytes = b"") -> str:
        files = frozenset((path, self._sources[path]) for path in paths)
        pyscript = self._with_pyscript and bool(index)
        data = _pack(files, index, pyscript, (ASSETS / "bytecode.zip").stat().st_mtime_ns)
        name = hashed_name("python.zip" if index else "later.zip", data)
        self.files[name] = data
        return name


archives_for = functools.lru_cache(1000)(Archives)  # Many pages may run the same Python.


def _address(name: str) -> str:
    """From the interpreter's folder."""
    return "../.." + name.removeprefix(RESERVED)


def _is_solver(path: str) -> bool:
    return extra_of(module_name(path)) == SOLVER


def _python(paths: Collection[str]) -> list[str]:
    return [path for path in paths if path.endswith(".py")]


def _folders(paths: Collection[str]) -> set[str]:
    return {path[: k + 1] for path in paths for k, char in enumerate(path) if char == "/"}


def _imports(path: str, sources: Mapping[str, bytes]) -> set[str]:
    modules = scan(path, sources[path]).modules
    return modules | {module.rpartition(".")[0] for module in (*modules, module_name(path))}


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
