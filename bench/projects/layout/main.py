"""The work of peers/layout.html."""

from urllib.parse import parse_qsl

from pyodide.ffi import create_proxy

from js import document, location, window
from mizzle import animate, flip, split

SECONDS = 12
query = dict(parse_qsl(location.search.removeprefix("?")))


def rise() -> None:
    letters = split("#holder", by="letter")
    stagger = 0.5 / len(letters)
    animate(letters, y=(60, 0), opacity=(0.2, 1), duration=SECONDS, ease="linear", stagger=stagger)


def shuffle() -> None:
    with flip(".tile", duration=SECONDS, ease="linear"):
        window.shuffle()


window.go = create_proxy(rise if query["work"] == "split" else shuffle)
document.documentElement.dataset.mizzle = "running"
