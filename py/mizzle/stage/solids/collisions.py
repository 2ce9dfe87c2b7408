"""Turns what the engine says of shapes into what programs hear of bodies, walls and obstacles."""

from collections.abc import Iterable, Mapping, Sequence
from math import hypot, inf
from typing import Any

from mizzle.signals import Signal
from mizzle.stage.bodies import Body
from mizzle.stage.impacts import Contact
from mizzle.stage.solids.box2d import Engine, Pair

GONE = -1.0


class Collisions:
    """Two things touch from under a pixel apart, but collide only when they first push.

    So a brick that is removed in a callback has already turned the ball.
    """

    def __init__(self, engine: Engine, bodies: Mapping[int, Body]) -> None:
        self.collided, self.separated = Signal(), Signal()
        self.owners: dict[int, Any] = {}
        """By the id of a shape."""
        self._engine, self._bodies = engine, bodies
        self._touching: dict[Any, dict[Any, int]] = {}
        """For each thing, how many pairs of shapes it has in contact with each other thing."""
        self._closing: set[Pair] = set()
        self._met: set[tuple[Any, Any]] = set()
        self._news: list[tuple[Any, Any, Sequence[float] | None]] = []
        self._retired: list[int] = []
        self._has_sensors = False

    def enrol(self, shapes: Iterable[int], owner: object) -> None:
        self.owners.update(dict.fromkeys(shapes, owner))
        self._has_sensors |= isinstance(owner, Body) and owner.sensor

    def retire(self, shapes: Iterable[int]) -> None:
        """The end of their contacts is reported in the next step, so they are known until then."""
        self._retired += shapes

    def touching(self, body: Body) -> list[Any]:
        return [each for each in self._touching.get(body, ()) if _rank(each) != GONE]

    def gather(self) -> None:
        """Take in the events of the engine's last step."""
        if self.owners and (self._bodies or self._touching):
            heard, owners = bool(self.collided or self.separated), self.owners
            began, ended, hits = self._engine.contacts(hits=heard)
            entered, left = self._engine.overlaps() if self._has_sensors else ([], [])
            for a, b in began + entered:
                self._count(owners[a], owners[b], 1)
            for a, b in ended + left:
                self._count(owners[a], owners[b], -1)
            if heard:
                self._closing.difference_update(ended)
                self._closing.update(began)
                for (a, b), impact in (
                    self._engine.impacts(hits, self._closing) if self._closing else ()
                ):
                    self._closing.discard((a, b))
                    self._meet(owners[a], owners[b], impact)
                for a, b in entered:
                    self._meet(owners[a], owners[b], ())
            else:
                self._closing.clear()
        while self._retired:
            self.owners.pop(self._retired.pop(), None)

    def announce(self) -> None:
        """Call back, now that the step is over. A callback may add or remove anything."""
        news, self._news = self._news, []
        for first, second, impact in news:
            ranks = _rank(first), _rank(second)
            if GONE in ranks:
                continue
            a, b, way = (first, second, 1) if ranks[0] <= ranks[1] else (second, first, -1)
            if impact is None:
                self.separated.emit(a, b)
            else:
                speed, x, y, nx, ny = impact or _overlap(first, second)
                self.collided.emit(a, b, Contact(speed, x, y, nx * way, ny * way))

    def _meet(self, a: Any, b: Any, impact: Sequence[float]) -> None:
        if (a, b) not in self._met and b in self._touching.get(a, ()):
            self._met.update(((a, b), (b, a)))
            self._news.append((a, b, impact))

    def _count(self, a: Any, b: Any, change: int) -> None:
        touching = self._touching
        if (count := touching.setdefault(a, {}).get(b, 0) + change) > 0:
            touching[a][b] = touching.setdefault(b, {})[a] = count
            return
        for one, other in ((a, b), (b, a)):
            touching.setdefault(one, {}).pop(other, None)
            if not touching[one]:
                del touching[one]
        if (a, b) in self._met:
            self._met.difference_update(((a, b), (b, a)))
            if self.separated:
                self._news.append((a, b, None))


def _rank(thing: object) -> float:
    """What moves comes before what is pinned or a sensor, and an older body before a newer."""
    if not isinstance(thing, Body):
        return inf
    p, i, serial = thing.particles, thing._index, thing._serial
    return GONE if p.serial[i] != serial else serial + 1e12 * (thing.sensor or i in p.pinned)


def _overlap(sensor: Body, visitor: Body) -> Sequence[float]:
    """A sensor has no surface to meet, so its contact is at its visitor's centre."""
    dx, dy = visitor.x - sensor.x, visitor.y - sensor.y
    normal = (dx / apart, dy / apart) if (apart := hypot(dx, dy)) else (0, -1)
    return hypot(visitor.vx - sensor.vx, visitor.vy - sensor.vy), visitor.x, visitor.y, *normal
