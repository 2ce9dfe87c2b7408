"""What a phone does to a running page: it puts it away, and it slides its toolbar."""

import pytest

from support.touch import Fingers

AWAY = "dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))"
BACK = "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"
PROSE = f"<main><p>{'Every stone is on its way to the ground. ' * 6}</p></main>"


def test_a_finger_and_a_key_that_were_down_are_let_go_and_a_pause_is_kept(phone):
    phone.py("""
        stage, ended = mizzle.Stage(touch="capture"), []
        stage.on_release(lambda at: ended.append((at.vx, at.vy)))
        stage.on_key_up(ended.append)
        shower = mizzle.rain(drops=20)
        shower.pause()
    """)
    fingers = Fingers(phone.page)
    fingers.down((100, 200))
    phone.page.keyboard.down("a")
    phone.settle()
    assert phone.py("stage.pointer.down, len(stage.keys)") == [True, 1]
    phone.js(f"{AWAY}, {BACK}")
    phone.settle()
    found = phone.py("stage.pointer.down, stage.pointer.position, ended.copy(), shower.paused")
    fingers.up()
    phone.page.keyboard.up("a")
    assert found == [False, None, [[0, 0], "a"], True]


def test_a_held_piece_is_dropped(lab):
    lab.html(PROSE)
    lab.py("wreck = mizzle.shatter('main', seed=1)")
    lab.advance(3)
    piece = lab.shown(".mizzle-piece")[0]
    lab.page.mouse.move(piece["x"], piece["y"])
    lab.page.mouse.down()
    before = lab.py("wreck.grabbed")
    lab.js(f"{AWAY}, {BACK}")
    after = lab.py("wreck.grabbed")
    lab.page.mouse.up()
    assert (before, after) == (True, False)


def test_no_time_passes_in_the_first_frame_back(lab):
    lab.real_time()
    lab.py("stage = mizzle.Stage(); stage.on_frame(lambda seconds: None)")
    lab.settle()
    time = "python.runPython(\"scope['stage'].world.time\")"
    frame = "await new Promise(requestAnimationFrame)"
    # The wait stands for the time away, in which a page runs nothing.
    away = "for (const end = performance.now() + 60; performance.now() < end; );"
    before, after = lab.js(
        f"async () => {{ const before = {time}; {AWAY}; {away} {BACK}; {frame};"
        f"return [before, {time}] }}"
    )
    assert after == before


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_heap_rides_with_the_floor_as_the_toolbar_slides(phone, motion):
    phone.page.emulate_media(reduced_motion=motion)
    phone.html(PROSE)
    phone.py("wreck = mizzle.shatter('main', seed=1)")
    phone.advance(8)
    size, before = phone.page.viewport_size, phone.shown(".mizzle-piece")
    for slide in (27, 81, -40):
        phone.resize(size["width"], size["height"] + slide)
        phone.advance(0.05)
        assert motion == "reduce" or phone.py("wreck.resting")
        for was, now in zip(before, phone.shown(".mizzle-piece"), strict=True):
            assert (now["x"], now["y"]) == pytest.approx((was["x"], was["y"] + slide), abs=0.3)


@pytest.mark.parametrize("effect", ["rain", "snow"])
def test_what_is_falling_stays_where_it_is_as_the_toolbar_slides(phone, effect):
    phone.py(f"shower = mizzle.{effect}(seed=1)")
    phone.advance(1)
    phone.settle()
    size, before = phone.page.viewport_size, phone.shown(".mizzle-glyph")
    phone.resize(size["width"], size["height"] + 81)
    assert before
    assert phone.shown(".mizzle-glyph") == before


def test_a_waterfall_stays_on_its_spout_as_the_toolbar_slides(phone):
    phone.py("falls = mizzle.waterfall(text='water ' * 60, seed=1)")
    phone.advance(2.5)
    heights = "[y for y in falls.stage.world.sets[0].y if y == y]"
    size, before = phone.page.viewport_size, phone.py(heights)
    phone.resize(size["width"], size["height"] + 81)
    after = phone.py(heights)
    assert min(after) == pytest.approx(min(before), abs=10)
    assert max(after) == pytest.approx(max(before) + 81, abs=2)
