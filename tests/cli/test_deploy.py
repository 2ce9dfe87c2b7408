"""A built site on a host that lets browsers keep its files."""

import re

import pytest

from mizzle.cli.site import plan_site
from mizzle.cli.stamps import Stamper, read
from support.host import host
from support.server import ROOT

PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<link rel="stylesheet" href="/css/site.css"><script src="classic.js"></script>
<script type="module" src="js/app.js"></script>
<script type="module" src="https://pyscript.net/releases/2025.8.1/core.js"></script>
<img src="my picture.svg"><script type="py" src="main.py" config="pyscript.toml"></script>
"""
MAIN = """import js, helper
from pyscript.js_modules import answer
js.window.python = f"{VERSION} {helper.VERSION} {answer.value} {open('/tmp/loose').read()}"
"""
CONFIG = """[files]
"helper.py" = ""
"loose.txt" = "/tmp/loose"
[js_modules.main]
"answer.js" = "answer"
"""
SEEN = """[python, classic, imported, getComputedStyle(document.body).order,
    document.images[0].naturalWidth].join(" ")"""


def version(n):
    """What changes is mostly behind files that do not."""
    return {
        "index.html": PAGE,
        "pyscript.toml": CONFIG,
        "css/site.css": '@import "part.css";',
        "css/part.css": f"body {{ order: {n} }}",
        "classic.js": f"window.classic = {n}",
        "js/app.js": 'import { n } from "./part.js"; window.imported = n;',
        "js/part.js": f'import "./app.js"; export const n = {n};',
        "answer.js": f"export const value = {n};",
        "my picture.svg": f'<svg xmlns="http://www.w3.org/2000/svg" width="{n}" height="9"/>',
        "main.py": f"VERSION = {n}\n{MAIN}",
        "helper.py": f"VERSION = {n}",
        "loose.txt": str(n),
    }


def stamped(root):
    site = Stamper(plan_site(root).files).site()
    return {name: read(data).decode() for name, data in site.items() if "-runtime/" not in name}


def test_a_returning_visitor_gets_all_of_a_new_build(project, mizzle, tmp_path, page):
    def deploy_and_visit(n):
        assert mizzle("build", project(version(n)), "--out", tmp_path / "www/me").exit_code == 0
        page.goto(f"{url}me/?visit={n}")  # A fresh page, with all else left to the cache.
        page.wait_for_function("window.python")
        return page.evaluate(SEEN).split()

    plain = "fetch('classic.js').then(response => response.text())"
    with host(tmp_path / "www", {"Cache-Control": "max-age=600"}) as url:
        assert deploy_and_visit(1) == ["1"] * 8
        page.evaluate(plain)
        assert deploy_and_visit(2) == ["2"] * 8
        assert page.evaluate(plain) == "window.classic = 1", "the cache was not in use"


def test_an_old_page_cannot_load_new_code(project):
    old, new = stamped(project(version(1))), stamped(project(version(2)))
    copies = old.keys() - version(1)
    assert len(copies) == 8
    assert not copies & new.keys()


def test_a_file_keeps_its_address_while_it_is_unchanged(project):
    old = stamped(project(version(1)))
    new = stamped(project({"classic.js": "changed"}))
    assert [name.split(".")[0] for name in old.keys() - new.keys()] == ["classic"]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<img srcset="a.png 1x, /a.png?b#c 2x">', '"./a.png?v=# 1x, ./a.png?b&amp;v=##c 2x"'),
        ("<p style='background: url(a.png)'>", "url(./a.png?v=#)"),
        ("<style>p { background: url('a.png') }</style>", "url('./a.png?v=#')"),
        ('<script type="module">import("./a.js")</script>', 'import("./a.#.js")'),
        ('<script type="importmap">{"imports": {"a": "./a.js"}}</script>', '"a": "./a.#.js"'),
        ('<script src="a.js" integrity="kept"></script>', '"./a.#.js" integrity="kept"'),
        ('<link href="a.css" integrity="stale">', '<link href="./a.#.css">'),
    ],
)
def test_each_way_to_load_a_file_is_stamped(project, markup, expected):
    files = {"index.html": markup, "a.png": "", "a.js": "", "a.css": "p { mask: url(a.png) }"}
    assert expected in re.sub("[0-9a-f]{12}", "#", stamped(project(files))["index.html"])


def test_links_pages_and_other_hosts_are_left_alone(project):
    page = """<a href=a.png></a><iframe src=b.html></iframe><use href='#a'/>
        <img src=//example.test/a.png><img src=gone.png><img srcset='data:image/png;base64,AA'>"""
    assert stamped(project({"index.html": page, "a.png": "", "b.html": ""}))["index.html"] == page


def test_the_not_found_page_keeps_its_urls_from_the_root(project):
    site = stamped(project({"404.html": '<img src="/a.png">', "a.png": ""}))
    assert site["404.html"].startswith('<img src="/a.png?v=')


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
