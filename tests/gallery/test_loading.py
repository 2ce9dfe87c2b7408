"""From first paint to first frame, and each way in which that can fail."""

import re

import pytest
from playwright.sync_api import expect

from support import tour

WATCH = """
window.ownFetch = fetch;
window.shares = [];
new MutationObserver(([{target}]) => target.id === 'progress' && shares.push(target.value))
  .observe(document, {subtree: true, attributeFilter: ['value']});
"""


@pytest.fixture(autouse=True)
def hear_errors(page):
    page.add_init_script(
        "details = []; addEventListener('mizzle:error', e => details.push(e.detail))"
    )


def failure(page):
    page.wait_for_selector("html[data-mizzle=error]", state="attached", timeout=60_000)
    expect(page.locator("#failure")).to_be_visible()
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("#mizzle-message")).to_have_count(0)
    return page.inner_text("#failure")


def test_first_paint_needs_no_python(page, gallery_url):
    page.route("**/*.wasm.bin", lambda route: None)
    page.goto(gallery_url, wait_until="domcontentloaded")
    expect(page.locator(".headword")).to_be_in_viewport()
    expect(page.locator("#status")).to_contain_text("Fetching Python")
    assert page.get_attribute("html", "data-mizzle") == "loading"
    assert page.evaluate("document.getElementById('progress').value") < 0.5
    assert page.evaluate("document.getAnimations().length") == 0
    assert page.locator(".mizzle-drop, .mizzle-cloud").count() == 0


def test_the_built_site_counts_its_bytes_asks_no_other_host_and_tidies_up(page, visit, gallery_url):
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", errors.append)
    page.add_init_script(WATCH)

    def answer_once_the_bar_has_moved(route):
        page.wait_for_function("shares.some(share => share > 0)")
        route.continue_()

    page.route("**/main.py", answer_once_the_bar_has_moved, times=1)
    visit()
    expect(page.locator("#loading")).to_have_count(0)

    shares = page.evaluate("shares")
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert any(0 < share < 1 for share in shares)
    assert page.evaluate("fetch === ownFetch")
    assert page.evaluate("document.getAnimations().length") == 0
    assert any(url.endswith(".wasm.bin") for url in requests)
    assert [url for url in requests if not url.removeprefix("blob:").startswith(gallery_url)] == []
    assert errors == []


def test_a_plain_clone_runs_under_a_static_server(visit, clone_url):
    page = visit("?drops=50", site=clone_url)
    page.evaluate("mizzleClock.advance(3)")
    assert page.locator(".mizzle-drop:visible").count() > 40
    page.evaluate(tour.SHOW, "toybox")
    before = page.locator(".toy-weight").bounding_box()["y"]
    page.evaluate(tour.RUN, 0.4)
    assert page.locator(".toy-weight").bounding_box()["y"] > before + 50


@pytest.mark.parametrize(
    "piece",
    [
        "controls.css",
        "core.js",
        "pyodide.asm.js",
        "main.py",
    ],
)
def test_a_missing_piece_says_what_to_do(page, gallery_url, piece):
    page.route(f"**/{piece}*", lambda route: route.fulfill(status=404))
    page.goto(gallery_url)
    assert re.search("could not be downloaded.*reload", failure(page), re.DOTALL)


def test_a_server_that_sends_a_page_for_the_wasm_is_noticed(page, gallery_url):
    page.route("**/*.wasm.bin", lambda route: route.fulfill(body="<p>Hi", content_type="text/html"))
    page.goto(gallery_url)
    assert "could not be downloaded" in failure(page)
    assert "pyodide.asm.wasm" in page.evaluate("details.join()")


@pytest.mark.parametrize("piece", ["pyscript.toml", "toml-*.js", "gallery/shell.py"])
def test_a_plain_clone_notices_its_own_missing_pieces(page, clone_url, piece):
    page.route(f"**/{piece}", lambda route: route.abort())
    page.goto(clone_url)
    assert "could not be downloaded" in failure(page)


def test_a_download_that_stalls_says_so(page, gallery_url):
    page.clock.install()
    page.route("**/pyodide/*", lambda route: None)
    page.goto(gallery_url, wait_until="commit")
    expect(page.locator("#status")).to_contain_text("Fetching Python")
    page.clock.fast_forward(30_000)
    expect(page.locator("#status")).to_contain_text("Still waiting")


def test_an_exception_at_start_is_announced_without_its_traceback(page, gallery_url):
    page.route("**/main.py", lambda route: route.fulfill(body="raise KeyError('<b>wet</b>')"))
    page.goto(gallery_url)
    assert "stopped on an error" in failure(page)
    assert "KeyError" not in page.inner_text("html")
    assert "KeyError: '<b>wet</b>'" in page.evaluate("details.join()")


def test_an_exception_before_the_first_frame_is_shown(page, gallery_url):
    main = "import mizzle; stage = mizzle.Stage(); stage.on_stop(lambda: 1 / 0); stage.stop()"
    page.route("**/main.py", lambda route: route.fulfill(body=main))
    page.goto(gallery_url)
    assert "stopped on an error" in failure(page)
    assert "ZeroDivisionError" in page.evaluate("details.join()")


def test_a_browser_without_webassembly_is_told_so(page, gallery_url):
    page.add_init_script("delete window.WebAssembly")
    page.goto(gallery_url)
    assert "has no WebAssembly" in failure(page)


def test_opening_the_file_says_how_to_serve_it(page, gallery_folder):
    page.goto((gallery_folder / "index.html").as_uri())
    assert "python3 -m http.server" in failure(page)


def test_a_browser_without_javascript_is_told_so(new_context, gallery_url):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(gallery_url)
    assert "Allow JavaScript" in page.locator("noscript p").inner_text()
    assert page.locator("noscript p").is_visible()
    assert not page.locator("#progress").is_visible()
