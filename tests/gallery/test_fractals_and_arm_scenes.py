"""The two scenes that follow the pointer. They share one page."""

from math import dist

import pytest
from playwright.sync_api import expect

from gallery.scenes.fractals.shapes import FRACTALS
from support.touch import Fingers

PATHS = "[...document.querySelectorAll('.scene path')].map(path => path.getAttribute('d'))"
POSE = "document.querySelector('.scene .room').innerHTML"
QUIET = "async () => { const n = probes.frames; await realFrames(3); return probes.frames === n }"


def advance(page, seconds=2):
    page.evaluate("seconds => mizzleClock.advance(seconds, 20)", seconds)


def middle(page, selector):
    box = page.locator(selector).evaluate("element => element.getBoundingClientRect().toJSON()")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drawn(page):
    return sum(path.count("M") for path in page.evaluate(PATHS))


@pytest.mark.parametrize("links", [2, 6])
def test_the_hand_of_nested_divs_lands_on_the_mouse_a_finger_and_the_arrows(show, links):
    page = show(f"arm&links={links}")
    assert page.locator(" > ".join([".link"] * links)).count() == 1
    x, y = middle(page, ".lamp")
    page.keyboard.press("ArrowLeft")
    advance(page)
    assert dist(middle(page, ".hand"), (x - 24, y)) < 1
    page.mouse.move(330, 300)
    advance(page)
    assert dist(middle(page, ".hand"), (330, 300)) < 1
    fingers = Fingers(page)
    fingers.down((400, 100))
    fingers.move((520, 140))
    fingers.up()
    advance(page)
    assert dist(middle(page, ".hand"), (520, 140)) < 1


def test_the_arm_keeps_hold_of_the_lamp_through_a_change_of_links_and_of_size(show):
    page = show("arm")
    page.locator("[name=links]").press("End")
    page.set_viewport_size({"width": 360, "height": 640})
    page.evaluate("realFrames(3)")
    assert page.locator(".link").count() == 6
    assert dist(middle(page, ".hand"), middle(page, ".lamp")) < 1
    page.set_viewport_size({"width": 900, "height": 600})


@pytest.mark.parametrize("name", FRACTALS)
def test_the_pointer_bends_each_fractal_and_it_stays_in_its_room(show, name):
    page = show(f"fractals&fractal={name}")
    before = page.evaluate(PATHS)
    page.evaluate("recordMutations()")
    page.mouse.move(880, 100 + len(name))
    advance(page, 0.5)
    assert page.evaluate("mutations().length") == 0
    assert page.evaluate(PATHS)[2] != before[2]
    room = page.locator(".room").bounding_box()
    for path in page.locator(".scene path:not([d=''])").all():
        box = path.evaluate("path => path.getBoundingClientRect().toJSON()")
        assert 0 <= box["left"] <= box["right"] <= room["width"]
        assert 0 <= box["top"] <= box["bottom"] <= room["height"]


def test_orders_blend_and_each_fractal_has_its_own_slider(show):
    page = show("fractals&tree_order=2")
    page.get_by_role("slider").press("ArrowRight")
    advance(page, 0.1)
    growing = page.evaluate(PATHS)[3]
    advance(page)
    assert "" != growing != page.evaluate(PATHS)[3]
    assert drawn(page) == 15
    page.select_option("[name=fractal]", "carpet")
    page.get_by_role("slider").press("End")
    advance(page)
    assert drawn(page) == 1 + 4681
    expect(page.locator("#readout")).to_have_text("Sierpinski carpet · 4,681 holes")


def test_under_reduced_motion_a_fractal_is_whole_at_once_and_still(show):
    page = show("fractals", motion="reduce")
    assert drawn(page) == 511
    page.select_option("[name=fractal]", "h-tree")
    page.get_by_role("slider").press("End")
    assert drawn(page) == 1023
    before = page.evaluate(PATHS)
    page.mouse.move(100, 100)
    advance(page)
    assert page.evaluate(PATHS) == before


@pytest.mark.parametrize("scene", ["arm", "fractals"])
def test_it_pauses_and_asks_for_frames_only_while_it_moves(show, scene):
    page = show(scene, driven=False)
    page.evaluate("realFrames(3)")
    assert page.evaluate(QUIET)
    before = page.evaluate(POSE)
    page.mouse.move(200, 200 + len(scene))
    assert not page.evaluate(QUIET)
    assert any(page.evaluate(QUIET) for _ in range(200))
    assert page.evaluate(POSE) != before

    before = page.evaluate(POSE)
    page.click("#pause")
    page.mouse.move(700, 100)
    page.evaluate("realFrames(3)")
    assert page.evaluate(QUIET)
    assert page.evaluate(POSE) == before


def test_the_bend_goes_with_the_mouse_and_a_new_figure_arrives_true(show):
    koch = show("fractals&fractal=koch").evaluate(PATHS)
    page = show("fractals")
    tree = page.evaluate(PATHS)
    page.mouse.move(100, 100)
    advance(page)
    assert page.evaluate(PATHS) != tree
    page.hover("#pause")
    advance(page)
    assert page.evaluate(PATHS) == tree
    page.keyboard.press("ArrowLeft")
    advance(page)
    page.select_option("[name=fractal]", "koch")
    advance(page)
    assert page.evaluate(PATHS) == koch
