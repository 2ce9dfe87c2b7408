"""Gathers what the sketch's frame needs to start Python, for js/sketch.js."""

import asyncio
import json
import sys
from pathlib import Path
from typing import Any

from pyodide.ffi import to_js

from js import DecompressionStream, Object, Response, Uint8Array, fetch

RUNNER = "gallery.scenes.playground.runner"
HOME = Path(__file__).resolve().parents[3]
INDEX = HOME / "mizzle/later.json"
WHOLE_STDLIB = "python_stdlib_whole.zip"  # tools/browser/sitecustomize.py looks for it in /lib.
PACKED = ".bin"  # A built site has the largest files with gzip.
FOLDERS = ("mizzle", "pyscript", "gallery/scenes/playground")


def js(value: object) -> Any:
    return to_js(value, dict_converter=Object.fromEntries)


async def gather() -> Any:
    """The interpreter comes from the browser's cache, and the Python from this page's files."""
    base = sys.modules["pyodide_js"].lockfileBaseUrl
    built_site = sys.modules.get("mizzle_later")
    names = {name: name for name in ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")}
    names |= {"emscripten": "pyodide.asm.js" if built_site else "pyodide.asm.mjs"}
    if built_site:
        names = {key: name + PACKED for key, name in names.items()}
    names |= {"loader": "pyodide.js" if built_site else "pyodide.mjs"}
    if built_site:
        names[WHOLE_STDLIB] = WHOLE_STDLIB
        # An `import` in the frame could not fetch what the gallery started without.
        for module in (RUNNER, *json.loads(INDEX.read_bytes())):
            if module == RUNNER or module.startswith("mizzle."):
                await built_site.fetch(module)
    contents = await asyncio.gather(*(_download(base, name) for name in names.values()))
    runtime = dict(zip(names, contents, strict=True))

    paths = [path for folder in FOLDERS for path in (HOME / folder).rglob("*.*")]
    files = [(str(path), path.read_bytes()) for path in paths if path != INDEX]
    if built_site:
        files.append((f"/lib/{WHOLE_STDLIB}", Uint8Array.new(runtime.pop(WHOLE_STDLIB))))
    return js({"base": base, "runtime": runtime, "files": files, "module": RUNNER})


async def _download(base: str, name: str) -> Any:
    for cache in ("force-cache", "reload"):
        response = await fetch(base + name, cache=cache)
        if response.ok and "html" not in (response.headers.get("content-type") or ""):
            if name.endswith(PACKED):
                response = Response.new(response.body.pipeThrough(DecompressionStream.new("gzip")))
            return await response.arrayBuffer()
    raise OSError(f"{name} could not be downloaded")
