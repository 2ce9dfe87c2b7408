"""The work of peers/animate.html. `path` overrides the choice between playing and writing."""

from collections.abc import Callable
from math import inf
from typing import Any
from urllib.parse import parse_qsl

from pyodide.ffi import create_proxy

from js import document, location, window
from mizzle import Timeline, animate
from mizzle.render import painter

query = dict(parse_qsl(location.search.removeprefix("?")))
if "path" in query:
    painter.PLAYED_UP_TO = 20_000 if query["path"] == "played" else 0

LOOP: dict[str, Any] = {"duration": 1.5, "ease": "ease-in-out", "repeat": inf, "alternate": True}
STEP: dict[str, Any] = {"duration": 0.6, "ease": "ease-in-out"}


def timeline() -> None:
    show = Timeline(repeat=inf, alternate=True)
    show.add(".tile", x=240, **STEP)
    show.add(".tile", rotate=180, at=0.45, **STEP)
    show.add(".tile", y=60, at=0.9, **STEP)


WORKS: dict[str, Callable[[], object]] = {
    "plain": lambda: animate(".tile", x=240, rotate=180, **LOOP),
    "staggered": lambda: animate(
        ".tile", x=240, rotate=180, stagger=0.5 / int(query["count"]), **LOOP
    ),
    "colour": lambda: animate(".tile", background_color="#ff6347", **LOOP),
    "timeline": timeline,
}


def go() -> None:
    WORKS[query["work"]]()


window.go = create_proxy(go)
document.documentElement.dataset.mizzle = "running"
