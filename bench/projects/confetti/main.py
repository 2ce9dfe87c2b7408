"""The work of peers/confetti.html: squares and discs that stay on screen while they are timed."""

from urllib.parse import parse_qsl

from pyodide.ffi import create_proxy

from js import document, location, window
from mizzle import confetti

query = {name: int(value) for name, value in parse_qsl(location.search.removeprefix("?"))}


def fire() -> None:
    for _ in range(query["bursts"]):
        confetti(
            (640, 320),
            pieces=query["pieces"] // query["bursts"],
            shapes=["square", "circle"],
            spread=360,
            speed=(200, 800),
            gravity=100,
            duration=8,
        )


window.fire = create_proxy(fire)
document.documentElement.dataset.mizzle = "running"
