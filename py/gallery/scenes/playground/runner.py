"""Runs in the sketch's frame: obeys the gallery, and clears the page between runs."""

import json
import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NoReturn

from pyodide.ffi import create_proxy

from gallery.scenes.playground.run import Run
from gallery.scenes.playground.sketch import HEAD
from js import Function, Object, Reflect, document, window

DISPLAY = "pyscript-display"
# With the gallery's address as its base, a link to #top would load the gallery in the frame.
START = f'<!doctype html><html lang="en"><head>{HEAD}<base href="about:srcdoc"></head><body>'


def serve(port: Any, listen_again: Callable[[], object]) -> None:
    """js/sketch.js calls this once Python has started. `listen_again` restores its listeners."""
    _stand_in_for_pyscript()
    runner = Runner(port, listen_again)
    port.onmessage = create_proxy(runner.obey)
    runner.send("ready")


class Runner:
    def __init__(self, port: Any, listen_again: Callable[[], object]) -> None:
        self._port, self._listen_again = port, listen_again
        self._run: Run | None = None
        self._style: Any = None
        self._state = {"paused": False, "reduced_motion": "respect"}
        self._globals = set(Object.keys(window))
        self._timer = 0
        self._leaving = create_proxy(lambda _: self.send("left"))

    def send(self, kind: str, **details: object) -> None:
        self._port.postMessage(json.dumps({"kind": kind, **details}))

    def obey(self, event: Any) -> None:
        order = json.loads(event.data)
        kind = order.pop("kind")
        if kind == "follow":
            self._state = order
        elif kind == "restyle":
            if self._style:
                self._style.textContent = order["css"]
        else:
            self.send("obeyed", turn=order["turn"])
            self._halt()
            if kind == "run":
                self._write_page(order["html"], order["css"])
                self._run = Run(
                    order["python"],
                    lambda kind, text, line: self.send(
                        kind, turn=order["turn"], text=text, line=line
                    ),
                )
        if self._run:
            self._run.follow(**self._state)

    def _halt(self) -> None:
        first, self._timer = self._timer, window.setTimeout(Function.new())
        clear = window.clearTimeout
        for timer in range(first, self._timer):
            clear(timer)
        if self._run:
            self._run.close()
            self._run = None

    def _write_page(self, html: str, css: str) -> None:
        for name in set(Object.keys(window)) - self._globals:
            Reflect.deleteProperty(window, name)
        document.open()  # It also takes every listener off the document and the window.
        self._listen_again()
        document.adoptedStyleSheets.length = 0
        window.addEventListener("pagehide", self._leaving)
        document.write(START)
        self._style = document.head.appendChild(document.createElement("style"))
        self._style.textContent = css
        document.write(html)
        document.close()
        # PyScript gives a script this element for `display`.
        document.body.appendChild(document.createElement("script-py")).id = DISPLAY
        window.scrollTo(0, 0)


def _stand_in_for_pyscript() -> None:
    """The `pyscript` package imports these from PyScript's JavaScript, which is not here."""

    def absent(*_: object, **__: object) -> NoReturn:
        raise RuntimeError(
            "A sketch in the playground has no storage, workers or packages. "
            "Download it, and it will have."
        )

    hosts: dict[str, Any] = {
        "polyscript": SimpleNamespace(
            config=Object.new(),
            js_modules=Object.new(),
            lazy_py_modules=absent,
            storage=absent,
            workers=Object.new(),
        ),
        "_pyscript": SimpleNamespace(
            target=DISPLAY,
            PyWorker=absent,
            js_import=Function.new("...urls", "return Promise.all(urls.map((url) => import(url)))"),
        ),
    }
    sys.modules.update(hosts)
