"""Pages and configs, as people write them."""

import io
import json
import zipfile

import pytest

from mizzle.cli.errors import Refusal
from mizzle.cli.markup import Markup
from mizzle.cli.site import plan_site
from mizzle.cli.urls import resolve
from support.server import ROOT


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
    assert "mizzle/__init__.pyc" in archive.namelist()
    assert not [name for name in archive.namelist() if name.startswith("mizzle/cli")]


def test_the_rest_of_a_page_is_kept_byte_for_byte(project):
    before = b"\xef\xbb\xbf<!doctype html>\r\n<!-- <script type=mpy> -->\r\n<p>caf\xe9 &amp</p>"
    after = b"\r\nif 1 < 2: print('<b>')\r\n</script><a href='https://pyscript.net/'>\r\n"
    html = plan_site(project({"index.html": before + b"<script type=py>" + after})).files
    assert html["index.html"].startswith(before)
    assert html["index.html"].endswith(after)


@pytest.mark.parametrize(
    "markup",
    [
        b'<svg><image href="a.png"/><circle r="4"/></svg><img src=a.png data-u="?a=1&copy=2">',
        b"<img src=a.png alt='caf\xe9 &eacute;'>",
        b'<script type="module">import "./s.js"; import(`./s.js`)</script>',
        b'<link rel=stylesheet href="/a.css" integrity="x"><style>p{mask:url(a.png)}</style>',
        b'<textarea><script type="mpy"></script></textarea>',
    ],
)
def test_only_pyscripts_tags_change(project, mizzle, tmp_path, markup):
    files = {"a.png": b"\x89", "s.js": b'import "./s.js"', "a.css": b"p{mask:url(a.png)}"}
    files |= {"plain.html": markup, "other.html": b"<script src=s.js></script>"}
    python = b"<meta charset=windows-1252><script type=py></script>"
    root = project(files | {"index.html": python + markup})
    assert mizzle("build", root, "--out", tmp_path / "out").exit_code == 0
    built = {path.name: path.read_bytes() for path in (tmp_path / "out").glob("[!.]*.*")}
    assert markup in built.pop("index.html")
    assert built == files


def test_a_pyscript_tag_keeps_its_other_attributes_as_written(project):
    kept = b" id=caf\xe9  data-u='?a=1&copy=2&eacute;' async>"
    site = plan_site(project({"index.html": b"<script type=py config=''" + kept + b"</script>"}))
    assert b" type=py" + kept in site.files["index.html"]


def test_a_terminal_is_an_attribute_and_not_a_word(project):
    def plugins(page):
        tags = Markup(plan_site(project({"index.html": page})).files["index.html"]).tags
        return next(json.loads(tag.get("config"))["plugins"] for tag in tags if tag.is_python)

    assert "!py-terminal" in plugins("<p>The terminal</p><script type=py></script>")
    assert "!py-terminal" not in plugins("<script type=py terminal></script>")


@pytest.mark.parametrize(
    ("source", "root"), [("main.py", "/"), ("/main.py", "/"), ("/my repo/main.py", "/my%20repo/")]
)
def test_the_not_found_page_asks_for_everything_from_the_sites_root(project, source, root):
    site = plan_site(project({"404.html": f'<script type=py src="{source}">', "main.py": ""}))
    tags = Markup(site.files["404.html"]).tags
    urls = [tag.get("src") or tag.get("href") for tag in tags]
    urls += json.loads(tags[-1].get("config"))["files"]
    assert f"{root}main.py" in urls
    assert [url for url in urls if url.removeprefix(root) not in site.files] == []


def test_a_pinned_pyscript_that_is_replaced_is_reported(project, mizzle, tmp_path):
    def said(url):
        root = project({"index.html": f'<script type=module src="{url}"></script>'})
        return mizzle("build", root, "--out", tmp_path / "out").output

    carried = json.loads((ROOT / "package.json").read_text())["dependencies"]["@pyscript/core"]
    assert "asks for PyScript 2024.1.1" in said("https://pyscript.net/releases/2024.1.1/core.js")
    assert "asks for" not in said(f"https://unpkg.com/@pyscript/core@{carried}/dist/core.js")


def test_an_edited_library_file_goes_without_bytecode(project):
    page = """<script type="py" config='{"files": {"mine.py": "mizzle/__init__.py"}}'>"""
    page += "import mizzle.physics</script>"
    names = archive_of(plan_site(project({"index.html": page, "mine.py": "x = 1"}))).namelist()
    assert "mizzle/__init__.pyc" not in names
    assert "mizzle/physics/__init__.pyc" in names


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
