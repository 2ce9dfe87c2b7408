"""Weather on rounded cards. `?screens=10` is ten screens side by side, each as full as one."""

from time import perf_counter
from urllib.parse import parse_qsl

from pyodide.ffi import create_proxy

import mizzle
from js import document, location, window

query = dict(parse_qsl(location.search.removeprefix("?")))
screens = int(query.get("screens", 1))
count = int(query["drops"]) * screens

# Scaled to fit, since obstacles that are far off screen are left out.
sky = document.body.appendChild(document.createElement("div"))
sky.style.cssText = f"position: fixed; width: {1280 * screens}px; height: 720px"
if screens > 1:
    sky.style.cssText += f"transform: scale({1 / screens}); transform-origin: 0 0"
for row in range(5):
    for column in range(10 * screens):
        card = sky.appendChild(document.createElement("div"))
        card.className = "card"
        card.style.cssText = f"left: {4 + 128 * column + row * 37 % 68}px; top: {220 + 96 * row}px"

shower = (
    mizzle.snow(sky, flakes=count, onto=".card", seed=1)
    if query.get("sky") == "snow"
    else mizzle.rain(sky, drops=count, cloud=True, onto=".card", seed=1)
)


def time_step() -> float:
    """Milliseconds for one step of steady weather, with nothing drawn."""
    shower.pause()
    shower.stage.skip(5)
    start = perf_counter()
    shower.stage.world.run(120)
    return (perf_counter() - start) / 120 * 1000


window.timeStep = create_proxy(time_step)
window.inTheAir = create_proxy(lambda: shower.count)
