"""A face of a mesh, ready to be sorted and lit."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mizzle.space.vectors import Vector

LINE, BOUNDARY = -1, -2
"""In place of a face's index: a line of its own, or the outline of a face that was cut."""

Pick = Callable[[Any], Any]
"""Takes the corners of one face or line from a list with an item for each vertex."""


class Facet(NamedTuple):
    """A face that has some area. Its plane is where `normal · point` equals `offset`.

    A line has a zero normal and a negative offset, so that every eye is in front of it.
    """

    nx: float
    ny: float
    nz: float
    offset: float
    key: int
    """Its index in `Mesh.faces`, or LINE."""
    pick: Pick
    rgb: Vector | None
    boundary: list[tuple[int, int]] | None
    """For a line or a piece cut from a face: its edges that lie on the outline of the whole."""
    center: Vector
    radius: float
    area: float

    def flipped(self) -> "Facet":
        return Facet(-self.nx, -self.ny, -self.nz, -self.offset, *self[4:])
