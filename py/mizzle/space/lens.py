"""Perspective projection, frustum culling and clipping at the near plane."""

from collections.abc import Sequence
from math import hypot, radians, tan

from mizzle.space.camera import Camera
from mizzle.space.vectors import Vector, lerp

ScreenPoint = tuple[float, float, float]
"""Pixels across and down, and 1 / depth, which is linear across a flat face on the screen."""


class Lens:
    """A camera's projection. In view space, z is depth, and x / z and y / z are pixels."""

    def __init__(self, camera: Camera, width: float, height: float) -> None:
        self.eye, self.rotation = camera.eye, camera.matrix
        self.near = camera.near or camera.distance / 100
        self.cx, self.cy = width / 2, height / 2
        self.focal = focal = min(self.cx, self.cy) / tan(radians(camera.fov / 2))
        stretch = (focal,) * 3 + (-focal,) * 3 + (-1,) * 3
        self.matrix = tuple(a * b for a, b in zip(self.rotation, stretch, strict=True))
        self._normal_lengths = hypot(focal, self.cx), hypot(focal, self.cy)

    def sees(self, x: float, y: float, z: float, radius: float) -> bool:
        """Whether any of a sphere, centred in view space, may be in the picture."""
        across, down = self._normal_lengths
        return (
            z + radius >= self.near
            and abs(x) - self.cx * z <= radius * across
            and abs(y) - self.cy * z <= radius * down
        )

    def project(self, point: Vector) -> ScreenPoint:
        x, y, z = point
        return self.cx + x / z, self.cy + y / z, 1 / z

    def clip(self, points: Sequence[Vector]) -> list[ScreenPoint]:
        """What lies beyond the near plane, of a line or polygon in view space."""
        near, kept = self.near, []
        before = points[-1] if len(points) > 2 else points[0]
        for point in points:
            if (before[2] < near) != (point[2] < near):
                x, y, _ = lerp(before, point, (near - before[2]) / (point[2] - before[2]))
                kept.append(self.project((x, y, near)))
            if point[2] >= near:
                kept.append(self.project(point))
            before = point
        return kept
