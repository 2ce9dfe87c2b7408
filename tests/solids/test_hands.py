"""Picking bodies up, and the pile."""

import pytest
from pytest import approx  # noqa: PT013

from support.touch import Fingers


def carry(lab, start, end, frames=20):
    lab.page.mouse.move(*start)
    lab.page.mouse.down()
    for k in range(1, frames + 1):
        lab.page.mouse.move(*(a + (b - a) * k / frames for a, b in zip(start, end, strict=True)))
        lab.advance(1 / 60)


def test_a_link_is_thrown_by_a_drag_and_followed_by_a_click(yard):
    yard.py("""
        stage = room(); heard = []
        link = div(100, 580, tag="a"); link.href = "#went"
        body = stage.adopt(link)
        hands = stage.grab(on_grab=lambda b: heard.append(1), on_drop=lambda b: heard.append(2))""")
    yard.js("location.hash = ''")
    carry(yard, (100, 580), (300, 380))
    assert yard.py("hands.bodies == [body]")
    yard.page.mouse.up()
    assert yard.py("body.vx, body.vy") == approx([600, -600], rel=0.1)
    yard.advance(4)
    assert (yard.py("heard, hands.bodies"), yard.js("location.hash")) == ([[1, 2], []], "")
    yard.page.mouse.click(*yard.py("body.x, body.y"))
    assert yard.js("location.hash") == "#went"
    yard.js("location.hash = ''")


def test_what_is_dragged_hard_passes_through_nothing_and_pushes_nothing_through(yard):
    yard.py("""
        stage = room(); stage.grab()
        box(500, 300, 4, 600, pinned=True)
        held, squeezed = box(100, 580, mass=5), box(400, 580, 20, 40)""")
    carry(yard, (100, 580), (990, 590), frames=2)
    yard.advance(2)
    assert yard.py("held.x, squeezed.x") == approx([458, 488], abs=6)
    yard.page.mouse.up()


def test_keys_toss_the_focused_body_and_enter_chooses_a_text(yard):
    yard.py("stage = room(); stage.grab(); tag, moon = box(100, 580), disc(500, 580)")
    yard.advance(1)
    yard.page.keyboard.press("Enter")
    yard.page.keyboard.press("ArrowLeft")
    yard.page.keyboard.press("Tab")
    yard.page.keyboard.press("ArrowUp")
    yard.advance(0.3)
    assert yard.py("tag.y < 500, moon.x < 450") == [True, True]


def test_a_finger_throws_a_body_and_scrolls_anywhere_else(phone_yard):
    phone = phone_yard
    phone.js("document.body.style.height = '3000px'")
    phone.py("stage = room(0); stage.grab(); moon = disc(100, 400, 60)")
    fingers = Fingers(phone.page)
    for x, scrolls in ((100, False), (300, True)):
        fingers.down((x, 400))
        for y in range(380, 190, -20):
            fingers.move((x, y))
            phone.settle(1)
            phone.advance(1 / 30)
        phone.advance(0.5)
        fingers.up()
        assert (phone.js("scrollY") > 0) == scrolls
        assert phone.py("moon.y") == approx(200, abs=3)


@pytest.mark.parametrize("make", ["room()", "mizzle.Stage(gravity=900); stage.walls()"])
def test_a_body_that_draggable_drops_falls_again(yard, make):
    yard.py("card = div(100, 580)")
    before = yard.traces()
    yard.py(
        f"stage = {make}; body = stage.adopt(card); drag = mizzle.draggable(card, inertia=False)"
    )
    start = 100
    for x in (400, 700):
        carry(yard, (start, 580), (x, 200))
        yard.advance(1)
        assert yard.py("body.x, body.y") == approx([x, 200], abs=1)
        yard.page.mouse.up()
        yard.advance(1 / 60)
        assert yard.shown("div[style*=teal]")[0]["y"] == approx(200, abs=2)
        yard.advance(5)
        (seen,) = yard.shown("div[style*=teal]")
        assert [seen["x"], seen["y"]] == approx([x, 580], abs=4)
        start = seen["x"]
    yard.py("drag.stop(); stage.stop()")
    assert yard.traces() == before


FOOTER = (
    "<style>a { padding: 8px 16px; border-radius: 99px; background: tan }</style>"
    "<div style='height: 1500px'></div><footer style='min-height: 60px'>"
    + " ".join(f"<a href=#{k}>{'tag' + 'o' * (k % 7)}</a>" for k in range(30))
    + "</footer>"
)
OUTSIDE = """(() => { const box = document.querySelector('footer').getBoundingClientRect();
  return [...document.querySelectorAll('a')].map(each => each.getBoundingClientRect()).filter(
    ({x, y, width, height}) => x + width / 2 < box.left || x + width / 2 > box.right
      || y + height / 2 < box.top || y + height / 2 > box.bottom).length })()"""


def test_a_pile_drops_when_it_is_seen_survives_resizing_and_leaves_no_trace(lab):
    lab.html(FOOTER)
    before = lab.traces()
    lab.py("heap = mizzle.pile('a', inside='footer', seed=1)")
    lab.settle()
    lab.advance(3)
    assert (lab.js(OUTSIDE), lab.asks_for_frames()) == (30, False)
    for width in (1000, 390, 1200):
        lab.resize(width, 600)
        lab.js("scrollTo(0, 9999)")
        lab.settle()
        lab.advance(10)
        assert (lab.js(OUTSIDE), lab.py("heap.stage.moving")) == (0, False)
        assert lab.js("document.documentElement.scrollWidth") == width
    lab.py("heap.stop()")
    assert lab.traces() == before


def test_under_reduced_motion_it_lies_piled_already(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    lab.html(FOOTER)
    lab.py("heap = mizzle.pile('a', seed=1)")
    lab.settle()
    assert lab.js(OUTSIDE) == 0
    assert lab.py("heap.held and all(each.touching for each in heap.bodies)")


@pytest.mark.parametrize("width", [400, 399, 430])
def test_a_block_as_wide_as_the_box_of_its_pile_does_not_wedge_above_it(lab, width):
    lab.html(f"""<div id=pen style="width: 400px; height: 200px">
        <p style="width: {width}px">Some words</p><button>Buy</button></div>""")
    for seed in range(12):
        lab.py(f"heap = mizzle.pile('#pen > *', seed={seed})")
        lab.settle(2)
        assert lab.py("heap.stage.skip(4); min(body.y for body in heap.bodies)") > 100
        lab.py("heap.stop()")
