"""The pieces are made at once, and wait for the benchmark's word to fall."""

from urllib.parse import parse_qsl

from pyodide.ffi.wrappers import add_event_listener

import mizzle
from js import location, window

query = dict(parse_qsl(location.search.removeprefix("?")))
wreck = mizzle.shatter("main", wave=float(query.get("wave", 0)), seed=1)
wreck.pause()
add_event_listener(window, "drop", lambda _: wreck.resume())
