"""Particles and what moves them. Nothing here needs a browser.

Units are CSS pixels, seconds and degrees. A position is a centre, and y points down.
"""

from typing import TYPE_CHECKING

from mizzle.lazy import loader
from mizzle.physics.colliders import Circle, Collider, Walls, rebound
from mizzle.physics.emitters import Emitter
from mizzle.physics.forces import Attractor, Drag, Field, Gravity, Wind
from mizzle.physics.limits import MAX_PARTICLES
from mizzle.physics.links import Link, Links
from mizzle.physics.particle import Particle
from mizzle.physics.particles import Particles, Rule
from mizzle.physics.sources import Area, Line, Spray
from mizzle.physics.world import World

# The larger parts load on first use, so that a page which only rains does not download them.
if TYPE_CHECKING:
    from mizzle.physics.boxes import Box, Boxes
    from mizzle.physics.breeze import Breeze
    from mizzle.physics.liquid import Liquid, Spoon
    from mizzle.physics.net import Net

_HOMES = {
    "Box": "boxes",
    "Boxes": "boxes",
    "Breeze": "breeze",
    "Liquid": "liquid",
    "Net": "net",
    "Spoon": "liquid",
}
__all__ = [
    "MAX_PARTICLES",
    "Area",
    "Attractor",
    "Box",
    "Boxes",
    "Breeze",
    "Circle",
    "Collider",
    "Drag",
    "Emitter",
    "Field",
    "Gravity",
    "Line",
    "Link",
    "Links",
    "Liquid",
    "Net",
    "Particle",
    "Particles",
    "Rule",
    "Spoon",
    "Spray",
    "Walls",
    "Wind",
    "World",
    "rebound",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # Or a misspelt name would pass a type check.
    __getattr__ = loader(__name__, _HOMES)
