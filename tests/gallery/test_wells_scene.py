"""The wells scene, by mouse, finger and keys. Its tests share one page."""

from math import dist
from statistics import median

import pytest
from playwright.sync_api import expect

from support import tour
from support.touch import Fingers

WELLS = """[...document.querySelectorAll('.well')]
    .map(({style}) => [style.left, style.top, style.fontSize].map(parseFloat))"""


@pytest.fixture
def show(show):
    def show_wells(query="", motion="no-preference"):
        return show(f"wells&seed=1&{query}", motion=motion, size=(900, 640), frames=5)

    return show_wells


def places(page, seconds=0, fps=10):
    page.evaluate("([s, fps]) => (mizzleClock.advance(s, fps), realFrames(2))", [seconds, fps])
    return [(each["x"], each["y"]) for each in page.evaluate("shown('.mizzle-particle')")]


def distances(page, seconds=0):
    found, (x, y, _) = places(page, seconds), page.evaluate(WELLS)[0]
    return [dist(place, (x, y)) for place in found]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_it_opens_in_orbit_and_a_resize_keeps_every_orbit(show):
    page = show()
    first, radii = places(page), distances(page)
    assert len(first) == 1000
    assert median(map(dist, first, places(page, 2))) > 100
    assert distances(page) == pytest.approx(radii, abs=2)
    before = places(page)
    page.set_viewport_size({"width": 360, "height": 700})
    page.evaluate("realFrames(5)")
    assert page.evaluate(WELLS)[0][0] == 180
    assert places(page) != before
    assert distances(page) == pytest.approx(radii, abs=2)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_drag_draws_particles_in_and_collision_keeps_them_out_of_a_well(show):
    page = show()
    before, (_, _, size) = median(distances(page)), page.evaluate(WELLS)[0]
    page.get_by_label("Drag", exact=True).check()
    sunk = distances(page, 12)
    assert median(sunk) < 0.85 * before
    assert min(sunk) < size
    page.get_by_label("Collide").check()
    assert min(distances(page, 1)) >= size


@pytest.mark.parametrize("fps", [30, 144])
def test_a_mouse_drag_shows_a_course_and_launches_a_comet_along_it(show, fps):
    page = show("sky=empty")
    page.mouse.move(100, 200)
    page.mouse.down()
    page.mouse.move(200, 250, steps=3)
    assert page.get_attribute(".course", "d").endswith(" 600.0,450.0")
    page.mouse.up()
    assert page.get_attribute(".course", "d") == ""
    *tail, comet = places(page, 2, fps)
    assert comet == pytest.approx((300, 300), abs=3)
    assert len(tail) == pytest.approx(72, abs=1)
    assert page.evaluate(WELLS) == []


def test_a_finger_makes_a_well_sizes_it_and_takes_it_away(show):
    page = show("sky=empty")
    fingers = Fingers(page)
    page.touchscreen.tap(300, 200)
    assert page.evaluate(WELLS) == [[300, 200, 22]]
    fingers.down((310, 200))
    fingers.move((350, 200))
    fingers.up()
    assert (places(page), page.evaluate(WELLS)) == ([], [[300, 200, 50]])
    page.touchscreen.tap(300, 200)
    assert page.evaluate(WELLS) == []


def test_the_keys_do_all_that_a_pointer_does(show):
    page = show("sky=empty")
    press(page, "Enter", "Enter", "Enter", *["ArrowRight"] * 3, "Enter")
    assert [size for _, _, size in page.evaluate(WELLS)] == [48]
    press(page, *["ArrowRight"] * 4, "Enter", "ArrowDown", "Escape")
    assert places(page) == []
    press(page, "Enter", "ArrowDown", "ArrowDown", "Enter")
    assert len(places(page)) == 1


def test_many_can_be_added_up_to_a_limit_that_is_explained(show):
    page = show("sky=cluster")
    page.click("button:text('Add 200')")
    expect(page.locator("#readout")).to_contain_text("1,200 particles · 5 wells")
    page.evaluate("""for (const button of document.querySelectorAll('#controls button'))
        if (button.textContent === 'Add 200') for (let k = 0; k < 10; k++) button.click()""")
    assert len(places(page)) == 3000
    assert "3,000 particles" in page.inner_text("#notice-text")
    page.click("button:text('Start again')")
    assert len(places(page)) == 1000


def test_an_empty_or_paused_sky_asks_for_no_frames(show):
    asked = """async () => { await realFrames(3); const before = probes.frames;
        await realFrames(3); return probes.frames - before }"""
    page = show("sky=empty")
    places(page, 1)
    assert page.evaluate(asked) == 0
    page = show("sky=binary")
    page.click("#pause")
    assert places(page) == places(page, 1)
    assert page.evaluate(asked) == 0


def test_reduced_motion_shows_the_whole_sky_standing_still_and_nothing_is_left_behind(show):
    page = show(motion="reduce")
    still = places(page)
    assert len(still) == 1000
    assert places(page, 1) == still
    page.evaluate(tour.GO, "scene=swirl")
    assert page.locator(".well, .guide, .mizzle-particle").count() == 0


@pytest.mark.parametrize("aim", [(300, 215), (330, 170), (200, 260)])
def test_a_comet_that_bounces_off_a_well_keeps_to_its_course(show, aim):
    page = show("sky=empty&collide=on")
    page.mouse.click(450, 200)
    page.mouse.move(150, 200)
    page.mouse.down()
    page.mouse.move(*aim, steps=2)
    course = [
        tuple(map(float, at.split(","))) for at in page.get_attribute(".course", "d")[1:].split()
    ]
    page.mouse.up()
    for second in range(1, 5):
        comet = places(page, 1, 30)[-1]
        if 0 < course[30 * second][0] < 900 and 0 < course[30 * second][1] < 400:
            assert dist(comet, course[30 * second]) < 6
