"""A face of a mesh, ready to be sorted and lit."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mizzle.space.vectors import Vector

Pick = Callable[[Any], Any]
"""Takes the corners of one face or line from a list with an item for each vertex."""


class Facet(NamedTuple):
    """A face that has some area. Its plane is where `normal · point` equals `offset`."""

    nx: float
    ny: float
    nz: float
    offset: float
    key: int
    """Its index in `Mesh.faces`."""
    pick: Pick
    center: Vector
    rgb: Vector | None
    boundary: list[tuple[int, int]] | None = None
    """For a piece cut from a face: its edges that lie on the face's outline."""
