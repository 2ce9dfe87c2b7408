"""Invaders and the cube field, as they are played."""

from playwright.sync_api import expect

from support.touch import Fingers

INK = "[...document.querySelectorAll('.scene pre')].map(each => each.textContent).join('')"
# The middle of the lamp-coloured characters in the lowest rows, as a share of the width.
SHIP = """() => {
    const pre = [...document.querySelectorAll('.scene pre')]
        .find(each => getComputedStyle(each).color === 'rgb(233, 195, 127)');
    const text = pre.firstChild, end = text.data.trimEnd().length, range = new Range();
    const line = text.data.lastIndexOf('\\n', end - 1) + 1;
    range.setStart(text, line + text.data.slice(line).search(/\\S/));
    range.setEnd(text, end);
    const box = range.getBoundingClientRect();
    return (box.left + box.right) / 2 / innerWidth;
}"""


def advance(page, seconds, fps=20):
    page.evaluate(f"mizzleClock.advance({seconds}, {fps})")


def test_invaders_is_played_by_keys_and_mouse_to_the_end_and_keeps_the_best_score(visit):
    page = visit("?scene=invaders&seed=1")
    expect(page.locator(".hint")).to_contain_text("to start")
    page.keyboard.down("Space")
    page.keyboard.down("ArrowLeft")
    advance(page, 0.3)
    page.keyboard.up("ArrowLeft")
    advance(page, 1)
    page.keyboard.up("Space")
    assert 0.25 < page.evaluate(SHIP) < 0.4
    assert page.inner_text("#pause") == "Pause"
    assert int(page.inner_text(".score")) > 0

    page.keyboard.press("p")
    expect(page.locator(".hint")).to_have_text("Press Play to go on")
    still = page.evaluate(INK)
    advance(page, 1)
    assert page.evaluate(INK) == still
    page.keyboard.press("p")

    page.mouse.move(0.7 * 1280, 300)
    advance(page, 0.6)
    assert abs(page.evaluate(SHIP) - 0.7) < 0.03
    for _ in range(20):
        if page.inner_text(".lives"):
            advance(page, 5, 10)
    score = page.inner_text(".score")
    assert page.inner_text(".headline") == f"A new best: {score}"
    advance(page, 1)
    page.mouse.click(640, 300)
    advance(page, 0.1)
    assert (page.inner_text(".score"), page.inner_text(".lives")) == ("0", "▲ ▲ ▲")

    for scene in ("cubefield", "invaders"):
        page.click("#open-menu")
        page.click(f"a[href='?scene={scene}']")
    expect(page.locator("#readout")).to_have_text(f"Wave 1 · best {score}")
    assert page.locator(".mizzle-stage").count() == 2


def test_invaders_waits_for_play_under_reduced_motion_then_one_thumb_steers_and_fires(
    visit, new_context
):
    context = new_context(
        viewport={"width": 360, "height": 740}, has_touch=True, reduced_motion="reduce"
    )
    page = visit("?scene=invaders&seed=1", on=context.new_page())
    expect(page.locator(".hint")).to_contain_text("Press Play")
    assert page.evaluate(INK).count("o o") == 13
    page.tap("#pause")
    thumb, y = Fingers(page), page.locator("#title").bounding_box()["y"] + 20
    thumb.down((180, y))
    thumb.move((230, y))
    thumb.move((270, y))
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    advance(page, 2.5)
    assert abs(page.evaluate(SHIP) - 0.75) < 0.04
    score = page.inner_text(".score")
    assert int(score) > 0

    page.set_viewport_size({"width": 740, "height": 360})
    page.wait_for_function(f"({SHIP})() < 0.7")
    assert page.inner_text(".score") == score


def test_cubes_keep_coming_turn_by_a_drag_and_stand_still_under_reduced_motion(visit):
    page = visit("?scene=cubefield&seed=1&speed=40")
    seen = [page.evaluate(INK)]
    for _ in range(3):
        advance(page, 1, 10)
        seen.append(page.evaluate(INK))
    assert len(set(seen)) == 4
    assert all(len("".join(ink.split())) > 500 for ink in seen)
    page.mouse.move(600, 200)
    page.mouse.down()
    page.mouse.move(700, 200)
    page.mouse.up()
    advance(page, 0)
    assert page.evaluate(INK) != seen[-1]

    page.emulate_media(reduced_motion="reduce")
    expect(page.locator("#readout")).to_have_text("50 cubes · still")
    still = page.evaluate(INK)
    advance(page, 1)
    assert page.evaluate(INK) == still
    assert len("".join(still.split())) > 500
