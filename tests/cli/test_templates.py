"""Each template of `mizzle new`, played as a built site."""

import functools
import shutil
import subprocess
import sys
from importlib import import_module

import pytest
from playwright.sync_api import expect

new = import_module("mizzle.cli.new")  # The package's own `new` is the command.

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
STILL_PHONE = {
    "viewport": {"width": 390, "height": 844},
    "is_mobile": True,
    "has_touch": True,
    "reduced_motion": "reduce",
}
START = "window.mizzleClock = {seed: 1}; addEventListener('py:done', () => done = 1)"
PATIENT = """{ const set = setTimeout;  // The wait for an entrance ends when a test says so.
  window.setTimeout = (f, ms, ...rest) => ms === 1200 ? window.giveUp = f : set(f, ms, ...rest) }"""
VISITORS = pytest.mark.parametrize(
    "visitor", [DESKTOP, STILL_PHONE], ids=["desktop", "still phone"]
)


@pytest.fixture(scope="module")
def built(serve, tmp_path_factory):
    @functools.cache
    def build(name):
        root = tmp_path_factory.mktemp(name)
        for words in (("new", "page", "--template", name), ("build", "page", "--out", "site")):
            subprocess.run([sys.executable, "-m", "mizzle", *words], cwd=root, check=True)
        return serve(root / "site")

    return build


@pytest.fixture
def visit(built, browser):
    """`visit(template, visitor)` opens it on a driven clock. It must log no error, and fit."""
    errors, pages = [], []

    def visit(name, visitor):
        page = browser.new_page(**visitor)
        pages.append(page)
        page.on("pageerror", errors.append)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.add_init_script(f"{START}; {PATIENT}")
        page.goto(built(name))
        page.wait_for_function("window.done")
        return page

    yield visit
    spare = [
        page.viewport_size["width"] - page.evaluate("document.documentElement.scrollWidth")
        for page in pages
    ]
    for page in pages:
        page.close()
    assert errors == []
    assert min(spare, default=0) >= 0


def advance(page, seconds):
    page.evaluate("seconds => mizzleClock.advance?.(seconds, 30)", seconds)


def test_a_folder_is_all_that_a_new_template_needs(tmp_path, monkeypatch):
    templates = shutil.copytree(new.TEMPLATES, tmp_path / "templates")
    monkeypatch.setattr(new, "TEMPLATES", templates)
    (templates / "clock").mkdir()
    for name in ("index.html", "style.css", "pyscript.toml"):
        (templates / f"clock/{name}.txt").write_text("its own")
    assert "clock" in new.template_names()
    new.write_project(tmp_path / "out", "clock")
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["its own"] * 3


def test_an_unknown_template_is_refused_with_the_known_ones(mizzle, tmp_path):
    result = mizzle("new", tmp_path / "page", "--template", "todoo")
    assert result.exit_code == 2
    assert "'rain'" in result.output
    assert not (tmp_path / "page").exists()


@pytest.mark.parametrize(("name", "most"), [("todo", 30), ("landing", 40)])
def test_it_is_short(name, most):
    assert len((new.TEMPLATES / name / "main.py.txt").read_text("utf-8").splitlines()) <= most


@VISITORS
def test_todo_adds_reorders_and_removes(visit, visitor):
    page = visit("todo", visitor)
    rows, moves = page.locator("#todo > li"), visitor is DESKTOP

    def tasks():
        return [text.split()[0] for text in rows.all_inner_texts()]

    def top(k):
        return rows.nth(k).bounding_box()["y"]

    first = top(0)
    page.fill("#task", "<b>Oil</b> the gate")
    page.keyboard.press("Enter")
    assert tasks() == ["<b>Oil</b>", "Check", "Bring", "Write", "Find"]
    assert (top(1) == pytest.approx(first, abs=0.1)) == moves
    advance(page, 2)

    rows.first.locator(".grip").hover()
    page.mouse.down()
    page.mouse.move(100, top(2) + 30, steps=5)
    page.mouse.up()
    advance(page, 2)
    assert tasks() == ["Check", "Bring", "<b>Oil</b>", "Write", "Find"]

    rows.first.locator(".remove").click()
    assert tasks() == ["Bring", "<b>Oil</b>", "Write", "Find"]
    assert (top(0) > first + 40) == moves
    advance(page, 2)
    assert top(0) == first
    assert page.evaluate("document.activeElement.matches('li:first-child > .remove')")


FOLLOW = """seconds => {
  for (let k = 0; k < 30 * seconds && !message.textContent; k++) {
    const {x, y, width} = ball.getBoundingClientRect();
    const at = {clientX: x + width / 2 + court.clientWidth * 0.07 * Math.sin(k / 50), clientY: y};
    court.dispatchEvent(new PointerEvent('pointermove', {...at, bubbles: true}));
    mizzleClock.advance(1 / 30, 30);
  } }"""


@VISITORS
def test_breakout_is_lost_restarted_and_won(visit, visitor):
    page = visit("breakout", visitor)
    page.click("#court")
    assert page.locator(".brick").count() == 40
    page.keyboard.down("ArrowLeft")
    advance(page, 15)
    page.keyboard.up("ArrowLeft")
    left = page.locator(".brick").count()
    assert (page.inner_text("#message"), left < 40) == ("Missed. Play again?", True)
    assert page.inner_text("#score") == str(400 - 10 * left)
    page.keyboard.press("Space")
    assert (page.locator(".brick").count(), page.inner_text("#score")) == (40, "0")
    page.evaluate(FOLLOW, 400)
    assert (page.inner_text("#message"), page.inner_text("#score")) == (
        "You won! Play again?",
        "400",
    )


def test_the_docs_show_the_same_breakout_in_50_lines():
    manual = (new.TEMPLATES.parents[3] / "docs/breakout.md").read_text("utf-8")
    game, page = (
        (new.TEMPLATES / f"breakout/{name}.txt").read_text() for name in ("main.py", "index.html")
    )
    markup, style, code = manual.split("```")[1::2]
    assert (code, len(game.splitlines()) <= 50) == (f"python\n{game}", True)
    for part in (markup, style):
        assert "".join(part.split()[1:]) in "".join(page.split())


def scroll(page, selector, screens=0):
    page.evaluate(
        """async ([selector, screens]) => {
            const top = document.querySelector(selector).offsetTop + screens * innerHeight;
            scrollTo({top, behavior: "instant"});
            for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
        }""",
        [selector, screens],
    )


@VISITORS
def test_landing_springs_shies_reveals_clears_and_piles(visit, visitor):
    page = visit("landing", visitor)
    moves, letter = visitor is DESKTOP, page.locator("mizzle-letter").nth(3)

    def opacity(selector):
        return float(page.locator(selector).last.evaluate("e => getComputedStyle(e).opacity"))

    assert opacity("mizzle-letter") == (0 if moves else 1)
    advance(page, 4)
    assert opacity("mizzle-letter") == 1
    assert page.get_by_role("heading", name="Go out between the showers.").count() == 1
    home = letter.bounding_box()
    page.mouse.move(home["x"] - 20, home["y"] + home["height"] / 2)
    advance(page, 3)
    assert (letter.bounding_box()["x"] > home["x"] + 10) == moves
    page.mouse.move(5, page.viewport_size["height"] - 5)
    advance(page, 3)
    assert letter.bounding_box() == pytest.approx(home, abs=0.1)

    assert opacity(".card") == 0
    scroll(page, ".card:last-child", -0.3)
    advance(page, 3)
    assert opacity(".card") == 1

    storms = []
    for screens in (0, 1, 2):
        scroll(page, "#clearing", screens * moves)
        advance(page, 0.1)
        storms.append(opacity("#storm"))
    assert storms == pytest.approx([1, 0.4, 0] if moves else [0, 0, 0], abs=0.05)
    assert opacity("mizzle-word") == 1

    scroll(page, "#footer")
    advance(page, 6)
    tray = page.locator("#footer").bounding_box()
    tags = [tag.bounding_box() for tag in page.locator(".tag").all()]
    floor = tray["y"] + tray["height"]
    assert max(tag["y"] + tag["height"] for tag in tags) == pytest.approx(floor, abs=25)
    assert min(tag["y"] for tag in tags) > tray["y"] - 10
    assert len({round(tag["height"]) for tag in tags}) > 4  # They lie at many angles.


@pytest.mark.parametrize("python", ["late", "lost"])
def test_landing_shows_its_headline_without_python_and_does_not_flash(built, page, python):
    held = []
    page.add_init_script(f"{START}; {PATIENT}")
    page.route("**/main.py", lambda route: held.extend([route]))
    page.goto(built("landing"))
    expect(page.locator("h1")).to_be_hidden()
    if python == "lost":
        page.route("**/main.py", lambda route: route.abort())
        held[0].abort()
    else:
        page.evaluate("giveUp()")
    expect(page.locator("h1")).to_be_visible(timeout=20_000)
    if python == "late":
        held[0].continue_()
        page.wait_for_function("window.done")
        expect(page.locator("mizzle-letter").first).to_have_css("opacity", "1")
