import json
from pathlib import Path

import pytest


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "the site"


def test_build_lists_what_it_left_out_and_ships_the_notices(project, mizzle, out):
    root = project({"index.html": "", ".env": "", "notes/a.txt": "", "notes/b.txt": ""})
    lines = [line.split() for line in mizzle("build", root, "--out", out).output.splitlines()]
    assert lines[1:3] == [[".env", "hidden"], ["notes/", "not", "used", "by", "any", "page"]]
    [notices] = out.glob("mizzle-runtime/*/NOTICES.txt")
    assert "Apache License" in notices.read_text("utf-8")


def test_a_rebuild_removes_its_own_stale_files_and_no_others(project, mizzle, out):
    root = project({"index.html": "1", "old/a.png": "", "touched.png": ""})
    mizzle("build", root, "--out", out)
    (out / "CNAME").write_text("mine")
    (out / "touched.png").write_text("mine")
    (root / "old/a.png").unlink()
    (root / "touched.png").unlink()
    assert mizzle("build", project({"index.html": "2"}), "--out", out).exit_code == 0
    assert not (out / "old").exists()
    names = ("index.html", "CNAME", "touched.png")
    assert [(out / name).read_text() for name in names] == ["2", "mine", "mine"]


def test_building_inside_the_project_twice_gives_the_same_site(project, mizzle):
    root = project({"index.html": "<script type=py></script>"})
    mizzle("build", root, "--out", root / "public")
    first = contents(root)
    assert mizzle("build", root, "--out", root / "public").exit_code == 0
    assert contents(root) == first


@pytest.mark.parametrize("place", [".", "..", "img"])
def test_a_folder_that_holds_other_files_is_refused(project, mizzle, tmp_path, place):
    root = project({"index.html": "", "img/a.png": ""})
    before = contents(tmp_path)
    result = mizzle("build", root, "--out", root / place)
    assert (result.exit_code, contents(tmp_path)) == (1, before)
    assert "did not write" in result.output


@pytest.mark.parametrize("trouble", ["edited page", "foreign file", "link", "bad page", "disk"])
def test_a_failed_build_leaves_the_old_site(project, mizzle, out, tmp_path, monkeypatch, trouble):
    mizzle("build", project({"index.html": "old"}), "--out", out)
    root = project({"index.html": "new", "img/a.png": "new"})
    if trouble == "edited page":
        (out / "index.html").write_text("mine")
    elif trouble == "foreign file":
        (out / "img").write_text("mine")
    elif trouble == "link":
        (out / "img").symlink_to(tmp_path)
    elif trouble == "bad page":
        project({"index.html": '<script type="py" src="gone.py"></script>'})
    else:
        monkeypatch.setattr(Path, "write_bytes", lambda *_: Path("/no/such/disk").read_bytes())
    before = contents(tmp_path)
    result = mizzle("build", root, "--out", out)
    assert (result.exit_code, contents(tmp_path)) == (1, before)
    assert result.output.startswith("Error: ")


def test_the_record_cannot_make_a_build_delete_outside_its_folder(project, mizzle, out):
    root = project({"index.html": "same"})
    mizzle("build", root, "--out", out)
    record = out / ".mizzle-build.json"
    known = json.loads(record.read_text())
    record.write_text(json.dumps(known | {"../my project/index.html": known["index.html"]}))
    assert mizzle("build", root, "--out", out).exit_code == 0
    assert (root / "index.html").exists()
