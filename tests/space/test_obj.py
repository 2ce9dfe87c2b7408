import asyncio
import os
import random
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count, pairwise
from math import cos, isfinite, sin

import pytest

from mizzle.space import (
    Camera,
    load_obj,
    obj,
    open_obj,
    paint_ascii,
    paint_svg,
    polygon,
    project,
    steps,
)
from mizzle.space.vectors import cross
from support import rays
from support.server import ROOT

SAMPLES = ROOT.parent / "shared/data/obj"
CLEAN = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1.5 -2\nf 1 2 3\nf 1 2 3 4\n"
VERTICES = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1.5, -2)]
FACES = [(0, 1, 2), (0, 1, 2, 3)]

SAME = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "byte-order marks": "\ufeff" + CLEAN.replace("f", "\ufefff"),
    "tabs and indents": CLEAN.replace(" ", "\t ").replace("\n", " \n\n  "),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "capitals": CLEAN.upper(),
    "no last newline": CLEAN.strip(),
    "padding": CLEAN + "\0\0\x1a",
    "comments": CLEAN.replace("\n", "# v 9 9 9 \u2028v 9 9 9\n"),
    "a path in a comment": "# C:\\models\\\n" + CLEAN,
    "a path in a statement": "mtllib C:\\models\\\n" + CLEAN,
    "continued": CLEAN.replace(" ", " \\ \r\n"),
    "continued without a space": CLEAN.replace(" 3", "\\\n3"),
    "continued into nothing": CLEAN.strip() + " \\",
    "a continued group": "g one \\\n 2nd\n" + CLEAN,
    "other statements": "mtllib no.mtl\no é\nvt 0 0\nvn nan 0 1\ns off\nvp 1\ncurv2 1 2\nl 1 2\n"
    + CLEAN,
    "corner forms": CLEAN.replace("f 1 2 3", "f 1/4 2//1 3/2/1").replace(" 4\n", " 4//\n"),
    "negative": CLEAN.replace("f 1 2 3", "f -4/-1 -3//-1 3"),
    "faces first": CLEAN[CLEAN.index("f") :] + CLEAN[: CLEAN.index("f")],
    "number forms": CLEAN.replace("0 1.5 -2", "-0. +.15E+001 -2e0"),
    "weights": CLEAN.replace("-2", "-2 0.5"),
}


@pytest.mark.parametrize("form", SAME)
def test_however_a_file_is_saved_it_gives_the_same_mesh(form):
    mesh = load_obj(SAME[form])
    assert (mesh.vertices, mesh.faces, mesh.colors) == (VERTICES, FACES, None)


def test_a_negative_index_counts_back_from_its_own_line():
    assert load_obj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n" * 2).faces == [(0, 1, 2), (3, 4, 5)]


def test_repeated_unused_and_degenerate_things_are_kept():
    mesh = load_obj("v 1 1 1\n" * 4 + "f 1 1 2\n" * 2)
    assert (mesh.vertices, mesh.faces) == ([(1, 1, 1)] * 4, [(0, 0, 1)] * 2)


def test_a_concave_face_stays_whole_and_its_notch_stays_empty():
    corners = [(-3, 3), (-3, -3), (3, -3), (3, 3), (1, 3), (1, -1), (-1, -1), (-1, 3)]
    mesh = load_obj("".join(f"v {x} {y} 0\n" for x, y in corners) + "f 1 2 3 4 5 6 7 8")
    assert mesh.faces == [tuple(range(8))]
    grid = paint_ascii(project(mesh, Camera(distance=12), 80, 80), 80, 40)
    places = [grid.locate(point) for point in [(-2, 1, 0), (0, 1, 0), (2, 1, 0), (0, -2, 0)]]
    assert [grid.lines()[row][column] != " " for column, row in places] == [1, 0, 1, 1]


@pytest.mark.parametrize("colors", ["1 0 .2|0 0 0", "255 0 51|0 0 0", "1.01 -.01 .2 1|0 0 0 1"])
def test_vertex_colours_run_from_0_to_1(colors):
    text = "v 0 0 0 {}\nv 1 0 0 {}\nv 0 1 0\nf 1 2 3".format(*colors.split("|"))
    assert load_obj(text).colors == [(1, 0, 0.2), (0, 0, 0), None]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("v 1 2", "has 2"),
        ("v 1 2 3 4 5", "has 5"),
        ("v 1 two 3", "'two' is not a number"),
        ("v 1 nan 3", "'nan'"),
        ("v 1 1e999 3", "'1e999'"),
        ("v 1 1_0 3", "'1_0'"),
        ("v 0,5 1 2", "with a point"),
        ("v 1 \\\n2 \\\nx", "'x'"),
        ("v1 2 3", "'v1' is not an OBJ statement"),
        ("4 5 6", "'4' is not an OBJ statement"),
        ("f 1 2", "has 2"),
        ("f 0 1 2", "counted from 1"),
        ("f 1 2 9", "no vertex 9; the file has 8"),
        ("f 1 2 -5", "no vertex -5"),
        ("f 1 2 3.5", "'3.5' is not a corner"),
        ("f 1 2 /3", "'/3'"),
        ("f 1 2 3/x", "'3/x'"),
        pytest.param("f 1 2 " + "9" * 5000, "9…' is not a corner", id="endless index"),
        pytest.param("f" + " 1" * 1001, "has 1,001", id="endless face"),
        ("v\0 1", "binary"),
    ],
)
def test_a_broken_file_is_refused_by_line_and_cause(bad, cause):
    text = "# one\x0c\r\ng two \\\n three\r" + CLEAN + bad + "\n" + CLEAN
    with pytest.raises(ValueError, match=f"^line 10: .*{re.escape(cause)}"):
        load_obj(text)


@pytest.mark.parametrize("text", ["", "# nothing", "teapot.obj", "solid a\nvertex 0 0 0", "<html>"])
def test_what_is_no_model_is_refused(text):
    with pytest.raises(ValueError, match=r"^line 1\b.*not an OBJ"):
        load_obj(text)


def test_only_text_is_taken():
    with pytest.raises(TypeError, match="contents of an OBJ file"):
        load_obj(CLEAN.encode())


@pytest.mark.parametrize(
    ("piece", "limit"), [("x", obj.MAX_CHARACTERS), ("\n", obj.MAX_LINES), ("f 1\n", obj.MAX_FACES)]
)
def test_past_a_limit_it_refuses_before_parsing(piece, limit):
    with pytest.raises(ValueError, match=f"the limit is {limit:,}$"):
        load_obj("v broken\n" + piece * (limit + 1))


def test_a_face_that_winds_in_a_spiral_is_cut_up_with_little_work_and_keeps_its_area(monkeypatch):
    def wall(radius):
        return [((k / 4 + radius) * cos(k / 3), (k / 4 + radius) * sin(k / 3)) for k in range(200)]

    def area(points):
        return sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise([*points, points[0]]))

    outline, turns = wall(4) + wall(3)[::-1], count()
    monkeypatch.setattr(polygon, "cross", lambda a, b: (next(turns), cross(a, b))[1])
    face = polygon.Polygon((0, 0, 0), 60, [(x, y, 0) for x, y in outline], (0, 0, 1, 0), 0)
    pieces = [each.corners for each in polygon.convex_parts(face)]
    assert len(pieces) > 100
    assert sum(abs(area(piece)) for piece in pieces) == pytest.approx(area(outline))
    assert next(turns) < 400_000


@pytest.mark.parametrize("unknown", ["nan nan nan", "-nan(ind) 0 0", "1 NaN 1 nan", "inf 0 0"])
def test_a_colour_that_is_not_a_number_is_no_colour(unknown):
    mesh = load_obj(f"v 0 0 0 {unknown}\nv 2 0 0 0 1 0\nv 0 2 0\nf 1 2 3")
    assert mesh.colors == [None, (0, 1, 0), None]
    assert project(mesh, Camera(), 99, 99).faces[0][2] == (0, 1, 0)


def test_opening_reports_progress_lets_other_tasks_run_and_leaves_nothing_to_prepare(monkeypatch):
    monkeypatch.setattr(steps, "SLICE", 0)
    text, seen, turns = rays.obj_text(rays.torus(60, 40)), [], []

    async def watch():
        opening = asyncio.ensure_future(open_obj(text, seen.append))
        while not opening.done():
            turns.append(len(seen))
            await asyncio.sleep(0)
        return opening.result()

    with ThreadPoolExecutor() as thread:  # Playwright keeps an event loop in the main thread.
        mesh = thread.submit(asyncio.run, watch()).result()
    assert mesh.faces == load_obj(text).faces
    assert (seen[0], seen[-1], seen) == (0, 1, sorted(seen))
    assert max(b - a for a, b in pairwise(seen)) < 0.2
    assert len(set(turns)) > 20
    monkeypatch.setattr("mizzle.space.mesh.Partition", None)
    assert project(mesh, Camera(distance=9), 99, 99).faces


def test_a_mangled_file_gives_a_mesh_that_draws_or_a_line_number():
    chance, loaded, refusals = random.Random(5), 0, []
    scraps = [*"vf/\\#-.e019 \t\r\n\0٣²", "", "nan", "1e99", "1e-320", "-1", " 1 1 1"]
    for _ in range(3000 * int(os.environ.get("MIZZLE_ROUNDS", "1"))):
        text = chance.choice(list(SAME.values()))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(scraps) + text[at + chance.randint(0, 2) :]
        try:
            mesh = load_obj(text)
        except ValueError as error:
            refusals.append(str(error))
            continue
        loaded += 1
        assert all(isfinite(number) for vertex in mesh.vertices for number in vertex)
        assert all(0 <= index < len(mesh.vertices) for face in mesh.faces for index in face)
        camera = Camera()
        camera.fit(mesh)
        picture = project(mesh, camera, 20, 20)
        paint_ascii(picture, 20, 10)
        assert "nan" not in paint_svg(picture).svg()
    assert loaded > 200
    assert [text for text in refusals if not re.match(r"line \d+", text)] == []


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the public samples are not here")
@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.obj")), ids=lambda path: path.name)
def test_a_public_sample_matches_its_file_line_for_line(path):
    text = path.read_bytes().decode()
    rows = [line.split() for line in text.splitlines() if line.strip()]
    mesh = load_obj(text)
    assert mesh.vertices == [tuple(map(float, row[1:])) for row in rows if row[0] == "v"]
    assert list(map(len, mesh.faces)) == [len(row) - 1 for row in rows if row[0] == "f"]
