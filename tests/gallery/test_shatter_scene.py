"""The shatter scene, as a visitor meets it."""

LOWEST = """Math.max(...[...document.querySelectorAll('.mizzle-piece')]
    .map(piece => piece.getBoundingClientRect().bottom))"""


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
