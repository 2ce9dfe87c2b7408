"""The menu, the address, the controls and pausing."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

PLACES = """() => [...document.querySelectorAll('.mizzle-drop')]
  .map(drop => drop.getBoundingClientRect()).map(box => [box.x, box.y])"""


@pytest.fixture
def more_scenes(page):
    main = Path(__file__).with_name("more_scenes.py")
    page.route("**/main.py", lambda route: route.fulfill(path=main))


def moves(page):
    before = page.evaluate(PLACES)
    page.evaluate("mizzleClock.advance(0.5)")
    return page.evaluate(PLACES) != before


def unfold(page):
    if page.locator("#controls").is_hidden():
        page.click("#fold")


def choose(page, title):
    page.click("#open-menu")
    page.locator("#scenes").get_by_text(title, exact=True).click()
    expect(page.locator("#menu")).to_be_hidden()


def test_the_address_sets_the_controls_and_the_controls_set_the_address(visit):
    page = visit("?drops=123&size=20&text=x&seed=1&transform=2d&from=friend")
    page.evaluate("mizzleClock.advance(4)")
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("#readout")).to_contain_text(re.compile(r"^1[12]\d in the air"))
    expect(page.locator("#readout")).to_contain_text("2D")
    drops = page.locator(".mizzle-drop:visible")
    expect(drops.first).to_have_css("font-size", "20px")
    assert set(drops.all_text_contents()) == {"x"}

    unfold(page)
    expect(page.get_by_role("slider", name="Drops")).to_have_attribute("aria-valuetext", "123")
    page.get_by_role("slider", name="Size").press("ArrowRight")
    page.get_by_role("textbox", name="Text").fill("&")
    page.evaluate("mizzleClock.advance(4)")
    expect(drops.first).to_have_css("font-size", "21px")
    assert set(drops.all_text_contents()) == {"&"}
    page.wait_for_url("**/?drops=123&size=21&text=%26&seed=1&transform=2d&from=friend")

    page.get_by_role("textbox", name="Text").fill("")
    page.wait_for_url("**/?drops=123&size=21&seed=1&transform=2d&from=friend")


def test_bad_values_are_named_as_text_and_the_defaults_used(visit):
    bad = ["scene=<img src=x>", "drops=abc", "gravity=NaN", "size=500", "transform=4d", "seed=x"]
    page = visit("?" + "&".join([*bad, "wind=50"]))
    for pair in bad:
        expect(page.locator("#notice")).to_contain_text(pair)
    expect(page.locator("#notice")).not_to_contain_text("wind")
    assert page.locator("img").count() == 0
    expect(page.locator("h1")).to_have_text("Rain")
    assert moves(page)
    expect(page.locator(".mizzle-drop").first).to_have_css("font-size", "16px")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator("#notice")).to_be_hidden()


def test_the_button_and_the_keyboard_pause_but_typing_does_not(visit):
    page = visit("?drops=30")
    for key in ["Space", "p"]:
        page.keyboard.press(key)
        assert not moves(page)
        page.keyboard.press(key)
        assert moves(page)
    page.get_by_role("button", name="Pause").click()
    assert not moves(page)
    page.get_by_role("button", name="Play").press("Space")
    assert moves(page)
    unfold(page)
    page.get_by_role("textbox").press("p")
    assert moves(page)


def test_reduced_motion_gives_a_full_still_frame_and_a_play_button(page, visit):
    page.emulate_media(reduced_motion="reduce")
    visit("?drops=100")
    assert page.locator(".mizzle-drop:visible").count() >= 90
    assert not moves(page)
    page.get_by_role("button", name="Play").click()
    assert moves(page)
    expect(page.locator("#pause")).to_have_text("Pause")


@pytest.mark.usefixtures("more_scenes")
def test_scenes_change_without_a_reload_and_back_restores_the_last_one(visit):
    page = visit("?drops=40")
    page.evaluate("window.sameDocument = true")
    choose(page, "Sampler")
    assert page.url.endswith("/?scene=sampler")
    expect(page).to_have_title("Sampler · Mizzle")
    expect(page.locator(".scene")).to_have_css("color", "rgb(1, 2, 3)")
    assert page.locator(".mizzle-cloud").count() == 0
    assert moves(page)
    page.click("#pause")
    assert not moves(page)

    page.go_back()
    expect(page.locator("h1")).to_have_text("Rain")
    page.evaluate("mizzleClock.advance(4)")
    expect(page.locator("#readout")).to_contain_text(re.compile(r"^(3\d|40) in the air"))
    assert page.locator(".scene").count() == 1
    assert not page.evaluate(
        "document.adoptedStyleSheets.some(sheet => /sampler/.test(sheet.cssRules[0]?.cssText))"
    )
    page.go_forward()
    expect(page.locator("h1")).to_have_text("Sampler")
    assert page.evaluate("sameDocument")


@pytest.mark.usefixtures("more_scenes")
def test_choices_toggles_and_actions_work_and_errors_are_shown(visit):
    page = visit("?scene=Sampler&links=on")
    notice = page.locator("#notice")
    unfold(page)
    expect(page.get_by_role("switch", name="Links")).to_be_checked()
    page.get_by_role("switch", name="Links").uncheck()
    page.get_by_role("combobox", name="Shape").select_option("square")
    page.get_by_role("textbox", name="Word").fill("snow")
    expect(notice).to_contain_text("No snow here.")
    expect(page.locator("#readout")).to_have_text("square False rain")
    assert page.url.endswith("/?scene=Sampler&shape=square")
    page.get_by_role("textbox", name="Word").fill("sleet")
    expect(notice).to_be_hidden()

    page.get_by_role("button", name="Break").click()
    page.evaluate("mizzleClock.advance(0.1)")
    expect(notice).to_contain_text("stopped on an error")
    expect(notice).not_to_contain_text("ZeroDivisionError")

    with page.expect_console_message(lambda said: "RuntimeError: out of order" in said.text):
        choose(page, "Broken")
    expect(notice).to_contain_text("stopped on an error")
    assert page.locator(".mizzle-drop, .mizzle-cloud").count() == 0
    choose(page, "Rain")
    expect(notice).to_be_hidden()
    assert moves(page)
