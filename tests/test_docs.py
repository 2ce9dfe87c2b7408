"""Every ```python example in the library's docs runs, and every link leads somewhere."""

import re

import pytest

from support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGE = """<main><div id=hero style="height: 300px"><h1>Title</h1></div>
    <p class=card>Some words</p><button id=buy>Buy</button><div id=box>box</div>
    <ol id=todo><li>Wash<li>Dry</ol></main>"""

FENCE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{k}")
    for page in PAGES
    for k, code in enumerate(FENCE.findall(page.read_text()))
    # The lab has no PyScript. tests/cli/test_new.py runs these on the project that they are for.
    if not (page.name == "tutorial.md" and "pyscript" in code)
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs_and_draws(lab, code):
    lab.html(PAGE)
    lab.js("recordMutations()")
    before = lab.traces()["markup"]
    lab.py(f"from pyodide.code import eval_code_async\ncode = {code!r}")
    lab.py("example = asyncio.ensure_future(eval_code_async(code, {}))")
    for _ in range(10):
        lab.settle(1)
        lab.advance(1, fps=20)
        if lab.py("example.done()"):
            break
    lab.py("example.result()")
    lab.advance(2, fps=20)
    assert lab.js("mutations().length") > 0 or lab.traces()["markup"] != before


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
