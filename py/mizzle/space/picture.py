"""The pipeline: shapes and a camera become flat, lit polygons and lines, for any painter."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from math import hypot

from mizzle import checks
from mizzle.space import values
from mizzle.space.camera import Camera, camera_check
from mizzle.space.lens import Lens, ScreenPoint
from mizzle.space.primitive import Primitive
from mizzle.space.projection import Projection
from mizzle.space.shape import Shape, Shapes, gather
from mizzle.space.stacking import stack
from mizzle.space.vectors import Vector, add, apply, transpose

LIGHT = (-0.4, 0.6, 0.7)
MAX_DEPTH_RATIO = 1e200
"""The largest ratio of a shape's size to the near distance. Beyond it, pixels overflow."""

_side = checks.number(1e-9, 1e9)


class Picture:
    """A scene as a camera sees it. Only a painter that asks for an order pays for one."""

    def __init__(self, lens: Lens, layers: list[list[Projection]]) -> None:
        self.width, self.height = 2 * lens.cx, 2 * lens.cy
        self._lens, self._layers = lens, layers

    @cached_property
    def layers(self) -> list[list[Primitive]]:
        """The faces and lines of each layer, the lowest first, whole and in no order of depth."""
        return [[each for shape in layer for each in shape.unordered()] for layer in self._layers]

    @cached_property
    def primitives(self) -> list[Primitive]:
        """Every face and line, from far to near, in pieces where it has no one place."""
        return list(chain.from_iterable(map(stack, self._layers)))

    @property
    def faces(self) -> list[tuple[int, Sequence[ScreenPoint], Vector | None, float, Shape]]:
        """From far to near: each face's index in its mesh, corners, colour, shade and shape."""
        return [primitive[:5] for primitive in self.primitives if primitive[0] >= 0]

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
    layers: dict[int, list[Projection]] = {}
    shown = [shape for shape in gather(shapes) if shape.visible]
    reaches = ((shape.mesh.radius + hypot(*shape.mesh.center)) * shape.scale for shape in shown)
    lens.near = max(lens.near, max(reaches, default=0) / MAX_DEPTH_RATIO)
    for shape in shown:
        layers.setdefault(shape.layer, []).append(Projection(shape, lens, light))
    return Picture(lens, [layers[level] for level in sorted(layers)])
