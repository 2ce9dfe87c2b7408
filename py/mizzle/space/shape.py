"""A mesh in the world: where it is, how it is turned, and how it looks."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict

from mizzle import checks
from mizzle.settings import Setting, Tunable
from mizzle.space import values
from mizzle.space.angles import angles, rotation
from mizzle.space.mesh import Mesh
from mizzle.space.values import Color
from mizzle.space.vectors import Matrix, Vector, add, apply, multiply

Wire = bool | Literal["front"]


def _glyph(name: str, value: object) -> str:
    if not (isinstance(value, str) and len(value) == 1 and " " <= value <= "~"):
        raise checks.refusal(ValueError, name, "one printable ASCII character", value)
    return value


class ShapeOptions(TypedDict, total=False):
    """The options of a `Shape`, for editors to offer where they are passed on."""

    position: Vector
    heading: float
    pitch: float
    bank: float
    scale: float
    copies: Sequence[Vector] | None
    color: Color | None
    outline: Color | None
    wire: Wire
    glyph: str | None
    two_sided: bool
    lit: bool
    layer: int
    visible: bool
    exact: bool


class Shape(Tunable):
    """With `copies`, it is drawn at each of those offsets, and they all share one rotation."""

    mesh = Setting(checks.instance(Mesh, "a Mesh, such as box() or load_obj(text)"))
    position = Setting(values.point)
    heading = Setting(values.angle)
    pitch = Setting(values.angle)
    bank = Setting(values.angle)
    scale = Setting(values.size)
    copies: Setting[Sequence[Vector] | None] = Setting(checks.optional(values.points))
    color = Setting(values.color)
    outline = Setting(values.color)
    wire: Setting[Wire] = Setting(checks.one_of(False, True, "front"))
    glyph = Setting(checks.optional(_glyph))
    two_sided = Setting(checks.flag)
    lit = Setting(checks.flag)
    layer = Setting(checks.whole(-1000, 1000))
    visible = Setting(checks.flag)
    exact = Setting(checks.flag)

    @checks.options
    def __init__(
        self,
        mesh: Mesh,
        *,
        position: Vector = (0, 0, 0),
        heading: float = 0,
        pitch: float = 0,
        bank: float = 0,
        scale: float = 1,
        copies: Sequence[Vector] | None = None,
        color: Color | None = None,
        outline: Color | None = None,
        wire: Wire = False,
        glyph: str | None = None,
        two_sided: bool = False,
        lit: bool = True,
        layer: int = 0,
        visible: bool = True,
        exact: bool = True,
    ) -> None:
        self.mesh, self.position, self.scale, self.copies = mesh, position, scale, copies
        self.heading, self.pitch, self.bank = heading, pitch, bank
        self.color, self.outline, self.wire, self.glyph = color, outline, wire, glyph
        self.two_sided, self.lit, self.layer, self.visible = two_sided, lit, layer, visible
        self.exact = exact

    @property
    def matrix(self) -> Matrix:
        return rotation(self.heading, self.pitch, self.bank)

    @property
    def places(self) -> list[Vector]:
        """Where the mesh's origin is, for each copy."""
        if self.copies is None:
            return [self.position]
        x, y, z = self.position
        return [(x + dx, y + dy, z + dz) for dx, dy, dz in self.copies]

    @property
    def spheres(self) -> list[tuple[Vector, float]]:
        """The bounding sphere of each copy."""
        center, radius = apply(self.matrix, self.mesh.center), self.mesh.radius * self.scale
        return [(add(place, center, self.scale), radius) for place in self.places]

    def turn(self, across: float, down: float = 0) -> None:
        """Roll it like a trackball: by degrees about the world's y, and then its x."""
        about_y = rotation(heading=values.angle("across", across))
        about_x = rotation(pitch=values.angle("down", down))
        turned = multiply(about_x, multiply(about_y, self.matrix))
        self.heading, self.pitch, self.bank = angles(turned)


Shapes = Shape | Mesh | Iterable[Shape | Mesh]


def gather(shapes: object) -> list[Shape]:
    """The shapes that an argument stands for."""
    if isinstance(shapes, Shape):
        return [shapes]
    if isinstance(shapes, Mesh):
        return [Shape(shapes)]
    accepts = "a Mesh, such as box() or load_obj(text), a Shape, or a list of them"
    return [shape for each in checks.listed("shapes", shapes, accepts) for shape in gather(each)]
