"""The package away from a page."""

import sys
import types

import pytest

import mizzle
from mizzle.dom import page


@pytest.mark.parametrize("name", mizzle.__all__)
def test_every_public_name_imports_on_cpython(name):
    assert getattr(mizzle, name)


@pytest.mark.parametrize("name", ["rain", "cloud", "Stage"])
def test_what_needs_a_page_says_so_when_called(name):
    with pytest.raises(RuntimeError, match="needs a page: run it in a browser"):
        getattr(mizzle, name)()


def test_a_folder_named_js_is_not_taken_for_a_browser(monkeypatch):
    monkeypatch.setitem(sys.modules, "js", types.ModuleType("js"))
    with pytest.raises(RuntimeError, match="needs a page: run it in a browser"):
        page.window()


def test_in_a_worker_it_says_what_to_change(monkeypatch):
    monkeypatch.setitem(sys.modules, "js", types.SimpleNamespace(globalThis=object()))
    with pytest.raises(RuntimeError, match="take `worker` off"):
        page.window()


def test_on_micropython_it_says_what_to_change(monkeypatch):
    monkeypatch.setattr(sys.implementation, "name", "micropython")
    with pytest.raises(RuntimeError, match="needs Pyodide, not MicroPython"):
        mizzle.rain()
