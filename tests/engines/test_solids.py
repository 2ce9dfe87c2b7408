"""A built site with solid bodies, under the documented policy, in all three engines."""

import re
import subprocess
import sys

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from support.host import host
from support.server import ROOT

DOCS = (ROOT / "docs/deploying.md").read_text("utf-8")
POLICY = re.search("^Content-Security-Policy: (.*)", DOCS, re.MULTILINE)[1]
SCRIPT = """import mizzle
from js import document
stage = mizzle.Stage("main", gravity=900)
stage.walls()
stage.contacts()
low, high = stage.add("o", 99, 99, size=40), stage.add("o", 99, 0, size=40)
stage.skip(3)
document.title = f"{low.y:.0f} {high.y:.0f}"
mizzle.rain(drops=9)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("solids")
    (root / "page").mkdir()
    (root / "page/main.py").write_text(SCRIPT)
    (root / "page/index.html").write_text(
        '<!doctype html><link rel="icon" href="data:,"><main style="height: 300px"></main>'
        '<script type="py" src="main.py"></script>'
    )
    subprocess.run(
        [sys.executable, "-m", "mizzle", "build", "page", "--out", "site"], cwd=root, check=True
    )
    with host(root / "site", {"Content-Security-Policy": POLICY}) as url:
        yield url


@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_a_skip_straight_after_contacts_stacks_them(request, site, engine):
    driver = request.getfixturevalue(engine)
    driver.get(site)
    assert WebDriverWait(driver, 60).until(lambda _: driver.title) == "280 240"


def test_in_chromium_too_and_an_endless_effect_on_the_last_line_lets_the_script_end(page, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script("addEventListener('py:done', () => console.log('done'))")
    with page.expect_console_message(lambda message: message.text == "done", timeout=60_000):
        page.goto(site)
    assert page.title() == "280 240"
    assert [url for url in asked if "/later-" in url] == []
