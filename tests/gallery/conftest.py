import pytest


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
