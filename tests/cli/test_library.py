"""The library alone, added to other people's pages by the lines in docs/installing.md."""

import json
import re
import subprocess
import sys
import zipfile

import pytest

from support.server import ROOT

DOC = (ROOT / "docs/installing.md").read_text("utf-8")
CURRENT = ROOT / "node_modules/pyodide"
OLDEST = ROOT / "tests/oldest/node_modules/pyodide-oldest"
BODY = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script>window.mizzleClock = {}</script>
<h1>Some words</h1><p>More words</p><button>Buy</button><div id="box">box</div>"""
EFFECTS = """
import js, mizzle
for name in mizzle.__all__:
    getattr(mizzle, name)
mizzle.rain()
mizzle.snow(onto="p")
mizzle.confetti("button")
mizzle.shatter("h1")
mizzle.animate("#box", x=100)
mizzle.draggable("button")
js.window.started = True
"""


def documented(language):
    return re.search(rf"(?s)```{language}\n([^`]*mizzle\.zip.*?)```", DOC)[1]


@pytest.fixture
def archive(mizzle, tmp_path):
    assert mizzle("library", "--out", tmp_path / "mizzle.zip").exit_code == 0
    return tmp_path / "mizzle.zip"


def test_it_is_small_and_holds_only_source_box2d_and_the_licences(archive):
    with zipfile.ZipFile(archive) as library:
        assert b"MIT" in library.read("mizzle/LICENSE")
        assert b"Erin Catto" in library.read("mizzle/stage/solids/Box2D.compat.mjs")
        assert [name for name in library.namelist() if "/cli/" in name or ".pyc" in name] == []
    assert archive.stat().st_size < 600_000


def test_it_imports_and_reads_its_data_without_being_unpacked(archive):
    code = (
        "import sys; sys.path.insert(0, sys.argv[1]); from mizzle.browser import page;"
        "assert '.zip' in page.__file__ and page.resource('render/writer.js')"
    )
    subprocess.run([sys.executable, "-I", "-S", "-c", code, archive], check=True)


def test_it_replaces_itself_and_nothing_else(archive, mizzle):
    assert mizzle("library", "--out", archive).exit_code == 0
    archive.write_text("mine")
    assert "was kept" in mizzle("library", "--out", archive).output
    assert archive.read_text() == "mine"


def test_the_docs_claim_the_oldest_pyodide_that_is_tested():
    assert f"Pyodide {json.loads((OLDEST / 'package.json').read_bytes())['version']}" in DOC


def bare_page():
    return f"""<script type="module">
    import {{ loadPyodide }} from "./pyodide/pyodide.mjs";
    const pyodide = await loadPyodide();
    {documented("js")}
    await pyodide.runPythonAsync({json.dumps(EFFECTS)});</script>"""


def pyscript_page():
    return f"""<script type="module" src="pyscript/core.js"></script>
    <py-config>interpreter = "./pyodide/pyodide.mjs"\n{documented("toml")}</py-config>
    <script type="py">{EFFECTS}</script>"""


@pytest.mark.parametrize(
    ("markup", "pyodide"),
    [(pyscript_page, CURRENT), (bare_page, CURRENT), (bare_page, OLDEST)],
    ids=["pyscript", "pyodide", "oldest"],
)
def test_effects_run_on_an_existing_page(archive, serve, page, markup, pyodide):
    folder, errors = archive.parent, []
    (folder / "pyodide").symlink_to(pyodide)
    (folder / "pyscript").symlink_to(ROOT / "node_modules/@pyscript/core/dist")
    (folder / "index.html").write_text(BODY + markup(), "utf-8")
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    with page.expect_event("console", lambda m: m.type == "error" or m.text == "started"):
        page.add_init_script(
            "Object.defineProperty(window, 'started', { set: () => console.log('started') })"
        )
        page.add_init_script("addEventListener('error', (event) => console.error(event.message))")
        page.goto(serve(folder))
    assert errors == []
    page.evaluate("mizzleClock.advance(1, 20)")
    for kind in ("drop", "confetti", "piece"):
        assert page.locator(f".mizzle-{kind} >> visible=true").count() > 1, kind
    page.evaluate("mizzleClock.advance(2, 20)")
    page.wait_for_function("document.querySelector('#box').getBoundingClientRect().x > 100")
    assert errors == []
