"""What is ignored stays out, and Git itself is the reference."""

import random
import subprocess

import pytest

from mizzle.cli.errors import Refusal
from mizzle.cli.site import plan_site
from support.sites import published


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return tmp_path / "home"


@pytest.fixture(params=["with Git", "without Git"])
def either_way(request, monkeypatch):
    return lambda: request.param == "without Git" and monkeypatch.setenv("PATH", "")


def git(folder, *arguments):
    return subprocess.check_output(["git", *arguments], cwd=folder, text=True)


def pictures(*names):
    return {"index.html": ""} | dict.fromkeys(names, "")


@pytest.mark.parametrize("seed", range(12))
def test_both_kinds_of_file_leave_out_what_git_status_does(project, seed):
    chance = random.Random(seed)
    steps = ["a", "b", "A", "a b", "*", "**", "[ab]", "?", "*.png", "a.png", "[[:upper:]].png"]

    def line():
        path = "/".join(chance.choices(steps, k=chance.randint(1, 2)))
        return chance.choice(["", "", "!"]) + chance.choice(["", "/"]) + path + chance.choice("  /")

    folders = ["", "a/", "a/b/", "b/", "a b/", "b/a/"]
    names = [f"{folder}{name}.png" for folder in folders for name in ("a", "B")]
    rules = {each: "\n".join(line() for _ in range(4)) + "\n!/index.html" for each in folders[:3]}
    root = project(pictures(*names) | {f"{each}.gitignore": text for each, text in rules.items()})
    git(root, "init", "--quiet")
    seen = git(root, "ls-files", "--others", "--exclude-standard", "-z").split("\0")
    expected = {name for name in seen if name.endswith((".png", ".html"))}
    assert published(root) == expected
    for folder in rules:
        (root / folder / ".gitignore").rename(root / folder / ".mizzleignore")
    assert published(root) == expected


def test_every_source_of_gits_rules_counts(project, tmp_path, home, either_way):
    root = project(pictures("parent.png", "excluded.png", "global.png", "kept.png", "PARENT.PNG"))
    git(tmp_path, "init", "--quiet")
    (tmp_path / ".gitignore").write_text("/my project/parent.png")
    (tmp_path / ".git/info/exclude").write_text("excluded.png")
    (home / ".config/git").mkdir(parents=True)
    (home / ".config/git/ignore").write_text("global.png")
    either_way()
    assert published(root) == {"index.html", "kept.png", "PARENT.PNG"}


def test_case_is_folded_where_git_folds_it(project):
    root = project(pictures("Drafts/a.png") | {".gitignore": "drafts/"})
    git(root, "init", "--quiet")
    git(root, "config", "core.ignoreCase", "true")
    assert published(root) == {"index.html"}


@pytest.mark.parametrize("source", [".gitignore", ".mizzleignore"])
def test_no_line_reopens_an_excluded_folder(project, source, either_way):
    rules = "\ufeffdrafts/\r\n!drafts/a.png\r\nopen/*\r\n!open/a.png\r\n"
    root = project(pictures("drafts/a.png", "open/a.png", "open/b.png") | {source: rules})
    either_way()
    assert published(root) == {"index.html", "open/a.png"}


@pytest.mark.parametrize("rule", ["my project/", "/my project/*", "*"])
def test_a_rule_for_the_whole_project_does_not_count_but_the_others_do(project, tmp_path, rule):
    root = project(pictures("a.png", "scan.jpg"))
    git(tmp_path, "init", "--quiet")
    (tmp_path / ".gitignore").write_text(f"*.jpg\n{rule}")
    assert published(root) == {"index.html", "a.png"}


def test_a_list_of_exceptions_to_everything_counts(project):
    assert published(project(pictures("a.png") | {".gitignore": "*\n!*.html"})) == {"index.html"}


@pytest.mark.parametrize("source", [".gitignore", "img/.mizzleignore"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_an_ignore_file_that_cannot_be_read_stops_the_build(project, source, encoding):
    with pytest.raises(Refusal, match=f"{source} is not UTF-8"):
        plan_site(project(pictures() | {source: "café.png".encode(encoding)}))


def test_only_what_a_page_loads_overrides_a_rule(project):
    loaded = {
        "x/a.css": "p { mask: url(mask.svg) }",
        "x/a.js": 'import "./part.js"; fetch("x/local.json"); show("x/quoted.png")',
        **dict.fromkeys(["x/part.js", "x/mask.svg", "x/logo.png"], ""),
        "index.html": """<link rel=stylesheet href=x/a.css><script src=x/a.js></script>
            <img src=x/logo.png><a href=x/scan.png></a><a href=x/report.html></a>
            <object data=x/dump.sql></object><link rel=alternate href=x/other.css>""",
    }
    others = ["local.json", "quoted.png", "scan.png", "report.html", "dump.sql", "other.css"]
    root = project(loaded | {f"x/{name}": "" for name in others} | {".gitignore": "x/"})
    (root / "link.png").symlink_to("x/scan.png")
    assert published(root) == set(loaded)


def test_a_line_of_ours_asks_for_files_that_nothing_names(project, either_way):
    files = pictures("levels/1.json", "levels/notes.txt", "maps/a/b.bin", "maps/old.bin")
    rules = {".gitignore": "levels/", ".mizzleignore": "!levels/*.json\n!maps/\nold.bin"}
    root = project(files | rules)
    either_way()
    assert published(root) == {"index.html", "levels/1.json", "maps/a/b.bin"}
