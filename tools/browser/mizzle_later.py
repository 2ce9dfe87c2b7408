"""Goes into the browser's standard library, to fetch the modules that a page started without.

It is imported before most of that library can be, so its functions import what they use.
"""

import codecs
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec

HOME = os.getcwd()
INDEX = f"{HOME}/mizzle/later.json"
"""From the name of each module that was left out to its path, and the archives that it needs."""
SOURCE = "<source>"
"""In the index, this stands for the source of the library, whose modules come as bytecode."""
_index: dict[str, tuple[str, list[str]]] = {}
_unpacked: set[str] = set()


def download(name: str) -> bytes:
    """A file beside the interpreter. An `import` cannot await, so the page stands still for it."""
    from pyodide.ffi import JsException

    from js import XMLHttpRequest

    for again in (False, True):
        request = XMLHttpRequest.new()
        request.open("GET", _address(name), False)
        if again:  # The wrong answer may be in the browser's cache.
            request.setRequestHeader("Cache-Control", "no-cache")
        # A page may only wait for text. In this charset, a character's low byte is the file's.
        request.overrideMimeType("text/plain; charset=x-user-defined")
        try:
            request.send()
        except JsException:
            continue
        # Not str.encode(), whose codec is among the modules that this fetches.
        if _is_whole(data := codecs.utf_16_le_encode(request.responseText)[0][::2]):
            return data
    raise _failure(name)


async def fetch(module: str) -> None:
    """Have a module's files ready for `import`, while the page goes on."""
    import asyncio

    archives = _archives_of(module)
    _unpack_all(archives, await asyncio.gather(*map(_fetch, archives)))


async def _fetch(archive: str) -> bytes:
    from pyodide.ffi import JsException

    import js

    for cache in ("default", "reload"):
        try:
            response = await js.fetch(_address(archive), cache=cache)
            data: bytes = (await response.arrayBuffer()).to_bytes()
        except JsException:
            continue
        if _is_whole(data):
            return data
    raise _failure(archive)


def _unpack_all(archives: list[str], contents: list[bytes]) -> None:
    """All or none, since a module that is here is taken to have what it needs."""
    for data in contents:
        unpack(data)
    _unpacked.update(archives)


class Finder:
    """The last resort of an `import`."""

    def find_spec(
        self, fullname: str, path: "Sequence[str] | None", target: object = None
    ) -> "ModuleSpec | None":
        if not (archives := _archives_of(fullname)):
            return None
        from importlib.machinery import PathFinder

        _unpack_all(archives, [download(archive) for archive in archives])
        return PathFinder.find_spec(fullname, path)


def install() -> None:
    """Have `import` fetch what is missing, and a traceback or `inspect` the library's source."""
    from functools import cache
    from importlib import machinery

    @cache  # A failure is kept too, or every line of a traceback would wait for it again.
    def sources() -> dict[str, bytes]:
        import io
        import zipfile

        try:
            if not (archives := _archives_of(SOURCE)):
                return {}
            with zipfile.ZipFile(io.BytesIO(download(*archives))) as files:
                return {f"{HOME}/{name}c": files.read(name) for name in files.namelist()}
        except ImportError:
            return {}

    class BytecodeLoader(machinery.SourcelessFileLoader):
        def get_source(self, fullname: str) -> str | None:  # type: ignore[override]
            return sources().get(self.path, b"").decode() or None

    hook = machinery.FileFinder.path_hook(
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
        (BytecodeLoader, machinery.BYTECODE_SUFFIXES),
    )
    sys.path_hooks.insert(0, hook)
    sys.path_importer_cache.clear()
    sys.meta_path.append(Finder())


def _archives_of(module: str) -> list[str]:
    """Those that a module needs, and that have not been fetched."""
    if not _index and os.path.exists(INDEX):  # It comes with the page's first archive.
        import json

        with open(INDEX, "rb") as file:
            _index.update(json.load(file))
    path, archives = _index.get(module, ("", []))
    if any(os.path.exists(f"{HOME}/{path}{end}") for end in ("", "c")):
        return []
    return [archive for archive in archives if archive not in _unpacked]


def _address(name: str) -> str:
    from pyodide_js import lockfileBaseUrl

    return f"{lockfileBaseUrl}{name}"


def _failure(name: str) -> ImportError:
    advice = "check your connection, and reload the page"
    return ImportError(f"{name.rpartition('/')[2]} could not be downloaded: {advice}")


def _is_whole(data: bytes) -> bool:
    """A host may answer with a page, or with half of the file, and with any status."""
    return data.startswith(b"PK") and data[-22:].startswith(b"PK\5\6")  # the closing record


def unpack(data: bytes) -> None:
    """Add the files of an archive that are not here yet."""
    import io
    import zipfile
    from importlib.machinery import FileFinder

    with zipfile.ZipFile(io.BytesIO(data)) as files:
        missing = [name for name in files.namelist() if not os.path.exists(f"{HOME}/{name}")]
        files.extractall(HOME, missing)
    # Not importlib.invalidate_caches(), which imports half of the standard library.
    for finder in sys.path_importer_cache.values():
        if isinstance(finder, FileFinder):
            finder.invalidate_caches()
