"""The pieces are made at once, and wait for the benchmark's word to fall."""

from math import degrees
from urllib.parse import parse_qsl

from pyodide.ffi import create_proxy
from pyodide.ffi.wrappers import add_event_listener

import mizzle
from js import location, window

query = dict(parse_qsl(location.search.removeprefix("?")))
heard = 0


def count(*_: object) -> None:
    global heard  # noqa: PLW0603
    heard += 1


wreck: mizzle.Handle
if "adopted" in query:
    wreck = stage = mizzle.Stage(gravity=1200, seed=1)
    stage.world.catch_up = 1 / 30
    stage.walls(top=False)
    for body in stage.adopt_all("span"):
        body.vx, body.vy = stage.random.uniform(-70, 70), stage.random.uniform(0, 70)
        body.spin = degrees(stage.random.uniform(-110, 110) / max(12, body.outline.half_width))
    stage.on_collide(count)
    stage.body_at(0, 0)  # As in Matter.js, the bodies are made before the race.
    window.heard = create_proxy(lambda: heard)
else:
    wreck = mizzle.shatter("main", wave=float(query.get("wave", 0)), seed=1)
wreck.pause()
add_event_listener(window, "drop", lambda _: wreck.resume())
