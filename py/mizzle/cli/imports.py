"""Which files a piece of Python can be seen to need, by reading its imports.

Guessing short costs only time: the browser fetches a module that it turns out to want.
"""

import ast
import functools
import posixpath
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate

from mizzle.cli import extras
from mizzle.cli.references import python_tree

RUNS_ANY_CODE = {"eval", "exec", "eval_code", "eval_code_async"}


@dataclass
class Uses:
    """What some code mentions. `exports` are the homes of the names that a package loads on use."""

    modules: set[str] = field(default_factory=set)
    strings: set[str] = field(default_factory=set)
    asks_for: set[str] = field(default_factory=set)
    offers: set[str] = field(default_factory=set)
    """The modules of `extras` that it imports only if a page asks for them."""
    exports: dict[str, str] = field(default_factory=dict)
    runs_any_code: bool = False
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
    """A module's edges in the graph: its imports, and dotted names such as `mizzle.rain`."""

    def dotted(node: ast.AST) -> str | None:
        if isinstance(node, ast.Attribute):
            return (owner := dotted(node.value)) and f"{owner}.{node.attr}"
        return bound.get(node.id) if isinstance(node, ast.Name) else None

    def visit(node: ast.AST) -> None:
        match node:
            case ast.Import() | ast.ImportFrom():
                uses.modules.update(name for _, name in _imported(node, path))
                uses.runs_any_code |= any(alias.name in RUNS_ANY_CODE for alias in node.names)
            case ast.Name(id=name):
                uses.runs_any_code |= name in RUNS_ANY_CODE
            case ast.Attribute(attr=name):
                uses.modules.update(filter(None, [dotted(node)]))
                uses.runs_any_code |= name in RUNS_ANY_CODE
                uses.asks_for |= set() if dotted(node) else extras.asked_for(node)
            case ast.Call():
                uses.asks_for |= extras.asked_for(node)
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if alias := dotted(value):
                bound[name] = alias
            case ast.Constant(value=str(text)):
                uses.strings.add(text)
            case ast.If(test=ast.Name(id="TYPE_CHECKING"), body=body):
                if path.endswith("__init__.py"):
                    uses.exports.update(each for line in body for each in _imported(line, path))
                return
            case ast.AnnAssign(value=value):  # Its annotation may name what is never loaded.
                visit(value or ast.Pass())
                return
        for child in ast.iter_child_nodes(node):
            if child is not getattr(node, "returns", None) and not isinstance(child, ast.arg):
                visit(child)

    if not (tree := python_tree(source.decode("utf-8", "replace"))):
        return Uses(runs_any_code=True)
    bound = {"mizzle": "mizzle"}  # A page's scripts share their names.
    for node in ast.walk(tree):
        bound |= {
            name: home
            for name, home in _imported(node, path)
            if is_library(f"{home}/".replace(".", "/"))
        }
    uses = Uses()
    visit(tree)
    if path.startswith(("mizzle/stage/", "mizzle/render/")) and not extras.extra_of(
        module_name(path)
    ):
        uses.offers, uses.asks_for = set(filter(extras.extra_of, uses.modules)), set()
        uses.modules -= uses.offers
    uses.certain = {
        home.partition(".")[0] for line in tree.body for _, home in _imported(line, path)
    }
    return uses


def _imported(node: ast.AST, path: str) -> list[tuple[str, str]]:
    """Each name that a statement imports, with its full name."""
    if isinstance(node, ast.Import):
        return [(alias.asname or alias.name, alias.name) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        package = path.split("/")[: -node.level] if node.level else []
        base = ".".join(filter(None, [*package, node.module]))
        return [(alias.asname or alias.name, f"{base}.{alias.name}") for alias in node.names]
    return []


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
    asked: set[str] = set()
    offered: set[str] = set()

    def take(uses: Uses) -> None:
        asked.update(uses.asks_for)
        offered.update(uses.offers)
        found.anything |= uses.runs_any_code
        for imported in uses.modules:
            found.anything |= imported.startswith("mizzle.") and imported.endswith("*")
            for module in accumulate(imported.split("."), "{}.{}".format):
                package, _, name = module.rpartition(".")
                exports = (
                    scan(paths[package], files[paths[package]]).exports if package in paths else {}
                )
                if module in paths:
                    queue.append(paths[module])
                elif exports.get(name, module) != module:
                    take(Uses({exports[name]}))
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
        add(queue.pop())
        if wanted := {module for module in offered if extras.extra_of(module) in asked}:
            offered -= wanted
            take(Uses(wanted))
    return found
