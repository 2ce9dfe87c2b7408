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
from mizzle.space.lens import Corner, Lens
from mizzle.space.mesh import Facet
from mizzle.space.shape import Shape, Shapes, gather
from mizzle.space.vectors import Vector, add, apply, multiply, transpose

LIGHT = (-0.4, 0.6, 0.7)
AMBIENT = 0.22
LINE, RIM = -1, -2
"""In place of a face's index: a line of its own, or the outline of a face that was cut."""
FEW_CORNERS = 400
"""Up to this many, faces are large enough to be sorted wrongly and quick to order exactly."""
DEEPEST = 1e200
"""A shape may reach this many times the near plane's distance. More, and pixels would overflow."""

_side = checks.number(1e-9, 1e9)

Mark = tuple[float, int, Sequence[Corner], Vector | None, float, Shape, Vector | None]
"""A face or a line: its depth, index in the mesh or LINE, corners, colour, shade, shape, outline.

It is a bare tuple because thousands are made for each frame.
"""


class Picture:
    """A scene as a camera sees it. `layers` holds lists of marks, the lowest first."""

    def __init__(self, lens: Lens, layers: list[list[Mark]]) -> None:
        self.width, self.height = 2 * lens.cx, 2 * lens.cy
        self.layers = layers
        self._lens = lens

    @cached_property
    def marks(self) -> list[Mark]:
        """Every face and line, from far to near."""
        ordered: list[Mark] = []
        for layer in self.layers:
            ordered += sorted(layer, key=itemgetter(0), reverse=True)
        return ordered

    @property
    def faces(self) -> list[tuple[int, Sequence[Corner], Vector | None, float, Shape]]:
        """From far to near: each face's index in its mesh, corners, colour, shade and shape."""
        return [mark[1:6] for mark in self.marks if mark[1] >= 0]

    def locate(self, point: Vector) -> tuple[float, float] | None:
        """Where a point of the world is in pixels, or None if it is behind the near plane."""
        lens = self._lens
        seen = apply(lens.matrix, add(values.point("point", point), lens.eye, -1))
        return lens.flatten(seen)[:2] if seen[2] >= lens.near else None


picture_check = checks.instance(Picture, "a Picture, from project()")


def project(
    shapes: Shapes, camera: Camera, width: float, height: float, light: Vector = LIGHT
) -> Picture:
    """Look at some shapes. `light` points to the lamp: right, up and back from the camera."""
    camera_check("camera", camera)
    lens = Lens(camera, _side("width", width), _side("height", height))
    light = values.direction("light", light)
    lamp = apply(transpose(lens.turn), tuple(each / hypot(*light) for each in light))
    layers: dict[int, list[Mark]] = {}
    shown = [shape for shape in gather(shapes) if shape.visible]
    crowds = Counter(shape.layer for shape in shown)
    reaches = ((shape.mesh.radius + hypot(*shape.mesh.center)) * shape.scale for shape in shown)
    lens.near = max(lens.near, max(reaches, default=0) / DEEPEST)
    for shape in shown:
        # An exact shape is sorted among others as a whole, which is worse than face by face.
        alone = crowds[shape.layer] == 1 and shape.copies is None
        exact = alone and shape.mesh.corners <= FEW_CORNERS if shape.exact is None else shape.exact
        _Projection(shape, lens, lamp, layers.setdefault(shape.layer, []), exact).run()
    return Picture(lens, [layers[level] for level in sorted(layers)])


class _Projection:
    """One shape's way to the screen. Its vertices are turned once, however many copies it has."""

    def __init__(
        self, shape: Shape, lens: Lens, lamp: Vector, marks: list[Mark], exact: bool
    ) -> None:
        self.shape, self.lens, self.marks = shape, lens, marks
        turn = shape.matrix
        self.back = transpose(turn)
        self.lamp = apply(self.back, lamp)
        self.matrix = tuple(each * shape.scale for each in multiply(lens.matrix, turn))
        self.rgb = values.optional_rgb("color", shape.color)
        self.outline = values.optional_rgb("outline", shape.outline)
        self.partition = (
            shape.mesh.partition if exact and shape.mesh.faces and not shape.wire else None
        )
        # Of the copy in hand: its vertices in pixels, and in the lens's space if any need cutting.
        self.points: list[Any] = []
        self.uncut: list[Vector] = []

    def run(self) -> None:
        shape, lens, mesh = self.shape, self.lens, self.shape.mesh
        a, b, c, d, e, f, g, h, i = self.matrix
        turned = [
            (a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z)
            for x, y, z in (self.partition or mesh).vertices
        ]
        nearest = min(map(itemgetter(2), turned), default=0)
        mx, my, mz = apply(self.matrix, mesh.center)
        radius, cx, cy, near = mesh.radius * shape.scale, lens.cx, lens.cy, lens.near
        for place in shape.places:
            away = add(place, lens.eye, -1)
            tx, ty, tz = apply(lens.matrix, away)
            if not lens.sees(mx + tx, my + ty, mz + tz, radius):
                continue
            if nearest + tz >= near:
                self.uncut = []
                self.points = [
                    (cx + (x + tx) * (w := 1 / (z + tz)), cy + (y + ty) * w, w)
                    for x, y, z in turned
                ]
            else:
                self.uncut = [(x + tx, y + ty, z + tz) for x, y, z in turned]
                self.points = [lens.flatten(at) if at[2] >= near else None for at in self.uncut]
            self._copy(apply(self.back, add((0, 0, 0), away, -1 / shape.scale)), tz, mz + tz)

    def _copy(self, eye: Vector, origin_depth: float, depth: float) -> None:
        """Add the marks of one copy. `eye` is in the mesh's own space."""
        mesh, wire, (ex, ey, ez) = self.shape.mesh, self.shape.wire, eye
        if self.partition:
            start = len(self.marks)
            for facets, lines in self.partition.far_to_near(eye):
                self._faces(facets, eye, origin_depth)
                self._lines(lines)
            # With one depth for all, sorting leaves them in this order.
            self.marks[start:] = [(depth, *mark[1:]) for mark in self.marks[start:]]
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
        shape, points, uncut, mark = self.shape, self.points, self.uncut, self.marks.append
        (ex, ey, ez), (lx, ly, lz), (g, h, i) = eye, self.lamp, self.matrix[6:]
        two_sided, plain, outline = shape.two_sided, self.rgb, self.outline
        ambient, gain = (AMBIENT, (1 - AMBIENT) / 4) if shape.lit else (1.0, 0.0)
        for nx, ny, nz, offset, key, pick, (x, y, z), rgb, rim in facets:
            # Light wraps round past a right angle, so that faces in shadow still differ.
            if nx * ex + ny * ey + nz * ez > offset:
                lit = 1 + (nx * lx + ny * ly + nz * lz)
            elif two_sided:
                lit = 1 - (nx * lx + ny * ly + nz * lz)
            else:
                continue
            corners = pick(points)
            if uncut and None in corners and not (corners := self.lens.clip(pick(uncut))):
                continue
            depth, shade = g * x + h * y + i * z + origin_depth, ambient + gain * lit * lit
            mark(
                (depth, key, corners, rgb or plain, shade, shape, outline if rim is None else None)
            )
            if rim and outline:
                self._lines(rim, RIM)

    def _lines(self, pairs: Iterable[tuple[int, ...]], key: int = LINE) -> None:
        shape, points, mark = self.shape, self.points, self.marks.append
        rgb = self.outline or self.rgb
        for a, b in pairs:
            start, end = points[a], points[b]
            if start is None or end is None:
                if start is end:
                    continue
                start, end = self.lens.clip((self.uncut[a], self.uncut[b]))
            mark((0.5 / start[2] + 0.5 / end[2], key, (start, end), rgb, 1.0, shape, None))
