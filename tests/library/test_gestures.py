"""Presses, drags, flicks and pinches on a stage."""

import pytest

from mizzle.input.gesture import Gestures
from support.touch import Fingers

BOX = """<div id=box style="margin: 40px; width: 200px; height: 200px; scale: 1.5;
    transform-origin: 0 0"><button style="width: 30px; height: 30px"></button></div>"""
LISTEN = """
stage = mizzle.Stage("#box", touch="capture")
heard = []
for kind in ("press", "drag", "release"):
    getattr(stage, "on_" + kind)(lambda g, kind=kind: heard.append({"kind": kind, **g._asdict()}))
"""


def stroke(rest=0.0, cancelled=False):
    heard = []
    hand = Gestures(lambda _, gesture: heard.append(gesture))
    hand.press(1, (0, 0), 0)
    for k in range(1, 11):
        hand.move(1, (6 * k, -3 * k), k / 100)
    hand.release(1, 0.1 + rest, cancelled=cancelled)
    assert [each.cancelled for each in heard[-2:]] == [False, cancelled]
    return heard[-1].vx, heard[-1].vy


def test_a_flick_has_its_speed_unless_the_hand_had_stopped_or_was_cancelled():
    assert stroke() == pytest.approx((600, -300), rel=0.02)
    assert stroke(rest=0.4) == stroke(cancelled=True) == (0, 0)


def test_a_finger_that_comes_or_goes_adds_no_movement_and_no_speed():
    heard = []
    hand = Gestures(lambda kind, gesture: heard.append((kind, gesture)))
    hand.press(1, (0, 0), 0)
    hand.press(2, (300, 0), 0.01)
    hand.move(2, (302, 0), 0.02)
    hand.release(1, 0.03)
    hand.move(2, (303, 0), 0.04)
    hand.release(2, 0.04)
    assert [kind for kind, _ in heard] == ["press", "drag", "drag", "release"]
    assert sum(gesture.dx for _, gesture in heard) == 2
    assert heard[-1][1].vx == pytest.approx(50)


def test_a_drag_is_in_the_stages_pixels_may_stray_outside_and_leaves_nothing_behind(lab):
    lab.html(BOX)
    before = lab.traces()
    lab.py(LISTEN)
    mouse = lab.page.mouse
    mouse.click(60, 60)  # On the button.
    mouse.click(600, 300)  # Off the stage.
    mouse.move(190, 190)
    mouse.down()
    mouse.move(640, 190, steps=3)
    mouse.up()
    mouse.move(200, 200)
    heard = lab.py("heard")
    assert [each["kind"] for each in heard] == ["press", "drag", "drag", "drag", "release"]
    assert (heard[0]["x"], heard[0]["y"], heard[-1]["x"]) == pytest.approx((100, 100, 400))
    assert sum(each["dx"] for each in heard) == pytest.approx(300)
    lab.py("stage.stop()")
    assert lab.traces() == before


def test_a_pause_keeps_new_presses_out_but_not_the_release_of_an_old_one(lab):
    lab.html(BOX)
    lab.py(LISTEN)
    mouse = lab.page.mouse
    mouse.move(190, 190)
    mouse.down()
    lab.py("stage.pause()")
    mouse.move(220, 190)
    mouse.up()
    mouse.click(190, 190)
    assert [each["kind"] for each in lab.py("heard")] == ["press", "release"]


def test_two_fingers_pinch(phone):
    phone.html(BOX)
    phone.py(LISTEN)
    fingers = Fingers(phone.page)
    fingers.down((150, 200), (230, 200))
    fingers.move((110, 200), (270, 200))
    fingers.up()
    phone.settle()
    assert phone.py("import math; math.prod(g['zoom'] for g in heard)") == pytest.approx(2)
    assert [g["kind"] for g in phone.py("heard") if g["kind"] != "drag"] == ["press", "release"]


def test_a_stage_rests_again_when_its_last_frame_callback_is_taken_off(lab):
    lab.real_time()
    lab.py("stage = mizzle.Stage(); tick = stage.on_frame(lambda seconds: None)")
    assert lab.asks_for_frames()
    lab.py("stage.off(tick)")
    assert not lab.asks_for_frames()
