"""`mizzle embed`, on plain pages and on sites that real frameworks make."""

import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from mizzle.cli import main
from support.server import ROOT, count_bytes

POLICY = re.search("(?m)^Content-Security-Policy: (.*)", (ROOT / "docs/deploying.md").read_text())[
    1
]
HEAD = f"""<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">"""
RAIN = "import mizzle\nfrom kit import words\nmizzle.rain(text=words.TEXT)\nwords.runs.append(1)"
KIT = {"kit/__init__.py": "", "kit/words.py": "TEXT = 'é'\nruns = []", "settings.py": "KEY = 1"}
SCRIPTS = {
    "rain.py": RAIN,
    "title.py": "from kit.words import runs\nfrom pyscript import document\nimport csv, mizzle\n"
    "document.title = f'{runs} {mizzle.easing(\"linear\")(0.5)}'",
    "broken.py": "import js\njs.document.title = 'ran'\n1 / 0",
}
PAGES = {
    "one": '<progress data-mizzle-progress></progress><script src="/rain/rain.js" defer></script>',
    "two": '<button>Go</button><p>Text</p><script src="/rain/rain.js" defer></script>'
    '<script src="/title/title.js" data-when="click" data-on="button" defer></script>',
    "low": '<p style="margin-top: 400vh">Low</p>'
    '<script src="/broken/broken.js" data-when="visible" data-on="p" defer></script>',
    "idle": '<script src="/rain/rain.js" data-when="idle" defer></script>',
    "odd": '<script src="/rain/rain.js" data-when="soon"></script>',
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    (source / "kit").mkdir()
    for name, text in (SCRIPTS | KIT).items():
        (source / name).write_text(text, "utf-8")
    for name in SCRIPTS:
        command = ["embed", str(source / name), "--out", str(site / name[:-3])]
        said = CliRunner().invoke(main, command).output
        assert f'<script src="/{name[:-3]}/{name[:-3]}.js" defer></script>' in said
        assert "settings.py" not in said
    (site / "a/b").mkdir(parents=True)
    for name, body in PAGES.items():
        (site / f"a/b/{name}.html").write_text(f"{HEAD}<body>{body}", "utf-8")
    return site


def expect_rain(page):
    expect(page.locator(".mizzle-drop", has_text="é").first).to_be_attached(timeout=60_000)


def test_one_tag_rains_at_any_depth_under_the_policy_within_five_megabytes(page, serve, site):
    sent = count_bytes(page)
    page.add_init_script("window.before = fetch")
    page.goto(serve(site) + "a/b/one.html")
    expect_rain(page)
    assert sum(sent.values()) <= 5_000_000
    assert not [url for url in sent if re.search("/pyscript/|later-|whole", url)]
    assert page.evaluate("[fetch === before, document.querySelector('progress').value]") == [
        True,
        1,
    ]


def test_two_embeds_share_one_python_and_one_waits_for_its_click(page, serve, site):
    sent = count_bytes(page)
    page.goto(serve(site) + "a/b/two.html")
    expect_rain(page)
    page.click("p")
    assert page.get_attribute("[data-on]", "data-state") == "waiting"
    page.click("button")
    expect(page).to_have_title("[1] 0.5", timeout=60_000)
    assert len([url for url in sent if ".wasm" in url]) == 1


def test_nothing_is_fetched_until_the_browser_is_idle(page, serve, site):
    sent = count_bytes(page)
    page.add_init_script("window.requestIdleCallback = start => window.beIdle = start")
    page.goto(serve(site) + "a/b/idle.html", wait_until="networkidle")
    assert not [url for url in sent if "mizzle-runtime" in url]
    page.evaluate("beIdle()")
    expect_rain(page)


def test_nothing_is_fetched_until_the_element_is_near_and_errors_stay_off_the_page(
    page, serve, site
):
    url, sent = serve(site), count_bytes(page)
    page.add_init_script("addEventListener('mizzle:error', event => window.detail = event.detail)")
    page.goto(url + "a/b/odd.html")
    assert "data-when must be one of" in page.evaluate("detail")
    page.goto(url + "a/b/low.html", wait_until="networkidle")
    assert not [url for url in sent if "mizzle-runtime" in url]
    page.locator("p").scroll_into_view_if_needed()
    expect(page.locator("script")).to_have_attribute("data-state", "error", timeout=60_000)
    assert re.search(r'"broken.py", line 3.*1 / 0', page.evaluate("detail"), re.DOTALL)
    assert page.inner_text("html") == "Low"
    assert not [url for url in sent if "whole" in url]


@pytest.mark.parametrize(
    ("code", "options", "message"),
    [
        ("import numpy", [], "add --package numpy"),
        ("import api_key", [], 'says "secret"'),
        ("", ["--when", "visible"], "needs a selector"),
        ("", ["--package", "not a name"], "is not a package"),
    ],
)
def test_a_mistake_is_refused_and_nothing_is_written(project, mizzle, code, options, message):
    root = project({"fx.py": code, "api_key.py": ""})
    assert message in mizzle("embed", root / "fx.py", "--out", root / "out", *options).output
    assert not (root / "out").exists()


def python(root, *arguments, **options):
    environment = os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", *arguments]
    return subprocess.Popen(command, cwd=root, env=environment, text=True, **options)


def test_watch_writes_again_when_the_script_changes(project):
    root = project({"fx.py": "print('old')"})
    command = ["mizzle", "embed", "fx.py", "--out", "fx", "--watch"]
    with python(root, *command, stdout=subprocess.PIPE) as process:
        try:
            next(line for line in process.stdout if "<script" in line)
            for _ in range(60):  # The first save may come before the watcher is ready.
                project({"fx.py": "print('new')"})
                with pytest.raises(subprocess.TimeoutExpired):
                    process.wait(0.5)
                if "print('new')" in (root / "fx/fx.js").read_text("utf-8"):
                    return
            pytest.fail("The embed was not written again.")
        finally:
            process.terminate()


DJANGO = {
    "config.py": """
SECRET_KEY, ALLOWED_HOSTS, ROOT_URLCONF = "test", ["127.0.0.1"], "urls"
INSTALLED_APPS = ["django.contrib.staticfiles"]
STATIC_URL, STATIC_ROOT, STATICFILES_DIRS = "/static/", "collected", ["static"]
STORAGES = {
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.ManifestStaticFilesStorage"}
}
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": ["."]}]
""",
    "urls.py": """
from django.urls import path
from django.views.generic import TemplateView
from django.views.static import serve
urlpatterns = [
    path("shop/coats/", TemplateView.as_view(template_name="page.html")),
    path("static/<path:path>", serve, {"document_root": "collected"}),
]
""",
    "host.py": """
import os
from wsgiref.simple_server import make_server
from django.core.servers.basehttp import ThreadedWSGIServer
from django.core.wsgi import get_wsgi_application
os.environ["DJANGO_SETTINGS_MODULE"] = "config"
server = make_server("127.0.0.1", 0, get_wsgi_application(), ThreadedWSGIServer)
print(server.server_port)
server.serve_forever()
""",
    "page.html": HEAD
    + """{% load static %}<script src="{% static 'fx/fx.js' %}" defer></script>""",
}


def test_django_collects_it_under_hashed_names_and_serves_it(project, mizzle, page):
    root = project({"fx.py": RAIN} | KIT | DJANGO)
    mizzle("embed", root / "fx.py", "--out", root / "static/fx")
    assert python(root, "django", "collectstatic", "--noinput", "--settings=config").wait() == 0
    with python(root, "host", stdout=subprocess.PIPE) as host:
        try:
            page.goto(f"http://127.0.0.1:{int(host.stdout.readline())}/shop/coats/")
            expect_rain(page)
        finally:
            host.terminate()
    assert re.fullmatch(r"/static/fx/fx\.\w{12}\.js", page.get_attribute("script", "src"))


def test_mkdocs_starts_it_only_on_the_page_that_has_its_element(project, mizzle, serve, page):
    pages = {"docs/index.md": "# Dry", "docs/guide/wet.md": '# Wet\n<div id="hero">Rain</div>'}
    config = (
        "site_name: Weather\ntheme: {name: material, font: false}\nextra_javascript: [fx/fx.js]"
    )
    root = project({"fx.py": RAIN, "mkdocs.yml": config} | KIT | pages)
    mizzle("embed", root / "fx.py", "--out", root / "docs/fx", "--when", "visible", "--on", "#hero")
    assert python(root, "mkdocs", "build", "--quiet", "--strict").wait() == 0
    url, sent = serve(root) + "site/", count_bytes(page)
    page.goto(url, wait_until="networkidle")
    assert [url.rpartition("/")[2] for url in sent if "/fx/" in url] == ["fx.js"]
    page.goto(url + "guide/wet/")
    expect_rain(page)
