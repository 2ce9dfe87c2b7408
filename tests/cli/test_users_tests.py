"""The example of docs/testing.md, run as a user would run it."""

import random
import re
import subprocess
import sys

from support.server import ROOT
from support.webdriver import chromium_options

DOCS = (ROOT / "docs/testing.md").read_text("utf-8")
OUR_BROWSER = f"""
@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {chromium_options()!r}
"""


def test_the_example_passes_on_a_new_project(mizzle, tmp_path):
    mizzle("new", tmp_path)
    conftest, test = re.findall(r"(?s)```py\n(.*?)```", DOCS)
    (tmp_path / "conftest.py").write_text(conftest + OUR_BROWSER, "utf-8")
    (tmp_path / "test_page.py").write_text(test, "utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "--basetemp", tmp_path / ".scratch"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout[-3000:]


def test_the_clocks_seed_differs_from_stage_to_stage_and_yields_to_a_given_one(lab):
    lab.js("mizzleClock.seed = 1")
    try:
        draws = [lab.py(f"mizzle.Stage(seed={seed}).random.random()") for seed in (None, None, 5)]
    finally:
        lab.js("delete mizzleClock.seed")
    assert draws[0] != draws[1]
    assert draws[2] == random.Random(5).random()
