"""Make py/mizzle/cli/assets: the browser runtime from npm, and bytecode for a fast start."""

import hashlib
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import deflate

from tools.files import ROOT, browser_files
from tools.pyscript import change, pyscript_files

ASSETS = ROOT / "py/mizzle/cli/assets"
MODULES = ROOT / "node_modules"
START = ROOT / "py/mizzle/cli/start"
BOX2D = MODULES / "box2d3-wasm/build/dist/es/compat"
SOLIDS = ROOT / "py/mizzle/stage/solids"
PYODIDE = MODULES / "pyodide"
SOURCE_MAP = re.compile(rb"(?m)^//# sourceMappingURL=.*")
INTERPRETER_HEAD = b"export { loadPyodide, version };"
"""It names the file's last function, so a download that is cut anywhere later does not parse."""


def run(program: str, *arguments: str) -> None:
    found = shutil.which(program)
    if not found:
        raise SystemExit(f"Building Mizzle needs Node 20 or later, and {program} is not on PATH.")
    subprocess.run([found, *arguments], cwd=ROOT, check=True)


def install_runtime() -> None:
    """Run `npm ci`, unless node_modules already holds what the lock names."""

    def versions(lock: Path) -> dict[str, str]:
        packages = json.loads(lock.read_bytes())["packages"]
        return {name: package["version"] for name, package in packages.items() if name}

    installed = MODULES / ".package-lock.json"
    if not installed.exists() or versions(installed) != versions(ROOT / "package-lock.json"):
        run("npm", "ci")


def precompile() -> dict[str, bytes]:
    """The files that tools/precompile.py writes, by name."""
    with tempfile.TemporaryDirectory() as folder:
        job = Path(folder)
        with zipfile.ZipFile(job / "sources.zip", "w", zipfile.ZIP_DEFLATED) as sources:
            for name in browser_files():
                sources.writestr(name, (ROOT / "py" / name).read_bytes())
        shutil.copytree(ROOT / "tools/browser", job / "browser")
        run("node", "tools/precompile.mjs", folder)
        names = ("python_stdlib.zip", "bytecode.zip", "other-modules.txt")
        return {name: (job / name).read_bytes() for name in names}


def notices() -> bytes:
    parts = [(ROOT / "tools" / name).read_bytes() for name in ("notices.txt", "box2d.txt")]
    for path in sorted([*MODULES.glob("*/LICENSE*"), *MODULES.glob("@*/*/LICENSE*")]):
        package = path.parent.relative_to(MODULES).as_posix()
        parts += [f"===== {package} =====\n".encode(), path.read_bytes()]
    return b"\n".join(parts)


def emscripten() -> bytes:
    """Pyodide's largest module as the body of a function, since no `import` can unpack it."""
    code = (PYODIDE / "pyodide.asm.mjs").read_text("utf-8").replace("import.meta.url", "moduleUrl")
    return ('"use strict";' + change(code, r"export default (\w+);", r"return \1;")).encode()


def short_lock() -> bytes:
    """A build gives Pyodide each wheel by its address, so it looks up only shared libraries."""
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    packages = lock["packages"].items()
    lock["packages"] = {k: v for k, v in packages if not v["file_name"].endswith(".whl")}
    return json.dumps(lock).encode()


def make_assets() -> None:
    install_runtime()
    licence = b"/*\n%b\n%b*/\n" % (
        (ROOT / "tools/box2d.txt").read_bytes(),
        (MODULES / "box2d3-wasm/LICENSE").read_bytes(),
    )
    for name, notice in (("Box2D.compat.mjs", licence), ("Box2D.compat.wasm", b"")):
        (SOLIDS / name).write_bytes(notice + (BOX2D / name).read_bytes())
    files = precompile()
    runtime = {
        "NOTICES.txt": notices(),
        "pyodide/python_stdlib_whole.zip": (PYODIDE / "python_stdlib.zip").read_bytes(),
        # Some hosts have no type for .mjs, and a browser then refuses it.
        "pyodide/pyodide.js": (PYODIDE / "pyodide.mjs").read_bytes(),
    }
    # Many hosts compress nothing. These are not named .gz, which some hosts unpack or hide.
    for name, data in {
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "pyodide.asm.js": emscripten(),
        "pyodide-lock.json": short_lock(),
        "python_stdlib.zip": files.pop("python_stdlib.zip"),
    }.items():
        runtime[f"pyodide/{name}.bin"] = bytes(deflate.gzip_compress(data, 12))  # 4% under zlib
    files["pyodide-lock.json"] = (PYODIDE / "pyodide-lock.json").read_bytes()
    parts = [(START / name).read_bytes() for name in ("download.js", "interpreter.js")]
    runtime["pyodide/interpreter.js"] = b"\n".join([INTERPRETER_HEAD, *parts])
    for name, data in pyscript_files(MODULES / "@pyscript/core/dist").items():
        runtime[f"pyscript/{name}"] = data
    for name in [name for name in runtime if name.endswith(".js")]:
        # The maps are not published, and Django's collectstatic stops at a missing one.
        runtime[name] = SOURCE_MAP.sub(b"", runtime[name])

    files |= {f"runtime/{name}": data for name, data in runtime.items()}
    files["runtime.hash"] = hashlib.sha256(b"".join(runtime.values())).hexdigest()[:12].encode()
    # File by file, so that a server that is running never finds the folder empty.
    for name, data in files.items():
        (ASSETS / name).parent.mkdir(parents=True, exist_ok=True)
        draft = ASSETS / "draft"
        draft.write_bytes(data)
        draft.replace(ASSETS / name)
    for path in list(ASSETS.rglob("*")):
        if path.is_file() and path.relative_to(ASSETS).as_posix() not in files:
            path.unlink()


if __name__ == "__main__":
    make_assets()
