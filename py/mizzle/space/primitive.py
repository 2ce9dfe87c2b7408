"""What a painter is given."""

from collections.abc import Sequence

from mizzle.space.lens import ScreenPoint
from mizzle.space.shape import Shape
from mizzle.space.vectors import Vector

AMBIENT = 0.22

Primitive = tuple[int, Sequence[ScreenPoint], Vector | None, float, Shape, Vector | None]
"""A face or a line: its index in the mesh or LINE, corners, colour, shade, shape and outline.

It is a bare tuple because thousands are made for each frame.
"""
