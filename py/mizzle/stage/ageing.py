"""Colour, size and fade over a particle's life, looked up in small tables."""

from collections.abc import Sequence
from math import floor

from mizzle import checks
from mizzle.browser import page
from mizzle.checks import T
from mizzle.physics import Particles

AGES = 24
"""Steps in a life: no more than the eye needs."""

REPAINTS, FEWEST_SHADES = 24_000, 7
"""Each new colour repaints an element. A swarm's lives share so many, with at least a few each."""


def colors(name: str, value: object) -> str | tuple[str, ...] | None:
    if isinstance(value, (list, tuple)):
        return checks.one_or_more(page.color)(name, value)
    return page.optional_color(name, value)


def ages(particles: Particles) -> bytes:
    """Each slot's place in the tables."""
    now, last = particles.time, AGES - 1e-9
    return bytes(
        [
            floor((now - born) / life * last) if now - born < life else AGES - 1
            for born, life in zip(particles.born, particles.life, strict=True)
        ]
    )


def shades(count: int) -> bytes:
    """A table for `bytes.translate`: from an age to the nearest whose colour is used."""
    gap = (AGES - 1) / (min(AGES, max(FEWEST_SHADES, REPAINTS // max(1, count))) - 1)
    return bytes(round(round(age / gap) * gap) for age in range(AGES)).ljust(256, b"\0")


def ramp(values: Sequence[float]) -> list[float]:
    return [round(a + (b - a) * share, 3) for a, b, share in _between(values)]


def palette(tints: Sequence[str], opacities: Sequence[float]) -> list[str]:
    """Fading by the colour's alpha is far cheaper than by each element's opacity."""
    return [
        f"color-mix(in srgb, color-mix(in oklab, {a}, {b} {share:.0%}) {alpha:.0%}, transparent)"
        for (a, b, share), alpha in zip(_between(tints), ramp(opacities), strict=True)
    ]


def _between(values: Sequence[T]) -> list[tuple[T, T, float]]:
    last = len(values) - 1
    places = [divmod(age / (AGES - 1) * last, 1) for age in range(AGES)]
    return [(values[int(k)], values[min(last, int(k) + 1)], share) for k, share in places]
