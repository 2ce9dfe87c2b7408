"""A perspective camera that circles a target."""

from math import dist, radians, sin

from mizzle import checks
from mizzle.settings import Setting, Tunable
from mizzle.space import values
from mizzle.space.angles import rotation
from mizzle.space.shape import Shapes, gather
from mizzle.space.vectors import Matrix, Vector, add, bounds_center, transpose

ZOOM_RANGE = 8
"""How much further than `fit` put it a camera may zoom."""
CLEARANCE = 1.25
"""How near it may zoom, in radii of what it was fitted to. From inside, nothing would show."""

_tilt = checks.number(-90, 90)
_optional_size = checks.optional(values.size)


class Camera(Tunable):
    """At heading 0 it looks along -z. Pitch looks down. `fov` spans a picture's shorter side."""

    target = Setting(values.point)
    heading = Setting(values.angle)
    pitch = Setting(values.angle)
    distance = Setting(values.size)
    fov = Setting(checks.number(1, 170))
    near = Setting(_optional_size)
    min_pitch = Setting(_tilt)
    max_pitch = Setting(_tilt)
    min_distance = Setting(_optional_size)
    max_distance = Setting(_optional_size)

    @checks.options
    def __init__(
        self,
        *,
        target: Vector = (0, 0, 0),
        heading: float = 0,
        pitch: float = 0,
        distance: float = 5,
        fov: float = 40,
        near: float | None = None,
        min_pitch: float = -90,
        max_pitch: float = 90,
        min_distance: float | None = None,
        max_distance: float | None = None,
    ) -> None:
        self.target, self.heading, self.pitch, self.distance = target, heading, pitch, distance
        self.fov, self.near = fov, near
        self.min_pitch, self.max_pitch = min_pitch, max_pitch
        self.min_distance, self.max_distance = min_distance, max_distance
        # Not checked on assignment, where a pair is briefly out of order as each is set.
        for name in ("pitch", "distance"):
            least, most = getattr(self, f"min_{name}"), getattr(self, f"max_{name}")
            if None not in (least, most) and least > most:
                raise checks.refusal(ValueError, f"min_{name}", f"at most max_{name}", least)

    @property
    def matrix(self) -> Matrix:
        """Its rows point to the camera's right, above it and behind it."""
        return transpose(rotation(self.heading, -self.pitch))

    @property
    def eye(self) -> Vector:
        x, y, z = self.matrix[6:]
        return add(self.target, (x, y, z), self.distance)

    def orbit(self, heading: float, pitch: float = 0) -> None:
        """Go round the target by so many degrees, within the limits of pitch."""
        tilted = self.pitch + values.angle("pitch", pitch)
        self.heading += values.angle("heading", heading)
        self.pitch = min(max(tilted, self.min_pitch), self.max_pitch)

    def zoom(self, factor: float) -> None:
        """Come `factor` times closer, within the limits of distance."""
        wanted = self.distance / values.size("factor", factor)
        least, most = self.min_distance or 1 / values.MAX_SIZE, self.max_distance or values.MAX_SIZE
        self.distance = min(max(wanted, least), most)

    def fit(self, *shapes: Shapes, margin: float = 1.1) -> None:
        """Aim at some meshes or shapes, and stand where they show whole from every angle."""
        margin = checks.number(0.01, 100)("margin", margin)
        spheres = [sphere for shape in gather(shapes) for sphere in shape.spheres]
        if not spheres:
            return
        self.target = bounds_center(
            [add(at, (r, r, r), side) for at, r in spheres for side in (-1, 1)]
        )
        radius = max(dist(self.target, at) + r for at, r in spheres)
        radius = radius if radius > 1e-90 else 1
        self.distance = radius * margin / sin(radians(self.fov / 2))
        self.min_distance = min(self.distance, CLEARANCE * radius)
        self.max_distance = self.distance * ZOOM_RANGE


camera_check = checks.instance(Camera, "a Camera")
