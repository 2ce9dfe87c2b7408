"""The one rule for which files are the site."""

import pytest

from mizzle.cli.errors import Refusal
from mizzle.cli.site import plan_site
from support.server import ROOT
from support.sites import published


def test_pages_styles_and_media_are_published_without_being_named(project):
    files = {"index.html", "about/us.html", "a.css", "img/my cat.JPG", "f.woff2", "robots.txt"}
    assert published(project(dict.fromkeys(files, ""))) == files


def test_other_files_are_published_when_the_site_uses_them(project):
    used = {
        "index.html": """<script src="js/app.js?v=2"></script><a href="my%20cv.pdf#top">CV</a>
            <script type="py" src="py/main.py" config='{"files": {"poem.txt": ""}}'></script>""",
        "js/app.js": 'import "./part.js"; fetch("levels.json") // not "notes.txt"',
        "js/part.js": "",
        "py/main.py": 'fetch("data/towns.csv")  # not "notes.txt"\nconnect("users.db")',
        **dict.fromkeys(["my cv.pdf", "poem.txt", "levels.json", "data/towns.csv"], ""),
    }
    stray = {"server.js": 'require("./credentials.json")', "credentials.json": "", "notes.txt": ""}
    assert published(project(used | stray | {"users.db": "", "deploy.py": ""})) == set(used)


@pytest.mark.parametrize(
    ("markup", "name"),
    [
        (r"""<script>/^https?:\/\//.test(x);fetch("towns.json")</script>""", "towns.json"),
        ("""<script>x = /'/, y = "a // b"; fetch('towns.json')</script>""", "towns.json"),
        ("""<script>fetch("Zoë's.csv?v=2")</script>""", "Zoë's.csv"),
        ("""<script>fetch("data/" + "towns.csv")</script>""", "data/towns.csv"),
        ("<script>fetch(`${base}/data/towns.csv`)</script>", "deep/data/towns.csv"),
        ("<script>import(`./parts/${name}.js`)</script>", "parts/menu.js"),
        ("""<button onclick="window.open('menu.pdf')">""", "menu.pdf"),
        ("""<a href="javascript:open('menu.pdf')">""", "menu.pdf"),
        ("""<script type=importmap>{"imports": {"lib/": "./v/lib/"}}</script>""", "v/lib/a/b.js"),
        ('<img srcset="w_100,h_50.jxl 1x,other.png 2x">', "w_100,h_50.jxl"),
        ("""<style>p { cursor: url("my (1).cur") }</style>""", "my (1).cur"),
        ('<script src="/sub/path/assets/app.js"></script>', "assets/app.js"),
        ("""<script type=py>html = '<a href="menu.pdf">'</script>""", "menu.pdf"),
        (b"<meta charset=windows-1252><a href='caf\xe9.pdf'>", "café.pdf"),
    ],
)
def test_each_way_to_name_a_file_publishes_it_and_no_namesake(project, markup, name):
    files = {"index.html": markup, name: "", f"server/{name.rpartition('/')[2]}": ""}
    assert published(project(files)) == {"index.html", name}


@pytest.mark.parametrize(
    ("markup", "runs"),
    [
        ('<a href="code.py"></a><a href="code.js"></a>', False),
        ('<script>fetch("code.py"), fetch("code.js")</script>', False),
        ('<script>new Worker("code.js")</script>', True),
        ('<script type=py>PyWorker("code.py")</script>', True),
    ],
)
def test_only_code_that_the_page_runs_can_name_a_file(project, markup, runs):
    code = dict.fromkeys(["code.py", "code.js"], 'open("dump.sql")')
    names = published(project({"index.html": markup, "dump.sql": ""} | code))
    assert names & code.keys()
    assert ("dump.sql" in names) == runs


@pytest.mark.parametrize(
    "name",
    ["credentials.json", "client_secret_12.json", "js/apiKeys.js", "secrets/a.png", "token.json"],
)
def test_a_name_that_says_secret_needs_a_line_that_says_so(project, name):
    page = f'<script src="{name}">fetch("{name}")</script>'
    for line, wanted in {"": False, "!*": False, f"!/{name}": True}.items():
        root = project({"index.html": page, name: "", ".mizzleignore": line})
        assert (name in published(root)) == wanted


def test_a_name_that_only_sounds_secret_is_published(project):
    files = dict.fromkeys(["secret-garden.jpg", "reset-password.html", "secretary.pdf"], "")
    files["index.html"] = '<a href="secretary.pdf">'
    assert published(project(files)) == set(files)


def test_a_secret_under_files_stops_the_build_with_the_line_to_add(project):
    page = """<script type=py config='{"files": {"secrets.py": ""}}'></script>"""
    with pytest.raises(Refusal, match=r"add to \.mizzleignore: !/secrets\.py"):
        plan_site(project({"index.html": page, "secrets.py": ""}))


@pytest.mark.parametrize(
    "name",
    [
        ".env",
        ".git/page.html",
        "node_modules/a/logo.png",
        "anything/lib/logo.png",
        "miniforge/logo.png",
        "old/index.html",
        "server.pem",
        "id_ed25519",
    ],
)
def test_private_files_stay_out_even_when_a_page_links_to_them(project, name):
    signs = ["anything/pyvenv.cfg", "miniforge/conda-meta/history", "old/.mizzle-build.json"]
    files = {"index.html": f'<a href="{name}">', ".mizzleignore": "!*", name: "private"}
    assert published(project(files | dict.fromkeys(signs, ""))) == {"index.html"}


def test_links_are_followed_only_to_publishable_places_in_the_folder(project, tmp_path):
    root = project({"index.html": "", "img/a.png": "", ".secret/b.png": ""})
    (tmp_path / "outside.png").write_text("")
    links = {"out.png": "../outside.png", "up": "..", "loop": ".", "b.png": ".secret/b.png"}
    for name, target in (links | {"broken.png": "nowhere", "pictures": "img"}).items():
        (root / name).symlink_to(target)
    assert published(root) == {"index.html", "img/a.png", "pictures/a.png"}


@pytest.mark.parametrize(
    ("name", "why"),
    [(".env", "never published"), ("../x.py", "outside the project"), ("x.py", "does not exist")],
)
def test_a_listed_file_that_cannot_be_published_is_named(project, name, why):
    page = '<script type="py" config="pyscript.toml"></script>'
    root = project({"index.html": page, ".env": "", "pyscript.toml": f'[files]\n"{name}" = ""'})
    with pytest.raises(Refusal, match=f"pyscript.toml needs {name}, which .*{why}"):
        plan_site(root)


def test_the_checkout_publishes_the_gallery_alone():
    names = published(ROOT)
    assert {name.split("/")[0] for name in names} == {"index.html", "css", "js", "py"}
    assert not [name for name in names if name.startswith("py/mizzle/cli")]
