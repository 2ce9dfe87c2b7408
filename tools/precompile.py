"""Compile what a page imports at start. This runs inside Pyodide, with its job folder at /job."""

import ast
import hashlib
import importlib
import importlib.util
import marshal
import sys
import zipfile
from importlib.machinery import FrozenImporter
from pathlib import Path
from types import CodeType

JOB = Path("/job")
CHECKED, UNCHECKED = 0b11, 0b01  # the flags of hash-based bytecode, from PEP 552
BEFORE_OUR_IMPORTER = ("encodings/__init__.py", "encodings/aliases.py", "encodings/utf_8.py")


def drop_private_help(function: ast.FunctionDef) -> None:
    """Nothing reads the docstring or the annotations of a private function as a page runs."""
    if function.name.startswith("_") and not function.name.startswith("__"):
        function.returns = None
        for node in ast.walk(function.args):
            if isinstance(node, ast.arg):
                node.annotation = None
        if ast.get_docstring(function):
            function.body[0] = ast.copy_location(ast.Pass(), function.body[0])


def compiled(source: bytes, filename: str, optimize: int = 0) -> CodeType:
    """Without columns, the instructions of a line share one entry in the table of places."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.expr | ast.stmt):
            node.col_offset = node.end_col_offset = 0
        if "/mizzle/" in filename and isinstance(node, ast.FunctionDef):
            drop_private_help(node)
    return compile(tree, filename, "exec", dont_inherit=True, optimize=optimize)


def bytecode(source: bytes, filename: str, flags: int) -> bytes:
    header = importlib.util.MAGIC_NUMBER + flags.to_bytes(4, "little")
    return header + importlib.util.source_hash(source) + marshal.dumps(compiled(source, filename))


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
            out.writestr(zipfile.ZipInfo(name), bytecode(source, str(path.resolve()), CHECKED))


def compile_stdlib() -> None:
    """An archive with the bytecode of every loaded module, and the names of all the others."""
    stock = next(entry for entry in sys.path if entry.endswith(".zip"))
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    loaded = {spec.origin for spec in specs if spec}
    with zipfile.ZipFile(stock) as whole:
        sources = {name: whole.read(name) for name in whole.namelist() if name.endswith(".py")}
    table, others = {}, set()
    for name, source in sources.items():
        filename = f"{stock}/{name}"
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if filename in loaded:
            table[module] = compiled(source, filename, optimize=2)
        elif not (FrozenImporter.find_spec(module) or module in sys.builtin_module_names):
            others.add(module)

    first = {name: sources[name] for name in BEFORE_OUR_IMPORTER}
    first |= {path.name: path.read_bytes() for path in sorted(JOB.glob("browser/*.py"))}
    with zipfile.ZipFile(JOB / "python_stdlib.zip", "w") as new:
        for name, source in first.items():
            new.writestr(
                zipfile.ZipInfo(f"{name}c"), bytecode(source, f"{stock}/{name}", UNCHECKED)
            )
        new.writestr(zipfile.ZipInfo("startup.marshal"), marshal.dumps((table, others)))
    (JOB / "other-modules.txt").write_text("\n".join(sorted(others)))


importlib.import_module("mizzle")
compile_sources()
compile_stdlib()
