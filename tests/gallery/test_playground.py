"""The playground and the Source button, as a visitor meets them."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from gallery.scenes.playground.examples import EXAMPLES
from gallery.scenes.playground.store import MOST_BYTES, from_fragment, to_fragment
from support.server import ROOT

# As the first release wrote them. Never change these.
LINK = "#v1=eNorKMrMK9FQyji8MicnX-HRjClKmlwAWM8IFg"
DRAFT = '{"version": 1, "saved": 1.5, "code": "print(\'mine\')"}'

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


def test_links_of_version_1_open_also_as_mail_and_chat_pass_them_on():
    for link in (LINK, LINK + ").", LINK.replace("=", "%3D"), f"{LINK[:12]}%20{LINK[12:]}"):
        assert from_fragment(link) == 'print("héllo ☔")\n'
    for code in ("", "x" * MOST_BYTES, *EXAMPLES.values()):
        assert from_fragment(to_fragment(code)) == code
    assert from_fragment("#borders") is None


def test_a_bad_link_is_refused_with_its_reason(monkeypatch):
    for end in range(3, len(LINK)):
        with pytest.raises(ValueError, match="damaged"):
            from_fragment(LINK[:end])
    with pytest.raises(ValueError, match="newer release"):
        from_fragment("#v2=abc")
    with pytest.raises(ValueError, match="at most 100,000"):
        to_fragment("x" * (MOST_BYTES + 1))
    with monkeypatch.context() as patch:
        patch.setattr("gallery.scenes.playground.store.MOST_BYTES", 10**7)
        huge = to_fragment("x" * 10**7)
    with pytest.raises(ValueError, match="at most 100,000"):
        from_fragment(huge)


def write(page, code):
    page.get_by_label("Python code").press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def run(page, code):
    write(page, code)
    page.keyboard.press("ControlOrMeta+Enter")


def test_sketches_run_fail_hang_and_leave_nothing_behind(page, visit):
    problems = []
    page.on("pageerror", lambda error: problems.append(str(error)))
    visit("?scene=playground")
    status, output = page.locator(".said p"), page.get_by_role("log")
    stages = page.locator(".mizzle-stage")
    expect(page.locator("#page .mizzle-stage")).to_have_count(1, timeout=20_000)
    for name in reversed(EXAMPLES):
        page.get_by_label("Sketch").select_option(name)
        page.locator("#page .mizzle-stage, #page .card[tabindex]").first.wait_for(state="attached")
        page.evaluate("mizzleClock.advance(0.1)")
        expect(status).to_contain_text("Running")

    run(page, LEAKY)
    expect(output).to_have_text("<b>ready</b>")
    page.evaluate("mizzleClock.advance(0.1), dispatchEvent(new Event('poke'))")
    expect(stages).to_have_count(3)
    run(page, "import asyncio\nawait asyncio.sleep(0.05)\nprint(len(asyncio.all_tasks()))")
    expect(output).to_have_text("1")
    page.evaluate("dispatchEvent(new Event('poke'))")
    expect(stages).to_have_count(0)
    expect(status).to_contain_text("Running")

    for code, message, line in [
        ("x = 1\nif x\n", "Line 2: SyntaxError", "if x"),
        ("import mizzle\n\nmizzle.rain(drops=-1)", "Line 3: ValueError: drops", "drops=-1"),
        ("def f(n):\n    return n and f(n - 1) + f(n - 1)\nf(99)", "Stopped after 2", "f(n"),
    ]:
        run(page, code)
        expect(status).to_contain_text(message, timeout=10_000)
        expect(page.locator(".cm-line.fault")).to_contain_text(line)
    for kind in ("", "async "):
        run(page, CLICKED.format(kind))
        expect(status).to_contain_text("Running")
        expect(output).to_have_text("ready")
        page.click("#go")
        expect(status).to_contain_text("Line 4: ZeroDivisionError")

    run(page, "import time\nprint('asleep')\nwhile True: time.sleep(0.05)")
    expect(output).to_have_text("asleep", timeout=10_000)
    run(page, SWALLOWS)
    expect(output).to_have_text("ready")
    page.evaluate("mizzleClock.advance(0.1)")
    expect(status).to_contain_text("Line 6: Stopped after 2 seconds")
    expect(stages).to_have_count(0)
    expect(output).to_have_text("ready")
    expect(page.locator("#notice")).to_be_hidden()

    run(page, LEAKY)
    expect(output).to_have_text("<b>ready</b>")
    page.click("#open-menu")
    page.click("#scenes a[href='?scene=rain']")
    page.evaluate("dispatchEvent(new Event('poke'))")
    expect(page.locator("#page")).to_have_count(0)
    expect(stages).to_have_count(page.locator(".scene-rain .mizzle-stage").count())
    assert problems == []


def test_links_and_drafts_wait_for_run_and_no_draft_is_lost(page, visit):
    page.add_init_script(f"localStorage['mizzle.draft.1'] ??= {json.dumps(DRAFT)}")
    visit("?scene=playground" + LINK)
    code, status = page.get_by_label("Python code"), page.locator(".said p")
    output = page.locator(".said pre")
    expect(code).to_contain_text("héllo ☔", timeout=20_000)
    expect(status).to_contain_text("came in a link")
    expect(output).to_be_empty()
    page.get_by_role("button", name="Run").click()
    expect(output).to_have_text("héllo ☔")

    write(page, "print('edited')")
    page.keyboard.type(" # p")
    expect(page.locator("#pause")).to_have_text("Pause")
    assert "#" not in page.url
    page.reload()
    expect(code).to_have_text("print('edited') # p", timeout=60_000)
    expect(status).to_contain_text("Your draft")
    expect(output).to_be_empty()
    page.get_by_role("button", name="Share").click()
    assert from_fragment(page.evaluate("location.hash")) == "print('edited') # p"

    page.evaluate("link => { location.hash = link }", LINK[:-5])
    expect(status).to_contain_text("damaged")
    expect(code).to_have_text("print('edited') # p")
    page.get_by_label("Sketch").select_option("Draft 1")
    expect(code).to_have_text("print('mine')")
    assert page.evaluate("localStorage['mizzle.draft.1']") == DRAFT

    page.evaluate("localStorage['mizzle.draft.1'] = 'from another tab'")
    write(page, "print('forked')")
    assert page.evaluate("localStorage['mizzle.draft.1']") == "from another tab"
    assert "forked" in page.evaluate("localStorage['mizzle.draft.3']")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(code).not_to_be_focused()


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
