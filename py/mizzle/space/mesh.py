"""Vertices and the faces between them, with normals and bounds cached between frames."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from math import dist
from operator import index, itemgetter

from mizzle import checks
from mizzle.space import values
from mizzle.space.facet import Facet
from mizzle.space.partition import Partition
from mizzle.space.parts import Parts, find_parts
from mizzle.space.polygon import measure
from mizzle.space.steps import Steps, batches, between, finish
from mizzle.space.values import Color
from mizzle.space.vectors import Vector, add, bounds, bounds_center


class Mesh:
    """Faces list their vertices counter-clockwise, seen from outside, and may be concave.

    `colors` has one for each vertex and `face_colors` one for each face. `lines` are pairs of
    vertices, joined by a line. A mesh is not changed once made.
    """

    @checks.options
    def __init__(
        self,
        vertices: Iterable[Sequence[float]],
        faces: Iterable[Sequence[int]] = (),
        colors: Iterable[Color | None] | None = None,
        *,
        face_colors: Iterable[Color | None] | None = None,
        lines: Iterable[Sequence[int]] = (),
    ) -> None:
        self.vertices = list(values.points("vertices", vertices))
        self.faces = self._indices("faces", faces, "three or more", lambda count: count >= 3)
        self.lines = self._indices("lines", lines, "two", lambda count: count == 2)
        self.colors = _colors("colors", colors, len(self.vertices), "vertex")
        self.face_colors = _colors("face_colors", face_colors, len(self.faces), "face")
        self._partitions: dict[tuple[bool, bool], Partition] = {}

    @classmethod
    def trusted(
        cls,
        vertices: list[Vector],
        faces: list[tuple[int, ...]],
        colors: Sequence[Vector | None] | None = None,
    ) -> "Mesh":
        """For a loader that has checked everything itself."""
        mesh = cls(())
        mesh.vertices, mesh.faces = vertices, faces
        mesh.colors = None if colors is None else list(colors)
        return mesh

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.vertices):,} vertices and {len(self.faces):,} faces>"

    @cached_property
    def center(self) -> Vector:
        """The centre of the bounding box of the vertices in use."""
        return bounds_center(self._used)

    @cached_property
    def radius(self) -> float:
        """How far it reaches from its `center`."""
        center = self.center
        return max([dist(center, vertex) for vertex in self._used])

    @cached_property
    def size(self) -> Vector:
        """The width, height and depth of that box."""
        low, high = bounds(self._used)
        return add(high, low, -1)

    @cached_property
    def area(self) -> float:
        """Of all its faces."""
        return sum(facet.area for facet in self.facets)

    @property
    def closed(self) -> bool:
        """Whether it has no holes or loose sheets, through which the back of a face could show."""
        return self.parts.closed

    @cached_property
    def edges(self) -> list[tuple[int, int]]:
        """The sides of the faces, each once."""
        return list(dict.fromkeys(edge for sides in self.sides for edge in sides))

    @cached_property
    def sides(self) -> list[list[tuple[int, int]]]:
        """The edges of each face."""
        return [
            [(a, b) if a < b else (b, a) for a, b in zip(face, (*face[1:], face[0]), strict=True)]
            for face in self.faces
        ]

    @cached_property
    def parts(self) -> Parts:
        return finish(self._find_parts())

    @property
    def facets(self) -> list[Facet]:
        return self.parts.facets

    @cached_property
    def color_count(self) -> int:
        """How many different colours its faces have."""
        return len({facet.rgb for facet in self.facets})

    def partition(self, *, exact: bool = True, two_sided: bool = False) -> Partition:
        exact, two_sided = checks.flag("exact", exact), checks.flag("two_sided", two_sided)
        return finish(self._partition(exact=exact, two_sided=two_sided))

    def preparing(self) -> Steps[None]:
        """Do, a little at a time, what its first picture would do at once."""
        self.parts = yield from between(0, 0.6, self._find_parts())
        yield from between(0.6, 1, self._partition(exact=True, two_sided=not self.closed))

    def _find_parts(self) -> Steps[Parts]:
        facets = []
        for done, keys in batches(range(len(self.faces))):
            yield 0.4 * done
            for key in keys:
                pick = itemgetter(*self.faces[key])
                if measured := measure(pick(self.vertices)):
                    plane, center, radius, area = measured
                    color = self._color(key)
                    facets.append(Facet(*plane, key, pick, color, None, center, radius, area))
        return (yield from between(0.4, 1, find_parts(self.vertices, self.faces, facets)))

    def _partition(self, *, exact: bool, two_sided: bool) -> Steps[Partition]:
        two_sided = two_sided or (exact, True) in self._partitions  # That one serves for both.
        if (exact, two_sided) not in self._partitions:
            made = Partition(self.vertices, self.parts, self.lines, self.center, self.radius)
            yield from made.build(exact=exact, two_sided=two_sided)
            self._partitions[exact, two_sided] = made
        return self._partitions[exact, two_sided]

    @cached_property
    def _used(self) -> list[Vector]:
        used = set().union(*self.faces, *self.lines)
        return [self.vertices[i] for i in used] or self.vertices or [(0.0, 0.0, 0.0)]

    def _color(self, key: int) -> Vector | None:
        if self.face_colors and self.face_colors[key]:
            return self.face_colors[key]
        if self.colors and (own := [rgb for i in self.faces[key] if (rgb := self.colors[i])]):
            red, green, blue = (sum(channel) / len(own) for channel in zip(*own, strict=True))
            return red, green, blue
        return None

    def _indices(
        self, name: str, groups: object, how_many: str, fits: Callable[[int], bool]
    ) -> list[tuple[int, ...]]:
        checked, count = [], len(self.vertices)
        accepts = f"{how_many} indices of the {count:,} vertices, counted from 0"
        for k, group in enumerate(checks.listed(name, groups)):
            try:
                indices = tuple(map(index, group))
            except TypeError:
                raise checks.refusal(TypeError, f"{name}[{k}]", accepts, group) from None
            if not fits(len(indices)) or min(indices) < 0 or max(indices) >= count:
                raise checks.refusal(ValueError, f"{name}[{k}]", accepts, group)
            checked.append(indices)
        return checked


def _colors(name: str, colors: object, count: int, owner: str) -> list[Vector | None] | None:
    if colors is None:
        return None
    given = checks.listed(name, colors)
    if len(given) != count:
        raise ValueError(f"{name} must have one for each {owner}: {count:,}, not {len(given):,}")
    return [values.optional_rgb(f"{name}[{k}]", each) for k, each in enumerate(given)]


@checks.options
def box(width: float = 1, height: float | None = None, depth: float | None = None) -> Mesh:
    """A box about the origin: a cube, unless it is given a height or depth."""
    x = values.size("width", width) / 2
    y = x if height is None else values.size("height", height) / 2
    z = x if depth is None else values.size("depth", depth) / 2
    return Mesh(
        [(i, j, k) for i in (-x, x) for j in (-y, y) for k in (-z, z)],
        [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)],
    )
