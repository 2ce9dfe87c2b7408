"""Ordering a building on a tablet, by touch alone. One page serves every test."""

from itertools import count
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from support import tour
from support.touch import Fingers

SVG = "{http://www.w3.org/2000/svg}"
SHOWN = """() => [...document.querySelectorAll('.site polygon')]
  .filter(face => face.getBoundingClientRect().width).map(face => face.getAttribute('points'))
  .filter(points => points.split(' ').length > 2)"""
ORDER = "width=36&length=50&left_eave=10&right_eave=11&left_pitch=5&right_pitch=9"
VISITS = count()


@pytest.fixture
def tablet(visitor):
    visitor.resize(820, 1180)
    return visitor.page


def go(page, query):
    page.evaluate(tour.GO, f"from={next(VISITS)}&scene=building&{query}")
    return faces(page)


def faces(page):
    page.evaluate("mizzleClock.advance(0.05)")
    return page.evaluate(SHOWN)


def test_steppers_set_exact_values_and_the_figures_picture_and_address_follow(tablet):
    before = go(tablet, ORDER.replace("length=50", "length=49"))
    for name in ["Increase length"] * 3 + ["Decrease length"]:
        tablet.get_by_role("button", name=name).tap()
    expect(tablet.get_by_role("slider", name="Length")).to_have_attribute("aria-valuetext", "50 ft")
    expect(tablet.locator("dd")).to_have_text(
        ["20 ft", "24 ft", "2,142 ft²", "2,050 ft²", "1,800 ft²"]
    )
    assert tablet.url.endswith(ORDER)
    assert faces(tablet) != before


def test_a_stepper_stops_at_its_end_and_steps_off_an_odd_value(tablet):
    go(tablet, "width=200&length=50.3")
    tablet.get_by_role("button", name="Increase width").tap()
    tablet.get_by_role("button", name="Increase length").tap()
    assert tablet.url.endswith("width=200&length=50.5")
    expect(tablet.locator("#notice")).to_be_hidden()


def test_an_address_with_no_roof_is_explained_not_drawn_and_a_tap_mends_it(tablet):
    assert len(go(tablet, "left_eave=8&right_eave=30")) == 2  # The plot and the apron.
    expect(tablet.locator(".trouble")).to_contain_text("right eave is 22 ft above the left")
    expect(tablet.locator("dd")).to_have_text(["—"] * 5)
    expect(tablet.get_by_role("button", name="Save SVG")).to_be_disabled()

    tablet.get_by_role("button", name="Steepen left pitch to 6.75 in 12").tap()
    expect(tablet.locator(".trouble")).to_be_hidden()
    assert tablet.url.endswith("left_pitch=6.75")
    assert len(faces(tablet)) > 20

    tablet.get_by_role("button", name="Decrease left pitch").tap()
    expect(tablet.locator(".trouble")).to_be_visible()
    assert len(faces(tablet)) == 2


def test_a_finger_orbits_and_two_zoom_with_the_same_elements(tablet):
    before, fingers = go(tablet, ORDER), Fingers(tablet)
    plot = tablet.query_selector(".site polygon")
    fingers.down((400, 500))
    fingers.move((380, 500))
    fingers.move((360, 510))
    assert faces(tablet) != before
    fingers.up()
    tablet.evaluate("mizzleClock.advance(5)")
    wide = plot.bounding_box()["width"]
    fingers.down((300, 500), (500, 500))
    fingers.move((330, 500), (470, 500))
    fingers.move((350, 500), (450, 500))
    fingers.up()
    faces(tablet)
    assert 0 < plot.bounding_box()["width"] < 0.8 * wide


def test_a_new_value_keeps_the_angle_and_zoom_and_home_restores_them(tablet):
    home = go(tablet, ORDER)
    tablet.focus("#stage")
    for key in ("ArrowLeft", "+"):
        tablet.keyboard.press(key)
    tablet.evaluate("mizzleClock.advance(5)")
    turned = faces(tablet)
    for name in ("Increase width", "Decrease width"):
        tablet.get_by_role("button", name=name).tap()
    assert faces(tablet) == turned != home
    tablet.focus("#stage")
    tablet.keyboard.press("Home")
    assert faces(tablet) == home


def test_the_saved_file_stands_alone_and_carries_the_order(tablet):
    shown = go(tablet, ORDER)
    with tablet.expect_download() as saving:
        tablet.get_by_role("button", name="Save SVG").tap()
    assert saving.value.suggested_filename == "building-36x50.svg"
    root = ElementTree.parse(saving.value.path()).getroot()
    assert root.tag == f"{SVG}svg"
    corners = [len(face.get("points").split()) for face in root.iter(f"{SVG}polygon")]
    assert [count for count in corners if count > 2] == [len(face.split()) for face in shown]
    words = " ".join(text.text for text in root.iter(f"{SVG}text"))
    for phrase in ("Width 36 ft", "Right pitch 9 in 12", "Roof area 2,050 ft²"):
        assert phrase in words


def test_under_reduced_motion_it_is_drawn_whole_and_still_follows_its_controls(tablet):
    usual = go(tablet, ORDER)
    tablet.emulate_media(reduced_motion="reduce")
    assert go(tablet, ORDER) == usual
    tablet.get_by_role("button", name="Increase left eave").tap()
    assert faces(tablet) != usual
    tablet.emulate_media(reduced_motion="no-preference")


@pytest.mark.parametrize("keys", [[], ["+"] * 12, ["ArrowDown"] * 9, ["ArrowLeft"] * 5 + ["+"] * 4])
def test_on_a_phone_both_dimensions_are_whole_and_apart_from_any_viewpoint(visitor, keys):
    page = visitor.show(f"building&{ORDER}", size=(390, 844))
    for key in keys:
        page.keyboard.press(key)
    faces(page)
    site = page.locator(".site").bounding_box()
    one, other = (label.bounding_box() for label in page.locator(".site text").all())
    sides = (("x", "width"), ("y", "height"))
    for box in (one, other):
        assert all(site[at] <= box[at] <= site[at] + site[size] - box[size] for at, size in sides)
    assert any(
        one[at] + one[size] <= other[at] + 5 or other[at] + other[size] <= one[at] + 5
        for at, size in sides
    )
    expect(page.locator(".site text").first).to_have_css("stroke", "rgb(11, 18, 38)")
