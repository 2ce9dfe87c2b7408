import shutil
import subprocess
import sys

import pytest

from support import tour, webdriver
from support.server import ROOT

CLOCK = f"<script>{tour.WATCH}</script>"


@pytest.fixture(scope="module")
def webkit():
    if not webdriver.has_webkit():
        pytest.skip(webdriver.NO_WEBKIT)
    with webdriver.webkit() as driver:
        yield driver


@pytest.fixture(scope="module")
def firefox():
    if not all(webdriver.firefox_programs()):
        pytest.skip(webdriver.NO_FIREFOX)
    with webdriver.firefox() as driver:
        yield driver


@pytest.fixture(scope="session")
def sites(serve, gallery_folder, tmp_path_factory):
    """Two sites on a driven clock. WebDriver cannot run a script first, so the pages carry it."""
    root = tmp_path_factory.mktemp("engines")
    shutil.copytree(gallery_folder, root / "front")
    project, out = ROOT / "bench" / "projects" / "see-through", root / "see-through"
    subprocess.run([sys.executable, "-m", "mizzle", "build", project, "--out", out], check=True)
    for page in root.glob("*/index.html"):
        page.write_text(page.read_text("utf-8").replace("</head>", f"{CLOCK}</head>"), "utf-8")
    return serve(root)


@pytest.fixture
def visit(webkit, sites):
    """`visit(path)` shows that page in full rain. One that is already open is kept."""

    def visit(path):
        if webkit.current_url != sites + path:
            webdriver.open_running(webkit, sites + path)
            webkit.execute_script("mizzleClock.advance(3, 10)")
        return webkit

    return visit
