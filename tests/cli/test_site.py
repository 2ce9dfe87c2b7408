"""The one rule for which files are the site."""

import pytest

from mizzle.cli.errors import Refusal
from mizzle.cli.site import plan_site
from support.server import ROOT


def published(root):
    return {name for name in plan_site(root).files if not name.startswith("mizzle-runtime/")}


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


def test_ignore_files_leave_out_all_but_what_a_page_links_to(project):
    root = project(
        {
            ".gitignore": "htmlcov/\r\nbuilt.css\r\nlocal.json\r\n",
            ".mizzleignore": "\ufeffdrafts/\n!levels/*.json",
            "index.html": '<link href="built.css"><script>fetch("local.json")</script>',
            **dict.fromkeys(["htmlcov/index.html", "drafts/a.html", "local.json"], ""),
            **dict.fromkeys(["built.css", "levels/1.json"], ""),
        }
    )
    assert published(root) == {"index.html", "built.css", "levels/1.json"}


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
