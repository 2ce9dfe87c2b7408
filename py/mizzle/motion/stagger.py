"""How long each of many elements waits for its turn."""

from math import ceil, dist
from typing import Literal

from mizzle import checks

Origin = Literal["first", "center", "last", "edges"]


def waits(count: int, stagger: object, origin: object, grid: object) -> list[float]:
    """`stagger` seconds for each place between an element and the origin."""
    each = checks.number(-60, 60)("stagger", stagger)
    columns = max(count, 1) if grid is None else checks.whole(1, 1_000_000)("grid", grid)
    if isinstance(origin, str):
        origin = checks.choice(Origin)("stagger_from", origin)
    else:
        origin = checks.whole(0, max(count - 1, 0) if count else 10**6)("stagger_from", origin)
    if not (each and count):
        return [0.0] * count
    if origin in ("center", "edges"):
        source = ((ceil(count / columns) - 1) / 2, (min(columns, count) - 1) / 2)
    else:
        source = divmod(
            origin if isinstance(origin, int) else (count - 1) * (origin == "last"), columns
        )
    places = [dist(divmod(i, columns), source) for i in range(count)]
    first = (max if (each < 0) != (origin == "edges") else min)(places)
    return [abs((place - first) * each) for place in places]
