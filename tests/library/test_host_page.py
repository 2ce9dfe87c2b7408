"""A stage is a good guest on a page that knows nothing of it."""

from collections import Counter

import pytest

from support.lab import differing
from support.touch import Fingers

LAYOUT = """() => [
  document.documentElement.scrollWidth, document.documentElement.scrollHeight,
  ...[...document.body.querySelectorAll(':not(.mizzle-stage, .mizzle-stage *, style)')]
    .map(each => [each.getBoundingClientRect().toJSON(), each.scrollWidth, each.scrollHeight]),
]"""
MISFIT = """() => {
  const stage = document.querySelector('.mizzle-stage').getBoundingClientRect();
  const box = hero.getBoundingClientRect();
  return Math.max(...[stage.x - box.x - hero.clientLeft, stage.y - box.y - hero.clientTop,
    stage.width - hero.clientWidth, stage.height - hero.clientHeight].map(Math.abs));
}"""
CONTENT = "<h1>Title</h1><p>Text</p><p>More</p>"
PAGES = {
    "plain": f"<div id=hero style='margin: 30px; padding: 20px; border: 5px solid'>{CONTENT}</div>",
    "centred flex": f"""<div id=hero style='display: flex; gap: 20px; height: 300px;
        justify-content: center; align-items: center'>{CONTENT}</div>""",
    "grid": f"<div id=hero style='display: grid; place-items: center; gap: 9px'>{CONTENT}</div>",
    "right to left": f"<div dir=rtl id=hero style='margin: 40px; padding: 9px'>{CONTENT}</div>",
    "positioned child": f"""<div id=hero style='margin: 50px'>{CONTENT}
        <i style='position: absolute; top: 0; right: 0'>badge</i></div>""",
    "first child rule": f"""<style>#hero > * + * {{ margin-top: 50px }}</style>
        <div id=hero style='padding: 1px'>{CONTENT}</div>""",
    "last child rule": f"""<style>#hero > :last-child {{ margin-bottom: 90px }}</style>
        <div id=hero style='padding: 1px; position: relative'>{CONTENT}</div>""",
    "in a scroller": f"""<div style='height: 99px; overflow: auto'>
        <div id=hero style='height: 900px'>{CONTENT}</div></div>""",
    "a scroller": f"<div id=hero style='height: 99px; overflow: auto'>{CONTENT}</div>",
}


@pytest.mark.parametrize("target", ["'#hero'", "None"])
@pytest.mark.parametrize("name", PAGES)
def test_rain_adds_no_scrollbar_and_moves_nothing(lab, name, target):
    lab.html(PAGES[name])
    before = lab.js(LAYOUT)
    lab.py(f"mizzle.rain({target}, drops=40, wind=900, fade=False, cloud=False)")
    lab.advance(1)
    assert lab.js(LAYOUT) == before


@pytest.mark.parametrize("name", PAGES)
def test_the_stage_covers_its_target_and_follows_it(lab, name):
    lab.html(f"<div id=banner></div>{PAGES[name]}")
    lab.py("mizzle.Stage('#hero')")
    assert lab.js(MISFIT) < 0.6
    lab.settle()
    lab.js("banner.style.height = '77px'; hero.parentNode.scrollTop = hero.scrollTop = 30")
    lab.resize(700, 600)
    assert lab.js(MISFIT) < 0.6


def test_behind_is_over_the_background_image_and_under_the_content(lab):
    lab.html("""<div id=hero style="height: 500px; background-image: linear-gradient(#036, #630)">
        <div style="height: 500px; width: 400px; background: #fff"></div></div>""")
    dry = lab.picture()
    lab.py("mizzle.rain('#hero', layer='behind', color='#fff', drops=500, seed=1)")
    lab.advance(2)
    wet = lab.picture()
    content, ground, outside = (0, 0, 400, 500), (400, 150, 1000, 400), (0, 500, 1000, 600)
    assert differing(dry.crop(content), wet.crop(content), 0) == 0
    assert differing(dry.crop(outside), wet.crop(outside), 0) == 0
    assert 1000 < differing(dry.crop(ground), wet.crop(ground), 2) < 20_000


def test_a_sticky_header_with_no_z_index_still_covers_the_target(lab):
    lab.html("""<nav style="position: sticky; top: 0; height: 80px; background: #fff"></nav>
        <main><div id=hero style="height: 2000px; background: #036"></div></main>""")
    lab.js("scrollTo(0, 200)")
    before, dry = lab.traces(), lab.picture()
    lab.py("shower = mizzle.rain('#hero', color='red')")
    lab.advance(2)
    assert differing(dry.crop((0, 0, 1000, 80)), lab.picture().crop((0, 0, 1000, 80)), 0) == 0
    lab.py("shower.stop()")
    assert lab.traces() == before


def test_it_shows_on_a_scrolled_page_and_above_an_open_dialog(lab):
    lab.html("""<style>body { transform: translateX(0) } ::backdrop { background: #fff }</style>
        <div style="height: 5000px"></div>
        <dialog style="width: 900px; height: 500px; border: 0; outline: 0"></dialog>""")
    lab.js("scrollTo(0, 2000); document.querySelector('dialog').showModal()")
    dry = lab.picture()
    lab.py("mizzle.rain(seed=1, cloud=False)")
    lab.advance(2)
    middle = (100, 100, 900, 400)
    assert differing(dry.crop(middle), lab.picture().crop(middle)) > 2000


def test_the_pages_css_does_not_disturb_the_rain(lab):
    def picture(css):
        lab.html(f"<style>{css}</style><main id=hero style='display:block; height:600px'></main>")
        lab.py("shower = mizzle.rain('#hero', seed=1)")
        lab.advance(2)
        return lab.picture(), lab.py("shower.stop()")

    hostile = """
        #hero div { opacity: .2; filter: blur(2px); rotate: 9deg; float: right; color: red;
            font-family: monospace; text-decoration: underline; transform-origin: 0 0 }
        div { margin: 9px !important; padding: 7px !important; border: 2px solid !important;
            background: red !important; position: static !important; display: flex !important;
            font-size: 40px !important; min-height: 50px !important; width: 100% !important }
        div::before { content: "!" }
        * { transition: all 5s !important; box-sizing: content-box }
        main { text-transform: uppercase; letter-spacing: 9px;
            line-height: 3; text-indent: 20px }"""
    assert differing(picture("")[0], picture(hostile)[0]) == 0


def test_a_screen_reader_never_hears_decoration(lab):
    lab.html("<main id=hero><h1>Title</h1></main>")
    before = lab.page.locator("body").aria_snapshot()
    lab.py("mizzle.rain('#hero'); mizzle.rain()")
    lab.advance(1)
    assert lab.page.locator("body").aria_snapshot() == before


BUTTON = """<button onclick="this.textContent = 'done'" style="margin: 200px 99px">go</button>
    <div style="height: 5000px"></div>"""


def test_the_page_still_scrolls_by_wheel_and_takes_clicks(lab):
    lab.html(BUTTON)
    lab.py("mizzle.rain()")
    lab.advance(1)
    lab.page.click("button")
    assert lab.page.inner_text("button") == "done"
    lab.page.mouse.wheel(0, 300)
    lab.page.wait_for_function("scrollY === 300")


@pytest.mark.parametrize(("touch", "scrolls"), [("scroll", True), ("capture", False)])
def test_the_page_still_takes_taps_and_scrolls_by_touch_unless_captured(phone, touch, scrolls):
    fingers = Fingers(phone.page)
    phone.html(BUTTON)
    phone.py(f"mizzle.rain(touch='{touch}')")
    phone.page.tap("button")
    phone.page.wait_for_selector("text=done")
    fingers.down((300, 500))
    for y in (*range(480, 380, -20), 399, 398, 397, 396, 395, 395):
        fingers.move((300, y))
        phone.settle(1)
    fingers.up()
    assert phone.js("scrollY > 50") is scrolls


def test_turning_the_phone_neither_resets_nor_bunches_the_rain(phone):
    phone.py("mizzle.rain(drops=400, seed=1)")
    phone.advance(3)
    for width, height in ((664, 390), (390, 664)):
        before = {drop["i"]: drop["y"] for drop in phone.shown()}
        phone.resize(width, height)
        assert {drop["i"]: drop["y"] for drop in phone.shown()} == pytest.approx(before, abs=0.1)
        for seconds in (0.02, 3):
            phone.advance(seconds)
            quarters = Counter(min(3, max(0, drop["x"] * 4 // width)) for drop in phone.shown())
            assert min(quarters[k] for k in range(4)) > 0.6 * max(quarters.values())


def test_a_stage_works_inside_a_shadow_root(lab):
    lab.html("<div id=host></div>")
    lab.js("host.attachShadow({mode: 'open'}).innerHTML = '<p style=height:200px></p>'")
    lab.py("shower = mizzle.rain(js.host.shadowRoot.firstChild)")
    assert lab.js("host.shadowRoot.querySelector('.mizzle-drop').offsetWidth") == 16
    lab.py("shower.stop()")
    assert lab.js("host.shadowRoot.adoptedStyleSheets.length") == 0
