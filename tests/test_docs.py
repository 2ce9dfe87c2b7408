"""Every ```python example in the library's docs draws and moves, and every link leads somewhere."""

import re

import pytest

from support.lab import differing
from support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGE = """<style>body { color: #fff; background: #123 }
    main { user-select: none; -webkit-user-select: none }</style>
    <main><div id=hero style="height: 300px"><h1>Title</h1></div>
    <p class=card>Some words</p><button id=buy>Buy</button><div id=box>box</div>
    <ol id=todo><li>Wash<li>Dry</ol></main>"""

FENCE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{k}")
    for page in PAGES
    for k, code in enumerate(FENCE.findall(page.read_text()))
    # The lab has no PyScript. tests/cli/test_new.py runs these on the project that they are for.
    if not (page.name == "tutorial.md" and "pyscript" in code)
    and page.name != "breakout.md"  # tests/cli/test_templates.py plays it.
]
DRAGGED = {
    'draggable(".card"': ".card",
    'sortable("#todo"': "#todo > li",
    "@stage.on_point": "#hero",
    "@stage.on_drag": "#hero",
}
"""Where to drag the mouse, for an example that has these words and waits for a visitor."""
ENDING = re.compile(r"^.*\.(stop|restore)\(\).*\n\Z", re.MULTILINE)
VISIBLE = 30
"""Pixels that must change: about one letter."""


def start(lab, code):
    lab.py(f"example = asyncio.ensure_future(eval_code_async({code!r}, names))")
    lab.settle(2)


def finish(lab):
    for _ in range(10):
        if lab.py("example.done()"):
            break
        lab.advance(1, fps=20)
        lab.settle(1)
    lab.py("example.result()")


def check(lab, code):
    """Screenshots must show a change, and then movement. A last line that ends it is run later."""
    lab.html(PAGE)
    lab.py("from pyodide.code import eval_code_async\nnames = {}")
    blank, ending = lab.picture(), ENDING.search(code)
    start(lab, ENDING.sub("", code))
    lab.advance(0.05, fps=20)
    first = lab.picture()
    for selector in (DRAGGED[words] for words in DRAGGED if words in code):
        box, mouse = lab.page.locator(selector).first.bounding_box(), lab.page.mouse
        x, y = box["x"] + 20, box["y"] + box["height"] / 2
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + 60, y + 25, steps=3)
        lab.advance(0.2, fps=20)
        mouse.up()
    drawn, moved = differing(blank, first) > VISIBLE, False
    for seconds in (0.2, 0.5, 1, 1, 1, 1):
        lab.advance(seconds, fps=20)
        if not (drawn and moved):
            now = lab.picture()
            drawn |= differing(blank, now) > VISIBLE
            moved |= differing(first, now) > VISIBLE
    finish(lab)
    assert drawn, "it draws nothing"
    assert moved, "nothing moves"
    if ending:
        start(lab, ending[0])
        finish(lab)
        assert differing(blank, lab.picture()) == 0, "it leaves a trace"


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_draws_and_moves(lab, code):
    check(lab, code)


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("mizzle.Stage(gravity=900)", "draws nothing"),
        ("mizzle.rain(color='transparent')", "draws nothing"),
        ("mizzle.Stage().add('still')", "nothing moves"),
        ("mizzle.animate('#box', x=99, duration=0)", "nothing moves"),
    ],
)
def test_a_broken_example_would_fail(lab, code, fault):
    with pytest.raises(AssertionError, match=fault):
        check(lab, f"import mizzle\n{code}")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
