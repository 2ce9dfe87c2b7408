"""No drop is ever drawn inside the pointer's circle."""

import random

import pytest

from support.touch import Fingers

# The least gap between any ring and any corner of any drop's box, after one more frame.
CLEARANCE = """([fps, points]) => {
  mizzleClock.advance(1 / fps, fps);
  const rings = shown('.mizzle-pointer');
  if (rings.length !== points.length) throw Error(`${rings.length} rings`);
  const radius = document.querySelector('.mizzle-pointer').getBoundingClientRect().width / 2;
  const scale = radius / 56;
  return Math.min(...points.flatMap(([x, y]) => {
    if (!rings.some(ring => Math.hypot(ring.x - x, ring.y - y) < 1.5)) throw Error('no ring');
    return shown('.mizzle-drop')
      .map(drop => Math.hypot(drop.x - x, drop.y - y) - radius - 8 * Math.SQRT2 * scale);
  }));
}"""


@pytest.mark.parametrize(("fps", "drops"), [(30, 800), (144, 1500)])
def test_no_drop_is_drawn_inside_the_mouse_circle_however_it_moves(lab, fps, drops):
    lab.py(f"mizzle.rain(drops={drops}, seed=1)")
    lab.advance(2.5)
    chance, gaps, point = random.Random(1), [], (500, 300)
    for k in range(45):
        jump = (400, 25, 0)[k // 15]
        point = [min(580, max(130, each + chance.randint(-jump, jump))) for each in point]
        lab.page.mouse.move(*point)
        gaps.append(lab.js(CLEARANCE, [fps, [point]]))
    assert 0 <= min(gaps) < 4


def test_no_drop_is_drawn_inside_any_finger_on_an_iphone(phone):
    fingers = Fingers(phone.page)
    phone.py("mizzle.rain(drops=500, seed=1, touch='capture')")
    phone.advance(2.5)
    phone.settle()
    fingers.down((100, 300), (290, 500))
    gaps = []
    for k in range(1, 20):
        points = [(100 + 9 * k, 300 + 18 * (k % 7)), (290 - 9 * k, 500 - 15 * k)]
        fingers.move(*points)
        phone.settle(1)
        gaps.append(phone.js(CLEARANCE, [60, points]))
    fingers.up()
    phone.settle()
    assert 0 <= min(gaps) < 4
    assert phone.shown(".mizzle-pointer") == []


def test_the_circle_is_right_inside_a_scaled_bordered_and_scrolled_parent(lab):
    lab.html("""
        <div id=frame
          style="transform: scale(.7); border: 13px solid; height: 500px; overflow: auto">
          <div style="height: 300px"></div>
          <div id=sky style="height: 600px; margin: 0 40px; border: 21px solid; padding: 9px"></div>
        </div>""")
    lab.py("mizzle.rain('#sky', drops=600, seed=1)")
    lab.advance(2)
    lab.js("frame.scrollTop = 333")
    lab.page.mouse.move(430, 280)
    assert 0 <= min(lab.js(CLEARANCE, [60, [(430, 280)]]) for _ in range(20)) < 4


def test_drops_bounce_off_the_pointer_and_can_be_juggled(lab):
    lab.py("shower = mizzle.rain(drops=600, seed=1); drops = shower.stage.world.sets[0]")
    fastest_up = "max(py - y for py, y in zip(drops.py, drops.y) if y == y) * 60"
    lab.page.mouse.move(500, 450)
    lab.advance(2.5)
    at_rest = lab.py(fastest_up)
    for y in range(440, 380, -10):
        lab.page.mouse.move(500, y)
        lab.advance(1 / 60)
    assert 60 < at_rest < 300
    assert lab.py(fastest_up) > 600


def test_with_the_pointer_off_drops_fall_straight_through(lab):
    lab.py("mizzle.rain(drops=800, seed=1, pointer=False)")
    lab.page.mouse.move(500, 300)
    lab.advance(2)
    assert lab.shown(".mizzle-pointer") == []
    assert any(abs(drop["x"] - 500) + abs(drop["y"] - 300) < 50 for drop in lab.shown())
