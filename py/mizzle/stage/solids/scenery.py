"""A stage's walls, boxes and circles, as solids."""

from collections.abc import Container, Hashable, Iterator
from math import dist, inf
from typing import Any, NamedTuple

from mizzle.physics import Boxes, Circle, Collider, Particles, Walls
from mizzle.physics.outlines import Outline, rounded
from mizzle.physics.world import LOST
from mizzle.stage.impacts import Wall
from mizzle.stage.solids.box2d import Engine, Material, Solid
from mizzle.stage.solids.collisions import Collisions
from mizzle.stage.solids.movers import Movers, Place

THICK = 500.0
"""Half a wall's thickness."""


class Part(NamedTuple):
    at: Place
    outline: Outline
    owner: object
    """What a collision with it is said to be with."""


class Scenery:
    def __init__(self, engine: Engine, movers: Movers, collisions: Collisions) -> None:
        self.rules: list[Any] = []
        """The colliders that it stands in for."""
        self.walls: Walls | None = None
        self.springy: Container[Collider] = set()
        """Walls and boxes whose own `bounce` counts. A circle's always does."""
        self._engine, self._movers, self._collisions = engine, movers, collisions
        self._parts: dict[Hashable, tuple[Solid, Part, Material]] = {}
        self._state: object = None

    def follow(self, constraints: list[object], friction: float) -> bool:
        """Bring the solids up to date, and say whether anything had changed."""
        colliders = [each for each in constraints if isinstance(each, Collider) and _state(each)]
        materials = [
            Material(friction, each.bounce * (each in self.springy or isinstance(each, Circle)))
            for each in colliders
        ]
        if (state := (colliders, list(map(_state, colliders)), materials)) == self._state:
            return False
        self._state, self.rules = state, list(colliders)
        self.walls = next((each for each in colliders if isinstance(each, Walls)), None)
        old, self._parts = self._parts, {}
        for collider, material in zip(colliders, materials, strict=True):
            for key, part in _parts(collider):
                solid, was, made_of = old.get((collider, key), (None, part, material))
                alike = _alike(was.outline, part.outline) and made_of == material
                if solid and alike and (was.at == part.at or not isinstance(collider, Walls)):
                    del old[collider, key]
                    self._movers.send(solid, was.at, part.at)
                else:
                    solid = Solid(self._engine, "static", *part.at)
                    solid.dress(part.outline, 1, material)
                    self._collisions.enrol(solid.shapes, part.owner)
                self._parts[collider, key] = (solid, part, material)
        for solid, _, _ in old.values():
            self._movers.forget(solid)
            self._collisions.retire(solid.shapes)
            solid.destroy()
        return True

    def fence(self, p: Particles) -> None:
        """Bring in what has been put outside the walls, or left there as they closed in."""
        if not (walls := self.walls):
            return
        top = 0 if walls.top else -inf
        for i in {*p.outside(p.x, 0, walls.width), *p.outside(p.y, top, walls.height)} - p.pinned:
            across, down = min(p.reach(i, 1, 0), walls.width / 2), p.reach(i, 0, 1)
            x = min(max(p.x[i], across), walls.width - across)
            y = min(max(p.y[i], top + down), walls.height - down)
            p.shift(i, x - p.x[i], y - p.y[i])


def _state(collider: Collider) -> object:
    """All that its solids depend on, or None for a kind of collider that has none."""
    if isinstance(collider, Walls):
        return collider.width, collider.height, collider.top
    if isinstance(collider, Circle):
        return collider.x, collider.y, collider.radius
    return (collider.boxes,) if isinstance(collider, Boxes) else None


def _parts(collider: Collider) -> Iterator[tuple[Hashable, Part]]:
    if isinstance(collider, Walls):
        width, height = collider.width, collider.height
        upright, level = Outline(0, THICK, height / 2 + LOST), Outline(0, width / 2 + THICK, THICK)
        yield Wall.LEFT, Part((-THICK, 0, 0), upright, Wall.LEFT)
        yield Wall.RIGHT, Part((width + THICK, 0, 0), upright, Wall.RIGHT)
        yield Wall.BOTTOM, Part((width / 2, height + THICK, 0), level, Wall.BOTTOM)
        if collider.top:
            yield Wall.TOP, Part((width / 2, -THICK, 0), level, Wall.TOP)
    elif isinstance(collider, Circle):
        if collider.radius:
            yield None, Part((collider.x, collider.y, 0), Outline(collider.radius), collider)
    elif isinstance(collider, Boxes):
        for key, (left, top, right, bottom, radii, angle) in collider.boxes.items():
            outline = rounded(right - left, bottom - top, [(each, each) for each in radii])
            yield (
                key,
                Part(((left + right) / 2, (top + bottom) / 2, angle), outline, collider.owner(key)),
            )


def _alike(a: Outline, b: Outline) -> bool:
    """A moving element's measured size wavers in its last digits."""
    return len(a.polygon) == len(b.polygon) and dist(a[:3], b[:3]) < 0.1
