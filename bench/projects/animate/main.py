"""The work of peers/animate.html. `path` overrides the choice between playing and writing."""

from math import inf
from urllib.parse import parse_qsl

from pyodide.ffi import create_proxy

from js import document, location, window
from mizzle import animate
from mizzle.render import painter

query = dict(parse_qsl(location.search.removeprefix("?")))
if "path" in query:
    painter.PLAYED_UP_TO = 20_000 if query["path"] == "played" else 0


def go() -> None:
    stagger = float(query.get("stagger", 0))
    animate(".tile", x=240, rotate=180, duration=1.5, stagger=stagger, repeat=inf, alternate=True)


window.go = create_proxy(go)
document.documentElement.dataset.mizzle = "running"
