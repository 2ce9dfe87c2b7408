"""What collisions and rays report."""

from enum import StrEnum
from typing import Any, NamedTuple


class Wall(StrEnum):
    """A side of the stage, as the other party to a collision. It equals its name in lower case."""

    LEFT = "left"
    RIGHT = "right"
    TOP = "top"
    BOTTOM = "bottom"


class Contact(NamedTuple):
    """How fast two things closed, where they met, and the unit normal from first to second."""

    speed: float
    x: float
    y: float
    nx: float
    ny: float


class Hit(NamedTuple):
    """The body, wall or obstacle that a ray met: how far along, where, and its normal there."""

    body: Any
    distance: float
    x: float
    y: float
    nx: float
    ny: float
