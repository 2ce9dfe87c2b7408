"""Compile what a page imports at start. This runs inside Pyodide, with its job folder at /job."""

import ast
import hashlib
import importlib
import importlib.util
import marshal
import sys
import zipfile
import zlib
from pathlib import Path

JOB = Path("/job")
CHECKED, UNCHECKED = 0b11, 0b01  # the flags of hash-based bytecode, from PEP 552
BEFORE_OUR_IMPORTER = {
    "encodings/__init__.py",
    "encodings/aliases.py",
    "encodings/utf_8.py",
    "sitecustomize.py",
}


def bytecode(source: bytes, filename: str, flags: int) -> bytes:
    code = compile(source, filename, "exec", dont_inherit=True)
    header = importlib.util.MAGIC_NUMBER + flags.to_bytes(4, "little")
    return header + importlib.util.source_hash(source) + marshal.dumps(code)


def import_what_it_imports(source: bytes) -> None:
    """PyScript and the scenes need a page to run, but their standard imports do not."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [alias.name for alias in node.names]
            if isinstance(node, ast.ImportFrom):
                names = [node.module] if node.module and not node.level else []
            for name in names:
                if name.partition(".")[0] in {*sys.stdlib_module_names, "pyodide"}:
                    importlib.import_module(name)


def compile_sources() -> None:
    """Checked bytecode: Python ignores it if the source beside it is any different."""
    with zipfile.ZipFile(JOB / "bytecode.zip", "w") as out:
        for path in sorted(Path().rglob("*.py")):
            source = path.read_bytes()
            import_what_it_imports(source)
            name = hashlib.sha256(source).hexdigest()
            if path.parts[0] == "pyscript":
                name = importlib.util.cache_from_source(str(path))
            out.writestr(zipfile.ZipInfo(name), bytecode(source, str(path), CHECKED))


def compile_stdlib() -> None:
    """Add bytecode for every loaded module. The sources stay, for tracebacks and the rest."""
    stock = next(entry for entry in sys.path if entry.endswith(".zip"))
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    loaded = {spec.origin: spec.name for spec in specs if spec}
    table = {}
    with zipfile.ZipFile(stock) as old, zipfile.ZipFile(JOB / "python_stdlib.zip", "w") as new:
        sources = {name: old.read(name) for name in old.namelist()}
        sources["sitecustomize.py"] = (JOB / "sitecustomize.py").read_bytes()
        for name, source in sources.items():
            filename = f"{stock}/{name}"
            new.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED, 9)
            if name in BEFORE_OUR_IMPORTER:
                new.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(source, filename, UNCHECKED))
            elif filename in loaded:
                code = marshal.dumps(compile(source, filename, "exec", dont_inherit=True))
                table[loaded[filename]] = (filename, zlib.compress(code, 9))
        new.writestr(zipfile.ZipInfo("startup.marshal"), marshal.dumps(table))


importlib.import_module("mizzle")
# Reading package data, as the library does for its writer, imports more on first use.
importlib.import_module("importlib.resources").files("mizzle").joinpath("__init__.py").read_text()
compile_sources()
compile_stdlib()
