"""A built site on a host: across builds, under a policy, and made from other tools' output."""

import base64
import hashlib
import io
import re
import shutil
import subprocess
import sys
import tarfile

import pytest
from playwright.sync_api import expect

from support.host import host
from support.server import ROOT

HEAD = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
CONFIG = """mizzle_later = ["level.py"]
[files]
"helper.py" = ""
"level.py" = ""
"lib.tar.gz" = "./*"
"""
MAIN = """import js, helper, mizzle, packed
from pyodide.ffi import create_proxy
async def level():
    return (await mizzle.load("level")).VERSION
js.window.level = create_proxy(level)
js.window.python = [VERSION, helper.VERSION, packed.VERSION].__str__()
"""


def version(n):
    archive, source = io.BytesIO(), f"VERSION = {n}".encode()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        entry = tarfile.TarInfo("packed.py")
        entry.size = len(source)
        tar.addfile(entry, io.BytesIO(source))
    return {
        "index.html": f'{HEAD}<script type="py" src="/main.py" config="pyscript.toml"></script>',
        "pyscript.toml": CONFIG,
        "main.py": f"VERSION = {n}\n{MAIN}",
        "helper.py": source,
        "level.py": source,
        "lib.tar.gz": archive.getvalue(),
    }


@pytest.fixture
def build(mizzle, tmp_path):
    def build(root):
        result = mizzle("build", root, "--out", tmp_path / "www/me")
        assert result.exit_code == 0, result.output
        return tmp_path / "www"

    return build


def test_a_page_keeps_to_the_python_of_its_own_build(project, build, page):
    with host(build(project(version(1))), {"Cache-Control": "max-age=600"}) as url:
        page.goto(f"{url}me/")
        assert page.wait_for_function("window.python").json_value() == "[1, 1, 1]"
        build(project(version(2)))
        assert page.evaluate("level()") == 1
        page.goto(f"{url}me/?again")  # A fresh page, with all else left to the cache.
        assert page.wait_for_function("window.python").json_value() == "[2, 2, 2]"


def test_only_one_earlier_builds_archives_are_kept(project, build):
    def archives(n):
        files = version(0) | {"helper.py": f"VERSION = {n}"}
        return set(build(project(files)).glob("me/mizzle-runtime/python-*.zip"))

    first, second, again, third = map(archives, (1, 2, 2, 3))
    assert first < second == again
    assert (len(third), third & first) == (2, set())


def test_modules_run_once_and_as_written_under_a_policy_with_a_hash(project, build, page):
    module = 'import "./s.js"; const s = "s"; await import(`./${s}.js`); window.done = true'
    digest = base64.b64encode(hashlib.sha256(module.encode()).digest()).decode()
    files = {
        "index.html": f'{HEAD}<script type="module">{module}</script>',
        "s.js": "window.runs = (window.runs ?? 0) + 1",
    }
    policy = {"Content-Security-Policy": f"script-src 'self' 'unsafe-eval' 'sha256-{digest}'"}
    with host(build(project(files)), policy) as url:
        page.goto(f"{url}me/")
        page.wait_for_function("window.done")
        assert page.evaluate("runs") == 1


@pytest.mark.parametrize("own_map", ["", '<script type="importmap">{"imports": {}}</script>'])
def test_a_module_that_imports_pyscript_from_a_cdn_gets_our_copy(
    project, build, serve, page, own_map
):
    module = """import { hooks } from "https://pyscript.net/releases/2025.8.1/core.js";
        window.hooks = Object.keys(hooks).join()"""
    markup = f'{HEAD}{own_map}<script type="module" src="js/a.js"></script>'
    www = build(project({"index.html": markup, "js/a.js": module}))
    page.route(re.compile("^https:"), lambda route: route.abort())
    page.goto(f"{serve(www)}me/")
    assert page.wait_for_function("window.hooks").json_value() == "main,worker"
    assert (www / "me/js/a.js").read_text() == module


@pytest.mark.parametrize(("language", "word"), [("en", "drizzling"), ("de", "Nieselregen")])
def test_mkdocs_material_still_searches(project, build, serve, page, language, word):
    theme = f"theme: {{name: material, font: false, language: {language}}}"
    root = project(
        {
            "mkdocs.yml": f"site_name: Weather\n{theme}\n",
            "docs/index.md": "# Home",
            "docs/kinds/soft.md": f"# Soft rain\n\n{word}",
        }
    )
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=root, check=True)
    page.route(re.compile("^https:"), lambda route: route.abort())
    page.goto(f"{serve(build(root / 'site'))}me/kinds/soft/")
    page.get_by_role("textbox").press_sequentially(word)
    expect(page.locator(".md-search-result__list")).to_contain_text("Soft rain", timeout=15_000)


@pytest.mark.parametrize("base", ["./", "/me/"])
def test_vites_worker_chunk_and_data_still_load(project, build, serve, page, base):
    main = """import table from "./table.csv?url&no-inline";
        const text = async (url) => (await fetch(url)).text();
        const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
        worker.onmessage = async ({ data }) => window.got = [data, await text(table),
          await text(`${import.meta.env.BASE_URL}towns.json`), (await import("./late.js")).late];"""
    root = project(
        {
            "index.html": f'{HEAD}<script type="module" src="./main.js"></script>',
            "main.js": main,
            "worker.js": """import sums from "./sums.bin?url&no-inline";
                fetch(sums).then((got) => got.text()).then(postMessage)""",
            "late.js": 'export const late = "late"',
            "table.csv": "table",
            "sums.bin": "sums",
            "public/towns.json": "towns",
        }
    )
    vite = [shutil.which("node"), ROOT / "tests/node_modules/vite/bin/vite.js"]
    subprocess.run([*vite, "build", "--base", base, "--logLevel", "error"], cwd=root, check=True)
    page.goto(f"{serve(build(root / 'dist'))}me/")
    assert page.wait_for_function("window.got").json_value() == ["sums", "table", "towns", "late"]


def test_a_nojekyll_that_is_there_already_is_kept(project, mizzle, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/.nojekyll").write_text("mine")
    assert mizzle("build", project({"index.html": ""}), "--out", tmp_path / "site").exit_code == 0
    assert (tmp_path / "site/.nojekyll").read_text() == "mine"


def test_the_pages_workflow_uploads_what_it_builds(mizzle, tmp_path, monkeypatch):
    workflow = (ROOT / "docs/deploying.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    mizzle("new", ".")
    assert mizzle(*re.search("run: mizzle (.*)", workflow)[1].split()).exit_code == 0
    uploaded = tmp_path / re.search(" path: (.*)", workflow)[1]
    assert {"index.html", ".nojekyll"} <= {path.name for path in uploaded.iterdir()}
