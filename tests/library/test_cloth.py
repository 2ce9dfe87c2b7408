"""Cloth and drawn links on a stage."""

import re

import pytest

from support.lab import PythonError, differing
from support.touch import Fingers

CLOTH = """
stage = mizzle.Stage(gravity=900, touch="capture")
cloth = stage.cloth("a👩‍👩‍👧 <b>", columns=6, rows=4)
"""


def corners(lab):
    shape = lab.page.get_attribute(".mizzle-threads path", "d") or ""
    return [(float(x), float(y)) for x, y in re.findall(r"([-\d.]+),([-\d.]+)", shape)]


def test_letters_sit_on_the_threads_and_either_can_be_shown_alone(lab):
    lab.py(CLOTH)
    lab.advance(0.31, fps=144)
    knots = lab.shown(".mizzle-knot")
    assert [knot["text"] for knot in knots[:7]] == ["a", "👩‍👩‍👧", "·", "<", "b", ">", "·"]
    for knot, corner in zip(knots, corners(lab)[:24], strict=True):
        assert (knot["x"], knot["y"]) == pytest.approx(corner, abs=1.1)
    for show, counts in {"points": (24, 0), "links": (0, 48), "both": (24, 48)}.items():
        lab.py(f"cloth.show = {show!r}")
        lab.settle()
        assert (len(lab.shown(".mizzle-knot")), len(corners(lab))) == counts
    lab.py("cloth.columns = 3")
    lab.settle()
    assert (len(lab.shown(".mizzle-knot")), len(lab.shown(".mizzle-pin"))) == (12, 3)


def test_it_rests_survives_a_resize_and_leaves_nothing_behind(lab):
    before = lab.traces()
    lab.py(CLOTH + "cloth.tear(0, 400, 480, 400)")
    lab.advance(20, fps=10)
    assert not lab.asks_for_frames()
    links = lab.py("len(cloth.links)")
    lab.resize(400, 700)
    assert lab.py("len(cloth.links)") == links < 38
    xs = [knot["x"] for knot in lab.shown(".mizzle-knot")]
    assert 0 < min(xs) < 100 < 300 < max(xs) < 400
    lab.py("stage.stop()")
    assert lab.traces() == before


def test_a_finger_pulls_it(phone):
    phone.py(CLOTH + "stage.on_press(lambda at: cloth.grab(at.x, at.y))")
    phone.py("stage.on_drag(lambda at: cloth.drag(at.dx, at.dy))")
    phone.advance(2)
    knot, fingers = phone.shown(".mizzle-knot")[20], Fingers(phone.page)
    fingers.down((knot["x"], knot["y"]))
    fingers.move((knot["x"] + 40, knot["y"] - 70))
    phone.settle()
    phone.advance(0.5)
    moved = phone.shown(".mizzle-knot")[20]
    fingers.up()
    assert (moved["x"] - knot["x"], moved["y"] - knot["y"]) == pytest.approx((40, -70), abs=2)


def test_a_refused_cloth_adds_nothing(lab):
    lab.py("stage = mizzle.Stage()")
    with pytest.raises(PythonError, match="show must be 'both' or 'points' or 'links'"):
        lab.py("stage.cloth(show='threads')")
    assert lab.py("len(stage.world.sets)") == 0


def test_links_between_bodies_are_drawn_whatever_the_page_says_about_svg(lab):
    lab.html("<style>svg { width: 9px; display: none } path { stroke: none; opacity: 0 }</style>")
    lab.py("""
        stage = mizzle.Stage()
        a, b, c = (stage.add(".", x, 100) for x in (100, 300, 500))
        stage.link(a, b), stage.link(b, c)""")
    lab.settle()
    bare = lab.picture()
    lab.py("stage.threads(color='red', width=2)")
    lab.settle()
    assert differing(bare, lab.picture()) == pytest.approx(800, abs=30)
    lab.py("c.remove()")
    lab.settle()
    assert corners(lab) == [(100, 100), (300, 100)]
