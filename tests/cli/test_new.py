"""`mizzle new`, and the tutorial that starts from it."""

import re
import shlex

import pytest

from support.server import ROOT

FILES = ["index.html", "main.py", "pyscript.toml"]
TUTORIAL = (ROOT / "docs/tutorial.md").read_text("utf-8")


def test_it_writes_three_files_and_says_what_to_do_next(mizzle, tmp_path):
    folder = tmp_path / "new/my site"
    result = mizzle("new", folder)
    assert result.exit_code == 0
    assert sorted(path.name for path in folder.iterdir()) == FILES
    assert f"mizzle serve {shlex.quote(str(folder))}" in result.output


def test_a_new_project_builds_with_nothing_left_out(mizzle, tmp_path):
    mizzle("new", tmp_path / "new")
    said = mizzle("build", tmp_path / "new", "--out", tmp_path / "site").output.splitlines()
    assert [line.split()[0] for line in said] == ["Published,", "main.py", "Wrote"]


def test_other_files_in_the_folder_stay(mizzle, project):
    folder = project({"notes.txt": "mine"})
    assert mizzle("new", folder).exit_code == 0
    assert (folder / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", FILES)
def test_one_file_in_the_way_is_named_and_nothing_is_written(mizzle, project, name):
    folder = project({name: "mine"})
    result = mizzle("new", folder)
    assert result.exit_code == 1
    assert f"already has {name}" in result.output
    assert {path.name: path.read_text() for path in folder.iterdir()} == {name: "mine"}


def test_a_dangling_link_is_in_the_way_too(mizzle, tmp_path):
    (tmp_path / "main.py").symlink_to(tmp_path / "elsewhere")
    assert mizzle("new", tmp_path).exit_code == 1
    assert [path.name for path in tmp_path.iterdir()] == ["main.py"]


@pytest.mark.parametrize("name", ["file", "file/below"])
def test_a_file_for_a_folder_is_refused_plainly(mizzle, project, name):
    result = mizzle("new", project({"file": "mine"}) / name)
    assert isinstance(result.exception, SystemExit)
    assert "Error:" in result.output


def test_the_tutorial_leads_from_new_to_a_built_site(mizzle, tmp_path, monkeypatch, page, serve):
    def run(command):
        line = re.search(rf"^mizzle ({command} .*?) *(#.*)?$", TUTORIAL, re.MULTILINE)[1]
        assert mizzle(*line.split()).exit_code == 0

    def visit():
        run("build")
        page.goto(serve(tmp_path / "site"))
        page.wait_for_selector("html[data-mizzle=running]", state="attached")
        advance(3)

    def advance(seconds):
        page.evaluate("seconds => mizzleClock.advance(seconds, 20)", seconds)

    def count(selector):
        return page.locator(f"{selector} >> visible=true").count()

    errors = []
    page.on("pageerror", errors.append)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.add_init_script("window.mizzleClock = {}")
    monkeypatch.chdir(tmp_path)
    run("new")
    visit()
    assert count(".mizzle-drop") > 250
    page.click("#go")
    advance(3)
    assert count(".mizzle-drop") > 1000

    # The step with shatter holds all of the one with confetti, and the sketch goes after it.
    *_, confetti, shatter, sketch = re.findall(r"(?s)```python\n(.*?)```", TUTORIAL)
    assert confetti in shatter
    (tmp_path / "weather/main.py").write_text(shatter + sketch, "utf-8")
    visit()
    page.click("#go")
    advance(0.3)
    assert count(".mizzle-confetti") > 10
    page.click("h1")
    page.wait_for_selector(".mizzle-piece", state="attached", timeout=5000)  # The handler is async.
    advance(1)
    assert count(".mizzle-piece") > 10
    assert count(".mizzle-body") == 2
    assert errors == []
