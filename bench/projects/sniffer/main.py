"""`startRain(drops, fade, path)` rains on the path of that name, or on the sniffer's with ""."""

import mizzle
from js import window
from mizzle.render import sniffer

PATHS = sniffer.PATHS


def start(drops: int, fade: str, path: str) -> None:
    global shower  # noqa: PLW0603
    shower.stop()
    sniffer.PATHS = [each for each in PATHS if path in ("", str(each._replace(fade=fade)))]
    background = "#123" if fade == "gradient" else None
    shower = mizzle.rain(drops=drops, layer="behind", background=background, seed=1)
    shower.stage.surface.root.classList.toggle("mizzle-plain", shower.stage.path.plain)
    shower.stage.skip(3)


shower = mizzle.rain()
window.startRain, window.currentPath = start, lambda: str(shower.stage.path)
