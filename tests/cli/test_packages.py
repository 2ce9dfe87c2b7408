"""`packages` in a config, mistakes in a config, and tracebacks under `serve`."""

import zipfile

import pytest
from playwright.sync_api import expect

from mizzle.cli.errors import Refusal
from mizzle.cli.site import plan_site

PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<button id="go">Go</button><button id="later">Later</button>
<script type="py" src="main.py" config="pyscript.toml"></script>"""


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MIZZLE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def index(tmp_path, monkeypatch):
    """`index(name, *requirements)` adds a wheel to a folder, which is all that pip can see."""
    folder = tmp_path / "index"
    folder.mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())

    def add(name, *requirements, tag="py3-none-any"):
        path = folder / f"{name}-1.0-{tag}.whl"
        facts = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 1.0"]
        facts += [f"Requires-Dist: {each}" for each in requirements]
        with zipfile.ZipFile(path, "w") as wheel:
            wheel.writestr(f"{name}-1.0.dist-info/METADATA", "\n".join(facts))
            wheel.writestr(f"{name}-1.0.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}")
        return path

    return add


@pytest.fixture
def hosted(project):
    """`hosted(config)` names the packages that the site would hold."""

    def plan(config):
        site = plan_site(project({"index.html": PAGE, "main.py": "", "pyscript.toml": config}))
        files = (name.rpartition("/")[2] for name in site.files if name.endswith(".whl"))
        return sorted(name.partition("-")[0] for name in files)

    return plan


def test_dependencies_are_those_of_the_browser_and_are_fetched_once(index, hosted):
    wheels = [
        index("top", "web; sys_platform == 'emscripten'", "host; sys_platform != 'emscripten'"),
        index("web"),
    ]
    config = 'packages = ["top>=1", "Mizzle", "sqlite3"]'
    assert hosted(config) == ["top", "web"]
    for wheel in wheels:
        wheel.unlink()
    assert hosted(config) == ["top", "web"]


def test_a_wheel_in_the_project_brings_its_dependencies(index, hosted, project):
    index("web")
    mine = index("mine", "web")
    project({f"my wheels/{mine.name}": mine.read_bytes()})
    assert hosted(f'packages = ["./my wheels/{mine.name}"]') == ["mine", "web"]


@pytest.mark.parametrize(("asked", "line"), [("native", 2), ("top", 1)])
def test_a_package_with_no_browser_wheel_is_named(index, hosted, asked, line):
    index("top", "native")
    index("native", tag="cp314-cp314-manylinux2014_x86_64")
    with pytest.raises(Refusal, match=rf"(?s)Line {line} of pyscript.toml: .*native"):
        hosted(f'packages = [\n"{asked}",\n]')


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("name = oops", "line 3"),
        ("packages = [", "Line 3 of"),
        ('packages = "numpy"', "Line 3 of .* must be a list"),
        ("packages = [1]", "Line 3 of .* in quotes"),
        ('packages = [\n"--pre"]', "Line 4 of .* not a package"),
        ('packages = ["./folder"]', "Line 3 of .* not a package"),
        ('packages = ["gone.whl"]', "Line 3 of .* needs gone.whl"),
        ('[files]\npackages = ["numpy"]', r"Line 4 of .* above \[files\]"),
        ('[files]\n"main.py" = ""\na.py = ""', "Line 5 of .* bad entry"),
        ('[files]\n"main.py" = ""\n"ain.py" = ""', "Line 5 of .* needs ain.py"),
        ('[files]\n"{X}/a.py" = ""', "Line 4 of .* before defining"),
    ],
)
def test_a_mistake_in_the_config_is_reported_with_its_line(hosted, config, message):
    with pytest.raises(Refusal, match=message):
        hosted(f"\ufeff# packages and files\r\n\r\n{config}")


def test_numpy_runs_from_a_built_site_that_asks_no_other_host(project, mizzle, serve, page):
    main = "import js, numpy\njs.window.answer = float(numpy.linalg.det(numpy.eye(2) * 3))"
    root = project({"index.html": PAGE, "main.py": main, "pyscript.toml": 'packages = ["numpy"]'})
    result = mizzle("build", root, "--out", root.parent / "host/a path")
    assert result.exit_code == 0, result.output
    url, requested = serve(root.parent / "host"), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{url}a path/")
    assert page.wait_for_function("window.answer").json_value() == pytest.approx(9)
    assert [each for each in requested if not each.startswith(url) or "micropip" in each] == []


MISTAKES = """import mizzle, numpy, helper
from pyscript import when

@when("click", "#go")
def go():
    return {}["<b>clicked</b>"]

@when("click", "#later")
async def later():
    return int("awaited")

helper.share(int(numpy.arange(4).sum()))
"""


def test_serve_hosts_numpy_and_shows_tracebacks_with_the_users_lines(project, started, page):
    files = {
        "index.html": PAGE,
        "main.py": MISTAKES,
        "helper.py": "def share(cake):\n    raise ValueError(f'{cake} slices')",
        "pyscript.toml": 'packages = ["numpy"]\n[files]\n"helper.py" = ""',
    }
    page.goto(started("serve", project(files)))
    panel = page.locator("#mizzle-traceback")
    expect(panel).to_contain_text("ValueError: 6 slices", timeout=60_000)
    expect(panel).to_be_in_viewport()
    expect(panel).to_contain_text('"main.py", line 12, in <module> helper.share(int(')
    expect(panel).to_contain_text("line 2, in share raise ValueError(")
    expect(panel).not_to_contain_text("_pyodide")
    page.get_by_label("Close").click()
    expect(panel).to_have_count(0)
    page.click("#go")
    expect(panel).to_contain_text('line 6, in go return {}["<b>clicked</b>"]')
    page.click("#later")
    expect(panel).to_contain_text('line 10, in later return int("awaited")')
