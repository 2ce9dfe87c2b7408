import pytest

from support import sensor
from support.visitor import Visitor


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
