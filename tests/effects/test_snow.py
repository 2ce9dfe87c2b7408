"""Snow, in the air and lying."""

from collections import Counter
from math import dist

import pytest

from support.lab import PythonError, differing

PAGE = """<div style="height: 300px"></div>
    <div id=card style="margin-left: 300px; width: 400px; height: 100px; border-radius: 40px"></div>
    <div style="height: 4000px"></div>"""
AIRBORNE, LYING = ".mizzle-flake:not(.mizzle-settled)", ".mizzle-settled"


@pytest.fixture
def wintry(lab):
    lab.html(PAGE)
    lab.py("snow = mizzle.snow(onto='#card', flakes=200, speed=200, seed=1); snow.stage.skip(8)")
    lab.settle()
    return lab


def places(lab, selector=LYING):
    lab.settle()
    return [(round(each["x"]), round(each["y"])) for each in lab.shown(selector)]


def test_flakes_of_several_sizes_fill_the_sky_at_once_and_sway_as_they_fall(lab):
    lab.py("snow = mizzle.snow(flakes=200, seed=1)")
    lab.advance(0.6)
    before = {each["i"]: each for each in lab.shown(AIRBORNE)}
    assert len(before) > 190
    assert len({each["y"] // 100 for each in before.values()}) >= 6
    lab.advance(0.5)
    pairs = [(before[b["i"]], b) for b in lab.shown(AIRBORNE) if b["i"] in before]
    moves = [(b["x"] - a["x"], b["y"] - a["y"]) for a, b in pairs if 50 < a["y"] < 500]
    assert all(15 < down < 45 for _, down in moves)
    assert sum(across > 3 for across, _ in moves) > 20 < sum(across < -3 for across, _ in moves)
    assert lab.py("len({round(r, 1) for r in snow._falling.radius if r > 0})") >= 5


def test_a_heavy_fall_is_even_and_is_drawn_where_it_is_with_few_writes(lab):
    lab.py("snow = mizzle.snow(flakes=1500, speed=200, seed=1); snow.stage.skip(10)")
    lab.advance(0.2)
    styles = "[...document.querySelectorAll('.mizzle-flake')].map(each => each.style.cssText)"
    before = lab.js(styles)
    lab.advance(1 / 60)
    assert sum(a != b for a, b in zip(before, lab.js(styles), strict=True)) < 1500 / 3
    true = lab.py("[snow._falling.drawn(i, snow.stage.world.blend) for i in snow._falling.live]")
    drawn = dict(zip(lab.py("snow._falling.live"), true, strict=True))
    shown = [each for each in lab.shown(AIRBORNE) if each["i"] in drawn]
    assert len(shown) > 1400
    assert all(dist((each["x"], each["y"]), drawn[each["i"]]) < 2 for each in shown)
    height = lab.py("snow.stage.height")
    fifths = Counter(int(5 * y / height) for _, y in true)
    assert all(fifths[k] == pytest.approx(280, rel=0.25) for k in range(5))


def test_it_falls_the_way_that_its_stage_leans(lab):
    lab.py("snow = mizzle.snow(flakes=400, seed=1); snow.stage.lean = 45; snow.stage.skip(3)")
    across, down = lab.py("""p = snow._falling
[sum(now[i] - before[i] for i in p.live) for now, before in ((p.x, p.px), (p.y, p.py))]""")
    assert across == pytest.approx(down, rel=0.15)


def test_no_flake_turns_into_an_emoji_unless_it_was_typed_as_one(lab):
    lab.py("snow = mizzle.snow()")
    lab.advance(0.6)
    texts = [each["text"] for each in lab.shown(AIRBORNE)]
    assert texts
    assert not lab.js(r"text => /\p{Emoji}/u.test(text)", "".join(texts))
    lab.py("snow.text = '❄ ❄\ufe0f'")
    assert {each["text"] for each in lab.shown(AIRBORNE)} == {"❄\ufe0e", "❄\ufe0f"}


def test_snow_lies_along_the_top_and_round_the_corners_in_a_cap(wintry):
    lying = places(wintry)
    assert len(lying) > 80
    assert all(294 <= y <= 300 for x, y in lying if 340 < x < 660)
    assert all(300 < y < 325 for x, y in lying if not 318 < x < 682)
    picture = wintry.picture()
    assert all(picture.getpixel((x, 297)) != (255, 255, 255) for x in range(360, 640))
    assert picture.getpixel((302, 298)) == (255, 255, 255)


def test_the_sky_does_not_run_dry_and_shelter_keeps_it_from_below(wintry):
    def below():
        wintry.py("snow.stage.skip(5)")
        return sum(380 < x < 620 and y > 300 for x, y in places(wintry, AIRBORNE))

    assert below() > 5
    assert wintry.py("snow.count") > 170
    wintry.py("snow.shelter = True")
    assert below() == 0


def test_no_flake_is_wedged_for_good_between_round_things(lab):
    disc = "<i style='float: left; width: 100px; height: 100px; border-radius: 50%'></i>"
    lab.html(f"<div style='margin-top: 200px'>{disc * 10}</div>")
    lab.py("snow = mizzle.snow(onto='i', flakes=100, speed=200, seed=1); snow.stage.skip(20)")
    assert lab.py("min(snow._falling.born[i] for i in snow._falling.live)") > 10


def test_lying_snow_rides_with_its_obstacle_and_is_there_after_a_long_scroll(wintry):
    wintry.py("snow.pause()")
    before, (cap,) = places(wintry), places(wintry, ".mizzle-cap")
    wintry.js("scrollTo(0, 120); card.style.translate = '30px 0'")
    assert places(wintry) == [(x + 30, y - 120) for x, y in before]
    assert places(wintry, ".mizzle-cap") == [(cap[0] + 30, cap[1] - 120)]
    count = wintry.py("snow.count")
    wintry.js("scrollTo(0, 3000)")
    assert places(wintry) == places(wintry, ".mizzle-cap") == []
    assert wintry.py("snow.count") == count
    wintry.js("scrollTo(0, 0); card.style.translate = ''")
    wintry.settle()
    assert places(wintry) == before


@pytest.mark.parametrize("change", ["card.remove()", "card.hidden = true", "card.id = ''"])
def test_lying_snow_falls_again_when_its_obstacle_goes(wintry, change):
    lying = places(wintry)
    wintry.js(change)
    assert places(wintry) == places(wintry, ".mizzle-cap") == []
    assert set(lying) <= set(places(wintry, AIRBORNE))
    wintry.advance(0.5)
    fallen = [1 for x, y in places(wintry, AIRBORNE) if 270 < x < 730 and 320 < y < 440]
    assert len(fallen) > 0.9 * len(lying)


def test_it_melts_away_and_then_asks_for_no_frames(wintry):
    wintry.py("snow.flakes = 0; snow.melt = 3")
    wintry.advance(1)
    assert places(wintry)
    wintry.advance(5)
    assert places(wintry) == places(wintry, ".mizzle-cap") == []
    assert not wintry.py("snow.stage.moving")


def test_it_falls_alike_on_every_screen(lab):
    states = []
    for fps in (30, 60, 144):
        lab.py("snow = mizzle.snow(flakes=30, seed=1)")
        lab.advance(1, fps)
        states.append(places(lab, AIRBORNE))
        lab.py("snow.stop()")
    assert states[0] == states[1] == states[2] != []


def test_reduced_motion_shows_a_still_frame_with_snow_lying(lab):
    lab.html(PAGE)
    lab.page.emulate_media(reduced_motion="reduce")
    lab.real_time()
    lab.py("snow = mizzle.snow(onto='#card', flakes=100)")
    assert not lab.asks_for_frames()
    assert len(lab.shown(AIRBORNE)) > 80
    assert lab.shown(LYING)


def test_it_adds_no_scrollbar_and_the_pages_css_does_not_disturb_it(phone):
    phone.html("<p style='margin: 200px 0 0; height: 40px'></p>")
    phone.py("snow = mizzle.snow(onto='p', seed=1, wind=200); snow.stage.skip(5)")
    phone.settle()
    before = phone.picture()
    rules = "div { margin: 9px; background: red; border: 2px solid; clip-path: circle(1px) }"
    phone.js("css => document.body.insertAdjacentHTML('beforeend', `<style>${css}</style>`)", rules)
    phone.settle()
    assert differing(before, phone.picture()) == 0
    assert phone.js("document.documentElement.scrollWidth == innerWidth")


@pytest.mark.parametrize("bad", ["flakes=-1", "melt=0", "depth='deep'", "onto='#no'", "text=' '"])
def test_a_bad_argument_is_named_and_changes_nothing(lab, bad):
    before = lab.traces()
    with pytest.raises(PythonError, match=rf"Error: {bad.split('=')[0]} must be"):
        lab.py(f"mizzle.snow({bad})")
    assert lab.traces() == before


def test_starting_and_stopping_200_times_leaves_nothing(lab):
    lab.html(PAGE)
    before = lab.traces()
    lab.py("""
        import gc
        def cycle(times):
            for _ in range(times):
                snow = mizzle.snow(onto='#card', flakes=20, speed=1000)
                js.mizzleClock.advance(0.3, 10)
                snow.stop()
            gc.collect()
            return len(gc.get_objects())""")
    objects = lab.py("cycle(5)")
    assert lab.py("cycle(200)") - objects < 100
    assert lab.traces() == before
