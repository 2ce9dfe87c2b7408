"""Long work as a generator, so that the same code runs at once or between a page's frames."""

import asyncio
from collections.abc import Callable, Generator, Iterator, Sequence
from time import monotonic

from mizzle.checks import T

Steps = Generator[float, None, T]
"""Yields how much is done, from 0 to 1, and returns the result."""

BATCH = 1000
SLICE = 0.03
"""Seconds of work between two turns of the event loop."""


def batches(items: Sequence[T]) -> Iterator[tuple[float, Sequence[T]]]:
    """Runs of items, each with the share of them that comes before it."""
    for start in range(0, len(items), BATCH):
        yield start / len(items), items[start : start + BATCH]


def between(low: float, high: float, steps: Steps[T]) -> Steps[T]:
    """Some steps as one stretch of a longer job."""
    while True:
        try:
            done = next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        yield low + (high - low) * done


def finish(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


async def finish_slowly(steps: Steps[T], on_progress: Callable[[float], object]) -> T:
    """Run some steps, and let everything else run in between."""
    due = 0.0
    while True:
        try:
            done = next(steps)
        except StopIteration as end:
            result: T = end.value
            on_progress(1.0)
            return result
        if monotonic() >= due:
            on_progress(done)
            await asyncio.sleep(0.001)  # With no delay at all, a browser may put off painting.
            due = monotonic() + SLICE
