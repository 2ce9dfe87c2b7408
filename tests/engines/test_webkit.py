"""The built front page in Debian's WebKitGTK. Tests of one page stand together, to share it."""

import io
import itertools
import math
import re

import pytest
from PIL import Image, ImageChops
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from support.webdriver import evaluate

DROPS = 600
FRONT = f"front/?drops={DROPS}&seed=1"
FRONT_3D = f"{FRONT}&transform=3d"
SEE_THROUGH = f"see-through/?drops={DROPS}"

SHOWN = """selector => [...document.querySelectorAll(selector)].flatMap((element, index) => {
  if (getComputedStyle(element).visibility !== 'visible') return [];
  const {left, top, width, height} = element.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  return {index, x, y, width, tag: element.localName, transform: element.style.transform};
})"""
HIDE = """(selector, stamp) => {
  const style = document.head.appendChild(document.createElement('style'));
  style.textContent = `${selector} { opacity: 0 !important; transition: none !important }
    html::after { content: ''; position: fixed; inset: 0 auto auto 0; width: 1px; height: 1px;
      z-index: 2147483647; background: rgb(${stamp} ${stamp} ${stamp}) }`;
  return style;
}"""
STAMPS = itertools.cycle(range(100, 256, 5))


def shown(page, selector=".mizzle-drop"):
    return evaluate(page, SHOWN, selector)


def advance(page, seconds):
    page.execute_script("mizzleClock.advance(arguments[0])", seconds)


def screenshot(page, without):
    """WebKit's screenshots lag the page, so a corner pixel says which change one shows."""
    stamp = next(STAMPS)

    def fresh(page):
        picture = Image.open(io.BytesIO(page.get_screenshot_as_png())).convert("L")
        return picture.getpixel((0, 0)) == stamp and picture

    style = evaluate(page, HIDE, without, stamp)
    picture = WebDriverWait(page, 20, poll_frequency=0.01).until(fresh, "No fresh screenshot")
    evaluate(page, "style => style.remove()", style)
    picture.putpixel((0, 0), 0)
    return picture


def ink(page, selector):
    """What these elements add to the picture."""
    around = "#chrome, #loading"
    return ImageChops.difference(
        screenshot(page, around), screenshot(page, f"{around}, {selector}")
    )


def strongest(picture, top, bottom):
    return picture.crop((0, top, picture.width, bottom)).getextrema()[1]


def test_the_front_page_runs_and_finds_3d(visit):
    marks = evaluate(visit(FRONT), "() => ({...document.documentElement.dataset})")
    assert (marks["mizzle"], marks["mizzle-3d"]) == ("running", "true")


def test_drops_are_divs_that_fall_by_whole_pixels(visit):
    page = visit(FRONT)
    before = {drop["index"]: drop["y"] for drop in shown(page) if drop["y"] < 500}
    advance(page, 0.1)
    drops = shown(page)
    assert 0.9 * DROPS <= len(drops) <= DROPS
    assert {drop["tag"] for drop in drops} == {"div"}
    assert all(re.match(r"translate\(-?\d+px(, -?\d+px)?\)", drop["transform"]) for drop in drops)
    falls = [drop["y"] - before[drop["index"]] for drop in drops if drop["index"] in before]
    assert len(falls) == len(before) > DROPS / 2
    assert min(falls) > 0


def test_a_cloud_of_letters_is_drawn_along_the_top(visit):
    page = visit(FRONT)
    assert len(shown(page, ".mizzle-cloud div")) >= 15 * 25
    left, _, right, bottom = ink(page, ".mizzle-cloud").getbbox()
    assert right - left > 1000
    assert 60 < bottom < 300


def test_no_drop_enters_the_circle_of_a_real_mouse(visit):
    page = visit(FRONT)
    for x, y in [(640, 300), (660, 320), (200, 260), (1100, 420), (640, 300)]:
        mouse = ActionBuilder(page, duration=0)
        mouse.pointer_action.move_to_location(x, y)
        mouse.perform()
        for seconds in (1 / 60, 0.2):
            advance(page, seconds)
            [ring] = shown(page, ".mizzle-pointer")
            assert (ring["x"], ring["y"]) == pytest.approx((x, y), abs=1)
            nearest = min(math.dist((x, y), (drop["x"], drop["y"])) for drop in shown(page))
            assert ring["width"] / 2 < nearest < ring["width"]


@pytest.mark.parametrize("path", [FRONT, FRONT_3D, SEE_THROUGH], ids=["gradient", "3d", "mask"])
def test_drops_are_seen_to_fade_on_the_way_down(visit, path):
    page = visit(path)
    bands = [(220, 300), (540, 600), (695, 720)]
    heights = [drop["y"] for drop in shown(page)]
    assert all(sum(top < y < bottom for y in heights) >= 5 for top, bottom in bands)
    drops = ink(page, ".mizzle-drop")
    high, middle, low = (strongest(drops, *band) for band in bands)
    assert high > 120
    assert 0.3 * high < middle < 0.75 * high
    assert low < 0.2 * high
