"""The model that the scene opens with: a trefoil knot of twisted rope. Needs no browser."""

from math import cos, sin, tau

from mizzle.space import Mesh

RINGS, PHONE_RINGS, SIDES = 120, 84, 8
"""At half the width, fewer rings look as smooth."""
LOOP, COIL, ROPE = 2.0, 0.95, 0.44
STRIPES = ["#e9c37f", "#e9c37f", "#e9c37f", "#f3eee2", "#8fb4f0", "#8fb4f0", "#8fb4f0", "#f3eee2"]


def point(along: float, around: float) -> tuple[float, float, float]:
    """On the skin of a rope that coils three times round a ring, which it circles twice."""
    loop, coil = 2 * along, 3 * along
    reach = LOOP + COIL * cos(coil)
    # The rope's cross-section leans by the slope of the coil, to stay square to the rope.
    length = ((2 * reach) ** 2 + (3 * COIL) ** 2) ** 0.5
    out, side = COIL + ROPE * cos(around), ROPE * sin(around) / length
    radial = LOOP + out * cos(coil) - side * 2 * reach * sin(coil)
    forward = -side * 3 * COIL
    z = out * sin(coil) + side * 2 * reach * cos(coil)
    return radial * sin(loop) + forward * cos(loop), radial * cos(loop) - forward * sin(loop), z


def knot(rings: int = RINGS) -> Mesh:
    def index(ring: int, side: int) -> int:
        return ring % rings * SIDES + side % SIDES

    places = [(ring, side) for ring in range(rings) for side in range(SIDES)]
    return Mesh(
        [point(tau * r / rings, tau * s / SIDES) for r, s in places],
        [(index(r, s), index(r, s + 1), index(r + 1, s + 1), index(r + 1, s)) for r, s in places],
        face_colors=[STRIPES[side] for _, side in places],
    )
