"""The toy box, played with."""

import pytest


def advance(page, seconds):
    page.evaluate("seconds => mizzleClock.advance(seconds)", seconds)


def centre(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_seesaw_throws_the_ball_and_the_slingshot_fires_and_reloads(show):
    page = show("toybox&seed=1", size=(1280, 720))
    ball, (x, y) = centre(page, ".toy-ball"), centre(page, ".toy-shot")
    advance(page, 0.8)
    assert centre(page, ".toy-ball")[1] < ball[1] - 60
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 100, y + 25, steps=3)
    advance(page, 0.5)
    page.mouse.up()
    advance(page, 0.4)
    assert centre(page, ".toy-shot")[0] > x + 350
    advance(page, 2)
    assert page.locator(".toy-shot").count() == 2


def test_the_tower_reads_from_the_top_until_shoot_brings_it_down(show):
    page = show("toybox&seed=1", size=(1280, 720))
    advance(page, 3)
    rows = {}
    for block in sorted(page.locator(".toy-block").all(), key=lambda b: b.bounding_box()["x"]):
        rows.setdefault(round(block.bounding_box()["y"], -1), []).append(block.inner_text())
    assert ["".join(rows[y]) for y in sorted(rows)] == ["I", "AM", "THE", "RAIN"]
    top = centre(page, ".toy-block")
    page.get_by_role("button", name="Shoot").click()
    advance(page, 3)
    assert centre(page, ".toy-block")[1] > top[1] + 20


def test_the_toys_stay_as_they_lie_when_only_the_ceiling_moves(show):
    page = show("toybox&seed=1", size=(1280, 720))
    page.get_by_role("button", name="Shoot").click()
    advance(page, 4)
    (x, y), sign = centre(page, ".toy-block"), centre(page, ".toy-sign")
    page.set_viewport_size({"width": 1280, "height": 780})
    page.evaluate("realFrames(3)")
    assert centre(page, ".toy-block") == pytest.approx((x, y + 60), abs=2)
    assert centre(page, ".toy-sign")[1] == pytest.approx(sign[1], abs=9)
