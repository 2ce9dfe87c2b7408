"""The Sudoku scene, by keys, paste, mouse and touch."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from gallery.scenes.sudoku import DEMOS, EMPTY, solve

SHOWN = "[...document.querySelectorAll('[data-cell] b')].map(b => b.textContent || '.').join('')"
PASTE = """text => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', text)
    document.body.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}))
}"""


def saved(page):
    return parse_qs(urlsplit(page.evaluate("location.href")).query).get("grid", [EMPTY])[0]


def test_a_puzzle_is_typed_pasted_explained_and_undone_and_survives_a_reload(visit):
    page = visit("?scene=sudoku")
    verdict = page.locator(".verdict")
    for key in ("5", "-", "5", "ArrowLeft"):
        page.keyboard.press(key)
    clashing = "5.5".ljust(81, ".")
    assert saved(page) == clashing
    page.reload()
    expect(verdict).to_contain_text("clashes with the 5 in row 1, column 3", timeout=60_000)
    assert page.evaluate(SHOWN) == clashing
    expect(page.locator(".conflict")).to_have_count(2)
    page.keyboard.press("Delete")
    expect(verdict).to_contain_text("never guesses")
    assert page.locator("[data-cell='0'] i:visible").all_inner_texts() == list("12346789")
    page.keyboard.press("Control+z")
    assert saved(page) == clashing

    page.evaluate(PASTE, "<b>" + DEMOS[0][:80])
    expect(page.locator(".fault")).to_contain_text("Line 1 has 80 cells")
    expect(page.locator("textarea")).to_have_value("<b>" + DEMOS[0][:80])
    assert saved(page) == clashing
    page.fill("textarea", "\n".join(DEMOS))
    page.click("[name=read]")
    expect(page.locator("#notice")).to_contain_text("This is the first")
    solution = solve(DEMOS[0])
    assert (saved(page), page.evaluate(SHOWN)) == (DEMOS[0], solution.grid)
    expect(page.locator(".given")).to_have_count(81 - DEMOS[0].count("."))
    page.click("#dismiss")

    page.click("[name=explain]")
    assert page.evaluate(SHOWN) == DEMOS[0]
    page.click("[name=next]")
    expect(verdict).to_contain_text(solution.steps[1].explanation)
    page.click(f"[data-cell='{solution.steps[-1].cells[0]}']")
    expect(verdict).to_contain_text(solution.steps[-1].explanation)
    page.keyboard.press("Escape")
    assert page.evaluate(SHOWN) == solution.grid

    page.click("[name=clear]")
    assert "grid" not in page.evaluate("location.search")
    page.click("[name=demo]")
    page.evaluate("mizzleClock.advance(1, 30)")
    part_way = page.evaluate(SHOWN)
    assert 7 <= page.locator(".given").count() <= 8
    page.click("#pause")
    page.evaluate("mizzleClock.advance(1)")
    assert page.evaluate(SHOWN) == part_way
    page.click("#pause")
    page.evaluate("mizzleClock.advance(4)")
    assert page.evaluate(SHOWN) == solution.grid

    page.click("#open-menu")
    page.click("#scenes a[href='?scene=walker']")
    expect(page.locator("h1")).to_have_text("Walker")
    page.keyboard.press("5")
    assert page.evaluate("location.search") == "?scene=walker"
    page.go_back()
    expect(verdict).to_contain_text("Solved")


def test_a_small_phone_has_a_number_pad_and_under_reduced_motion_the_demo_is_instant(
    visit, new_context
):
    size = {"width": 360, "height": 660}
    page = new_context(viewport=size, has_touch=True, reduced_motion="reduce").new_page()
    visit("?scene=sudoku&grid=123", on=page)
    expect(page.locator("#notice")).to_contain_text("grid takes 81 cells")
    assert page.evaluate("location.search").endswith("grid=123")
    page.tap("[data-cell='80']")
    page.tap(".pad [value='7']")
    assert saved(page) == "7".rjust(81, ".")
    page.tap("text=Erase")
    assert saved(page) == EMPTY
    page.tap("[name=demo]")
    assert page.evaluate(SHOWN) == solve(DEMOS[0]).grid
    fits = "desk => desk.scrollWidth <= desk.clientWidth && desk.scrollHeight <= desk.clientHeight"
    assert page.eval_on_selector(".desk", fits)


def test_typing_runs_on_through_the_rows_and_an_explanation_ends_on_the_verdict(show):
    page = show("sudoku")
    page.keyboard.type(DEMOS[0][:12].replace(".", "-") + "9")
    page.keyboard.press("Backspace")
    page.keyboard.type(DEMOS[0][12:].replace(".", "*"))
    page.wait_for_url(f"**grid={DEMOS[0]}")
    page.click("[name=explain]")
    page.press("[aria-label=Step]", "End")
    expect(page.locator(".verdict h2")).to_have_text("Solved")
    assert page.evaluate(SHOWN) == solve(DEMOS[0]).grid
    page.click("button:text-is('Done')")
    expect(page.locator(".pad")).to_be_visible()
