"""The seams: what users build from the stage's own parts."""

from itertools import pairwise
from math import dist

import pytest

from support.lab import PythonError

SKETCH = """
stage = mizzle.Stage(gravity=900)
stage.walls(bounce=0.8)
ball = stage.add("⚽", x=100, y=50, vx=200)

@stage.on_tap
def kick(x, y):
    ball.vy = -600
"""


def centres(lab, selector=".mizzle-body"):
    return [(each["x"], each["y"]) for each in lab.shown(selector)]


def test_a_first_sketch_falls_bounces_rests_and_is_kicked(lab):
    lab.py(SKETCH)
    lab.advance(1)
    assert centres(lab) == [pytest.approx((297, 485), abs=1)]  # It is drawn one step behind.
    lab.advance(0.5)
    assert lab.py("ball.vy") < -300
    lab.advance(30)
    assert centres(lab)[0][1] == pytest.approx(584, abs=0.6)
    assert not lab.py("stage.moving")
    lab.page.mouse.click(500, 200)
    lab.advance(2 / 3)
    assert centres(lab)[0][1] == pytest.approx(384, abs=8)


def test_a_stage_at_rest_asks_for_no_frames_until_something_changes(lab):
    lab.real_time()
    lab.py("stage = mizzle.Stage(gravity=900); stage.walls(); ball = stage.add('o'); stage.skip(9)")
    lab.py("stage.skip(1)")
    assert not lab.asks_for_frames()
    lab.py("stage.gravity = -900")
    assert lab.asks_for_frames()


def test_a_rope_of_links_swings_keeps_its_length_and_can_be_cut(lab):
    lab.py("""
        from mizzle.physics import Drag
        stage = mizzle.Stage(gravity=900)
        stage.apply(Drag(2))
        beads = [stage.add("o", 500 + 20 * k, 100, size=16, pinned=k == 0) for k in range(15)]
        links = [stage.link(a, b) for a, b in zip(beads, beads[1:])]""")
    for _ in range(10):
        lab.advance(0.2)
        assert all(dist(a, b) == pytest.approx(20, abs=2) for a, b in pairwise(centres(lab)))
    lab.advance(10)
    assert centres(lab)[0] == pytest.approx((500, 100), abs=0.6)
    assert centres(lab)[-1] == pytest.approx((500, 380), abs=3)
    lab.py("links[9].cut(); beads[5].remove()")
    lab.advance(2)
    assert [y < 200 for _, y in centres(lab)] == [True] * 5 + [False] * 9


CARD = """<div style="transform: scale(.5); transform-origin: 0 0; height: 2000px">
    <button id=card onclick="window.clicks = 1"
      style="position:absolute;left:400px;top:200px;
      width:200px;height:80px;
      transition:all 9s;transform:translate(-50%, -50%)">Buy</button></div>"""


def test_an_adopted_element_falls_from_where_it_is_still_works_and_goes_back(lab):
    lab.html(CARD)
    before = lab.traces()
    lab.py("stage = mizzle.Stage(gravity=900); stage.walls(); card = stage.adopt('#card')")
    lab.settle()
    assert centres(lab, "#card") == [(200, 100)] == [tuple(lab.py("card.x, card.y"))]
    lab.advance(8)
    assert centres(lab, "#card") == [pytest.approx((200, 580), abs=0.6)]
    lab.js("scrollTo(0, 50)")
    lab.settle()
    assert centres(lab, "#card") == [pytest.approx((200, 580), abs=0.6)]
    lab.page.mouse.click(200, 580)
    assert lab.js("window.clicks") == 1
    lab.py("stage.stop()")
    assert centres(lab, "#card") == [(200, 50)]
    assert lab.traces() == before


def test_an_elements_transform_has_one_owner(lab):
    lab.html("<p>A <a id=card href=#>link</a></p>")
    before = lab.traces()
    lab.py("a, b = mizzle.Stage(), mizzle.Stage(); first = a.adopt('#card', vx=100)")
    lab.advance(1)
    lab.py("second = b.adopt('#card', vy=100); a.stop()")
    lab.advance(1)
    assert lab.py("first.removed")
    assert centres(lab, "#card")[0] == pytest.approx(lab.py("second.x, second.y"), abs=2.5)
    lab.py("b.stop()")
    assert lab.traces() == before


def test_a_new_force_is_a_few_lines(lab):
    lab.py("""
        stage = mizzle.Stage()
        moon = stage.add("🌑", 600, 300, vy=200)

        @stage.force
        def spring(x, y, vx, vy):
            return 4 * (500 - x), 4 * (300 - y)""")
    lab.advance(3.1416 / 2)
    assert centres(lab) == [pytest.approx((400, 300), abs=6)]
    speed = lab.py("stage.discard(spring); moon.vy")
    lab.advance(1)
    assert lab.py("moon.vy") == pytest.approx(speed)


def test_a_removed_body_gives_its_element_to_the_next(lab):
    lab.py("stage = mizzle.Stage(); old = stage.add('a', color='red'); old.remove()")
    lab.settle()
    assert lab.shown(".mizzle-body") == []
    lab.py("new = stage.add('<b>b</b>', 40, 50)")
    lab.settle()
    assert lab.shown(".mizzle-body") == [
        pytest.approx({"i": 0, "x": 40, "y": 50, "text": "<b>b</b>"}, abs=0.1)
    ]
    assert lab.py("js.getComputedStyle(new.element).color") == "rgb(17, 34, 51)"
    with pytest.raises(PythonError, match="has been removed"):
        lab.py("old.x = 3")


def test_keys_and_taps_reach_the_stage_unless_a_control_has_them(lab):
    lab.html("<input><div id=sky style='margin: 100px; height: 200px'></div>")
    lab.py("""
        stage, heard = mizzle.Stage("#sky"), []
        stage.on_key(heard.append)
        stage.on_tap(lambda x, y: heard.append([x, y > 0]))""")
    lab.page.keyboard.press("ArrowUp")
    lab.page.click("input")
    lab.page.keyboard.press("a")
    lab.page.mouse.click(50, 500)
    lab.page.mouse.click(130, 200)
    lab.js("document.body.appendChild(document.createElement('dialog')).showModal()")
    lab.page.mouse.click(130, 200)
    assert lab.py("heard") == ["ArrowUp", [30, True]]


def test_a_tap_on_a_dialog_reaches_a_stage_inside_it_and_none_beneath(lab):
    lab.html("""<div id=sky style='height: 600px'></div>
        <dialog open style='top: 100px'><p id=pane style='width: 200px; height: 200px'></dialog>""")
    lab.py("""
        heard = []
        mizzle.Region("#sky").on_tap(lambda x, y: heard.append("sky"))
        mizzle.Region("#pane").on_tap(lambda x, y: heard.append("pane"))""")
    lab.page.click("#pane")
    lab.page.mouse.click(50, 500)
    assert lab.py("heard") == ["pane", "sky"]


def test_a_key_is_held_until_it_is_let_go_or_the_window_loses_focus(lab):
    lab.py("stage, lifted = mizzle.Stage(), []; stage.on_key_up(lifted.append)")
    lab.page.keyboard.down("ArrowLeft")
    lab.page.keyboard.down("A")
    assert lab.py("sorted(stage.keys)") == ["ArrowLeft", "a"]
    lab.page.keyboard.up("a")
    assert lab.py("list(stage.keys)") == ["ArrowLeft"]
    lab.js("dispatchEvent(new Event('blur'))")
    assert lab.py("list(stage.keys)") == []
    lab.page.keyboard.up("ArrowLeft")
    assert lab.py("lifted") == ["A", "ArrowLeft"]


def test_the_pages_elements_stack_on_each_other_and_on_an_obstacle(lab):
    lab.html("""<style>div { position: absolute; left: 300px; width: 200px; height: 40px }</style>
        <div class=a style="top: 0"></div><div class=a style="top: 90px"></div>
        <div id=shelf style="top: 400px"></div>""")
    lab.py("""
        stage = mizzle.Stage(gravity=900)
        stage.contacts()
        stage.walls()
        stage.obstacles("#shelf")
        for each in document.querySelectorAll(".a"):
            stage.adopt(each)""")
    lab.advance(4)
    assert centres(lab, ".a") == [pytest.approx((400, y), abs=1.5) for y in (340, 380)]
    assert not lab.py("stage.moving")
