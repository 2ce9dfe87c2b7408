"""The playground's links, drafts, projects and completions, which need no browser."""

import io
import re
import zipfile
from types import SimpleNamespace

import pytest

from gallery.scenes.playground import names, project, store
from gallery.scenes.playground.examples import EXAMPLES
from gallery.scenes.playground.sketch import Sketch
from gallery.scenes.playground.store import MOST_BYTES, Draft, Link, from_fragment, to_fragment
from support.server import ROOT
from support.sketches import DRAFT_1, DRAFT_2, LINK_1, LINK_2

STORM = Sketch("Storm ☔", "print(2)\n", "<p>Hi</p>", "p{}")


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("link", "held"),
    [(LINK_1, Link(Sketch("From a link", 'print("héllo ☔")\n'))), (LINK_2, Link(STORM, True))],
)
def test_stored_links_open_also_as_mail_and_chat_pass_them_on(link, held):
    for sent in (link, link + ").", link.replace("=", "%3D"), f"{link[:12]}%20{link[12:]}"):
        assert from_fragment(sent) == held
    for end in range(3, len(link)):
        with pytest.raises(ValueError, match="damaged"):
            from_fragment(link[:end])


def test_stored_drafts_open():
    stored = {"mizzle.draft.1": DRAFT_1, "mizzle.draft.2": DRAFT_2}
    storage = SimpleNamespace(length=2, key=list(stored).__getitem__, getItem=stored.get)
    drafts = store.read_drafts(storage)
    assert list(drafts.items()) == [
        (2, Draft(2.5, STORM, downloaded=True)),
        (1, Draft(1.5, Sketch("Draft 1", "print('mine')"))),
    ]
    assert store.free_name("Storm", {"Storm", "Storm 2"}) == "Storm 3"


def test_a_bad_link_is_refused_with_its_reason(monkeypatch):
    assert from_fragment("#borders") is None
    with pytest.raises(ValueError, match="newer release"):
        from_fragment("#v3=abc")
    for link in (LINK_1.replace("v1", "v2"), to_fragment(Link(Sketch("a", 5)))):
        with pytest.raises(ValueError, match="damaged"):
            from_fragment(link)
    with pytest.raises(ValueError, match="at most 100,000"):
        to_fragment(Link(Sketch("a", "x" * MOST_BYTES)))
    with monkeypatch.context() as patch:
        patch.setattr(store, "MOST_BYTES", 10**8)
        huge = to_fragment(Link(Sketch("a", "x" * 10**7)))
    with pytest.raises(ValueError, match="at most 100,000"):
        from_fragment(huge)


def test_a_sketch_comes_back_whole_from_a_link_and_from_a_project():
    awkward = Sketch("</title> & {x}", "", "\n<body>{}</body><style>a{}</style><!--", "</style>")
    for sketch in (*EXAMPLES.values(), awkward, Sketch("Empty", "", "", "")):
        assert from_fragment(to_fragment(Link(sketch))) == Link(sketch)
        assert project.unpack("any.zip", project.pack(sketch)) == (sketch, [])


def test_open_takes_a_new_project_or_a_python_file_and_says_what_it_leaves_out():
    starter = {
        path.stem: path.read_bytes()
        for path in (ROOT / "py/mizzle/cli/templates/rain").glob("*.txt")
    }
    sketch, others = project.unpack("a.zip", zipped(starter | {"cat.png": "", ".DS_Store": ""}))
    assert (sketch.name, sketch.python.encode()) == ("Soft weather", starter["main.py"])
    assert others == ["cat.png"]
    assert ("<h1>" in sketch.html, "<script" in sketch.html) == (True, False)
    assert ".card" in sketch.css
    with_numpy = zipped(starter | {"pyscript.toml": 'packages = ["numpy"]'})
    assert project.unpack("a.zip", with_numpy)[1] == ["pyscript.toml"]
    assert project.unpack("mine.py", b"\xef\xbb\xbfa\r\nb") == (Sketch("mine", "a\nb"), [])


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"words", "holds a main.py"),
        (zipped({"other.py": ""}), "holds a main.py"),
        (project.pack(STORM)[:-30], "holds a main.py"),
        (zipped({"main.py": b"\xff"}), "not UTF-8"),
        (zipped({"main.py": " " * 2_000_000}), "at most 1,000,000"),
    ],
    ids=range(5),
)
def test_open_refuses_what_is_no_project(data, reason):
    with pytest.raises(ValueError, match=reason):
        project.unpack("a.zip", data)


def test_the_breakout_example_is_the_documented_game():
    blocks = dict(
        re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/breakout.md").read_text("utf-8"), re.DOTALL)
    )
    assert EXAMPLES["Breakout"][1:3] == (blocks["python"], blocks["html"])


def offered(code):
    return {name.label: name for name in names.complete(code, len(code))[1]}


@pytest.mark.parametrize(
    ("code", "label", "helped"),
    [
        ("mizzle.ra", "rain", "rain(target"),
        ("from mizzle import snow, Sta", "Stage", "Stage("),
        ("import mizzle as m\nm.", "confetti", "confetti("),
        ("mizzle.rain(text=(1, 2),\n    dro", "drops=", "drops: int"),
        ("stage = mizzle.Stage()\nstage.", "walls", "walls("),
        ("stage = mizzle.Stage()\nball = stage.add('o', 1, 2)\nball.", "push", "push(x"),
        ("from mizzle import rain\nshower = rain()\nshower.", "wind", "wind"),
        ("math.", "pi", "pi = 3.14"),
    ],
)
def test_a_name_is_offered_with_its_help(code, label, helped):
    assert offered(code)[label].help[0].startswith(helped)


def test_every_name_of_the_library_has_help():
    for label, name in offered("mizzle.").items():
        assert name.help[0].startswith(label)
        for inner in [*offered(f"mizzle.{label}.").values(), *offered(f"mizzle.{label}(").values()]:
            assert inner.help[0].startswith(inner.label.rstrip("="))


def test_completion_looks_into_no_other_module():
    for code in (
        "import this\nthis.",
        "from this import ",
        "random._os.",
        "a = a()\na.",
        "asyncio.sys.",
    ):
        assert offered(code) == {}
