"""The sketch's own page, as the gallery sees it: a sandboxed frame, and messages to and fro."""

import asyncio
import html
import json
import re
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from pyodide.ffi import JsException

import mizzle
from gallery import page
from gallery.scenes.playground import runtime
from gallery.scenes.playground.sketch import Sketch
from js import URL, MessageChannel, document
from mizzle.browser import Element

# With no allow-same-origin, the frame cannot reach this page or its storage. `input` is a modal.
SANDBOX = "allow-scripts allow-modals allow-forms allow-pointer-lock"
SCRIPTED = re.compile(r"<(script|iframe|object|embed|meta)\b|\son\w+\s*=", re.IGNORECASE)
"""Markup whose doings only a new frame is sure to undo."""
TICK = 0.25
PATIENCE = {"order": 16, "start": 240}
"""Ticks to wait for an answer. Not seconds, as a busy frame may hold up this page's timers too."""
NO_PYTHON = "Python could not start in the sketch's page. Check your connection, then press Run."


class Frame(mizzle.Handle):
    """Keeps one Python warm for every run. `on_news(kind, text, line)` hears how the sketch does.

    The kinds are loading, running, finished, error, output and gone.
    """

    _can_hold = True

    def __init__(self, host: Element, on_news: Callable[[str, str, int], object]) -> None:
        self._host, self._on_news = host, on_news
        self._element: Element = None
        self._port: Any = None
        self._ready = self._scripted = False
        self._waiting: Sketch | None = None  # It is to run, and has not begun.
        self._turn = 0
        self._parts, self._alarm = ExitStack(), ExitStack()
        super().__init__()
        self.undo.callback(self._close)
        self._open()

    def run(self, sketch: Sketch) -> None:
        self._turn += 1
        self._waiting = sketch
        if self._scripted or not self._element:
            self._open()
        if self._ready:
            self._start(sketch)
        else:
            self._on_news("loading", "", 0)

    def halt(self) -> None:
        self._turn += 1
        self._waiting = None
        if self._scripted:
            self._open()
            self._on_news("gone", "", 0)
        elif self._ready:
            self._order("halt")

    def restyle(self, css: str) -> None:
        self._send("restyle", css=css)

    def focus(self) -> None:
        if self._element:
            self._element.focus()

    def _follow_state(self) -> None:
        self._send("follow", paused=self.paused, reduced_motion=self.reduced_motion)

    def _start(self, sketch: Sketch) -> None:
        self._scripted = bool(SCRIPTED.search(sketch.html))
        self._follow_state()
        self._order("run", python=sketch.python, html=sketch.html, css=sketch.css)

    def _send(self, kind: str, **details: object) -> None:
        if self._ready:
            self._port.postMessage(json.dumps({"kind": kind, **details}))

    def _order(self, kind: str, **details: object) -> None:
        self._send(kind, turn=self._turn, **details)
        self._expect(PATIENCE["order"], self._replace)

    def _expect(self, ticks: int, otherwise: Callable[[], object]) -> None:
        async def wait() -> None:
            for _ in range(ticks):
                await asyncio.sleep(TICK)
            otherwise()

        self._alarm.close()
        self._alarm.callback(asyncio.ensure_future(wait()).cancel)

    def _replace(self) -> None:
        """The frame is stuck, or has gone to another address."""
        self._open()
        self._on_news("loading" if self._waiting else "gone", "", 0)

    def _open(self) -> None:
        self._close()
        script = html.escape(URL.new("js/sketch.js", document.baseURI).href)
        source = f'<!doctype html><script src="{script}"></script>'
        self._element = element = document.createElement("iframe")
        element.title, element.sandbox, element.srcdoc = "The sketch's page", SANDBOX, source
        element.allow = "accelerometer; gyroscope"
        loaded = asyncio.Event()
        self._parts.callback(page.listen(element, "load", lambda _: loaded.set()))
        self._parts.callback(element.remove)
        self._host.prepend(element)
        self._parts.callback(asyncio.ensure_future(self._hand_over(loaded)).cancel)

    async def _hand_over(self, loaded: asyncio.Event) -> None:
        try:
            files = await runtime.gather()
        except (JsException, OSError, ImportError):
            self._give_up()
            return
        self._expect(PATIENCE["order"] * 4, self._give_up)
        await loaded.wait()
        channel = MessageChannel.new()
        self._port = port = channel.port1
        self._parts.callback(page.listen(port, "message", self._hear))
        self._parts.callback(port.close)
        port.start()
        self._element.contentWindow.postMessage(files, "*", runtime.js([channel.port2]))

    def _give_up(self) -> None:
        self._close()
        self._waiting = None
        self._on_news("gone", "", 0)
        self._on_news("error", NO_PYTHON, 0)

    def _close(self) -> None:
        self._alarm.close()
        self._parts.close()
        self._element = self._port = None
        self._ready = self._scripted = False

    def _hear(self, event: Any) -> None:
        """A sketch can send anything, so nothing here is more than text to show."""
        message = None
        with suppress(ValueError, TypeError, RecursionError):
            message = json.loads(event.data)
        match message:
            case {"kind": "heard"} if not self._ready:
                self._expect(PATIENCE["start"], self._give_up)
            case {"kind": "broken"} if not self._ready:
                asyncio.get_event_loop().call_soon(self._give_up)
            case {"kind": "ready"} if not self._ready:
                self._alarm.close()
                self._ready = True
                if self._waiting:
                    self._start(self._waiting)
            case {"kind": "left"}:
                self._scripted = True
            case {"kind": "obeyed", "turn": self._turn}:
                self._alarm.close()
                self._waiting = None
            case {
                "kind": "running" | "finished" | "error" | "output" as kind,
                "turn": self._turn,
                "text": str(text),
                "line": int(line),
            }:
                self._on_news(kind, text, line)
