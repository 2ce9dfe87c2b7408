import hashlib
import json
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from mizzle.cli.output import write_site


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


def test_following_the_listings_lines_changes_what_is_published(project, mizzle, out):
    page = '<a href="cv[1].pdf"></a><script>fetch("big/a.csv"), fetch("users.db")</script>'
    files = dict.fromkeys(["cv[1].pdf", "big/a.csv", "users.db"], "")
    root = project({"index.html": page, ".gitignore": "# mine\nbig/"} | files)
    said = mizzle("build", root, "--out", out).output
    assert "named in index.html, but line 2 of .gitignore ignores it" in said
    assert [name for name in files if (out / name).exists()] == ["cv[1].pdf"]
    lines = [line.partition(".mizzleignore: ")[2] for line in said.splitlines()]
    said = mizzle("build", project({".mizzleignore": "\n".join(filter(None, lines))}), "--out", out)
    assert [name for name in files if (out / name).exists()] == ["big/a.csv", "users.db"]
    assert "asked for by line 2 of .mizzleignore" in said.output


# Dies, or is interrupted, just before the nth change to the disk.
DYING = """
import os, sys
from pathlib import Path
from mizzle.cli.output import write_site
left, how = int(sys.argv[2]), sys.argv[3]
def watch(event, details):
    global left
    writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event in ("os.mkdir", "os.rename", "os.remove", "os.rmdir"):
        if (left := left - 1) == 0:
            os._exit(9) if how == "kill" else sys.exit(9)
sys.addaudithook(watch)
write_site({"index.html": b"2", "a/b.png": b"2", "only/in/two.png": b"2"}, Path(sys.argv[1]))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("how", ["kill", "interrupt"])
@pytest.mark.parametrize("first", [{}, {"index.html": b"1", "a/b.png": b"1", "old/c.png": b"1"}])
def test_a_build_that_dies_at_any_moment_is_cleared_by_the_next(tmp_path, how, first):
    def listed(folder):
        paths = folder.rglob("*")
        return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in paths}

    last = {"index.html": b"3", "a/b.png": b"3"}
    write_site(last, tmp_path / "clean")
    outs = [tmp_path / str(moment) for moment in range(1, 45)]
    for out in outs if first else ():
        write_site(first, out)
    each = f"""import os, sys, mizzle.cli.output
for out in sys.argv[1:]:
    if not os.fork():
        sys.argv[1:] = out, os.path.basename(out), {how!r}
        sys.exit(exec({DYING!r}))
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)"""
    codes = subprocess.check_output([sys.executable, "-B", "-c", each, *outs], text=True).split()
    assert (codes[:10], codes[-1]) == (["9"] * 10, "0")
    for out in outs:
        write_site(last, out)
        assert listed(out) == listed(tmp_path / "clean"), out.name


def test_a_record_and_a_draft_in_the_first_format_are_understood(out):
    (out / ".mizzle-a1b2c3d4").mkdir(parents=True)
    (out / ".mizzle-a1b2c3d4/0").write_text("draft")
    (out / "main.3f9a1c07b2e4.py").write_text("old")
    record = {"main.3f9a1c07b2e4.py": hashlib.sha256(b"old").hexdigest()}
    (out / ".mizzle-build.json").write_text(json.dumps(record))
    write_site({"main.py": b"new"}, out)
    assert {path.name for path in out.iterdir()} == {"main.py", ".mizzle-build.json", ".nojekyll"}


def test_a_file_renamed_by_case_is_kept_where_both_names_are_one_file(out):
    write_site({"Logo.PNG": b"old"}, out)
    if not (out / "logo.png").exists():
        (out / "logo.png").hardlink_to(out / "Logo.PNG")  # as a case-blind disk shows it
    write_site({"logo.png": b"new"}, out)
    assert {path.name: path.read_bytes() for path in out.glob("[!.]*")} == {"logo.png": b"new"}


def test_a_file_may_become_a_folder_and_back(out):
    for name in ("a", "a/b", "a"):
        write_site({name: b"x"}, out)
        assert (out / name).read_bytes() == b"x"


def test_a_video_is_never_held_whole_and_is_written_once(project, mizzle, out):
    root = project({"index.html": "1", "film.mp4": bytes(40_000_000)})
    tracemalloc.start()
    mizzle("build", root, "--out", out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000
    before = (out / "film.mp4").stat()
    mizzle("build", project({"index.html": "2"}), "--out", out)
    after = (out / "film.mp4").stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
