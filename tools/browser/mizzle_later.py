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
"""From the name of each module that was left out to its path, and the archive that holds it."""


def download(name: str) -> bytes:
    """A file beside the interpreter. An `import` cannot await, so the page stands still for it."""
    from pyodide.ffi import JsException

    from js import XMLHttpRequest

    request = XMLHttpRequest.new()
    request.open("GET", _address(name), False)
    # A page may only wait for text. In this charset, a character's low byte is the file's byte.
    request.overrideMimeType("text/plain; charset=x-user-defined")
    try:
        request.send()
    except JsException:
        raise _failure(name) from None
    # Not str.encode(), whose codec is among the modules that this fetches.
    return _checked(name, codecs.utf_16_le_encode(request.responseText)[0][::2])


async def fetch(module: str) -> None:
    """Have a module's files ready for `import`, while the page goes on."""
    from pyodide.ffi import JsException

    import js

    if archive := _archive_of(module):
        try:
            data = (await (await js.fetch(_address(archive))).arrayBuffer()).to_bytes()
        except JsException:
            raise _failure(archive) from None
        _unpack(_checked(archive, data))


class Finder:
    """The last resort of an `import`."""

    def find_spec(
        self, fullname: str, path: "Sequence[str] | None", target: object = None
    ) -> "ModuleSpec | None":
        if not (archive := _archive_of(fullname)):
            return None
        from importlib.machinery import PathFinder

        _unpack(download(archive))
        return PathFinder.find_spec(fullname, path)


def _archive_of(module: str) -> str | None:
    """The archive to fetch for a module, or None if there is nothing to fetch."""
    if not os.path.exists(INDEX):
        return None
    import json

    with open(INDEX, "rb") as file:
        path, archive = json.load(file).get(module, ("", None))
    return None if os.path.exists(f"{HOME}/{path}") else archive


def _address(name: str) -> str:
    from pyodide_js import lockfileBaseUrl

    return f"{lockfileBaseUrl}{name}"


def _failure(name: str) -> ImportError:
    advice = "check your connection, and reload the page"
    return ImportError(f"{name.rpartition('/')[2]} could not be downloaded: {advice}")


def _checked(name: str, data: bytes) -> bytes:
    """A host may answer for a missing file with a page, and with any status."""
    if not data.startswith(b"PK"):
        raise _failure(name)
    return data


def _unpack(data: bytes) -> None:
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
