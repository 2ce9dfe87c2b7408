"""`packages` in a config, mistakes in a config, and tracebacks under `serve`."""

import gzip
import hashlib
import json
import threading
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect
from werkzeug import Request, Response
from werkzeug.serving import make_server

from mizzle.cli import sources
from mizzle.cli.errors import Refusal
from mizzle.cli.site import plan_site

PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<button id="go">Go</button><button id="later">Later</button>
<script type="py" src="main.py" config="pyscript.toml"></script>"""
NATIVE = "cp314-cp314-pyemscripten_2026_0_wasm32"


def write_wheel(folder, name, *requirements, version="1.0", tag="py3-none-any"):
    folder.mkdir(parents=True, exist_ok=True)
    path, info = folder / f"{name}-{version}-{tag}.whl", f"{name}-{version}.dist-info"
    facts = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    facts += [f"Requires-Dist: {each}" for each in requirements]
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(f"{name}.py", f"version = {version!r}")
        wheel.writestr(f"{info}/METADATA", "\n".join(facts))
        wheel.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}")
    return path


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    """The address of `tmp_path`, with folders as lists of links. `private/` needs a password."""

    @Request.application
    def answer(request):
        path, login = tmp_path / request.path.strip("/"), request.authorization
        if request.path.startswith("/private/") and not (login and login.password == "hunter2"):
            return Response(status=401)
        if path.is_dir():
            links = (f'<a href="{each.name}">{each.name}</a>' for each in path.iterdir())
            return Response("<!doctype html>" + "".join(links), mimetype="text/html")
        return Response(path.read_bytes()) if path.exists() else Response(status=404)

    with make_server("127.0.0.1", 0, answer, threaded=True) as host:
        threading.Thread(target=host.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("MIZZLE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("MIZZLE_PYODIDE_URL", f"http://127.0.0.1:{host.port}/pyodide")
        yield f"http://127.0.0.1:{host.port}"
        host.shutdown()


@pytest.fixture
def index(tmp_path, monkeypatch):
    """`index(name, *requirements)` adds a wheel to a folder, which is all that pip can see."""
    folder = tmp_path / "index"
    folder.mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    return lambda *arguments, **options: write_wheel(folder, *arguments, **options)


@pytest.fixture
def distribution(tmp_path, monkeypatch, index):
    """A made-up distribution: frames needs a shared library and a pure package."""
    folder, lock = tmp_path / "pyodide", json.loads(sources.LOCK.read_bytes())
    frames = write_wheel(folder, "frames", "time_zones<3", "threads", version="2.0", tag=NATIVE)
    with zipfile.ZipFile(folder / "libsums-1.0.zip", "w") as library:
        library.writestr("sums.txt", "shared")
    for path, depends in {
        frames: ["libsums", "time_zones"],
        write_wheel(folder, "time_zones"): [],
        Path(library.filename): [],
    }.items():
        name, version = path.stem.split("-")[:2]
        lock["packages"][name.replace("_", "-")] = {
            "name": name,
            "version": version,
            "file_name": path.name,
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            "depends": depends,
            "imports": [],
            "install_dir": "dynlib" if path.suffix == ".zip" else "site",
            "package_type": "shared_library" if path.suffix == ".zip" else "package",
        }
    monkeypatch.setattr(sources, "LOCK", tmp_path / "lock.json")
    sources.LOCK.write_text(json.dumps(lock))
    return frames


@pytest.fixture
def hosted(project):
    """`hosted(config)` names the packages that the site would hold."""

    def plan(config):
        site = plan_site(project({"index.html": PAGE, "main.py": "", "pyscript.toml": config}))
        files = (name.rpartition("/")[2] for name in site.files if name.endswith(".whl"))
        return sorted("-".join(name.split("-")[:2]).removesuffix("-1.0") for name in files)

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
        ("index_urls = 1", "Line 3 of .* `index_urls` must"),
        ('index_urls = ["--pre"]', "Line 3 of .* `index_urls` must"),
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


def test_versions_and_extras_are_resolved_together(index, hosted):
    index("app", "base<2", "plots; extra == 'draw'", "absent; extra == 'other'", "mizzle")
    index("app", "base<1", version="2.0")
    index("base")
    index("base", version="2.0")
    index("plots")
    assert hosted('packages = ["base", "app[draw]"]') == ["app", "base", "plots"]


def test_the_first_of_index_urls_that_has_a_name_supplies_it(
    index, hosted, server, tmp_path, monkeypatch
):
    write_wheel(tmp_path / "private/ours", "ours", "common")
    write_wheel(tmp_path / "public/ours", "ours", version="9.0")
    write_wheel(tmp_path / "public/common", "common")
    write_wheel(tmp_path / "extra/common", "common", version="8.0")
    index("ours", version="7.0")
    (tmp_path / "pip.conf").write_text(f"[download]\nextra-index-url = {server}/extra")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    assert hosted('packages = ["ours"]') == ["ours-7.0"]

    private = server.replace("//", "//me:hunter2@") + "/private"
    urls = f'index_urls = ["{private}", "{server}/public/{{package_name}}/"]'
    assert hosted(f'packages = ["ours"]\n{urls}') == ["common", "ours"]
    site = plan_site(tmp_path / "my project")
    assert b"hunter2" not in site.files["index.html"]
    assert "pyscript.toml" not in site.files

    with pytest.raises(Refusal, match=r"ours>1 .* first index that has it is http://127"):
        hosted(f'packages = ["ours>1"]\n{urls}')
    with pytest.raises(Refusal, match=r"Line 2 of pyscript.toml: http://127.* error 401"):
        hosted(f'packages = ["ours"]\n{urls.replace("hunter2", "expired")}')


def test_the_distribution_supplies_only_what_no_index_does(distribution, index, hosted):
    index("report", "frames>=2")
    assert hosted('packages = ["report"]') == ["frames-2.0", "report", "time_zones"]
    with pytest.raises(Refusal, match=r"(?s)frames>2 .* distribution has frames 2.0"):
        hosted('packages = ["frames>2"]')
    index("frames", tag=NATIVE)
    assert hosted('packages = ["frames"]') == ["frames"]


def test_a_file_with_the_wrong_hash_is_refused_and_not_kept(
    distribution, hosted, server, tmp_path, monkeypatch
):
    (tmp_path / "private").symlink_to(distribution.parent)
    monkeypatch.delenv("MIZZLE_PYODIDE_URL")
    mirror = server.replace("//", "//me:hunter2@") + "/private/"
    config = f'packages = ["frames"]\npackageBaseUrl = "{mirror}"'
    right = distribution.read_bytes()
    distribution.write_bytes(right + b"!")
    with pytest.raises(Refusal, match=r"^http://127.*/frames-2.0.* SHA-256"):
        hosted(config)
    assert list((tmp_path / "cache").rglob("*.whl")) == []
    distribution.write_bytes(right)
    assert hosted(config) == ["frames-2.0", "time_zones"]


def test_the_constants_are_those_of_the_pyodide_that_is_carried():
    info = json.loads(sources.LOCK.read_bytes())["info"]
    assert info["python"] == sources.PYTHON
    assert f"pyemscripten_{info['abi_version']}_{info['arch']}" == sources.PLATFORM
    version = sources.DISTRIBUTION.split("/")[-3].removeprefix("v")
    assert f'"{version}"' in (sources.ASSETS / "runtime/pyodide/pyodide.js").read_text("utf-8")


def test_no_compiled_wheel_of_the_lock_must_wait_for_a_shared_library():
    """Wheels that are asked for by URL are installed in no order."""
    lock = json.loads(sources.LOCK.read_bytes())["packages"]
    libraries = {name for name, each in lock.items() if each["file_name"].endswith(".zip")}
    compiled = [each for each in lock.values() if sources.PLATFORM in each["file_name"]]
    assert libraries
    assert {name for each in compiled for name in each["depends"]} & libraries == set()


def test_a_distribution_package_runs_from_a_built_site(
    distribution, index, project, mizzle, serve, page
):
    index("time_zones", version="2.0")
    index("time_zones", version="3.0")
    main = """import js, frames, time_zones
js.window.answer = f"{frames.version} {time_zones.version} {open('/usr/lib/sums.txt').read()}"
"""
    config = 'packages = ["frames", "time-zones>1"]'
    root = project({"index.html": PAGE, "main.py": main, "pyscript.toml": config})
    result = mizzle("build", root, "--out", root.parent / "host/site")
    assert result.exit_code == 0, result.output
    [lock] = (root.parent / "host").rglob("pyodide-lock.json.bin")
    lock.write_bytes(gzip.compress(sources.LOCK.read_bytes()))
    url, requested, failed = serve(root.parent / "host"), [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("response", lambda response: response.ok or failed.append(response.url))
    page.goto(f"{url}site/")
    assert page.wait_for_function("window.answer").json_value() == "2.0 2.0 shared"
    assert [each for each in requested if not each.startswith(url)] == failed == []


def test_an_embed_takes_its_packages_along(index, project, mizzle, serve, page):
    index("frames", "time-zones", version="2.0")
    index("time_zones", version="3.0")
    script = "import js, frames, time_zones\njs.window.answer = frames.version + time_zones.version"
    root = project({"fx.py": script, "a/index.html": '<script src="../fx/fx.js"></script>'})
    result = mizzle("embed", root / "fx.py", "--out", root / "fx", "--package", "frames")
    assert result.exit_code == 0, result.output
    page.goto(serve(root) + "a/")
    assert page.wait_for_function("window.answer").json_value() == "2.03.0"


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
