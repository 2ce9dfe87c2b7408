"""A user's built site, really started."""

import json
from collections import Counter
from contextlib import contextmanager

import pytest

from mizzle.cli.output import write_site
from mizzle.cli.site import plan_site
from support import webdriver
from support.server import QuietHandler

PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<link rel="stylesheet" href="https://pyscript.net/releases/2025.8.1/core.css">
<script type="module" src="https://pyscript.net/releases/2025.8.1/core.js"></script>
<script type="py" src="my main.py" config="../pyscript.toml"></script>
"""
CONFIG = """[files]
"helper.py" = ""
[js_modules.main]
"answer.js" = "answer"
"""
MAIN = """import json, os, sys, traceback
import js, mizzle, pyscript, helper
from pyscript.js_modules import answer

from_source = [
    name for name, module in list(sys.modules.items())
    if type(module) is type(sys) and module.__spec__ and ".zip/" in (module.__spec__.origin or "")
    and module.__spec__.origin.endswith(".py") and name not in sys.modules["sitecustomize"].MODULES
]
def is_precompiled(module):
    from importlib.util import source_hash
    if module.__file__.endswith(".pyc"):
        return True
    if not os.path.exists(module.__cached__):
        return False
    with open(module.__cached__, "rb") as cached, open(module.__file__, "rb") as source:
        return cached.read(16)[8:] == source_hash(source.read())
try:
    json.loads("{")
except ValueError:
    trace = traceback.format_exc()
import fractions
js.window.report = json.dumps({
    "from_source": from_source,
    "precompiled": [is_precompiled(module) for module in (mizzle, pyscript, pyscript.ffi)],
    "trace": trace,
    "works": [helper.NAME, answer.value, str(fractions.Fraction(2, 4))],
})
"""


@contextmanager
def counting_downloads():
    downloads = Counter()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(QuietHandler, "log_request", lambda self, *_: downloads.update([self.path]))
        yield downloads


@pytest.fixture(scope="module")
def url(tmp_path_factory, serve):
    root, host = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("host")
    (root / "sub").mkdir()
    for name, text in {
        "sub/index.html": PAGE,
        "sub/my main.py": MAIN,
        "pyscript.toml": CONFIG,
        "helper.py": 'NAME = "héllo"',
        "answer.js": "export const value = 42;",
    }.items():
        (root / name).write_text(text, "utf-8-sig", newline="\r\n")
    write_site(plan_site(root).files, host / "under/a path")
    return serve(host)


@pytest.fixture(scope="module")
def visit(url, browser):
    requested = []
    with browser.new_page() as page, counting_downloads() as downloads:
        page.on("request", lambda request: requested.append(request.url))
        page.goto(f"{url}under/a path/sub/")
        report = json.loads(page.wait_for_function("window.report").json_value())
        sizes = page.evaluate(
            """[...document.querySelectorAll("link[data-bytes]")].map(link =>
              [+link.dataset.bytes, performance.getEntriesByName(link.href)[0].decodedBodySize])"""
        )
    return report | {"url": url, "requested": requested, "downloads": downloads, "sizes": sizes}


def test_a_page_in_a_folder_works_under_a_sub_path(visit):
    assert visit["works"] == ["héllo", 42, "1/2"]


def test_the_page_asks_no_other_host(visit):
    assert {url.startswith(visit["url"]) for url in visit["requested"]} == {True}


def test_nothing_is_downloaded_twice(visit):
    assert set(visit["downloads"].values()) == {1}


def test_preloads_state_their_sizes(visit):
    stated, real = zip(*visit["sizes"], strict=True)
    assert stated == real


def test_start_up_compiles_none_of_python_pyscript_or_the_library(visit):
    assert visit["from_source"] == []
    assert visit["precompiled"] == [True] * 3, "after editing the library, run `make setup`"


def test_tracebacks_show_the_source_of_precompiled_modules(visit):
    assert "self.scan_once(s, idx)" in visit["trace"]


@pytest.mark.skipif(not webdriver.has_webkit(), reason=webdriver.NO_WEBKIT)
def test_webkit_downloads_nothing_twice(url):
    with webdriver.webkit() as driver, counting_downloads() as downloads:
        driver.get(f"{url}under/a%20path/sub/")
        webdriver.wait_until(driver, "window.report")
    assert set(downloads.values()) == {1}
