"""The pipeline: shapes and a camera become flat, lit polygons and lines, for any painter."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import hypot
from operator import itemgetter
from typing import Any

from mizzle import checks
from mizzle.space import values
from mizzle.space.camera import Camera, camera_check
from mizzle.space.facet import Facet
from mizzle.space.lens import Lens, ScreenPoint
from mizzle.space.shape import Shape, Shapes, gather
from mizzle.space.vectors import Vector, add, apply, multiply, transpose

LIGHT = (-0.4, 0.6, 0.7)
AMBIENT = 0.22
LINE, BOUNDARY = -1, -2
"""In place of a face's index: a line of its own, or the outline of a face that was cut."""
SMALL_MESH = 400
"""Corners. Such a mesh has large faces, which sort badly but are cheap to partition."""
MAX_DEPTH_RATIO = 1e200
"""The largest ratio of a shape's size to the near distance. Beyond it, pixels overflow."""

_side = checks.number(1e-9, 1e9)

Primitive = tuple[float, int, Sequence[ScreenPoint], Vector | None, float, Shape, Vector | None]
"""A face or a line: its depth, index in the mesh or LINE, corners, colour, shade, shape, outline.

It is a bare tuple because thousands are made for each frame.
"""


class Picture:
    """A scene as a camera sees it. `layers` holds lists of primitives, the lowest first."""

    def __init__(self, lens: Lens, layers: list[list[Primitive]]) -> None:
        self.width, self.height = 2 * lens.cx, 2 * lens.cy
        self.layers = layers
        self._lens = lens

    @cached_property
    def primitives(self) -> list[Primitive]:
        """Every face and line, from far to near."""
        ordered: list[Primitive] = []
        for layer in self.layers:
            ordered += sorted(layer, key=itemgetter(0), reverse=True)
        return ordered

    @property
    def faces(self) -> list[tuple[int, Sequence[ScreenPoint], Vector | None, float, Shape]]:
        """From far to near: each face's index in its mesh, corners, colour, shade and shape."""
        return [primitive[1:6] for primitive in self.primitives if primitive[1] >= 0]

    def locate(self, point: Vector) -> tuple[float, float] | None:
        """Where a point of the world is in pixels, or None if it is behind the near plane."""
        lens = self._lens
        seen = apply(lens.matrix, add(values.point("point", point), lens.eye, -1))
        return lens.project(seen)[:2] if seen[2] >= lens.near else None


picture_check = checks.instance(Picture, "a Picture, from project()")


@checks.options
def project(
    shapes: Shapes, camera: Camera, width: float, height: float, light: Vector = LIGHT
) -> Picture:
    """Look at some shapes. `light` points to its source: right, up and back from the camera."""
    camera_check("camera", camera)
    lens = Lens(camera, _side("width", width), _side("height", height))
    light = values.direction("light", light)
    light = apply(transpose(lens.rotation), tuple(each / hypot(*light) for each in light))
    layers: dict[int, list[Primitive]] = {}
    shown = [shape for shape in gather(shapes) if shape.visible]
    counts = Counter(shape.layer for shape in shown)
    reaches = ((shape.mesh.radius + hypot(*shape.mesh.center)) * shape.scale for shape in shown)
    lens.near = max(lens.near, max(reaches, default=0) / MAX_DEPTH_RATIO)
    for shape in shown:
        # An exact shape is sorted among others as a whole, which is worse than face by face.
        alone = counts[shape.layer] == 1 and shape.copies is None
        exact = alone and shape.mesh.corners <= SMALL_MESH if shape.exact is None else shape.exact
        _Projection(shape, lens, light, layers.setdefault(shape.layer, []), exact).run()
    return Picture(lens, [layers[level] for level in sorted(layers)])


class _Projection:
    """Projects one shape. Its vertices are rotated once, however many copies it has."""

    def __init__(
        self, shape: Shape, lens: Lens, light: Vector, primitives: list[Primitive], exact: bool
    ) -> None:
        self.shape, self.lens, self.primitives = shape, lens, primitives
        rotation = shape.matrix
        self.inverse = transpose(rotation)
        self.light = apply(self.inverse, light)
        self.matrix = tuple(each * shape.scale for each in multiply(lens.matrix, rotation))
        self.rgb = values.optional_rgb("color", shape.color)
        self.outline = values.optional_rgb("outline", shape.outline)
        self.partition = (
            shape.mesh.partition if exact and shape.mesh.faces and not shape.wire else None
        )
        # The current copy's vertices in pixels, and in view space if any need clipping.
        self.points: list[Any] = []
        self.in_view: list[Vector] = []

    def run(self) -> None:
        shape, lens, mesh = self.shape, self.lens, self.shape.mesh
        a, b, c, d, e, f, g, h, i = self.matrix
        rotated = [
            (a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z)
            for x, y, z in (self.partition or mesh).vertices
        ]
        nearest = min(map(itemgetter(2), rotated), default=0)
        mx, my, mz = apply(self.matrix, mesh.center)
        radius, cx, cy, near = mesh.radius * shape.scale, lens.cx, lens.cy, lens.near
        for place in shape.places:
            away = add(place, lens.eye, -1)
            tx, ty, tz = apply(lens.matrix, away)
            if not lens.sees(mx + tx, my + ty, mz + tz, radius):
                continue
            if nearest + tz >= near:
                self.in_view = []
                self.points = [
                    (cx + (x + tx) * (w := 1 / (z + tz)), cy + (y + ty) * w, w)
                    for x, y, z in rotated
                ]
            else:
                self.in_view = [(x + tx, y + ty, z + tz) for x, y, z in rotated]
                self.points = [lens.project(at) if at[2] >= near else None for at in self.in_view]
            self._copy(apply(self.inverse, add((0, 0, 0), away, -1 / shape.scale)), tz, mz + tz)

    def _copy(self, eye: Vector, origin_depth: float, depth: float) -> None:
        """Add the primitives of one copy. `eye` is in the mesh's own space."""
        mesh, wire, (ex, ey, ez) = self.shape.mesh, self.shape.wire, eye
        if self.partition:
            start = len(self.primitives)
            for facets, lines in self.partition.far_to_near(eye):
                self._faces(facets, eye, origin_depth)
                self._lines(lines)
            # With one depth for all, sorting leaves them in this order.
            self.primitives[start:] = [(depth, *each[1:]) for each in self.primitives[start:]]
            return
        if wire == "front":
            sides = mesh.sides
            front = [f[4] for f in mesh.facets if f[0] * ex + f[1] * ey + f[2] * ez > f[3]]
            self._lines({edge for key in front for edge in sides[key]})
        elif wire:
            self._lines(mesh.edges)
        else:
            self._faces(mesh.facets, eye, origin_depth)
        if mesh.lines:
            self._lines(mesh.lines)

    def _faces(self, facets: list[Facet], eye: Vector, origin_depth: float) -> None:
        shape, points, in_view, emit = self.shape, self.points, self.in_view, self.primitives.append
        (ex, ey, ez), (lx, ly, lz), (g, h, i) = eye, self.light, self.matrix[6:]
        two_sided, plain, outline = shape.two_sided, self.rgb, self.outline
        ambient, gain = (AMBIENT, (1 - AMBIENT) / 4) if shape.lit else (1.0, 0.0)
        for nx, ny, nz, offset, key, pick, (x, y, z), rgb, boundary in facets:
            # Half-Lambert shading, so that faces in shadow still differ.
            if nx * ex + ny * ey + nz * ez > offset:
                lit = 1 + (nx * lx + ny * ly + nz * lz)
            elif two_sided:
                lit = 1 - (nx * lx + ny * ly + nz * lz)
            else:
                continue
            corners = pick(points)
            if in_view and None in corners and not (corners := self.lens.clip(pick(in_view))):
                continue
            depth, shade = g * x + h * y + i * z + origin_depth, ambient + gain * lit * lit
            stroke = outline if boundary is None else None
            emit((depth, key, corners, rgb or plain, shade, shape, stroke))
            if boundary and outline:
                self._lines(boundary, BOUNDARY)

    def _lines(self, pairs: Iterable[tuple[int, ...]], key: int = LINE) -> None:
        shape, points, emit = self.shape, self.points, self.primitives.append
        rgb = self.outline or self.rgb
        for a, b in pairs:
            start, end = points[a], points[b]
            if start is None or end is None:
                if start is end:
                    continue
                start, end = self.lens.clip((self.in_view[a], self.in_view[b]))
            emit((0.5 / start[2] + 0.5 / end[2], key, (start, end), rgb, 1.0, shape, None))
