"""`split`, `flip` and `sortable` in WebKit and Firefox. tests/effects has Chromium."""

import io

import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from support.driven_lab import DrivenLab
from support.lab import differing, write_site
from support.prose import BOXES, TEXTS, furthest, text

LIST = """<style>li { height: 40px; background: #fc6 } li::before { content: "+" }
    ul { margin: 0; padding: 0; width: 300px; list-style: none }</style>
    <ul id=todo><li id=a>Wash<li id=b>Dry<li id=c>Fold</ul>"""
TOPS = "[a, b, c].map(row => Math.round(row.getBoundingClientRect().top))"


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def shared(request, serve, tmp_path_factory):
    url = serve(write_site(tmp_path_factory.mktemp("lab")))
    return DrivenLab(request.getfixturevalue(request.param), url)


@pytest.fixture
def engine(shared):
    shared.reset()
    yield shared
    assert shared.errors() == []


def picture(engine):
    engine.settle()
    whole = Image.open(io.BytesIO(engine.driver.get_screenshot_as_png()))
    return whole.convert("RGB").crop((0, 0, 720, 320))


@pytest.mark.parametrize("name", TEXTS)
def test_splitting_shifts_nothing(engine, name):
    """WebKit tells where a part of a text is only to the whole pixel, and skips a first letter.

    Firefox gives a floated letter no baseline, so that may be a pixel out.
    """
    firefox, capital = engine.driver.name == "firefox", name.endswith(" capital")
    exact = firefox and name != "drop capital"
    engine.html(TEXTS[name])
    boxes, markup, before = engine.js(BOXES), engine.js("text.outerHTML"), picture(engine)
    for by in ("letter", "line"):
        engine.py(f"pieces = mizzle.split('#text', by={by!r})")
        if exact or not capital:
            most = 0.05 if exact else 1 + (name == "scaled")
            assert furthest(boxes, engine.js(BOXES))[0] <= most, by
        if exact or name not in ("justified", "capitals", "zoomed", "scaled"):
            assert differing(before, picture(engine), 80) <= 250 * (capital and not exact), by
    engine.py("pieces.stop()")
    assert engine.js("text.outerHTML") == markup


def test_a_drop_capital_leaves_with_its_piece(engine):
    blank = picture(engine)
    engine.html(TEXTS["drop capital"])
    engine.py("mizzle.animate(mizzle.split('#text'), y=400, duration=0)")
    assert differing(blank, picture(engine)) == 0


@pytest.mark.parametrize("by", ["letter", "line"])
def test_split_text_keeps_its_name_and_follows_a_resize(engine, by):
    engine.html(text("<h1>Read <a href=#far>the forecast</a> first</h1>", "width: 200px"))
    boxes = engine.js(BOXES)
    engine.js("text.style.width = '700px'")
    engine.py(f"mizzle.split('#text', by={by!r})")
    link = engine.driver.find_element("tag name", "a")
    # Firefox fills its accessibility tree in another process, a little later.
    name = WebDriverWait(engine.driver, 10, 0.05).until(lambda _: link.accessible_name)
    assert name == "the forecast"
    engine.js("text.style.width = '200px'")
    engine.settle()
    assert furthest(boxes, engine.js(BOXES))[0] <= 1


def test_a_flip_begins_with_the_picture_that_there_was(engine):
    engine.html(LIST)
    before = picture(engine)
    engine.py("with mizzle.flip('li'): js.b.remove(), js.todo.append(js.a)")
    assert differing(before, picture(engine), 80) == 0
    engine.advance(2)
    assert engine.js("[a.offsetTop, document.querySelector('[style]')]") == [40, None]


def test_a_list_sorts_by_mouse_and_by_keys(engine):
    engine.html(LIST)
    engine.py("mizzle.sortable('#todo')")
    hand = ActionChains(engine.driver, duration=0).click_and_hold(engine.js("a"))
    hand.move_by_offset(0, 30).move_by_offset(0, 40).perform()
    engine.settle()
    engine.advance(2)
    assert engine.js(TOPS) == [70, 0, 40]
    ActionChains(engine.driver).release().send_keys(Keys.ARROW_UP).perform()
    engine.settle()
    engine.advance(2)
    assert engine.js(TOPS) == [40, 0, 80]


def test_an_observer_that_is_ended_by_another_hears_no_more(engine):
    engine.html(LIST)
    engine.py("""
        heard = []
        def hear(row):
            heard.append(row.id)
            first.stop(), second.stop()
        first, second = mizzle.in_view('#a', hear), mizzle.in_view('#b', hear)""")
    engine.settle()
    assert len(engine.py("heard")) == 1
