"""Easing, springs, inertia and gestures, as functions of time. None of it needs a browser."""

from typing import TYPE_CHECKING

from mizzle.lazy import loader

if TYPE_CHECKING:
    from mizzle.motion.easings import EASINGS as EASINGS
    from mizzle.motion.easings import Easing as Easing
    from mizzle.motion.easings import easing as easing
    from mizzle.motion.gestures import Velocity as Velocity
    from mizzle.motion.gestures import page as page
    from mizzle.motion.gestures import rubber_band as rubber_band
    from mizzle.motion.gestures import snap as snap
    from mizzle.motion.inertia import Inertia as Inertia
    from mizzle.motion.integrators import integrate as integrate
    from mizzle.motion.springs import Motion as Motion
    from mizzle.motion.springs import Spring as Spring
    from mizzle.motion.waves import towards as towards
    from mizzle.motion.waves import wave as wave

_HOMES = {
    "EASINGS": "easings",
    "Easing": "easings",
    "easing": "easings",
    "Velocity": "gestures",
    "page": "gestures",
    "rubber_band": "gestures",
    "snap": "gestures",
    "Inertia": "inertia",
    "integrate": "integrators",
    "Motion": "springs",
    "Spring": "springs",
    "towards": "waves",
    "wave": "waves",
}
__all__ = sorted(_HOMES)  # noqa: PLE0605


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # Or a misspelt name would pass a type check.
    __getattr__ = loader(__name__, _HOMES)
