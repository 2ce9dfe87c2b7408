import re

import pytest

from support import sensor
from support.server import ROOT
from support.visitor import Visitor

CDN = {
    "https://cdn.jsdelivr.net/npm/@pyscript/core@0.7.31/": ROOT / "node_modules/@pyscript/core",
    "https://cdn.jsdelivr.net/pyodide/v314.0.7/full/": ROOT / "node_modules/pyodide",
    "https://cdn.jsdelivr.net/npm/box2d3-wasm@5.2.0/": ROOT / "node_modules/box2d3-wasm",
}
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


@pytest.fixture
def visit(page, gallery_url):
    """`visit(query)` opens the gallery on a driven clock, and waits for its first frame."""

    def visit(query="", *, on=page, site=gallery_url):
        on.add_init_script("window.mizzleClock = {}")
        on.goto(site + query)
        on.wait_for_selector("html:not([data-mizzle=loading])", state="attached", timeout=60_000)
        state = on.get_attribute("html", "data-mizzle")
        assert state == "running", on.inner_text("#failure")
        return on

    return visit


@pytest.fixture
def handset(browser):
    """A phone's blank page, whose tilt sensor says only what a test tells it to."""
    size = {"width": 390, "height": 664}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True) as context:
        context.add_init_script(sensor.HUSH)
        yield context.new_page()


@pytest.fixture(scope="module")
def visitor(browser, gallery_url):
    with browser.new_context(has_touch=True) as context:
        yield Visitor(context.new_page(), gallery_url)


@pytest.fixture
def show(visitor):
    """`show("cube&look=shaded")` starts a scene afresh, on a page that a file's tests share."""
    yield visitor.show
    assert visitor.faults() == []
    assert "is not valid" not in visitor.notice()


@pytest.fixture
def clone_url(page, serve):
    """The checkout as it is, with node_modules standing in for the CDN."""

    def from_node_modules(route):
        for prefix, folder in CDN.items():
            if route.request.url.startswith(prefix):
                path = folder / route.request.url.removeprefix(prefix)
                return route.fulfill(path=path, content_type=TYPES.get(path.suffix))
        return route.abort()

    page.route(re.compile("^https:"), from_node_modules)
    return serve(ROOT)
