"""Long use leaves a page holding no more than it did. `python -m bench soak` is the long form."""

import subprocess
import sys
from contextlib import contextmanager
from inspect import isclass, isfunction
from textwrap import dedent

import pytest

import mizzle
from gallery.scenes import SCENES
from support.server import ROOT
from support.soak import PREPARE, SLACK, Gauge, Soak, cycling, soak, touring, watching

pytestmark = pytest.mark.only_browser("chromium")

# `kept` is a list in Python, and `js.kept` an array.
LEAKS = {
    "DOM nodes": "js.kept.push(*(js.document.createElement('i') for _ in range(30)))",
    "Listeners": "js.addEventListener('click', js.Function.new())",
    "Observers": "js.ResizeObserver.new(js.Function.new()).observe(js.document.body)",
    "Animations": "js.document.body.animate(None, 1e9)",
    "Style sheets": "js.document.adoptedStyleSheets.push(js.CSSStyleSheet.new())",
    "Proxies of Python objects": "js.kept.push(create_proxy(print))",
    "Proxies of JavaScript objects": "kept += [js.Object.new() for _ in range(30)]",
    "Python objects": "kept += [[] for _ in range(300)]",
    "Python heap, kB": "kept += [k + 0.5 for k in range(20_000)]",
    "JavaScript heap, kB": "js.kept.push(js.Array.new(500_000).fill(0))",
    "Wasm memory, kB": "bytearray(40_000_000)",
}


def makers_of_handles():
    """Each public function that returns a handle, and each kind of handle that none returns."""
    public = {name: getattr(mizzle, name) for name in mizzle.__all__}
    kinds = {n for n, each in public.items() if isclass(each) and issubclass(each, mizzle.Handle)}
    returns = {n: each.__annotations__["return"] for n, each in public.items() if isfunction(each)}
    returns = {name: getattr(kind, "__name__", kind) for name, kind in returns.items()}
    functions = {name for name, kind in returns.items() if kind in kinds}
    return functions | (kinds - {"Handle", *returns.values()})


@contextmanager
def opened(browser, url):
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.add_init_script(PREPARE)
        page.goto(url)
        page.wait_for_selector("html[data-mizzle=running]", state="attached", timeout=60_000)
        yield page, Gauge(page)


@pytest.fixture(scope="module")
def gallery(browser, gallery_url):
    with opened(browser, gallery_url) as both:
        yield both


@pytest.fixture(scope="module")
def library(browser, serve, tmp_path_factory):
    project, out = ROOT / "bench/projects/soak", tmp_path_factory.mktemp("soak") / "site"
    subprocess.run([sys.executable, "-m", "mizzle", "build", project, "--out", out], check=True)
    with opened(browser, serve(out)) as both:
        yield both


def test_changing_scene_leaves_nothing_behind(gallery):
    page, gauge = gallery
    assert soak(gauge, touring(page, list(SCENES)), warm_up=1, turns=1).growth == {}


@pytest.mark.parametrize("scene", ["rain", "waterfall", "cubefield"])
def test_a_scene_holds_no_more_as_time_passes(gallery, scene):
    page, gauge = gallery
    assert soak(gauge, watching(page, scene, 4), warm_up=3, turns=2).growth == {}


def test_effects_that_start_and_stop_leave_nothing_behind(library):
    page, gauge = library
    assert set(page.evaluate("effectNames").split()) == makers_of_handles()
    assert soak(gauge, cycling(page, 3), warm_up=1, turns=1).growth == {}


def test_stopped_stages_do_not_wait_long_for_pythons_collector(library):
    page, gauge = library
    gauge.execute("usual = gc.get_threshold(); gc.set_threshold(10**7)")
    page.evaluate("for (let k = 0; k < 50; k++) startEffect('cloud'); stopEffect()")
    gauge.execute("gc.set_threshold(*usual)")
    stages = "sum(type(each).__name__ == 'Stage' for each in gc.get_objects())"
    assert page.evaluate("code => soak.evaluate(code)", stages) <= 20


def test_garbage_that_python_never_collects_is_noticed(library):
    _, gauge = library
    litter = """
        import js
        gc.disable()
        ring = [bytearray(20_000_000), js.document.createElement('p')]
        ring[1].innerHTML = '<br>' * 80_000
        ring.append(ring)
        del ring"""
    gauge.read()  # Clears the garbage of other tests.
    growth = soak(gauge, lambda: gauge.execute(dedent(litter)), warm_up=0, turns=1).growth
    gauge.execute("gc.enable()")
    assert growth.keys() - {"Wasm memory, kB"} == SLACK.keys() - LEAKS.keys()


def test_a_leak_of_every_other_kind_is_noticed(library):
    _, gauge = library
    gauge.execute("import js; from pyodide.ffi import create_proxy")
    gauge.execute("kept, js.kept = [], js.Array.new()")
    before = gauge.read()
    for measure, leak in LEAKS.items():
        gauge.execute(leak)
        after = gauge.read()
        assert measure in Soak(before, after).growth
        before = after
