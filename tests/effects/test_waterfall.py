"""The waterfall on a page."""

import pytest

from support.lab import PythonError
from support.touch import Fingers

LETTER = ".mizzle-letter"
TANK = """<div id=tank style="position: relative; width: 300px; height: 300px">
  <div id=ledge style="position: absolute; left: 90px; top: 120px; width: 120px; height: 1px"></div>
  <button onclick="window.pressed = true" style="position: absolute; bottom: 0">Press</button>
</div><div style="height: 2000px"></div>"""


def pour(lab, options="", html=TANK):
    lab.html(html)
    lab.py(f"fall = mizzle.waterfall('#tank', **dict(dict(letters=100, seed=1), {options}))")
    lab.settle()


def rest(lab):
    lab.advance(25, fps=30)
    assert lab.py("fall.settled")


def places(lab):
    return [(each["x"], each["y"]) for each in lab.shown(LETTER)]


def test_it_pours_each_grapheme_once_in_reading_order(lab):
    text = "Café 👋🏽 🇫🇷 <b>x</b> and the rest of it"
    pour(lab, f"text={text!r}, letters=None, flow=30")
    lab.advance(0.1)
    first = sorted(lab.shown(LETTER), key=lambda each: each["x"])
    assert [each["text"] for each in first] == ["C", "a", "f", "é", "👋🏽", "🇫🇷"]
    lab.advance(2)
    assert "".join(each["text"] for each in lab.shown(LETTER)) == text.replace(" ", "")
    assert lab.js("tank.querySelector('b')") is None


def test_right_to_left_text_leaves_the_spout_right_to_left(lab):
    pour(lab, "text='מים רבים', letters=None")
    lab.advance(0.1)
    from_right = sorted(lab.shown(LETTER), key=lambda each: -each["x"])
    assert "".join(each["text"] for each in from_right) == "מיםרבים"


def test_it_flows_round_a_hairline_pools_and_sleeps_without_reading_layout(lab):
    pour(lab, "onto='#ledge'")
    reads, before = lab.js("probes.reads"), {}
    lab.advance(0.5)
    assert lab.js("probes.reads") == reads
    for _ in range(60):
        lab.advance(1 / 30)
        now = {each["i"]: each for each in lab.shown(LETTER) if 95 < each["x"] < 205}
        assert not any(before[i]["y"] < 120 < now[i]["y"] for i in before.keys() & now.keys())
        before = now
    assert any(105 < each["y"] < 120 for each in before.values())
    rest(lab)
    assert len(places(lab)) == 100
    assert sum(0 < x < 300 and 230 < y < 300 for x, y in places(lab)) > 80
    assert not lab.py("fall.stage.moving")
    assert lab.js("document.documentElement.scrollWidth") == 1000


def test_the_mouse_stirs_it_but_leaves_it_asleep_from_afar_and_still_clicks(lab):
    pour(lab)
    rest(lab)
    still = places(lab)
    for x in (20, 280, 20):
        lab.page.mouse.move(x, 60)
        lab.advance(0.05)
        assert lab.py("fall.settled")
    for x in range(20, 280, 26):
        lab.page.mouse.move(x, 275)
        lab.advance(1 / 30)
    assert min(y for _, y in places(lab)) < min(y for _, y in still) - 20
    lab.page.click("button")
    assert lab.js("window.pressed")
    rest(lab)


def test_a_finger_stirs_it(phone):
    pour(phone, "touch='capture'")
    rest(phone)
    fingers, still = Fingers(phone.page), places(phone)
    fingers.down((80, 275))
    for x in range(80, 280, 25):
        fingers.move((x, 275))
        phone.settle(1)
        phone.advance(1 / 30)
    fingers.up()
    assert min(y for _, y in places(phone)) < min(y for _, y in still) - 15


def test_it_drains_from_floor_and_ledge_and_pours_again_with_the_same_nodes(lab):
    pour(lab, "onto='#ledge'")
    lab.advance(3)
    lab.js("recordMutations()")
    lab.py("fall.drain()")
    lab.advance(2)
    assert places(lab) == []
    assert lab.py("fall.settled")
    lab.py("fall.pour()")
    lab.advance(3)
    assert len(places(lab)) == 100
    lab.py("fall.text = 'z'; fall.letters = 30")
    lab.advance(3)
    assert [each["text"] for each in lab.shown(LETTER)] == ["z"] * 30
    assert lab.js("mutations().length") == 0


def test_it_is_the_same_at_any_frame_rate(lab):
    seen = []
    for fps in (30, 60, 144):
        pour(lab, "onto='#ledge'")
        lab.advance(2, fps=fps)
        seen.append(lab.py("fall.stage.world.sets[0].y"))
        lab.py("fall.stop()")
    assert seen[0] == seen[1] == seen[2]


@pytest.mark.parametrize("size", ["width: 180px; height: 220px", "width: 500px; height: 400px"])
def test_a_resize_keeps_every_letter_in_the_pool(lab, size):
    pour(lab)
    rest(lab)
    lab.js(f"tank.style.cssText += {size!r}")
    lab.settle()
    lab.advance(0.2)
    width, height = lab.js("[tank.clientWidth, tank.clientHeight]")
    assert sum(0 < x < width and height - 120 < y < height for x, y in places(lab)) == 100


def test_what_a_moving_obstacle_buries_is_poured_again(lab):
    pour(lab, "onto='#ledge'")
    rest(lab)
    lab.js("ledge.style.cssText += 'top: 200px; height: 100px'")
    lab.settle()
    rest(lab)
    assert len(places(lab)) == 100
    assert not any(90 < x < 210 and y > 200 for x, y in places(lab))


def test_it_pours_from_under_a_header_that_covers_the_top(lab):
    pour(lab, "onto='header'", "<div id=tank style='height: 300px'><header>Menu</header></div>")
    lab.advance(3)
    assert sum(y > 18 for _, y in places(lab)) == 100


def test_a_full_vessel_stops_the_pouring_and_rests(lab):
    pour(lab, "letters=400", "<div id=tank style='width: 180px; height: 100px'></div>")
    rest(lab)
    assert 70 < lab.py("fall.count") < 180


def test_reduced_motion_shows_the_whole_text_standing_still(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    lab.real_time()
    pour(lab, "onto='#ledge'")
    assert not lab.asks_for_frames()
    assert sum(0 < y < 300 for _, y in places(lab)) == 100
    lab.py("fall.drain()")
    lab.settle()
    assert places(lab) == []
    lab.py("fall.letters = 60")
    assert not lab.asks_for_frames()
    assert len(places(lab)) == 60


@pytest.mark.parametrize(
    "bad", ["text=' '", "letters=10_001", "onto='.none'", "flow=0", "at=2", "foam='nope'"]
)
def test_a_bad_value_is_named_and_changes_nothing(lab, bad):
    before = lab.traces()
    with pytest.raises(PythonError, match=f"ValueError: {bad.partition('=')[0]} must be"):
        lab.py(f"mizzle.waterfall({bad})")
    assert lab.traces() == before


def test_starting_and_stopping_200_times_leaves_nothing(lab):
    lab.html(TANK)
    cycle = """
        import gc
        for _ in range({}):
            fall = mizzle.waterfall("#tank", text="wet", onto="#ledge")
            js.mizzleClock.advance(0.05)
            fall.stop()
        await asyncio.sleep(0)
        gc.collect()
        len(gc.get_objects())"""
    before, objects = lab.traces(), lab.py(cycle.format(3))
    assert lab.py(cycle.format(200)) - objects < 100
    assert lab.traces() == before
