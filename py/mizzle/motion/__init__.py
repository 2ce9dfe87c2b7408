"""Easing, springs, inertia and gestures, as functions of time. None of it needs a browser."""

from mizzle.motion.easings import EASINGS, Easing, easing
from mizzle.motion.gestures import Velocity, page, rubber_band, snap
from mizzle.motion.inertia import Inertia
from mizzle.motion.integrators import integrate
from mizzle.motion.springs import Motion, Spring
from mizzle.motion.waves import towards, wave

__all__ = [
    "EASINGS",
    "Easing",
    "Inertia",
    "Motion",
    "Spring",
    "Velocity",
    "easing",
    "integrate",
    "page",
    "rubber_band",
    "snap",
    "towards",
    "wave",
]
