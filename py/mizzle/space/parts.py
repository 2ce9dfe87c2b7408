"""Which faces of a mesh hang together, and which way is out for each closed part."""

from collections import Counter
from typing import Any, NamedTuple

from mizzle.space.facet import Facet
from mizzle.space.steps import BATCH, Steps, batches, between
from mizzle.space.vectors import Bounds, Vector, add, bounds, dot


class Parts(NamedTuple):
    facets: list[Facet]
    """Each faces out of its part, if that is closed."""
    numbers: list[int]
    """The part of each face."""
    closed: bool
    """Whether every part is."""
    rooms: list[Bounds]
    """Round each part that was wound inwards, perhaps to be seen from within."""


def find_parts(
    vertices: list[Vector], faces: list[tuple[int, ...]], facets: list[Facet]
) -> Steps[Parts]:
    links, loose = yield from between(0, 0.7, _links(vertices, faces))
    numbers, turned = [-1] * len(faces), [False] * len(faces)
    by_key = {facet.key: facet for facet in facets}
    closed, rooms, seen = True, [], 0
    for first in by_key.copy():
        if numbers[first] >= 0:
            continue
        numbers[first], part, orientable = first, [first], True
        for key in part:
            for link in links[key]:
                other, against = link >> 1, turned[key] != link & 1
                if numbers[other] < 0:
                    numbers[other], turned[other] = first, against
                    part.append(other)
                elif turned[other] != against:
                    orientable = False
            if not (seen := seen + 1) % BATCH:
                yield 0.7 + 0.3 * seen / len(faces)
        rim = Counter(edge for key in part if key in loose for edge in loose[key])
        own = [by_key[key] for key in part if key in by_key]
        if (
            not orientable
            or any(count % 2 for count in rim.values())
            or not (sign := _volume_sign(own, turned))
        ):
            closed = False
        elif inward := [facet for facet in own if turned[facet.key] == (sign > 0)]:
            by_key.update({facet.key: facet.flipped() for facet in inward})
            rooms.append(bounds([at for facet in inward for at in facet.pick(vertices)]))
    return Parts(list(by_key.values()), numbers, closed, rooms)


def _links(
    vertices: list[Vector], faces: list[tuple[int, ...]]
) -> Steps[tuple[list[list[int]], dict[int, list[Any]]]]:
    """Each face's neighbours, and its edges that have no one neighbour.

    A link is twice the neighbour's index, plus 1 if the two are wound against each other.
    """
    count = len(vertices)
    by_index: dict[int, list[int]] = {}
    for done, keys in batches(range(len(faces))):
        yield done / 2
        for key in keys:
            a = faces[key][-1]
            for b in faces[key]:
                if a < b:
                    by_index.setdefault(a * count + b, []).append(2 * key)
                elif b < a:
                    by_index.setdefault(b * count + a, []).append(2 * key + 1)
                a = b

    links: list[list[int]] = [[] for _ in faces]

    def join(one: int, other: int) -> None:
        against = ~(one ^ other) & 1
        links[one >> 1].append(other & ~1 | against)
        links[other >> 1].append(one & ~1 | against)

    # Exporters repeat vertices along seams, so what is left over is matched by position.
    by_place: dict[tuple[Vector, Vector], list[int]] = {}
    for done, edges in batches(list(by_index)):
        yield 0.5 + 0.4 * done
        for edge in edges:
            if len(users := by_index[edge]) == 2:
                join(*users)
            elif (start := vertices[edge // count]) < (end := vertices[edge % count]):
                by_place.setdefault((start, end), []).extend(users)
            elif end < start:
                by_place.setdefault((end, start), []).extend([user ^ 1 for user in users])
    loose: dict[int, list[Any]] = {}
    for done, places in batches(list(by_place)):
        yield 0.9 + 0.1 * done
        for place in places:
            if len(users := by_place[place]) == 2:
                join(*users)
            else:
                for user in users:
                    loose.setdefault(user >> 1, []).append(place)
    return links, loose


def _volume_sign(facets: list[Facet], turned: list[bool]) -> int:
    """Once turned to agree, the faces look outwards (1) or inwards (-1), or hold nothing (0)."""
    origin, largest = facets[0].center, max(facet.area for facet in facets)
    if not largest:
        return 0
    volume = sum(
        (-f.area if turned[f.key] else f.area) / largest * dot(f[:3], add(f.center, origin, -1))
        for f in facets
    )
    return 0 if abs(volume) < 1e-9 * facets[0].radius else 1 if volume > 0 else -1
