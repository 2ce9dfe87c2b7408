"""The sketch's page in real WebKit and Firefox, from a plain host with the documented policy."""

import re

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import alert_is_present
from selenium.webdriver.support.wait import WebDriverWait

from gallery.scenes.playground.examples import EXAMPLES
from gallery.scenes.playground.sketch import Sketch
from gallery.scenes.playground.store import Link, to_fragment
from support.host import host
from support.server import ROOT
from support.webdriver import evaluate, wait_until

DOCS = (ROOT / "docs/deploying.md").read_text("utf-8")
POLICY = re.search("^Content-Security-Policy: (.*)", DOCS, re.MULTILINE)[1]
LOOKS_AROUND = """\
import js
for look in (lambda: js.localStorage.getItem("mine"), lambda: js.parent.document.title):
    try:
        print(look())
    except Exception:
        print("refused", end=" ")
"""
CLICKED = """\
from pyscript import document, when
@when("click", "#go")
async def go():
    1 / 0
document.querySelector("#go").click()
"""


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def engine(request, gallery_folder):
    driver = request.getfixturevalue(request.param)
    with host(gallery_folder, {"Content-Security-Policy": POLICY}) as url:
        driver.get(f"{url}?scene=playground")
        says(driver, "Running")
        yield driver


def says(driver, text):
    wait_until(driver, f"document.querySelector('.said')?.textContent.includes({text!r})")


def run(driver, sketch):
    evaluate(driver, "link => { location.hash = link }", to_fragment(Link(sketch)))
    says(driver, "came in a link")
    evaluate(
        driver, "() => { setTimeout(() => document.querySelector('.tools .lit').click(), 200) }"
    )


def count(driver, selector):
    driver.switch_to.frame(driver.find_element(By.TAG_NAME, "iframe"))
    try:
        return len(driver.find_elements(By.CSS_SELECTOR, selector))
    finally:
        driver.switch_to.default_content()


def test_it_rains_in_the_frame_and_the_next_run_finds_nothing_of_the_gallery(engine):
    WebDriverWait(engine, 20).until(lambda _: count(engine, ".mizzle-drop"))
    evaluate(engine, "() => localStorage.setItem('mine', 'private')")
    run(engine, Sketch("Look", LOOKS_AROUND))
    says(engine, "refused refused Finished.")
    assert (count(engine, ".mizzle-drop"), count(engine, "h1")) == (0, 1)


def test_a_question_is_asked_and_exit_is_no_error(engine):
    run(engine, Sketch("Ask", "print(input('Name? ').upper(), end='')\nexit()"))
    question = WebDriverWait(engine, 20).until(alert_is_present())
    assert question.text == "Name?"
    question.send_keys("Ada")
    question.accept()
    says(engine, "ADAFinished.")


def test_errors_in_listeners_and_endless_loops_are_reported(engine):
    for python in (CLICKED, CLICKED.replace("async ", "")):
        run(engine, Sketch("Click", python))
        says(engine, "Line 4: ZeroDivisionError")
    run(engine, Sketch("Loop", "while True: pass"))
    says(engine, "Line 1: Stopped after 2 seconds")


def test_solid_bodies_work_in_the_frame(engine):
    game = EXAMPLES["Breakout"]
    run(engine, game._replace(python=game.python + "start()\nprint(len(stage.bodies), 'bodies')"))
    says(engine, "42 bodies")
