"""The motion workbench: its plots play truly, and its ring and lists answer the visitor."""

import pytest
from playwright.sync_api import expect

from mizzle.motion import EASINGS, easing

# Each specimen's name, and how far across and up its plot the bead is.
BEADS = """Object.fromEntries([...document.querySelectorAll('figure, .panel:first-child')]
  .map(figure => {
    const [plot, bead] = [...figure.querySelectorAll('div.trace, div.bead')]
        .map(each => each.getBoundingClientRect())
    const place = [(bead.x - plot.x) / plot.width, (plot.y - bead.y) / plot.height]
    return [figure.ariaLabel ?? figure.textContent, place]
}))"""


def advance(page, seconds):
    page.evaluate(f"mizzleClock.advance({seconds}, 20)")


def assert_on_curve(page, caption, spec):
    across, up = page.evaluate(BEADS)[caption]
    assert up == pytest.approx(easing(spec)(across), abs=0.01), spec


def drag(page, locator, dx, dy):
    box = locator.bounding_box()
    x, y = box["x"] + box["width"] * 0.6, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    for k in range(1, 5):
        page.mouse.move(x + dx * k / 4, y + dy * k / 4)
        advance(page, 0.05)
    advance(page, 0.3)


def test_the_workbench_plays_every_easing_and_answers_controls_pointer_and_keys(visit):
    page = visit("?scene=motion&easing=wobbly")
    expect(page.locator("#notice")).to_contain_text("not 'wobbly'")
    page.click("#dismiss")
    before = page.evaluate(BEADS)
    advance(page, 0.9)
    assert page.evaluate(BEADS)["linear"][0] == pytest.approx(before["linear"][0] + 0.3, abs=0.02)
    for name in EASINGS:
        assert_on_curve(page, name, name)
    page.fill("[name=easing]", "linear(1, 0.2)")
    assert_on_curve(page, "Your easing", "linear(1, 0.2)")
    for control, title in (("bounce", "Springs"), ("step", "Integrators")):
        curve = page.locator(f"[aria-label={title}] .lamp path")
        drawn = curve.get_attribute("d")
        page.locator(f"[name={control}]").press("End")
        assert curve.get_attribute("d") != drawn

    drag(page, page.locator(".ring"), -40, 400)
    page.mouse.up()
    advance(page, 1)
    ring, end = (page.locator(each).last.bounding_box() for each in (".ring", ".mizzle-body"))
    assert end["y"] + end["height"] / 2 == pytest.approx(ring["y"] + 22, abs=2)

    lane, pages = page.locator(".lane").last, page.locator(".strip").last

    def turned():
        advance(page, 3)
        box = lane.bounding_box()
        return pytest.approx((box["x"] - pages.bounding_box()["x"]) / 140, abs=0.01)

    drag(page, lane, -90, 0)
    page.mouse.up()
    assert turned() == 1
    page.set_viewport_size({"width": 360, "height": 740})
    pages.press("ArrowLeft")
    assert turned() == 2
    assert page.eval_on_selector(".sheet", "sheet => sheet.scrollWidth <= sheet.clientWidth")

    page.click("#pause")
    still = page.evaluate(BEADS)
    advance(page, 0.5)
    assert page.evaluate(BEADS) == still


def test_your_own_easing_is_large_whole_and_in_sight_on_a_phone(show):
    page = show("motion", size=(390, 664))
    page.eval_on_selector(".sheet", "sheet => sheet.scrollTop = 500")
    page.fill("[name=easing]", "cubic-bezier(.5, -3, .5, 4)")
    panel = page.get_by_label("Your easing")
    frame, curve = (panel.locator(each).bounding_box() for each in (".frame", "path"))
    assert min(curve["width"], curve["height"]) > 115
    assert 0 <= frame["y"] <= curve["y"]
    assert curve["y"] + curve["height"] <= frame["y"] + frame["height"]


def test_the_rope_stays_on_its_ring_through_a_resize(show):
    page = show("motion", size=(1280, 900))
    drag(page, page.locator(".ring"), -200, 400)
    page.mouse.up()
    advance(page, 1)
    for width, height in ((800, 600), (360, 900), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        page.locator(".ring").scroll_into_view_if_needed()
        page.evaluate("realFrames(4)")
        advance(page, 1)
        ring, end = (page.locator(each).last.bounding_box() for each in (".ring", ".mizzle-body"))
        middle = (end["x"] + end["width"] / 2, end["y"] + end["height"] / 2)
        assert middle == pytest.approx((ring["x"] + 22, ring["y"] + 22), abs=2)
