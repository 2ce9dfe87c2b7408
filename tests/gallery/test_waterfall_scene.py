"""The waterfall scene, by keyboard and buttons."""

import pytest
from playwright.sync_api import expect

BOTTOMS = """[...document.querySelectorAll('.mizzle-letter')]
    .filter(each => each.style.visibility !== 'hidden')
    .map(each => each.getBoundingClientRect().bottom)"""


def test_a_text_of_your_own_pools_above_the_controls_is_stirred_by_keys_and_drains(visit):
    page = visit("?scene=waterfall&seed=1&text=" + "brook+" * 30)
    page.evaluate("mizzleClock.advance(40, 15)")
    expect(page.locator("#readout")).to_have_text("150 letters · asleep")
    still = page.evaluate(BOTTOMS)
    assert max(still) < page.locator("#chrome").bounding_box()["y"]
    for _ in range(8):
        page.keyboard.press("ArrowLeft")
        page.evaluate("mizzleClock.advance(0.05)")
    assert min(now - was for now, was in zip(page.evaluate(BOTTOMS), still, strict=True)) < -10
    page.click("button:text('Drain')")
    page.evaluate("mizzleClock.advance(2)")
    assert page.evaluate(BOTTOMS) == []
    page.click("button:text('Pour')")
    page.evaluate("mizzleClock.advance(4)")
    assert len(page.evaluate(BOTTOMS)) == 150


@pytest.mark.parametrize("query", ["text=hi", "text=syrup&viscosity=1"])
def test_a_short_text_reaches_the_floor_and_comes_to_rest_however_thick(show, query):
    page = show(f"waterfall&seed=1&{query}", size=(390, 664))
    page.evaluate("mizzleClock.advance(50, 30)")
    expect(page.locator("#readout")).to_contain_text("asleep")
    room = page.locator(".room").bounding_box()
    assert sum(bottom > room["height"] - 60 for bottom in page.evaluate(BOTTOMS)) > 20
