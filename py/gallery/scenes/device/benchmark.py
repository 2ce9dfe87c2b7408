"""Which showers to time, and what their frame rates mean. Needs no browser."""

from collections.abc import Generator
from typing import NamedTuple

from mizzle import Transform

PATH_DROPS = 1000
FIRST_DROPS, MIN_STEP, MAX_DROPS = 500, 30, 20_000
PASS_MARK = 0.95
"""A trial passes if it keeps this share of the screen's frame rate."""

PRECISION = 1.15
"""The search ends when a trial that failed is within this factor of one that passed."""

SCREEN, CAPACITY = "Screen rate", "Most drops"
PATHS: dict[str, tuple[Transform, str]] = {
    f"{t.upper()}, {fade}": (t, fade) for t in ("2d", "3d") for fade in ("gradient", "mask")
}


class Trial(NamedTuple):
    """A shower to time, for one row of the report."""

    row: str
    drops: int
    transform: Transform | None = None
    fade: str = "gradient"


def plan_trials(report: dict[str, str], *, has_3d: bool) -> Generator[Trial, float, None]:
    """Yield each trial and fill in the report. The caller sends back each one's frame rate."""
    screen = yield Trial(SCREEN, 0)
    report[SCREEN] = f"{screen:.0f} fps"

    for row, (transform, fade) in PATHS.items():
        if transform == "3d" and not has_3d:
            report[row] = "Not in this browser"
        else:
            rate = yield Trial(row, PATH_DROPS, transform, fade)
            report[row] = f"{rate:.0f} fps with {PATH_DROPS:,} drops"

    passed, failed, drops = 0, 0, FIRST_DROPS
    while passed < MAX_DROPS and not 0 < failed <= max(passed * PRECISION, passed + MIN_STEP):
        # A second chance, so that one hiccup does not halve the answer.
        for _ in range(2):
            if (yield Trial(CAPACITY, drops)) >= screen * PASS_MARK:
                passed = drops
                break
        else:
            failed = drops
        drops = round((passed + failed) / 2 / 10) * 10 if failed else min(2 * passed, MAX_DROPS)
    most = f"{passed:,}" if passed else f"Under {failed}"
    report[CAPACITY] = f"{most} at {screen:.0f} fps" + ", the limit" * (passed == MAX_DROPS)
