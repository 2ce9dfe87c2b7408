"""The playground and the Source button, as a visitor meets them."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from gallery.scenes.playground.examples import EXAMPLES
from gallery.scenes.playground.sketch import Sketch
from gallery.scenes.playground.store import Link, from_fragment, to_fragment
from support.server import ROOT
from support.sketches import DRAFT_1, LINK_1, LINK_1_WITH_A_PAGE

SLOW = 30_000
LEAKY = """\
import asyncio, js, mizzle
from pyodide.ffi import create_proxy
stage = mizzle.Stage()
stage.until_still(lambda seconds: not mizzle.rain())
js.addEventListener("poke", create_proxy(lambda event: mizzle.snow()))
async def stubborn():
    while True:
        try:
            await asyncio.sleep(0.01)
        except BaseException:
            mizzle.snow()
task = asyncio.create_task(stubborn())
print("<b>ready</b>")
"""
SWALLOWS = """\
import mizzle
@mizzle.Stage().on_frame
def spin(seconds):
    while True:
        try:
            while True: pass
        except Exception:
            print("swallowed")
print("ready")
"""
CLICKED = """\
from pyscript import when
@when("click", "#go")
{}def go():
    1 / 0
print("ready")
"""


class Desk:
    def __init__(self, page):
        self.page, self.frame = page, page.frame_locator("iframe")
        self.status, self.output = page.locator(".said p"), page.locator(".said pre")
        self.code = page.get_by_label("Python code")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def write(self, text, part="Python"):
        self.page.get_by_role("tab", name=part).click()
        self.page.get_by_label(f"{part} code").press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def run(self, code):
        self.write(code)
        self.page.keyboard.press("ControlOrMeta+Enter")

    def says(self, text):
        expect(self.status).to_contain_text(text, timeout=SLOW)

    def prints(self, text):
        expect(self.output).to_have_text(text, timeout=SLOW)

    def inside(self, script):
        return self.frame.locator("html").evaluate(f"() => {script}")

    def pick(self, name):
        self.page.get_by_label("Sketch", exact=True).select_option(label=name)


@pytest.fixture(scope="module")
def shared_desk(browser, gallery_url):
    with browser.new_context() as context:
        context.add_init_script("window.mizzleClock = {}")
        desk = Desk(context.new_page())
        desk.page.goto(gallery_url + "?scene=playground")
        desk.says("Running")
        yield desk


@pytest.fixture
def desk(shared_desk):
    shared_desk.pick("One line of rain")
    shared_desk.says("Running")
    yield shared_desk
    expect(shared_desk.page.locator("#notice")).to_be_hidden()


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name != "Guess the number"])
def test_an_example_moves_something(desk, name):
    desk.pick(name)
    desk.says("Running")
    frame = desk.page.locator("iframe").element_handle().content_frame()
    frame.wait_for_function("document.querySelector('[style]') || document.getAnimations().length")
    desk.inside("mizzleClock.advance(0.2)")
    desk.says("Running")


def test_the_pendulum_keeps_the_formulas_time(desk):
    desk.pick("Pendulum")
    expect(desk.frame.locator("#formula")).to_contain_text("s")
    desk.inside("mizzleClock.advance(9)")
    formula, timed = (float(text[:-2]) for text in desk.frame.locator("b").all_inner_texts())
    assert timed == pytest.approx(formula, rel=0.03)


def test_a_sketch_finds_nothing_of_the_gallery(desk):
    desk.page.evaluate("localStorage.mine = 'private'")
    for code in ("localStorage.getItem('mine')", "parent.document.title", "document.cookie"):
        desk.run(f"import js\nprint(js.{code})")
        desk.says("SecurityError")
        desk.prints("")
    desk.run(
        "import js\nprint([e.textContent for e in js.document.querySelectorAll('h1, button')])"
    )
    desk.prints("['Hello, weather', 'Go']")


def test_the_next_run_has_the_same_python_and_nothing_else_of_the_last(desk):
    desk.page.evaluate("document.querySelector('iframe').first = true")
    desk.run(LEAKY + "import math\nmath.pi = js.window.mark = 3\njs.document.body.id = 'old'")
    desk.prints("<b>ready</b>")
    desk.inside("(mizzleClock.advance(0.1), dispatchEvent(new Event('poke')))")
    expect(desk.frame.locator(".mizzle-stage")).to_have_count(3)
    desk.run(
        "import asyncio, js, math\nawait asyncio.sleep(0.3)\n"
        "print(len(asyncio.all_tasks()), round(math.pi, 2), hasattr(js, 'mark'))"
    )
    desk.prints("1 3.14 False")
    desk.says("Finished.")
    desk.inside("dispatchEvent(new Event('poke'))")
    expect(desk.frame.locator(".mizzle-stage, #old")).to_have_count(0)
    assert desk.page.evaluate("document.querySelector('iframe').first")


def test_errors_and_endless_loops_mark_their_line(desk):
    for code, message, line in [
        ("x = 1\nif x\n", "Line 2: SyntaxError", "if x"),
        ("import mizzle\n\nmizzle.rain(drops=-1)", "Line 3: ValueError: drops", "drops=-1"),
        ("def f(n):\n    return n and f(n - 1) + f(n - 1)\nf(99)", "Stopped after 2", "f(n"),
    ]:
        desk.run(code)
        desk.says(message)
        expect(desk.page.locator(".cm-line.fault")).to_contain_text(line)
    for kind in ("", "async "):
        desk.run(CLICKED.format(kind))
        desk.prints("ready")
        desk.says("Running")
        desk.frame.locator("#go").click()
        desk.says("Line 4: ZeroDivisionError")

    desk.run("import time\nprint('asleep')\nwhile True: time.sleep(0.05)")
    desk.prints("asleep")
    desk.run(SWALLOWS)
    desk.prints("ready")
    desk.inside("mizzleClock.advance(0.1)")
    desk.says("Line 6: Stopped after 2 seconds")
    expect(desk.frame.locator(".mizzle-stage")).to_have_count(0)
    desk.prints("ready")


def test_input_asks_its_question_waits_for_the_answer_and_outlives_exit(desk):
    questions, answers = [], ["3", "7", "again", None]

    def answer(dialog):
        questions.append(dialog.message)
        if len(questions) == 1:
            desk.page.wait_for_timeout(2200)  # Longer than the watchdog waits.
        reply = answers.pop(0)
        dialog.dismiss() if reply is None else dialog.accept(reply)

    desk.page.on("dialog", answer)
    desk.run("while input('Guess: ') != '7':\n    print('Higher')\nexit()\nprint('never')")
    desk.says("Finished.")
    desk.prints("Guess: 3\nHigher\nGuess: 7")
    desk.run("while True:\n    try: input('More? ')\n    except: pass")
    desk.says("cancelled")
    desk.page.remove_listener("dialog", answer)
    assert questions == ["Guess:", "Higher\nGuess:", "More?", "More?"]


def test_an_end_is_no_error(desk):
    for code, message in [
        ("import sys\nsys.exit(0)", "Finished."),
        ("import sys\nsys.exit(3)", "Finished, with exit code 3."),
        ("from pyscript import display\ndisplay('hello')", "Finished."),
    ]:
        desk.run(code)
        expect(desk.status).to_have_text(message)
        expect(desk.status).not_to_have_class("fault")
    expect(desk.frame.get_by_text("hello", exact=True)).to_be_in_viewport(ratio=1)

    for code in ("mizzle.animate('h1', x=9)", "mizzle.Stage().on_frame(lambda _: exit())"):
        desk.run(f"import mizzle\n{code}\nprint('begun')")
        desk.prints("begun")
        desk.says("Running")
        desk.inside("void setTimeout(mizzleClock.advance, 0, 3)")
        desk.says("Finished.")


def test_pause_and_stop_reach_the_sketch(desk):
    desk.run("import mizzle\nmizzle.Stage().on_frame(lambda _: print('.', end=''))\nprint('go')")
    desk.prints("go")
    desk.press("Pause")
    desk.write("h1 { color: red }", "CSS")  # It follows the pause, so that has arrived.
    expect(desk.frame.locator("h1")).to_have_css("color", "rgb(255, 0, 0)")
    desk.inside("mizzleClock.advance(2 / 60)")
    desk.press("Play")
    desk.write("h1 { color: blue }", "CSS")
    expect(desk.frame.locator("h1")).to_have_css("color", "rgb(0, 0, 255)")
    desk.inside("mizzleClock.advance(3 / 60)")
    desk.prints("go ...")
    desk.press("Stop")
    expect(desk.frame.locator(".mizzle-stage")).to_have_count(0)


def test_a_page_with_a_script_of_its_own_runs_twice(desk):
    desk.write(
        "<p>a</p><script>const p = document.querySelector('p'); p.append('b')</script>", "HTML"
    )
    for turn in range(2):
        desk.run(f"import js\nprint({turn}, js.document.querySelector('p').textContent)")
        desk.prints(f"{turn} ab")


def test_names_complete_with_their_help(desk):
    desk.write("import mizzle\n")
    desk.page.keyboard.type("mizzle.confe")
    expect(desk.page.locator("li[aria-selected]")).to_have_text("confetti")
    expect(desk.page.locator(".cm-completionInfo")).to_contain_text("confetti(")
    expect(desk.page.locator(".cm-completionInfo p")).not_to_be_empty()
    desk.page.locator("li[aria-selected]").click()
    desk.page.keyboard.type("(pie")
    desk.page.get_by_role("option", name="pieces=").click()
    expect(desk.code).to_contain_text("mizzle.confetti(pieces=)")


def test_a_download_runs_as_a_project_and_opens_again(desk, page, serve, tmp_path):
    sketch = Sketch(
        "Ada’s <game>",
        "from pyscript import display\nimport mizzle\ndisplay(input('Who? '))\nmizzle.rain()\n",
        "<h2>Mine ☔</h2>",
        "h2 { color: red }",
    )
    for part in ("Python", "HTML", "CSS"):
        desk.write(getattr(sketch, part.lower()), part)
    kept = desk.page.locator(".said small")
    expect(kept).to_have_text("Only in this browser")
    desk.press("File")
    desk.page.get_by_label("Name").fill(sketch.name)
    with desk.page.expect_download() as download:
        desk.press("Download")
    expect(kept).to_have_text("Downloaded")
    assert download.value.suggested_filename == "ada-s-game.zip"
    download.value.save_as(archive := tmp_path / "game.zip")

    zipfile.ZipFile(archive).extractall(tmp_path)
    build = ["build", tmp_path / "ada-s-game", "--out", tmp_path / "site"]
    subprocess.run([sys.executable, "-m", "mizzle", *build], check=True)
    page.on("dialog", lambda dialog: dialog.accept(f"{dialog.message} Ada"))
    page.goto(serve(tmp_path / "site"))
    expect(page.get_by_text("Who? Ada")).to_be_visible(timeout=SLOW)
    expect(page.locator("h2")).to_have_css("color", "rgb(255, 0, 0)")
    expect(page.locator(".mizzle-stage").first).to_be_attached()

    desk.press("File")
    desk.page.once("dialog", lambda dialog: dialog.accept())
    desk.press("Delete")
    expect(desk.page.locator("option", has_text=sketch.name)).to_have_count(0)
    desk.page.locator("[type=file]").set_input_files(archive)
    desk.says("Opened.")
    desk.press("Share")
    assert from_fragment(desk.page.evaluate("location.hash")) == Link(sketch)
    desk.page.get_by_label("finished piece").check()
    assert from_fragment(desk.page.evaluate("location.hash")) == Link(sketch, piece=True)
    desk.press("Close")


def test_a_finished_piece_fills_the_screen_and_shows_nothing_until_asked(page, visit):
    piece = Sketch("Storm", "print('ran')", "<p>Mine</p><script>console.log('script')</script>")
    logged = []
    page.on("console", lambda message: logged.append(message.text))
    desk = Desk(visit("?scene=playground" + to_fragment(Link(piece, piece=True))))
    expect(page.get_by_role("heading", name="Storm")).to_be_visible(timeout=SLOW)
    expect(desk.code).to_be_hidden()
    assert (desk.output.text_content(), "script" in logged) == ("", False)
    desk.press("Play it")
    desk.prints("ran")
    expect(desk.frame.get_by_text("Mine")).to_be_visible()
    assert page.locator("iframe").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    desk.press("See the code")
    expect(desk.code).to_have_text("print('ran')")
    page.click("#open-menu")
    page.click("#scenes a[href='?scene=rain']")
    expect(page.locator("iframe")).to_have_count(0)


def test_version_1_links_and_drafts_wait_for_run_and_no_draft_is_lost(page, visit):
    page.add_init_script(f"""if (window === top) {{
      localStorage['mizzle.draft.1'] ??= {json.dumps(DRAFT_1)};
      navigator.storage.persist = async () => window.asked = true;
    }}""")
    desk = Desk(visit("?scene=playground" + LINK_1))
    expect(desk.code).to_contain_text("héllo ☔", timeout=SLOW)
    desk.says("came in a link")
    expect(desk.output).to_be_empty()
    desk.press("Run")
    desk.prints("héllo ☔")
    page.evaluate("link => { location.hash = link }", LINK_1_WITH_A_PAGE)
    desk.says("came in a link")
    desk.press("Run")
    desk.prints("Hello, weather Go")

    desk.write("print('edited')")
    page.keyboard.type(" # p")
    expect(page.locator("#pause")).to_have_text("Pause")
    assert "#" not in page.url
    assert page.evaluate("asked")
    page.reload()
    expect(desk.code).to_have_text("print('edited') # p", timeout=SLOW)
    desk.says("Your draft")

    page.evaluate("link => { location.hash = link }", LINK_1[:-5])
    desk.says("damaged")
    expect(desk.code).to_have_text("print('edited') # p")
    desk.pick("Draft 1")
    expect(desk.code).to_have_text("print('mine')")
    assert page.evaluate("localStorage['mizzle.draft.1']") == DRAFT_1

    page.evaluate("localStorage['mizzle.draft.1'] = 'from another tab'")
    desk.write("print('forked')")
    assert page.evaluate("localStorage['mizzle.draft.1']") == "from another tab"
    assert "forked" in page.evaluate("localStorage['mizzle.draft.3']")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(desk.code).not_to_be_focused()


def test_it_works_in_a_plain_clone(visit, clone_url):
    desk = Desk(visit("?scene=playground", site=clone_url))
    desk.says("Running")
    desk.run("import mizzle\nprint(len(mizzle.pile('#go').bodies))")
    desk.prints("1")


def test_a_scene_shows_its_own_files_without_the_editor(page, visit):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    visit("?scene=walker")
    page.click("#open-source")
    names = page.locator("#source option").all_text_contents()
    assert names[:2] == ["scenes/walker/scene.py", "scenes/walker/figure.py"]
    for name in names:
        page.get_by_label("File").select_option(name)
        assert page.text_content("#source pre") == Path(ROOT, "py/gallery", name).read_text("utf-8")
    page.keyboard.press("Escape")
    expect(page.locator("#source")).to_have_count(0)
    expect(page.locator("#stage")).to_be_focused()
    assert not [url for url in asked if "codemirror" in url]
