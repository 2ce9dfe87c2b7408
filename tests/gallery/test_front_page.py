"""The rain scene, by keyboard and on a phone."""

import pytest
from playwright.sync_api import expect

from support.touch import Fingers

# Over some frames: the rings, and how close a drop's centre came to the edge of one, from outside.
CLEARANCE = """frames => {
  const shown = selector => [...document.querySelectorAll(selector)]
    .filter(element => getComputedStyle(element).visibility === 'visible')
    .map(element => element.getBoundingClientRect()).filter(box => box.width)
    .map(box => ({x: box.x + box.width / 2, y: box.y + box.height / 2, radius: box.width / 2}));
  let gap = Infinity, rings;
  while (frames--) {
    mizzleClock.advance(1 / 60);
    rings = shown('.mizzle-pointer');
    for (const drop of shown('.mizzle-drop')) for (const ring of rings)
      gap = Math.min(gap, Math.hypot(drop.x - ring.x, drop.y - ring.y) - ring.radius);
  }
  return {gap, rings: rings.map(ring => [Math.round(ring.x), Math.round(ring.y)])};
}"""
WATCH_NODES = """() => {
  window.comings = 0;
  new MutationObserver(records => comings += records.length)
    .observe(document, {subtree: true, childList: true});
}"""


@pytest.fixture
def iphone(browser, playwright):
    device = dict(playwright.devices["iPhone 13"])
    del device["default_browser_type"]
    with browser.new_context(**device) as context:
        yield context.new_page()


def test_arrow_keys_carry_an_umbrella(visit):
    page = visit("?drops=600&seed=1")
    page.evaluate("mizzleClock.advance(3)")
    page.click("#fold")  # A click on the chrome leaves the keys to the scene.
    page.mouse.move(-1, -1)
    page.keyboard.press("ArrowUp")
    [[x, y]] = page.evaluate(CLEARANCE, 1)["rings"]
    page.keyboard.press("ArrowRight")
    seen = page.evaluate(CLEARANCE, 30)
    assert seen["rings"] == [[x + 24, y]]
    assert 0 <= seen["gap"] < 20
    page.keyboard.press("Escape")
    assert page.evaluate(CLEARANCE, 1)["rings"] == []


def test_the_chrome_adds_no_nodes_and_no_effects_while_it_rains(visit):
    page = visit("?drops=50")
    page.evaluate("mizzleClock.advance(4)")
    expect(page.locator("#loading")).to_have_count(0)
    page.evaluate(WATCH_NODES)
    page.keyboard.press("p")
    expect(page.locator("#readout")).to_contain_text("still")
    page.keyboard.press("p")
    page.evaluate("mizzleClock.advance(2)")
    expect(page.locator("#readout")).to_contain_text("fps")
    assert page.evaluate("[comings, document.getAnimations().length]") == [0, 0]


def test_on_a_phone_the_controls_fold_away_and_fit_a_thumb(visit, iphone):
    page = visit(on=iphone)
    expect(page.locator("#controls")).to_be_hidden()
    assert page.locator("#stage").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    page.tap("#fold")
    for width, height in [(390, 664), (360, 640), (750, 342)]:
        page.set_viewport_size({"width": width, "height": height})
        boxes = [
            target.bounding_box() for target in page.locator("#chrome :is(button, input)").all()
        ]
        assert len(boxes) == 10
        for box in boxes:
            assert min(box["width"], box["height"]) >= 44
            assert 0 <= box["x"] <= width - box["width"]
            assert 0 <= box["y"] <= height - box["height"]
    page.tap("#fold")
    expect(page.locator("#controls")).to_be_hidden()


def test_on_a_phone_no_drop_is_drawn_inside_a_fingers_circle(visit, iphone):
    fingers = Fingers(iphone)
    page = visit("?drops=600&seed=1", on=iphone)
    page.evaluate("mizzleClock.advance(3)")
    for touch, places in [
        (fingers.down, [[100, 300], [290, 350]]),
        (fingers.move, [[110, 200], [280, 420]]),
        (fingers.move, [[300, 220], [80, 400]]),
    ]:
        touch(*places)
        page.evaluate("new Promise(requestAnimationFrame)")  # Moves are delivered with a frame.
        seen = page.evaluate(CLEARANCE, 20)
        assert sorted(seen["rings"]) == sorted(places)
        assert 0 <= seen["gap"] < 20
    fingers.up()
    assert page.evaluate(CLEARANCE, 1)["rings"] == []
