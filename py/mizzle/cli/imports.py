"""Which files a piece of Python can be seen to need, by reading its imports.

Guessing short costs only time: the browser fetches a module that it turns out to want.
"""

import ast
import functools
import posixpath
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate

from mizzle.cli.references import python_tree

RUNS_ANY_CODE = {"eval", "exec", "eval_code", "eval_code_async"}


@dataclass
class Uses:
    """What some code mentions. `later` is what more it imports, if a name is ever mentioned."""

    modules: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    strings: set[str] = field(default_factory=set)
    later: dict[str, "Uses"] = field(default_factory=dict)
    certain: set[str] = field(default_factory=set)
    """The packages that it imports as it starts, with no `if` or `try`."""


@dataclass
class Needs:
    files: set[str] = field(default_factory=set)
    outside: set[str] = field(default_factory=set)
    """The imported names that are none of those files."""
    anything: bool = False
    """Whether it runs code that cannot be read here."""


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def is_library(path: str) -> bool:
    return path.startswith("mizzle/")


@functools.lru_cache(100_000)
def scan(path: str, source: bytes) -> Uses:
    """A library function counts only if something names it, as does a name that loads on use."""

    def visit(node: ast.AST, into: Uses) -> None:
        match node:
            case ast.Import(names=aliases):
                into.modules.update(alias.name for alias in aliases)
            case ast.ImportFrom(module=module, names=aliases, level=level):
                package = path.split("/")[:-level] if level else []
                base = ".".join(filter(None, [*package, module]))
                into.modules.update(f"{base}.{alias.name}" for alias in aliases)
                into.names.update(alias.name for alias in aliases)
            case ast.Name(id=name) | ast.Attribute(attr=name):
                into.names.add(name)
            case ast.Constant(value=str(text)):
                uses.strings.add(text)
            case ast.If(test=ast.Name(id="TYPE_CHECKING"), body=body):
                for line in body:
                    if isinstance(line, ast.ImportFrom) and path.endswith("__init__.py"):
                        for alias in line.names:
                            uses.later[alias.name] = Uses({f"{line.module}.{alias.name}"})
                return
            case ast.AnnAssign(value=value):  # Its annotation may name what is never loaded.
                visit(value or ast.Pass(), into)
                return
            case ast.FunctionDef(name=name) if is_library(path) and not name.startswith("__"):
                into = uses.later.setdefault(name, Uses())
        for child in ast.iter_child_nodes(node):
            visit(child, into)

    uses = Uses()
    if tree := python_tree(source.decode("utf-8", "replace")):
        visit(tree, uses)
        first = Uses()
        for line in tree.body:
            if isinstance(line, ast.Import | ast.ImportFrom):
                visit(line, first)
        uses.certain = {module.partition(".")[0] for module in first.modules}
    else:
        uses.names |= RUNS_ANY_CODE
    return uses


class Modules:
    """Source files by their paths, indexed once so that `needs` costs only what it finds."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self.paths = {module_name(path): path for path in files if path.endswith(".py")}
        self.resources = [path for path in files if is_library(path) and not path.endswith(".py")]


def needs(roots: Iterable[str], modules: Modules) -> Needs:
    """What the modules at the paths `roots` need, among `modules` and beyond them."""
    files, paths, resources = modules.files, modules.paths, modules.resources
    queue = list(roots)
    found = Needs()
    names: set[str] = set()
    waiting: list[tuple[str, Uses]] = []

    def take(uses: Uses) -> None:
        names.update(uses.names)
        waiting.extend(uses.later.items())
        for imported in uses.modules:
            found.anything |= imported.startswith("mizzle.") and imported.endswith("*")
            for module in accumulate(imported.split("."), "{}.{}".format):
                if module in paths:
                    queue.append(paths[module])
                else:
                    found.outside.add(module)

    def add(path: str) -> None:
        if path not in found.files:
            found.files.add(path)
            uses = scan(path, files[path])
            take(uses)
            take(Uses({module_name(path)}))  # Its packages.
            quoted = {posixpath.basename(text) for text in uses.strings}
            found.files.update(name for name in resources if posixpath.basename(name) in quoted)

    while queue:
        while queue:
            add(queue.pop())
        while ready := [uses for name, uses in waiting if name in names]:
            waiting[:] = [each for each in waiting if each[0] not in names]
            for uses in ready:
                take(uses)
    found.anything |= not names.isdisjoint(RUNS_ANY_CODE)
    return found
