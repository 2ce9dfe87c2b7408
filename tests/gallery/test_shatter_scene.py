"""The shatter scene, as a visitor meets it."""

import pytest
from playwright.sync_api import expect

LOWEST = """Math.max(...[...document.querySelectorAll('.mizzle-piece')]
    .map(piece => piece.getBoundingClientRect().bottom))"""
# The paragraphs that take up room, and whose last word is in no piece.
HANGING = """() => {
    const fallen = [...document.querySelectorAll('.mizzle-piece')].map(each => each.textContent);
    return [...document.querySelectorAll('article p')].filter(each => each.offsetHeight)
        .map(each => each.textContent.match(/\\w+/g).at(-1))
        .filter(word => !fallen.join(' ').toLowerCase().includes(word.toLowerCase())) }"""


def test_the_article_falls_by_itself_rests_above_the_caption_and_flies_home_on_enter(visit):
    page = visit("?scene=shatter&seed=1")
    pieces = page.locator(".mizzle-piece")
    pieces.first.wait_for()
    assert pieces.count() > 100
    page.evaluate("mizzleClock.advance(3)")
    caption = page.locator("#chrome").bounding_box()["y"]
    assert caption - 20 < page.evaluate(LOWEST) < caption
    pieces.get_by_text("Nothing").first.click(force=True)  # A tap on a piece is not for the air.
    page.evaluate("mizzleClock.advance(1.3)")
    assert pieces.count() > 100
    page.keyboard.press("Enter")
    page.evaluate("mizzleClock.advance(1.3)")
    assert pieces.count() == 0
    page.get_by_label("Pieces").select_option("blocks")
    assert page.locator("h2.mizzle-piece").count() == 1


@pytest.mark.parametrize("pieces", ["words", "blocks"])
def test_nothing_is_left_hanging_when_the_controls_fold_away(show, pieces):
    page = show(f"shatter&seed=1&pieces={pieces}", size=(390, 664))
    if page.is_hidden("#controls"):
        page.click("#fold")
    page.click("#pause")
    page.click("button:text-is('Shatter')")  # It plays again, or nothing would be seen to happen.
    page.click("#fold")
    page.evaluate("realFrames(4)")
    page.evaluate("mizzleClock.advance(3)")
    assert page.evaluate(HANGING) == []
    assert page.evaluate(LOWEST) > page.locator("#chrome").bounding_box()["y"] - 30
    page.keyboard.press("Enter")
    page.evaluate("mizzleClock.advance(1.3)")
    expect(page.locator("article p:visible")).to_have_count(4)


def test_a_browser_that_cannot_hide_words_drops_blocks(visit, page):
    page.add_init_script("delete CSS.highlights")
    visit("?scene=shatter&seed=1")
    page.locator("h2.mizzle-piece").wait_for()
    assert page.get_by_label("Pieces").is_hidden()
