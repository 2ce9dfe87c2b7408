"""What a built page starts with, and how it gets the rest."""

import io
import json
import re
import zipfile

import pytest

from mizzle.cli.archives import INDEX
from mizzle.cli.errors import Refusal
from mizzle.cli.output import write_site
from mizzle.cli.site import plan_site
from support import webdriver

PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="py" src="main.py" config="c.toml"></script>'  # noqa: E501
CONFIG = """mizzle_later = ["levels/", "bare/"]
[files]
"bare/rock.py" = "bare/"
"levels/__init__.py" = "levels/"
"levels/caves.py" = "levels/"
"levels/peaks.py" = "levels/"
"levels/rocks.py" = "levels/"
"levels/map.txt" = "levels/"
"""
LEVELS = {
    "bare/rock.py": "COUNT = 4",
    "levels/__init__.py": "COUNT = 2",
    "levels/caves.py": "from mizzle import snow\nfrom .rocks import NAME",
    "levels/peaks.py": "NAME = 'peaks'",
    "levels/rocks.py": "NAME = 'rocks'",
    "levels/map.txt": "north",
}


@pytest.fixture
def plan(project):
    def plan(main, config=CONFIG, page=PAGE):
        return plan_site(project({"index.html": page, "c.toml": config, "main.py": main} | LEVELS))

    return plan


def first_files(site):
    (first,) = (data for name, data in site.files.items() if "/python-" in name)
    return {name.replace(".pyc", ".py") for name in zipfile.ZipFile(io.BytesIO(first)).namelist()}


def starts_with_whole_stdlib(site):
    return bool(re.search(rb"mizzle-preload[^>]*stdlib_whole", site.files["index.html"]))


@pytest.mark.parametrize(
    "main",
    [
        "import mizzle\nmizzle.confetti()",
        "import mizzle as m\ndef party():\n    m.confetti()",
        "from mizzle import confetti as party",
        "import mizzle\nm = mizzle\nm.confetti()\nweather.snow()",
    ],
)
def test_a_page_starts_with_the_parts_of_the_library_that_it_names(plan, main):
    site = plan(main)
    files = first_files(site)
    assert {
        "mizzle/effects/confetti/confetti.py",
        "mizzle/render/writer.js",
        "levels/map.txt",
    } <= files
    assert not files & {"mizzle/effects/snow/snow.py", "mizzle/space/obj.py", "levels/caves.py"}
    assert not starts_with_whole_stdlib(site)


@pytest.mark.parametrize(
    ("main", "solid"),
    [
        ("mizzle.rain(onto='h1'); mizzle.waterfall()", False),
        ("stage = mizzle.Stage(); stage.add('o').push(1, 1); stage.cloth().grab(9, 9)", False),
        ("'a b'.split(); pile = shatter = contacts = 1; print(pile, shatter, contacts)", False),
        ("exec(input())", False),
        ("mizzle.Stage().adopt('#a', pinned=True); mizzle.spring()", False),
        ("mizzle.animate('a', x=1); game.spawn()", False),
        ("mizzle.Stage().contacts()", True),
        ("mizzle.rain().stage.grab()", True),
        ("mizzle.Stage().adopt('#a', bounce=1)", True),
        ("mizzle.Stage().add('o', friction=0)", True),
        ("mizzle.Stage().add('o').push(1, 1, at=(2, 2))", True),
        ("stage = mizzle.Stage()\n@stage.on_collide\ndef hit(*_): pass", True),
        ("mizzle.pile('a')", True),
        ("mizzle.shatter()", True),
    ],
)
def test_box2d_comes_only_with_solid_bodies(plan, main, solid):
    site, wasm = plan(f"import mizzle\n{main}"), "mizzle/stage/solids/Box2D.compat.wasm"
    assert (wasm in first_files(site)) == solid
    later = [
        zipfile.ZipFile(io.BytesIO(data)) for name, data in site.files.items() if "/later-" in name
    ]
    for names in (each.namelist() for each in later):
        assert wasm not in names or all(name.startswith("mizzle/stage/solids/") for name in names)


@pytest.mark.parametrize(
    ("main", "adopts"),
    [("mizzle.rain()", False), ("mizzle.Stage().adopt('#a')", True), ("mizzle.pile('a')", True)],
)
def test_what_moves_the_pages_own_elements_comes_only_if_a_stage_adopts_one(plan, main, adopts):
    assert ("mizzle/render/pose.py" in first_files(plan(f"import mizzle\n{main}"))) == adopts


def test_a_module_that_waits_brings_what_it_asks_of_the_scripts_stage(project):
    main = "import mizzle\nstage = mizzle.Stage()"
    files = {"index.html": PAGE, "c.toml": CONFIG, "main.py": main} | LEVELS
    site = plan_site(project(files | {"levels/peaks.py": "def play(stage): stage.contacts()"}))
    (first,) = (data for name, data in site.files.items() if "/python-" in name)
    _, archives = json.loads(zipfile.ZipFile(io.BytesIO(first)).read(INDEX))["levels.peaks"]
    fetched = [site.files[name.replace("../..", "mizzle-runtime")] for name in archives]
    assert any(b"Box2D.compat.wasm" in data for data in fetched)
    assert not any("Box2D" in name for name in first_files(site))


def test_a_module_that_may_wait_comes_at_once_if_the_script_imports_it(plan):
    files = first_files(plan("import levels.caves"))
    assert {"levels/caves.py", "levels/rocks.py", "mizzle/effects/snow/snow.py"} <= files
    assert "levels/peaks.py" not in files


@pytest.mark.parametrize("main", ["exec(input())", "from mizzle import *", "def new syntax"])
def test_code_that_cannot_be_read_starts_with_everything(plan, main):
    site = plan(main)
    assert "mizzle/space/obj.py" in first_files(site)
    assert starts_with_whole_stdlib(site)


@pytest.mark.parametrize("main", ["import csv", "def f():\n    from xml.etree import ElementTree"])
def test_a_page_that_imports_more_of_the_standard_library_starts_with_it(plan, main):
    assert starts_with_whole_stdlib(plan(main))


@pytest.mark.parametrize("value", ['"levels/"', "[1]"])
def test_a_bad_list_is_refused_with_its_line(plan, value):
    with pytest.raises(Refusal, match=r"Line 1 of c\.toml: `mizzle_later` must"):
        plan("", f"mizzle_later = {value}")


RUNNER = """import js, json, mizzle
from pyodide.ffi import create_proxy
run_code = getattr(__import__("pyodide.code").code, "eval_code" + "_async")
async def run(code):
    try:
        return json.dumps(await run_code(code, {"mizzle": mizzle, "load": mizzle.load}))
    except Exception as error:
        return json.dumps(f"{type(error).__name__}: {error}")
js.window.run = create_proxy(run)
"""


def test_what_was_left_out_arrives_when_it_is_wanted(plan, page, serve, tmp_path):
    write_site(plan(RUNNER).files, tmp_path / "host/a path")
    page.goto(serve(tmp_path / "host") + "a path/")
    page.wait_for_function("window.run")
    page.evaluate("history.pushState(null, '', '/some/other/place')")
    requests = []
    page.on("request", lambda request: requests.append(request.resource_type))

    def run(code):
        requests.clear()
        return json.loads(page.evaluate("code => run(code)", code)), requests[:]

    for answer in (
        lambda route: route.fulfill(status=404),
        lambda route: route.fulfill(body="<p>Not found"),
        lambda route: route.abort(),
    ):
        page.route("**/*.zip", answer)
        for code in ("await load('levels.caves')", "import levels.peaks", "import csv"):
            assert re.match("ImportError: .*zip could not be downloaded", run(code)[0])
        page.unroute("**/*.zip")

    assert run("(await load('levels.caves')).NAME") == ("rocks", ["fetch"])
    assert run("(await load('levels.rocks')).NAME") == ("rocks", [])
    assert run("import levels.peaks; levels.peaks.NAME") == ("peaks", ["xhr"])
    assert run("mizzle.easing('linear')(0.25)") == (0.25, ["xhr"])
    trace = "import traceback\ntry: {}\nexcept Exception: text = traceback.format_exc()\ntext"
    assert run(trace.format("__import__('json').loads('')"))[1] == []
    text, asked = run(trace.format("mizzle.easing('nonsense')"))
    assert (bool(re.search(r'easings.py", line \d+, in \w+\n    \w', text)), asked) == (
        True,
        ["xhr"],
    )
    assert run("import inspect; 'def easing' in inspect.getsource(mizzle.easing)") == (True, [])
    assert run("import nothing") == ("ModuleNotFoundError: No module named 'nothing'", [])
    assert run("b'\\x80'.decode('cp1252')") == ("€", ["xhr"])
    assert run("import inspect, json; inspect.getsource(json.dumps)[:9]") == ("def dumps", [])
    assert run("import xml.dom.minidom as m; m.parseString('<a/>').firstChild.tagName")[0] == "a"
    assert run("await load('../x')")[0].startswith("ValueError: name must be")
    assert run("await load(3)")[0].startswith("TypeError: name must be")


@pytest.mark.parametrize(
    ("main", "line"),
    [("import helper", '"py/helper.py" = "helper.py"'), ("from kit import saw", '= "kit/saw.py"')],
)
def test_a_module_that_is_imported_and_not_listed_is_refused(project, plan, main, line):
    project({"py/helper.py": "", "py/kit/saw.py": ""})
    with pytest.raises(Refusal, match=re.escape(line)):
        plan(main)


@pytest.mark.parametrize(
    "main",
    [
        "try:\n    import helper\nexcept ImportError:\n    pass",
        "await download('helper.py')\nimport helper",
        "import random",
    ],
)
def test_a_module_that_the_page_can_do_without_or_fetches_itself_is_not(project, plan, main):
    project({"helper.py": "", "random.py": ""})
    assert "helper.py" not in first_files(plan(main))


LATE = """import js
from importlib import import_module as get
half = get("mizzle").easing("linear")(0.5)
js.{}("%s %s" % (half, get("fractions").Fraction(get("levels").COUNT, get("bare.rock").COUNT)))
"""


def test_a_worker_fetches_what_it_lacks_too(plan, page, serve, tmp_path):
    site = plan(LATE.format("console.log"), page=PAGE.replace("src=", "worker src="))
    write_site(site.files, tmp_path / "site")
    with page.expect_console_message(lambda message: message.text == "0.5 1/2"):
        page.goto(serve(tmp_path / "site"))


@pytest.mark.skipif(not webdriver.has_webkit(), reason=webdriver.NO_WEBKIT)
def test_webkit_fetches_what_it_lacks_too(plan, serve, tmp_path):
    write_site(plan(LATE.format("document.body.append")).files, tmp_path / "site")
    with webdriver.webkit() as driver:
        driver.get(serve(tmp_path / "site"))
        webdriver.wait_until(driver, "document.body.innerText.includes('0.5 1/2')")
