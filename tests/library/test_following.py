"""`on_point`, `until_still` and steering by the arrow keys."""

import pytest

BOX = """<div id="box" style="margin: 50px; width: 400px; height: 200px; border: 10px solid;
    transform: scale(.5); transform-origin: 0 0"><button>Press</button></div>"""
LISTEN = """
    stage, heard = mizzle.Stage("#box"), []
    stage.on_point(lambda x, y: heard.append([round(x), round(y)]))
    stage.on_key(stage.pointer.steer)
"""
COUNT = """
    stage, calls = mizzle.Stage(), []
    def move(seconds):
        calls.append(seconds)
        return len(calls) % 3 != 0
    stage.until_still(move)
    stage.until_still(move)
"""


def test_points_are_in_the_stages_pixels_and_not_heard_outside_on_buttons_or_paused(lab):
    lab.html(BOX)
    lab.py(LISTEN)
    lab.page.mouse.move(155, 105)
    lab.page.mouse.move(900, 500)
    lab.page.hover("button")
    lab.py("stage.pause()")
    lab.page.mouse.move(160, 110)
    assert lab.py("heard") == [[200, 100]]


def test_a_tap_points_too(phone):
    phone.html(BOX)
    phone.py(LISTEN)
    phone.page.touchscreen.tap(155, 105)
    assert phone.py("heard") == [[200, 100]]


def test_the_arrows_steer_on_from_the_last_point_and_stop_at_the_edge(lab):
    lab.html(BOX)
    lab.py(LISTEN)
    lab.page.keyboard.press("ArrowUp")
    lab.page.mouse.move(250, 105)
    lab.page.mouse.move(900, 500)
    for key in ("ArrowRight", "ArrowDown", "a", "Escape"):
        lab.page.keyboard.press(key)
    assert lab.py("heard") == [[200, 76], [390, 100], [400, 100], [400, 124]]
    lab.settle()
    assert (400, 124) not in map(tuple, lab.py("list(stage.pointer.points.values())"))


def test_until_still_runs_once_a_frame_until_it_says_so_and_can_start_again(lab):
    lab.py(COUNT)
    lab.advance(1 / 60)
    assert lab.py("calls") == [pytest.approx(1 / 60)]
    lab.advance(1)
    assert lab.py("len(calls), stage.moving") == [3, False]
    lab.py("stage.until_still(move), stage.pause()")
    lab.advance(1)
    assert lab.py("len(calls)") == 3
    lab.py("stage.resume()")
    lab.advance(1)
    assert lab.py("len(calls)") == 6


def test_an_exception_in_until_still_is_shown_once_and_leaves_nothing(lab):
    before = lab.traces()
    lab.py("stage = mizzle.Stage(); stage.on_point(print); stage.until_still(lambda _: 1 / 0)")
    lab.advance(1)
    assert ["ZeroDivisionError" in error for error in lab.errors()] == [True]
    assert lab.traces() == before
