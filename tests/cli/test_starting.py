"""A built page starts on a bare host and over a bad connection, or says that it cannot."""

import fnmatch
import io
import json
import re
import shutil
import socket
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.server import QuietHandler, static_server
from support.webdriver import chromium_options

HEAD = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><title>Test</title>'
PAGE = f'{HEAD}<h1>Hello</h1><script type="py" src="main.py" config="pyscript.toml"></script>'
MAIN = """
import mizzle
from pyscript import document
level = await mizzle.load("level")
import fractions
document.title = f"{level.NAME} {fractions.Fraction(2, 4)}"
"""
WORKERS = f"""{HEAD}
<script type="py" worker name="tagged" src="worker.py"></script>
<script type="py">
from pyscript import PyWorker, create_named_worker, document, window, workers
plain = PyWorker("worker.py", type="pyodide")
configured = PyWorker("worker.py", type="pyodide", config={{"name": "own"}})
await plain.ready, await configured.ready
answers = [await plain.sync.answer(), await configured.sync.answer()]
answers.append(await (await create_named_worker("worker.py", "named")).answer())
answers.append(await (await workers["tagged"]).answer())
answers.append(await (await window.PyWorker("worker.py")).sync.answer())
document.title = str(sum(answers))
</script>
<script type="module">
import {{ PyWorker }} from "https://pyscript.net/releases/2026.7.1/core.js";
window.PyWorker = PyWorker;
</script>"""
FILES = {
    "index.html": PAGE,
    "404.html": PAGE,
    "main.py": MAIN,
    "level.py": "NAME = 'caves'",
    "pyscript.toml": 'mizzle_later = ["level.py"]\n[files]\n"level.py" = "level.py"',
    "workers.html": WORKERS,
    "worker.py": "def answer():\n    return 7\n__export__ = ['answer']",
    "raises.html": f"""{HEAD}<h1>Hello</h1><button py-click="slip">Slip</button>
<script type="py">
import asyncio, mizzle
from pyscript import document
slipped = asyncio.Event()
def slip(event):
    slipped.set()
    raise KeyError("handler")
document.title = "ready"
await slipped.wait()
await asyncio.sleep(0)
mizzle.rain(drops=5)
1 / 0
</script>""",
    "worker-raises.html": f'{HEAD}<script type="py" worker>1 / 0</script>',
}
HEAR = "details = []; addEventListener('mizzle:error', event => details.push(event.detail))"
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  include /etc/nginx/mime.types;
  default_type application/octet-stream;
  access_log off;
  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
  uwsgi_temp_path tmp; scgi_temp_path tmp;
  server {{
    listen 127.0.0.1:{port};
    root "{root}";
    error_page 404 /404.html;
    location /bare/ {{ alias "{root}/"; location ~ \\.bin$ {{ types {{}} }} }}
  }}
}}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project, out = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("out") / "site"
    for name, text in FILES.items():
        (project / name).write_text(text, "utf-8")
    subprocess.run([sys.executable, "-m", "mizzle", "build", project, "--out", out], check=True)
    return out


@pytest.fixture(scope="module")
def nginx(site, tmp_path_factory):
    if not (program := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        pytest.skip("nginx is not installed")
    folder = tmp_path_factory.mktemp("nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "nginx.conf").write_text(NGINX.format(port=port, root=site), "utf-8")
    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as server:
        while not (folder / "nginx.pid").exists():  # It is written once nginx listens.
            with pytest.raises(subprocess.TimeoutExpired):
                server.wait(0.02)
        yield f"http://127.0.0.1:{port}/"
        server.terminate()


def expect_title(page, title="caves 1/2"):
    expect(page).to_have_title(title, timeout=60_000)


def failure(page):
    page.wait_for_selector("html[data-mizzle=error]", state="attached", timeout=60_000)
    (detail,) = page.evaluate("details")
    return detail


def test_the_page_and_every_kind_of_worker_start_on_nginx_and_ask_no_other_host(page, nginx):
    elsewhere = []
    other_host = re.compile(r"^https?://(?!127\.0\.0\.1:)")
    page.context.route(
        other_host, lambda route: (elsewhere.append(route.request.url), route.abort())
    )
    with page.expect_response("**/*.wasm.bin") as wasm:
        page.goto(nginx + "bare/workers.html")
    assert wasm.value.headers["content-type"] == "application/octet-stream"
    expect_title(page, "35")
    assert elsewhere == []


def test_the_page_for_a_missing_address_starts_at_any_depth(page, nginx):
    assert page.goto(nginx + "no/such/page").status == 404
    expect_title(page)


def flaky(patterns, fault):
    """A server that answers wrongly the first time that each matching file is asked for."""
    asked = Counter()

    class Flaky(QuietHandler):
        def send_head(self):
            path = self.translate_path(self.path)
            if any(fnmatch.fnmatch(path, pattern) for pattern in patterns):
                asked[path] += 1
            if asked[path] != 1:
                return super().send_head()
            data = Path(path).read_bytes()
            body = data[: len(data) // 2] if fault == "half" else b"<!doctype html><p>Sign in"
            self.send_response(503 if fault == "busy" else 200)
            self.send_header(
                "Content-Type", self.guess_type(path) if fault == "half" else "text/html"
            )
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "max-age=86400")
            self.end_headers()
            return io.BytesIO(body)

    return Flaky, asked


@pytest.mark.parametrize("fault", ["busy", "page", "half"])
def test_one_wrong_answer_for_every_file_is_got_past_though_it_is_cached(page, site, fault):
    patterns = ["*/pyscript/*.js", "*/pyodide/*", "*.zip"] + ["*/main.py"] * (fault != "half")
    handler, asked = flaky(patterns, fault)
    page.add_init_script(HEAR)
    with static_server(site, handler) as url:
        page.goto(url)
        expect_title(page)
    assert page.evaluate("details") == []
    for piece in ("core-", "interpreter.js", ".wasm", "later-", "stdlib_whole"):
        assert any(piece in path and count > 1 for path, count in asked.items()), piece


@pytest.mark.parametrize(
    ("name", "until"), [("interpreter.js", "function loadPyodide("), ("pyodide.js", "export{")]
)
def test_a_script_that_is_cut_between_two_statements_is_fetched_again(
    page, serve, site, name, until
):
    (path,) = site.rglob(name)
    cut, found, _ = path.read_text("utf-8").rpartition(until)
    assert found
    page.route(f"**/{name}", lambda route: route.fulfill(body=cut, content_type="text/javascript"))
    page.goto(serve(site))
    expect_title(page)


def test_a_worker_gets_past_wrong_answers_too(page, site):
    handler, _ = flaky(["*/pyodide/*", "*.zip"], "page")
    page.add_init_script(HEAR)
    with static_server(site, handler) as url:
        page.goto(url + "worker-raises.html")
        assert "ZeroDivisionError" in failure(page)


def test_a_new_page_never_runs_an_old_cached_script(page, site):
    modes = {}

    class Watching(QuietHandler):
        def send_head(self):
            modes[self.path.rpartition(".")[2]] = self.headers["Cache-Control"]
            return super().send_head()

    with static_server(site, Watching) as url:
        page.goto(url)
        expect_title(page)
    assert (modes["py"], modes["bin"]) == ("max-age=0", None)


@pytest.mark.parametrize("piece", ["core-*.js", "error-*.js", "interpreter.js", "python-*.zip"])
def test_a_file_that_never_comes_is_announced_in_a_small_message(page, serve, site, piece):
    page.add_init_script(HEAR)
    page.route(f"**/{piece}*", lambda route: route.abort())
    page.goto(serve(site))
    assert "mizzle-runtime" in failure(page)
    message = page.get_by_role("alert")
    expect(message).to_contain_text("could not be downloaded")
    message.get_by_label("Close").click()
    expect(message).to_have_count(0)


@pytest.mark.parametrize(
    "way",
    [
        "addEventListener('mizzle:error', event => event.preventDefault())",
        "addEventListener('DOMContentLoaded', () => "
        "document.documentElement.setAttribute('data-mizzle-message', 'off'))",
    ],
)
def test_the_author_can_turn_the_message_off(page, serve, site, way):
    page.add_init_script(f"{HEAR}; {way}; delete window.WebAssembly")
    page.goto(serve(site))
    assert "WebAssembly" in failure(page)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_only_an_exception_that_stops_the_script_is_a_failure_and_none_is_shown(page, serve, site):
    stranger = "setTimeout(() => Promise.reject(Error('Another script failed')))"
    page.add_init_script(f"{HEAR}; addEventListener('py:progress', () => {stranger})")
    page.goto(serve(site) + "raises.html")
    expect_title(page, "ready")
    page.click("button")
    assert "ZeroDivisionError" in failure(page)
    expect(page.locator(".mizzle-drop:visible").first).to_be_attached()
    assert page.get_attribute("html", "data-mizzle") == "error"
    expect(page.get_by_role("alert")).to_contain_text("stopped on an error")
    assert not re.search("Traceback|Error", page.inner_text("html"))


@pytest.mark.only_browser("chromium")
def test_blocked_cookies_stop_neither_a_page_nor_a_worker_nor_the_gallery(
    browser_type, browser_type_launch_args, serve, site, gallery_url, tmp_path
):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocked), "utf-8")
    whole_browser = browser_type_launch_args | chromium_options()
    with browser_type.launch_persistent_context(tmp_path, **whole_browser) as context:
        page = context.new_page()
        page.add_init_script(HEAR)
        page.goto(serve(site) + "worker-raises.html")
        if page.evaluate("() => { try { return !!localStorage } catch { return false } }"):
            pytest.skip("This Chromium is a headless shell, which has no settings")
        assert "ZeroDivisionError" in failure(page)
        page.goto(gallery_url)
        page.wait_for_selector("html[data-mizzle=running]", state="attached", timeout=60_000)
        assert page.evaluate("details") == []
