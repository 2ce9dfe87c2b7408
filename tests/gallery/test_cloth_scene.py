"""The cloth scene, by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from support import sensor
from support.touch import Fingers


def test_it_starts_draped_and_is_pulled_pinned_and_torn_by_every_kind_of_hand(visit, page):
    page.emulate_media(reduced_motion="reduce")
    visit("?scene=cloth&wind=0")
    readout, keys = page.locator("#readout"), page.keyboard

    def wait(seconds=0.4):
        page.evaluate(
            f"new Promise(requestAnimationFrame).then(() => mizzleClock.advance({seconds}))"
        )

    def knot(i):
        box = page.locator(".mizzle-knot").nth(i).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def links():
        wait(0.05)
        return page.get_attribute(".mizzle-threads path", "d").count(" ")

    expect(readout).to_have_text("275 links · 3 pinned · still")
    assert knot(3)[1] > knot(0)[1] + 10
    keys.press("p")

    x, y = knot(142)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 80, y - 120, steps=2)
    wait()
    assert knot(142) == pytest.approx((x + 80, y - 120), abs=2)
    page.mouse.up()
    page.mouse.click(*knot(0))
    expect(readout).to_contain_text("275 links · 2 pinned")

    page.click("button:text('Mend')")
    fingers = Fingers(page)
    fingers.down((30, y - 70))
    fingers.move((x, y - 70))
    fingers.up()
    assert 260 < links() < 275
    fingers.down(knot(14))
    fingers.up()
    expect(readout).to_contain_text("2 pinned")

    page.click("button:text('Mend')")
    wait()
    before = knot(82)
    for key in ("g", "ArrowUp", "ArrowUp", "ArrowUp"):
        keys.press(key)
    wait()
    for key in ("Enter", "g"):
        keys.press(key)
    expect(readout).to_contain_text("275 links · 4 pinned")
    assert knot(82)[1] < before[1] - 30
    for key in ("t", *["ArrowLeft"] * 6, "Escape"):
        keys.press(key)
    assert links() < 275
    expect(page.locator(".hand")).to_be_hidden()


def test_on_a_phone_tilt_swings_it_aside_until_it_is_pressed_again(visit, handset):
    page = visit("?scene=cloth&wind=0&columns=4&rows=6", on=handset)
    page.tap("#fold")
    tilt = page.locator("button:text-is('Tilt')")

    def hem():
        page.evaluate(sensor.TIP)
        page.evaluate("mizzleClock.advance(6, 20)")
        return page.locator(".mizzle-knot").nth(20).bounding_box()["x"]

    level = hem()
    tilt.tap()
    expect(tilt).to_have_attribute("aria-pressed", "true")
    assert hem() > level + 25
    tilt.tap()
    assert hem() == pytest.approx(level, abs=12)
