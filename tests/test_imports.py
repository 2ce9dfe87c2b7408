"""Which way imports point, and the package away from a page."""

import ast
import sys
import types
from importlib import import_module
from importlib.util import resolve_name

import pytest

import mizzle
from mizzle.browser import page
from support.server import ROOT

SHARED = {"mizzle.checks", "mizzle.settings"}
PURE = {"mizzle.physics", "mizzle.motion", "mizzle.space"}
FOREIGN = {"js", "pyodide"}
MAY_IMPORT = {
    "mizzle.checks": set(),
    "mizzle.settings": SHARED,
    **dict.fromkeys(PURE, SHARED),
    "mizzle.dom": SHARED | PURE | FOREIGN,
    "mizzle.effects": SHARED | PURE | {"mizzle.dom"},
    "mizzle": PURE | {"mizzle.dom", "mizzle.effects"},
    "gallery": PURE | FOREIGN | {"mizzle", "pyscript"},
}
"""All that runs in the browser. Each part may also import itself and the standard library."""

ON_THE_HOST = {"mizzle.cli", "mizzle.__main__"}


def part_of(name):
    steps = name.split(".")
    return ".".join(steps[:2]) if steps[0] == "mizzle" else steps[0]


def modules():
    """The part that each file belongs to, its path, its package and its syntax."""
    for path in sorted((ROOT / "py").rglob("*.py")):
        steps = path.relative_to(ROOT / "py").with_suffix("").parts
        part = part_of(".".join(steps).removesuffix(".__init__"))
        if part not in ON_THE_HOST:
            yield part, "/".join(steps), ".".join(steps[:-1]), ast.parse(path.read_bytes())


def imports(tree, package):
    """Each (module, name) that is imported, also inside functions. A whole module has no name."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((each.name, None) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            for each in node.names:
                if module == "mizzle" and each.name not in mizzle.__all__:
                    yield f"mizzle.{each.name}", None
                else:
                    yield module, each.name


def wrong_way(part, tree, package):
    allowed = MAY_IMPORT[part] | {part} | sys.stdlib_module_names
    return [module for module, _ in imports(tree, package) if part_of(module) not in allowed]


def not_public(tree, package):
    used = [each for each in imports(tree, package) if each[0].split(".")[0] == "mizzle"]
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in PURE | {"mizzle"}:
            used.append((ast.unparse(node.value), node.attr))
    return [
        f"{module}.{name}"
        for module, name in used
        if f"{module}.{name}" not in PURE
        and (module not in PURE | {"mizzle"} or name not in (None, *import_module(module).__all__))
    ]


def test_imports_point_one_way_and_the_browser_needs_only_the_standard_library():
    found = {path: wrong_way(part, tree, package) for part, path, package, tree in modules()}
    assert {"mizzle/dom/page", "gallery/shell"} < found.keys()
    assert {path: wrong for path, wrong in found.items() if wrong} == {}


def test_the_gallery_uses_only_public_names():
    gallery = [each for each in modules() if each[0] == "gallery"]
    found = {path: not_public(tree, package) for _, path, package, tree in gallery}
    assert {path: wrong for path, wrong in found.items() if wrong} == {}


@pytest.mark.parametrize(
    ("part", "code"),
    [
        ("mizzle.physics", "from ..dom import page"),
        ("mizzle.motion", "import numpy"),
        ("mizzle.dom", "def late():\n    from mizzle import rain"),
        ("mizzle.dom", "from pyscript import when"),
        ("mizzle.effects", "import js"),
        ("gallery", "from mizzle import cli"),
    ],
)
def test_an_import_the_wrong_way_is_noticed(part, code):
    assert wrong_way(part, ast.parse(code), part)


@pytest.mark.parametrize("code", ["mizzle.browser.page", "from mizzle.space.obj import load_obj"])
def test_a_name_that_is_not_public_is_noticed(code):
    assert not_public(ast.parse(code), "gallery")


@pytest.mark.parametrize("name", mizzle.__all__)
def test_every_public_name_imports_on_cpython(name):
    assert getattr(mizzle, name)


@pytest.mark.parametrize("name", ["rain", "cloud", "Stage"])
def test_what_needs_a_page_says_so_when_called(name):
    with pytest.raises(RuntimeError, match="needs a page: run it in a browser"):
        getattr(mizzle, name)()


def test_a_folder_named_js_is_not_taken_for_a_browser(monkeypatch):
    monkeypatch.setitem(sys.modules, "js", types.ModuleType("js"))
    with pytest.raises(RuntimeError, match="needs a page: run it in a browser"):
        page.window()


def test_in_a_worker_it_says_what_to_change(monkeypatch):
    monkeypatch.setitem(sys.modules, "js", types.SimpleNamespace(globalThis=object()))
    with pytest.raises(RuntimeError, match="take `worker` off"):
        page.window()


def test_on_micropython_it_says_what_to_change(monkeypatch):
    monkeypatch.setattr(sys.implementation, "name", "micropython")
    with pytest.raises(RuntimeError, match="needs Pyodide, not MicroPython"):
        mizzle.rain()
