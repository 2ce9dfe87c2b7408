"""With no `background=`, the rain has to fade in a way that works over anything."""

from urllib.parse import parse_qsl

import mizzle
from js import location

query = dict(parse_qsl(location.search.removeprefix("?")))
mizzle.rain(drops=int(query.get("drops", 300)), size=16, seed=1)
