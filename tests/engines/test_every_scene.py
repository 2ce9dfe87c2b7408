"""Every scene of the registry in real WebKit and real Firefox, under a real mouse and keys."""

import io

import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from gallery.scenes import SCENES
from support import tour, webdriver
from support.webdriver import evaluate

ABOVE_THE_CAPTION = (8, 8, 1272, 460)
HIDE_PIECES = """() => document.querySelectorAll('.mizzle-stage')
  .forEach(stage => stage.style.setProperty('opacity', 0, 'important'))"""


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def engine(request, sites):
    driver = request.getfixturevalue(request.param)
    webdriver.open_running(driver, f"{sites}front/")
    return driver


def lit(driver, box=ABOVE_THE_CAPTION, least=64):
    """How many pixels of a box are at least this bright."""
    picture = Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("L")
    return sum(picture.crop(box).histogram()[least:])


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_draws_and_takes_input_without_an_error(engine, name):
    evaluate(engine, tour.SHOW, name)
    evaluate(engine, tour.RUN, 1)
    assert engine.title.startswith(SCENES[name][0])

    hand = ActionChains(engine, duration=0)
    hand.w3c_actions.pointer_action.move_to_location(500, 260)
    hand.click_and_hold().move_by_offset(60, 30).release().send_keys(Keys.ARROW_RIGHT).perform()
    evaluate(engine, tour.RUN, 0.2)

    assert lit(engine) > 300
    assert evaluate(engine, tour.FAULTS) == []


def test_the_zoetrope_shows_its_paper_through_the_slits(engine):
    evaluate(engine, tour.SHOW, "zoetrope")
    evaluate(engine, tour.RUN, 0.05)
    WebDriverWait(engine, 20).until(lambda _: lit(engine, least=225) > 5000)


def test_shattered_text_leaves_no_word_or_underline_behind(engine):
    evaluate(engine, tour.SHOW, "shatter")
    evaluate(engine, tour.RUN, 0.05)
    evaluate(engine, HIDE_PIECES)
    WebDriverWait(engine, 20).until(lambda _: lit(engine) == 0)
