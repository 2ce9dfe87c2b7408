"""The shell gives scenes the keys, holds what it covers, loses nothing and tells the truth."""

import pytest
from playwright.sync_api import expect

from gallery.scenes import SCENES
from support import tour

LAMP = "document.querySelector('.lamp').style.transform"
INK = "[...document.querySelectorAll('.scene pre')].map(each => each.textContent).join('')"


def advance(page, seconds):
    page.evaluate("seconds => mizzleClock.advance(seconds, 10)", seconds)


def choose(page, name):
    page.click("#open-menu")
    page.click(f"#scenes [data-scene={name}]")
    expect(page.locator("#title")).to_have_text(SCENES[name][0])


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


DETOURS = {
    "Play by mouse": lambda page: page.dblclick("#pause"),
    "Play by keys": lambda page: [page.press("#pause", "Enter") for _ in range(2)],
    "the menu": lambda page: (page.click("#open-menu"), press(page, "Escape")),
    "the source": lambda page: (page.click("#open-source"), page.click("#source button")),
    "a slider by mouse": lambda page: page.click("[name=links]"),
    "a slider by touch": lambda page: page.tap("[name=links]"),
    "a slider by keys": lambda page: (page.press("[name=links]", "End"), press(page, "Escape")),
    "a button by keys": lambda page: page.press("#fold", "Enter"),
}


@pytest.mark.parametrize("detour", DETOURS)
def test_the_arrows_reach_the_scene_after(show, detour):
    page = show("arm")
    DETOURS[detour](page)
    page.evaluate("realFrames(2)")
    lamp, links = page.evaluate(LAMP), page.input_value("[name=links]")
    press(page, "ArrowLeft")
    advance(page, 0.1)
    assert page.evaluate(LAMP) != lamp
    assert page.input_value("[name=links]") == links
    if page.is_hidden("#controls"):
        page.click("#fold")


def test_a_control_keeps_the_keys_that_it_uses_and_passes_on_the_rest(show):
    page = show("cloth")
    page.focus("[name=columns]")
    press(page, "ArrowRight", "ArrowRight")
    expect(page.locator("[name=columns]")).to_have_attribute("aria-valuetext", "17")
    press(page, "t")
    expect(page.locator(".hand.t")).to_be_visible()
    page.click("[name=text]")
    press(page, "g", "o", "Enter", "t")
    assert page.input_value("[name=text]") == "go"
    expect(page.locator(".hand.t")).to_have_count(0)


def test_space_pauses_the_weather_and_only_the_arrows_scroll_it(show):
    page = show("rain&drops=1", size=(390, 664))
    choose(page, "weather")
    press(page, "Space")
    page.evaluate("realFrames(10)")
    expect(page.locator("#pause")).to_have_text("Play")
    assert page.eval_on_selector(".scroll", "each => each.scrollTop") == 0
    press(page, "ArrowDown")
    page.wait_for_function("document.querySelector('.scroll').scrollTop > 0")


def test_invaders_waits_under_the_menu_then_space_fires_and_restart_begins_again(show):
    page = show("invaders&seed=1")
    press(page, "Space")
    advance(page, 1)
    page.click("#open-menu")
    advance(page, 0)
    still = page.evaluate(INK)
    advance(page, 15)
    assert page.evaluate(INK) == still
    press(page, "Escape")
    page.evaluate("realFrames(2)")
    page.keyboard.down("Space")
    advance(page, 2)
    page.keyboard.up("Space")
    expect(page.locator("#menu")).to_be_hidden()
    assert page.inner_text(".score") != "0"
    page.click("button:text('Restart')")
    assert (page.inner_text(".score"), page.inner_text(".headline")) == (
        "0",
        "Here comes the weather",
    )


def test_a_finger_on_play_does_not_steer_the_ship(show):
    def played(tap):
        page = show("invaders&seed=1")
        press(page, "Space", "p")
        if tap:
            page.dispatch_event("#pause", "pointerdown", {"pointerType": "touch", "clientX": 850})
        press(page, "p")
        advance(page, 1)
        page.dispatch_event("#pause", "pointerup", {"pointerType": "touch"})
        return page.evaluate(INK)

    assert played(tap=True) == played(tap=False)


def test_a_better_score_from_another_tab_is_not_overwritten(show):
    page = show("wave")
    page.evaluate("localStorage.clear()")
    show("invaders&seed=1")
    page.evaluate("localStorage.setItem('mizzle-invaders-best', 590)")
    page.keyboard.down("Space")
    advance(page, 2)
    page.keyboard.up("Space")
    assert 0 < int(page.inner_text(".score")) < 590
    assert page.evaluate("localStorage.getItem('mizzle-invaders-best')") == "590"
    expect(page.locator("#readout")).to_contain_text("best 590")


def test_clicks_on_a_notice_or_the_menu_make_no_well_and_a_notice_goes_with_its_cause(show):
    page = show("wells&sky=empty&drag=maybe&collide=perhaps")
    page.click("#notice p")
    page.click("#open-menu")
    page.click("#about p")
    page.click("#menu button")
    page.evaluate("realFrames(2)")
    assert page.locator(".well").count() == 0
    page.click("[name=drag]")
    expect(page.locator("#notice p")).to_contain_text(["collide=perhaps"])
    expect(page.locator("#notice p")).to_have_count(1)
    page.click("[name=collide]")
    expect(page.locator("#notice")).to_be_hidden()
    for k in range(13):
        page.mouse.click(40 + 65 * k, 200)
    expect(page.locator("#notice")).to_contain_text("holds 12 wells")
    page.mouse.click(40, 200)
    expect(page.locator("#notice")).to_be_hidden()


def test_the_menu_returns_to_a_scene_as_it_was_left(show):
    page = show("sudoku")
    press(page, *"53*7")
    choose(page, "wave")
    choose(page, "sudoku")
    assert page.locator(".given b").all_inner_texts() == list("537")
    assert page.url.endswith("?scene=sudoku&grid=" + "53.7".ljust(81, "."))


def test_back_from_a_fragment_keeps_the_controls_and_the_pause(show):
    page = show("walker")
    page.click("#plain")
    page.press("[name=speed]", "End")
    page.wait_for_url("**speed=2#borders")
    page.click("#pause")
    page.go_back()
    page.wait_for_url("**speed=2")
    expect(page.locator("#borders")).to_be_hidden()
    expect(page.locator("[name=speed]")).to_have_attribute("aria-valuetext", "2 ×")
    expect(page.locator("#pause")).to_have_text("Play")


def test_a_phones_link_holds_what_was_set_and_its_text_field_starts_empty(visit, handset):
    page = visit("?drops=600", on=handset)
    page.tap("#fold")
    slider = page.locator("[name=drops]")
    while slider.get_attribute("aria-valuetext") != "220":
        slider.press("ArrowLeft")
    page.wait_for_url("**?drops=220")
    page.evaluate(tour.GO, "scene=waterfall")
    assert page.input_value("[name=text]") == ""

    held = []
    page.route("**/later-*.zip", lambda route: held.extend([route]))
    page.tap("#open-menu")
    with page.expect_request("**/later-*.zip"):
        page.tap("[data-scene=swirl]")
    expect(page.locator("#busy")).to_have_text("Loading Swirl…")
    page.tap("#open-menu")
    page.route("**/later-*.zip", lambda route: route.continue_())
    for route in held:
        route.continue_()
    expect(page.locator("[aria-current] i")).to_have_text("Swirl")
    expect(page.locator("#busy")).to_be_hidden()


def test_back_closes_the_menu_which_says_what_mizzle_is(show):
    page = show("swirl")
    choose(page, "wave")
    page.click("#open-menu")
    for words in ("in Python", "mizzle.rain()", "pip install"):
        expect(page.locator("#about")).to_contain_text(words)
    page.go_back()
    expect(page.locator("#title")).to_have_text("Swirl")
    expect(page.locator("#menu")).to_be_hidden()
    choose(page, "wave")


def test_a_still_scene_promises_nothing_and_keeps_its_size(show):
    page = show("wells&sky=empty")
    room = page.locator(".room").bounding_box()
    press(page, "p")
    expect(page.locator("#sentence")).to_be_hidden()
    expect(page.locator("#still")).to_be_visible()
    assert page.locator(".room").bounding_box() == room
    show("sudoku", motion="reduce")
    expect(page.locator("#sentence")).to_be_visible()


@pytest.mark.parametrize("by_keys", [False, True])
def test_a_button_in_a_scene_gives_the_keys_back_too(show, by_keys):
    page = show("invaders&seed=1")
    restart = page.get_by_role("button", name="Restart")
    restart.press("Enter") if by_keys else restart.click()
    press(page, "ArrowUp" if by_keys else "Space")
    advance(page, 0.1)
    expect(page.locator(".hint")).to_have_text("")


@pytest.mark.parametrize(
    ("scene", "control", "key", "drawn"),
    [
        ("weather", "amount", "PageUp", ".mizzle-flake"),
        ("weather", "sky", "r", ".mizzle-drop"),
        ("waterfall", "text", "x", ".mizzle-letter"),
    ],
)
def test_a_control_that_is_moved_in_a_pause_draws_what_is_counted(show, scene, control, key, drawn):
    page = show(f"{scene}&seed=1")
    advance(page, 0.2)
    press(page, "p")
    page.press(f"[name={control}]", key)
    advance(page, 0)
    press(page, "Escape", "p", "p")  # The readout is written at once.
    counted = int(page.inner_text("#readout").split()[0])
    assert page.locator(f"{drawn}:visible").count() >= 0.9 * counted > 20
