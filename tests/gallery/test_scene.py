"""A scene is a scope: what starts in it late follows Pause and Play, and goes when it does."""

import pytest
from playwright.sync_api import expect

PLACES = """() => [...document.querySelectorAll('.mizzle-drop')]
  .map(drop => drop.getBoundingClientRect().y)"""


def rain_falls(page):
    page.evaluate("mizzleClock.advance(1, 20)")
    before = page.evaluate(PLACES)
    page.evaluate("mizzleClock.advance(0.2, 20)")
    return page.evaluate(PLACES) != before


def test_an_effect_that_starts_in_a_paused_scene_waits_for_play(show):
    page = show("weather")
    page.click("#pause")
    page.select_option("[name=sky]", "rain")
    assert not rain_falls(page)
    page.click("#pause")
    assert rain_falls(page)


def test_under_reduced_motion_play_also_frees_the_effects_that_come_later(show):
    page = show("weather&sky=rain", motion="reduce")
    assert not rain_falls(page)
    page.click("#pause")
    for sky in ("snow", "rain"):
        page.select_option("[name=sky]", sky)
    assert rain_falls(page)


def test_confetti_on_the_viewport_goes_with_its_scene(show):
    page = show("weather")
    page.click("[data-burst=paper]")
    outside = "[...document.querySelectorAll('.mizzle-stage')].filter(s => !s.closest('.scene'))"
    assert page.evaluate(f"{outside}.length") == 1
    assert show("swirl").evaluate(f"{outside}.length") == 0


@pytest.mark.parametrize(
    ("name", "key", "cursor"),
    [
        ("cloth", "t", ".hand"),
        ("cloth", "ArrowUp", ".hand"),
        ("waterfall", "ArrowUp", ".spoon"),
        ("wells", "ArrowUp", ".aim"),
    ],
)
def test_a_key_shows_the_cursor_and_escape_hides_it(show, name, key, cursor):
    page = show(name)
    expect(page.locator(cursor)).to_be_hidden()
    page.keyboard.press(key)
    expect(page.locator(cursor)).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(cursor)).to_be_hidden()
