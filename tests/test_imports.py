"""Which way imports point, and the package away from a page."""

import ast
import re
import sys
import types
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from importlib.util import resolve_name

import pytest

import mizzle
from mizzle.browser import page
from support.server import ROOT

LAYERS = [
    "effects",
    "stage tweening view",
    "region",
    "render",
    "input",
    "runtime",
    "browser",
    "physics motion space",
    "settings",
    "checks signals lazy",
]
"""A part may import itself, the parts on later lines and the standard library."""

DEPTH = {f"mizzle.{part}": k for k, line in enumerate(LAYERS) for part in line.split()}
DEPTH |= {"gallery": -2, "mizzle": -1}
FOREIGN = {"mizzle.browser": {"js", "pyodide"}, "gallery": {"js", "pyodide", "pyscript"}}
ON_THE_HOST = {"mizzle.cli", "mizzle.__main__"}
LAZY_INDEXES = {"mizzle", "mizzle.physics", "mizzle.motion"}
PUBLIC = {"mizzle", "mizzle.browser", "mizzle.checks"}
PUBLIC |= {"mizzle.physics", "mizzle.motion", "mizzle.space"}


def part_of(name):
    steps = name.split(".")
    return ".".join(steps[:2]) if steps[0] == "mizzle" else steps[0]


class File:
    def __init__(self, path, code):
        steps = path.removesuffix(".py").split("/")
        self.name, self.package = ".".join(steps).removesuffix(".__init__"), ".".join(steps[:-1])
        self.part, self.tree = part_of(self.name), ast.parse(code)

    def nodes(self, kind):
        return [node for node in ast.walk(self.tree) if isinstance(node, kind)]

    def imports(self):
        """Each dotted name that is imported, also in a function or for a type check, as bound."""
        for node in self.nodes(ast.Import):
            yield from ((each.name, each.asname or each.name) for each in node.names)
        for node in self.nodes(ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), self.package)
            yield from ((f"{module}.{a.name}", a.asname or a.name) for a in node.names)

    def uses(self):
        """What is imported, and each attribute that is read from it, as dotted names."""
        imports = list(self.imports())
        found = {name for name, _ in imports}
        for node in self.nodes(ast.Attribute):
            chain = re.match(r"[\w.]*", ast.unparse(node))[0]
            found |= {n + chain[len(b) :] for n, b in imports if chain.startswith(f"{b}.")}
        return found


def in_the_browser():
    paths = sorted((ROOT / "py").rglob("*.py"))
    files = (File(path.relative_to(ROOT / "py").as_posix(), path.read_bytes()) for path in paths)
    return [file for file in files if file.part not in ON_THE_HOST]


FILES = in_the_browser()
USERS = [file for file in FILES if file.part in ("gallery", "mizzle.effects")]


def home(name):
    """The dotted name, or for one of the lazy index the place where it is defined."""
    first, *rest = name.split(".")
    if first == "mizzle" and rest and rest[0] in mizzle._HOMES:
        return ".".join([first, mizzle._HOMES[rest[0]], *rest])
    return name


def wrong_way(file):
    parts = {part_of(home(name)) for name in file.uses()} - {file.part}
    below = {part for part, depth in DEPTH.items() if depth > DEPTH[file.part]}
    return parts - below - FOREIGN.get(file.part, set()) - sys.stdlib_module_names


def circle(files):
    """Some files that import each other, or None."""
    modules = {file.name for file in files}

    def module_of(name):
        while name and name not in modules:
            name = name.rpartition(".")[0]
        return name

    graph = {
        file.name: {module_of(home(name)) for name in file.uses()} - {file.name}
        for file in files
        if file.name not in LAZY_INDEXES
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def is_public(name):
    if name in PUBLIC:
        return True
    steps = name.split(".")
    at = 2 if part_of(name) in PUBLIC else 1
    module = import_module(".".join(steps[:at]))
    if module.__name__ == "mizzle.checks":  # It has no index: all that it defines is public.
        return not steps[at].startswith("_") and hasattr(module, steps[at])
    return steps[at] in module.__all__


def not_public(file):
    ours = {name for name in file.uses() if name.split(".")[0] == "mizzle"}
    return {name for name in ours if part_of(name) != file.part and not is_public(name)}


def underscored(file):
    return {node.attr for node in file.nodes(ast.Attribute) if is_underscored(node.attr)}


def is_underscored(name):
    return name.startswith("_") and not name.endswith("__")


def private_to_a_stage():
    """Every underscore name in the files of `Stage` and of the classes that it is made from."""
    bases = {each.__module__ for each in mizzle.Stage.__mro__}
    files = [file for file in FILES if file.name in bases]
    methods = {node.name for file in files for node in file.nodes(ast.FunctionDef)}
    return set(filter(is_underscored, methods)).union(*map(underscored, files))


PRIVATE = private_to_a_stage()


def prying(file):
    """What it touches of a stage's own, whatever the stage is called there."""
    return {
        ast.unparse(node)
        for node in file.nodes(ast.Attribute)
        if is_underscored(node.attr)
        and (owner := ast.unparse(node.value)) not in ("self", "super()")
        and (node.attr in PRIVATE or owner.endswith(("stage", "region")))
    }


def faults(check, files):
    return {file.name: found for file in files if (found := check(file))}


def test_the_checks_see_the_library_and_the_gallery():
    assert {file.part for file in FILES} == DEPTH.keys()
    assert {"gallery.shell", "mizzle.effects.rain"} < {file.name for file in USERS}


def test_imports_point_one_way_and_only_the_browser_package_imports_js():
    assert faults(wrong_way, FILES) == {}


def test_no_files_import_each_other_in_a_circle():
    assert circle(FILES) is None


def test_the_effects_and_the_gallery_use_only_public_names():
    assert faults(not_public, USERS) == {}


def test_the_effects_and_the_gallery_touch_nothing_private_of_a_stage():
    assert faults(prying, USERS) == {}


@pytest.mark.parametrize(
    ("path", "code", "wrong"),
    [
        ("mizzle/physics/a.py", "from ..browser import page", "mizzle.browser"),
        ("mizzle/motion/a.py", "import numpy", "numpy"),
        ("mizzle/stage/a.py", "def late():\n    from mizzle import rain", "mizzle.effects"),
        ("mizzle/stage/a.py", "from mizzle.tweening.card import Card", "mizzle.tweening"),
        ("mizzle/tweening/a.py", "from mizzle import View", "mizzle.view"),
        ("mizzle/view/a.py", "if TYPE_CHECKING:\n    import mizzle.stage.swarm", "mizzle.stage"),
        ("mizzle/render/a.py", "from mizzle import region", "mizzle.region"),
        ("mizzle/browser/a.py", "from pyscript import when", "pyscript"),
        ("mizzle/effects/a.py", "import js", "js"),
        ("mizzle/input/a.py", "from pyodide.ffi import to_js", "pyodide"),
        ("mizzle/effects/a.py", "from gallery import page", "gallery"),
        ("gallery/a.py", "from mizzle import cli", "mizzle.cli"),
    ],
)
def test_an_import_the_wrong_way_is_noticed(path, code, wrong):
    assert wrong_way(File(path, code)) == {wrong}


@pytest.mark.parametrize(
    "back",
    [
        "from . import a",
        "def late():\n    import mizzle.stage.a",
        "if TYPE_CHECKING:\n    from mizzle.stage.a import A",
        "from mizzle import Stage",
        "import mizzle\nmizzle.Stage()",
    ],
)
def test_a_circle_is_noticed(back):
    files = [
        File("mizzle/stage/stage.py", "from .a import A"),
        File("mizzle/stage/a.py", "from .b import B"),
    ]
    assert circle([*files, File("mizzle/stage/b.py", "")]) is None
    assert "mizzle.stage.b" in circle([*files, File("mizzle/stage/b.py", back)])


@pytest.mark.parametrize("path", ["gallery/a.py", "mizzle/effects/a.py"])
@pytest.mark.parametrize(
    "code",
    [
        "import mizzle\nmizzle.browser.page",
        "import mizzle as m\nm._HOMES",
        "from mizzle import browser\nbrowser.styles.css",
        "from mizzle.browser import page",
        "from mizzle.space.obj import load_obj",
        "from mizzle.stage.stage import Stage",
        "from mizzle import checks\nchecks._hidden",
    ],
)
def test_a_name_that_is_not_public_is_noticed(path, code):
    assert not_public(File(path, code))


@pytest.mark.parametrize("code", ["self.stage._anything", "made._ticker.request()", "s._emit()"])
def test_a_touch_of_what_is_private_to_a_stage_is_noticed(code):
    assert prying(File("gallery/a.py", code))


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
