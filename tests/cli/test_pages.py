"""Pages and configs, as people write them."""

import io
import json
import zipfile

import pytest

from mizzle.cli.errors import Refusal
from mizzle.cli.markup import Markup
from mizzle.cli.site import plan_site
from mizzle.cli.urls import resolve


def archive_of(site, page="index.html"):
    script = next(tag for tag in Markup(site.files[page]).tags if tag.get("config"))
    [url] = json.loads(script.get("config"))["files"]
    return zipfile.ZipFile(io.BytesIO(site.files[resolve(url, page)]))


@pytest.mark.parametrize(
    "url",
    [
        "https://pyscript.net/releases/2026.3.1/core.js",
        "//pyscript.net/snapshots/2024.1.1.RC2/core.js?x=1",
        "https://pyscript.net/latest/pyscript.js",
        "https://cdn.jsdelivr.net/npm/@pyscript/core@0.7.31/dist/core.js",
        "https://cdn.jsdelivr.net/npm/@pyscript/core",
        "https://unpkg.com/@pyscript/core@latest/dist/core.js",
        "node_modules/@pyscript/core/dist/core.js",
    ],
)
def test_any_pyscript_url_becomes_our_copy(project, url):
    page = f"<SCRIPT defer integrity=sha384-x SRC='{url}'></SCRIPT><script type=py></script>"
    site = plan_site(project({"a/index.html": page}))
    [loader] = [tag for tag in Markup(site.files["a/index.html"]).tags if "core" in tag.get("src")]
    assert resolve(loader.get("src"), "a/index.html") == site.runtime.pyscript("core.js")
    assert (loader.get("type"), loader.get("integrity")) == ("module", "")


def test_modules_that_import_pyscript_import_our_copy(project):
    script = 'import { hooks } from "https://pyscript.net/releases/2025.8.1/core.js";'
    page = f'<script type="module">{script}</script><script src="js/a.js"></script>'
    site = plan_site(project({"index.html": page, "js/a.js": script}))
    core = site.runtime.pyscript("core.js")
    assert f'from "./{core}"' in site.files["index.html"].decode()
    assert f'from "../{core}"' in site.files["js/a.js"].decode()


def test_a_users_script_that_is_only_named_like_pyscript_is_kept(project):
    page = '<script src="js/my-pyscript.js"></script><link rel="stylesheet" href="pyscript.css">'
    site = plan_site(project({"index.html": page, "js/my-pyscript.js": "", "pyscript.css": ""}))
    assert site.files["index.html"].decode() == page


@pytest.mark.parametrize(
    ("page", "files"),
    [
        ('<script type="py" config="c.toml">', {"c.toml": '\ufeff[files]\r\n"a b.py" = ""\r\n'}),
        ('<script type="py" config="c/c.json?1">', {"c/c.json": '{"files": {"../a b.py": "./"}}'}),
        ("""<script type="py" config='{"files": {"./a%20b.py": "./a b.py"}}'>""", {}),
        ('<py-config>\r\n  [files]\r\n  "/a b.py" = ""\r\n</py-config><script type="py">', {}),
        ('<py-config>[[fetch]]\nfiles = ["a b.py"]</py-config><script type="py">', {}),
        (
            '<py-config src="c.toml"></py-config><script type="py">',
            {"c.toml": 'packages = ["mizzle"]\n[files]\n"{HERE}" = "."\n"{HERE}/a b.py" = ""'},
        ),
    ],
)
def test_every_form_of_config_packs_the_same_files(project, page, files):
    site = plan_site(
        project({"index.html": f"{page}import mizzle</script>", "a b.py": "x = 1"} | files)
    )
    archive = archive_of(site)
    assert archive.read("a b.py") == b"x = 1"
    assert "mizzle/__init__.py" in archive.namelist()
    assert not [name for name in archive.namelist() if name.startswith("mizzle/cli")]


def test_the_rest_of_a_page_is_kept_byte_for_byte(project):
    before = b"\xef\xbb\xbf<!doctype html>\r\n<!-- <script type=mpy> -->\r\n<p>caf\xe9 &amp</p>"
    after = b"\r\nif 1 < 2: print('<b>')\r\n</script><a href='https://pyscript.net/'>\r\n"
    html = plan_site(project({"index.html": before + b"<script type=py>" + after})).files
    assert html["index.html"].startswith(before)
    assert html["index.html"].endswith(after)


def test_an_edited_library_file_goes_without_bytecode(project):
    page = """<script type="py" config='{"files": {"mine.py": "mizzle/__init__.py"}}'>"""
    page += "import mizzle.physics</script>"
    names = archive_of(plan_site(project({"index.html": page, "mine.py": "x = 1"}))).namelist()
    assert "mizzle/__pycache__/__init__.cpython-314.pyc" not in names
    assert "mizzle/physics/__pycache__/__init__.cpython-314.pyc" in names


@pytest.mark.parametrize(
    ("page", "config", "message"),
    [
        ('<script type="py" config="c.toml">', "name = 1\nfiles = [", "c.toml: "),
        ('<script type="py" config="c.toml">', "a = 1\nb = oops", "c.toml: .*line 2"),
        ('<script type="py" config="c.toml">', 'files = ["a.py"]', "`files` must be a table"),
        ('<script type="py" config="c.toml">', '[files]\na.py = ""', "bad entry at a"),
        ('<script type="py" config="gone.toml">', "", "needs gone.toml"),
        ('<script type="py" src="gone.py">', "", "needs gone.py"),
        ('<script type="mpy">', "", "MicroPython"),
        ('<base href="/x/"><script type="py">', "", "<base href>"),
        ('<py-config>a=1</py-config><script type="py" config="c.toml">', "", "2 different"),
    ],
)
def test_what_cannot_work_is_refused_with_its_cause(project, page, config, message):
    with pytest.raises(Refusal, match=message):
        plan_site(project({"index.html": f"{page}import mizzle</script>", "c.toml": config}))
