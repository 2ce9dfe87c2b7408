"""One shape as a camera sees it: flat, lit polygons and lines."""

from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Any

from mizzle.space import values
from mizzle.space.facet import BOUNDARY, LINE, Facet
from mizzle.space.lens import Lens
from mizzle.space.primitive import AMBIENT, Primitive
from mizzle.space.shape import Shape
from mizzle.space.vectors import Vector, add, apply, multiply, transpose


class Projection:
    """It keeps the shape's options as they were. Vertices are rotated once for all the copies."""

    def __init__(self, shape: Shape, lens: Lens, light: Vector) -> None:
        self.shape, self.lens, self.mesh = shape, lens, shape.mesh
        self.places, self.scale, self.wire = shape.places, shape.scale, shape.wire
        self.two_sided, self.lit, self.exact = shape.two_sided, shape.lit, shape.exact
        rotation = shape.matrix
        self.inverse = transpose(rotation)
        self.light = apply(self.inverse, light)
        self.matrix = tuple(each * shape.scale for each in multiply(lens.matrix, rotation))
        self.rgb = values.optional_rgb("color", shape.color)
        self.outline = values.optional_rgb("outline", shape.outline)
        # The current copy's vertices in pixels, and in view space if any need clipping.
        self._points: list[Any] = []
        self._in_view: list[Vector] = []

    def unordered(self) -> list[Primitive]:
        """Whole faces, for a painter with a depth buffer."""
        mesh, found = self.mesh, []
        for _, eye in self._copies(mesh.vertices):
            if self.wire:
                found += self._wires(eye)
                continue
            found += self._faces(mesh.facets if self._shows_backs(eye) else self._fronts(eye), eye)
            if mesh.lines:
                found += self._lines(mesh.lines)
        return found

    def ordered(self) -> Iterator[tuple[Vector, list[Primitive]]]:
        """Each copy's place, with its primitives from far to near."""
        mesh = self.mesh
        if self.wire:  # Lines of one colour look the same in any order.
            yield from ((place, self._wires(eye)) for place, eye in self._copies(mesh.vertices))
            return
        backs = any(self._shows_backs(self._eye(place)) for place in self.places)
        partition = mesh.partition(exact=self.exact, two_sided=backs)
        for place, eye in self._copies(partition.vertices):
            yield place, self._faces(partition.far_to_near(eye, two_sided=backs), eye)

    def _eye(self, place: Vector) -> Vector:
        """The eye in the mesh's own space."""
        return apply(self.inverse, add((0, 0, 0), add(self.lens.eye, place, -1), 1 / self.scale))

    def _shows_backs(self, eye: Vector) -> bool:
        x, y, z = eye
        for (a, b, c), (d, e, f) in self.mesh.parts.rooms:
            if a < x < d and b < y < e and c < z < f:
                return True
        return self.two_sided

    def _copies(self, vertices: list[Vector]) -> Iterator[tuple[Vector, Vector]]:
        """Project each copy that may show in turn, and give its place and its eye."""
        lens, alone = self.lens, len(self.places) == 1
        mx, my, mz = apply(self.matrix, self.mesh.center)
        radius, cx, cy, near = self.mesh.radius * self.scale, lens.cx, lens.cy, lens.near
        a, b, c, d, e, f, g, h, i = self.matrix
        rotated: list[Vector] = []
        for place in self.places:
            tx, ty, tz = apply(lens.matrix, add(place, lens.eye, -1))
            if not lens.sees(mx + tx, my + ty, mz + tz, radius):
                continue
            self._in_view = []
            # `Lens.project` is inlined twice: a lone shape takes one pass over its vertices, and
            # copies share their rotation. Only what the near plane may cut pays for a call.
            if alone and mz + tz - radius >= near:
                self._points = [
                    (
                        cx + (a * x + b * y + c * z + tx) * (w := 1 / (g * x + h * y + i * z + tz)),
                        cy + (d * x + e * y + f * z + ty) * w,
                        w,
                    )
                    for x, y, z in vertices
                ]
                yield place, self._eye(place)
                continue
            if not rotated:
                rotated = [
                    (a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z)
                    for x, y, z in vertices
                ]
                nearest = min(map(itemgetter(2), rotated), default=0)
            if nearest + tz >= near:
                self._points = [
                    (cx + (x + tx) * (w := 1 / (z + tz)), cy + (y + ty) * w, w)
                    for x, y, z in rotated
                ]
            else:
                self._in_view = [(x + tx, y + ty, z + tz) for x, y, z in rotated]
                self._points = [lens.project(at) if at[2] >= near else None for at in self._in_view]
            yield place, self._eye(place)

    def _fronts(self, eye: Vector) -> list[Facet]:
        x, y, z = eye
        return [f for f in self.mesh.facets if f[0] * x + f[1] * y + f[2] * z > f[3]]

    def _wires(self, eye: Vector) -> list[Primitive]:
        mesh = self.mesh
        if self.wire != "front":
            return self._lines(mesh.edges + mesh.lines)
        sides = mesh.sides
        edges = {edge for facet in self._fronts(eye) for edge in sides[facet[4]]}
        return self._lines([*edges, *mesh.lines])

    def _faces(self, facets: list[Facet], eye: Vector) -> list[Primitive]:
        shape, points, in_view = self.shape, self._points, self._in_view
        (ex, ey, ez), (lx, ly, lz), plain, outline = eye, self.light, self.rgb, self.outline
        ambient, gain = (AMBIENT, (1 - AMBIENT) / 4) if self.lit else (1.0, 0.0)
        backs = self.two_sided or self.mesh.parts.rooms
        found: list[Primitive] = []
        for facet in facets:
            nx, ny, nz, offset, key, pick, rgb, boundary = facet[:8]
            # Half-Lambert shading, so that faces in shadow still differ.
            if backs and nx * ex + ny * ey + nz * ez <= offset:
                lit = 1 - (nx * lx + ny * ly + nz * lz)
            else:
                lit = 1 + (nx * lx + ny * ly + nz * lz)
            corners = pick(points)
            if in_view and None in corners and not (corners := self.lens.clip(pick(in_view))):
                continue
            if boundary is None:
                found.append(
                    (key, corners, rgb or plain, ambient + gain * lit * lit, shape, outline)
                )
            elif key == LINE:
                found += self._lines(boundary)
            else:
                found.append((key, corners, rgb or plain, ambient + gain * lit * lit, shape, None))
                if outline:
                    found += self._lines(boundary, BOUNDARY)
        return found

    def _lines(self, pairs: Iterable[tuple[int, ...]], key: int = LINE) -> list[Primitive]:
        shape, points, rgb = self.shape, self._points, self.outline or self.rgb
        found: list[Primitive] = []
        for a, b in pairs:
            start, end = points[a], points[b]
            if start is None or end is None:
                if start is end:
                    continue
                start, end = self.lens.clip((self._in_view[a], self._in_view[b]))
            found.append((key, (start, end), rgb, 1.0, shape, None))
        return found
