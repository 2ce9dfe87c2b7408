"""From heading, pitch and bank to a rotation, and back."""

from math import atan2, cos, degrees, hypot, radians, sin

from mizzle import checks
from mizzle.space.values import angle
from mizzle.space.vectors import Matrix, Vector


@checks.options
def rotation(heading: float = 0, pitch: float = 0, bank: float = 0) -> Matrix:
    """Bank about z, then pitch about x, then turn to a heading about y."""
    h, p, b = map(radians, (angle("heading", heading), angle("pitch", pitch), angle("bank", bank)))
    sh, ch, sp, cp, sb, cb = sin(h), cos(h), sin(p), cos(p), sin(b), cos(b)
    return (
        *(ch * cb + sh * sp * sb, sh * sp * cb - ch * sb, sh * cp),
        *(cp * sb, cp * cb, -sp),
        *(ch * sp * sb - sh * cb, sh * sb + ch * sp * cb, ch * cp),
    )


def angles(matrix: Matrix) -> Vector:
    """The heading, pitch and bank of a rotation."""
    a, _, c, d, e, f, g, _, i = matrix
    level = hypot(c, i)
    pitch = degrees(atan2(-f, level))
    if level < 1e-9:  # Pointing straight up or down, heading and bank are the same turn.
        return degrees(atan2(-g, a)), pitch, 0.0
    return degrees(atan2(c, i)), pitch, degrees(atan2(d, e))
