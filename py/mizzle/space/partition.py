"""The order of one mesh's faces from any viewpoint. Nearly all of the work is done once."""

from operator import itemgetter

from mizzle.space.bsp import Cell, divide
from mizzle.space.conflicts import find_conflicts
from mizzle.space.facet import LINE, Facet
from mizzle.space.parts import Parts
from mizzle.space.polygon import Polygon, sphere
from mizzle.space.steps import Steps, batches, between
from mizzle.space.vectors import Vector, add

COPLANAR = 1e-5
"""Of a mesh's radius. Files round their numbers, so a door is never quite in its wall."""
TRIES = 8
_first, _last = itemgetter(0), itemgetter(-1)


class Partition:
    """A mesh, cut where its faces conflict. Cuts add to `vertices`. `build` it before use."""

    def __init__(
        self,
        vertices: list[Vector],
        parts: Parts,
        lines: list[tuple[int, ...]],
        center: Vector,
        radius: float,
    ) -> None:
        self.vertices = list(vertices)
        self._center, self._radius = center, radius
        self._facets = parts.facets + [self._line(a, b) for a, b in lines]
        self._parts = [parts.numbers[facet.key] for facet in parts.facets] + [-1] * len(lines)
        self._added: dict[Vector, int] = {}
        self._root = Cell([])

    def build(self, *, exact: bool, two_sided: bool) -> Steps[None]:
        polygons: list[Polygon] = []
        for done, facets in batches(self._facets):
            yield 0.1 * done
            polygons += [
                Polygon(f.center, f.radius, f.pick(self.vertices), f[:4] if f.area else None, k)
                for k, f in enumerate(facets, len(polygons))
            ]
        self._root = Cell(polygons)
        if exact and self._radius > 1e-200:
            finding = find_conflicts(
                polygons, self._parts, self._center, self._radius, two_sided=two_sided
            )
            conflicts = yield from between(0.1, 0.5, finding)
            dividing = divide(polygons, conflicts.cutters, COPLANAR * self._radius, TRIES)
            self._root = yield from between(0.5, 0.9, dividing)
        for cell in self._root.far_to_near(0, 0, 0):
            rows = []
            for _, batch in batches(cell.items):
                yield 0.9
                rows += [self._row(polygon, in_plane=bool(cell.plane)) for polygon in batch]
            cell.items = rows
        self._added.clear()

    def far_to_near(self, eye: Vector, *, two_sided: bool) -> list[Facet]:
        """The faces that are turned to an eye, or all of them, and the lines."""
        (ex, ey, ez), (u, v, w) = eye, add(eye, self._center, -1)
        ordered: list[Facet] = []
        for cell in self._root.far_to_near(ex, ey, ez):
            shown = [
                (x * u + y * v + z * w - power, facet)
                for nx, ny, nz, offset, x, y, z, power, facet in cell.items
                if two_sided or nx * ex + ny * ey + nz * ez > offset
            ]
            shown.sort(key=_first)
            ordered += map(_last, shown)
        return ordered

    def _row(self, polygon: Polygon, *, in_plane: bool) -> tuple[object, ...]:
        """What culling and sorting read. The faces in one plane tie, so the later is on top."""
        facet = self._facets[polygon.source]
        x, y, z = add(facet.center, self._center, -1)
        power = (x * x + y * y + z * z - facet.radius * facet.radius) / 2
        if polygon.own:
            index = self._index
            facet = facet._replace(
                pick=itemgetter(*map(index, polygon.corners)),
                boundary=[(index(start), index(end)) for start, end in polygon.outline()],
            )
        return (
            (*facet[:4], 0.0, 0.0, 0.0, 0.0, facet)
            if in_plane
            else (*facet[:4], x, y, z, power, facet)
        )

    def _index(self, point: Vector) -> int:
        if point not in self._added:
            self._added[point] = len(self.vertices)
            self.vertices.append(point)
        return self._added[point]

    def _line(self, a: int, b: int) -> Facet:
        pick = itemgetter(a, b)
        return Facet(0, 0, 0, -1, LINE, pick, None, [(a, b)], *sphere(pick(self.vertices)), 0)
