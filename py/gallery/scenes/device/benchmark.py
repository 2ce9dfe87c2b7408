"""Which showers to time, and what their frame rates mean. Needs no browser."""

from collections.abc import Generator
from typing import NamedTuple

PATH_DROPS = 1000
FIRST, FEWEST, MOST = 500, 30, 20_000
HOLDS = 0.95
"""The share of the screen's rate that counts as holding it."""

CLOSE = 1.15
"""The search ends when a load that failed is within this factor of one that held."""

SCREEN, CAPACITY = "Screen rate", "Most drops"
PATHS = {f"{t.upper()}, {fade}": (t, fade) for t in ("2d", "3d") for fade in ("gradient", "mask")}


class Load(NamedTuple):
    """A shower to time, for one row of the report."""

    row: str
    drops: int
    transform: str | None = None
    fade: str = "gradient"


def survey(report: dict[str, str], *, has_3d: bool) -> Generator[Load, float, None]:
    """Yield each load, be sent its frames a second, and fill in the report."""
    screen = yield Load(SCREEN, 0)
    report[SCREEN] = f"{screen:.0f} fps"

    for row, (transform, fade) in PATHS.items():
        if transform == "3d" and not has_3d:
            report[row] = "Not in this browser"
        else:
            rate = yield Load(row, PATH_DROPS, transform, fade)
            report[row] = f"{rate:.0f} fps with {PATH_DROPS:,} drops"

    held, failed, drops = 0, 0, FIRST
    while held < MOST and not 0 < failed <= max(held * CLOSE, held + FEWEST):
        # A second chance, so that one hiccup does not halve the answer.
        for _ in range(2):
            if (yield Load(CAPACITY, drops)) >= screen * HOLDS:
                held = drops
                break
        else:
            failed = drops
        drops = round((held + failed) / 2 / 10) * 10 if failed else min(2 * held, MOST)
    most = f"{held:,}" if held else f"Under {failed}"
    report[CAPACITY] = f"{most} at {screen:.0f} fps" + ", the limit" * (held == MOST)
