"""Rigid shapes, and the points at which two of them meet. Speeds here are per step."""

from math import cos, hypot, sin

Touch = tuple[float, float, float, float, float]
"""A point (x, y), the unit normal there from the first solid to the second, and the gap."""


class Solid:
    """A box grown by a radius. One with no `mobility` does not move."""

    __slots__ = (
        *("anchor", "angle", "bottom", "cells", "cos", "creeping", "depth", "extent"),
        *("grounded", "half_height"),
        *("half_width", "index", "leaners", "left", "mobility", "nudge_turn", "nudge_x"),
        *("nudge_y", "radius", "right", "sin", "still", "top", "turn", "turnability"),
        *("vx", "vy", "x", "y"),
    )

    def __init__(self, index: int) -> None:
        self.index = index
        self.mobility = self.turnability = 0.0
        self.vx = self.vy = self.turn = self.nudge_x = self.nudge_y = self.nudge_turn = 0.0
        self.grounded = True
        """Whether it is fixed, or on or about to land on something grounded."""
        self.depth = 0.0
        """Its deepest overlap in this step."""
        self.still = 0
        """Steps for which it has stayed by its anchor."""
        self.creeping = 0
        """Steps awake since it last moved at any speed."""
        self.anchor = (0.0, 0.0, 0.0)
        self.cells: list[int] = []
        """Where it is filed while it lies asleep."""
        self.leaners: set[Solid] = set()
        """Sleepers that must wake if it moves."""
        self.place(0, 0, 0, 0, 0, 0)

    def place(
        self, x: float, y: float, angle: float, radius: float, half_width: float, half_height: float
    ) -> None:
        """`angle` is in radians."""
        self.x, self.y, self.angle = x, y, angle
        self.radius, self.half_width, self.half_height = radius, half_width, half_height
        self.cos, self.sin = c, s = cos(angle), sin(angle)
        self.extent = hypot(half_width, half_height)
        c, s = abs(c), abs(s)
        across = half_width * c + half_height * s + radius
        down = half_width * s + half_height * c + radius
        self.left, self.right, self.top, self.bottom = x - across, x + across, y - down, y + down

    def local(self, x: float, y: float) -> tuple[float, float]:
        dx, dy = x - self.x, y - self.y
        return dx * self.cos + dy * self.sin, dy * self.cos - dx * self.sin

    def distance(self, x: float, y: float) -> float:
        u, v = self.local(x, y)
        out = hypot(max(0.0, abs(u) - self.half_width), max(0.0, abs(v) - self.half_height))
        return out - self.radius


def against_wall(solid: Solid, nx: float, ny: float, offset: float, margin: float) -> list[Touch]:
    """Where a solid nears the wall whose inward normal is n, and on which p · n is `offset`."""
    ux, uy = solid.cos * solid.half_width, solid.sin * solid.half_width
    vx, vy = -solid.sin * solid.half_height, solid.cos * solid.half_height
    corners = {(ux + vx, uy + vy), (ux - vx, uy - vy), (vx - ux, vy - uy), (-ux - vx, -uy - vy)}
    touches = []
    for dx, dy in corners:
        x, y = solid.x + dx - nx * solid.radius, solid.y + dy - ny * solid.radius
        gap = x * nx + y * ny - offset
        if gap < margin:
            touches.append((x, y, nx, ny, gap))
    return sorted(touches) if ny else sorted(touches, key=lambda touch: touch[1])


def between(a: Solid, b: Solid, margin: float) -> list[Touch]:
    """Up to two points at which solids are within `margin`, in an order that lasts.

    The face that separates them best is the reference, and the other's nearest face is clipped
    to it. This is the innermost loop, so it is written out flat.
    """
    dx, dy = b.x - a.x, b.y - a.y
    ac, an, bc, bn = a.cos, a.sin, b.cos, b.sin
    aw, ah, bw, bh = a.half_width, a.half_height, b.half_width, b.half_height
    along, across = abs(ac * bc + an * bn), abs(ac * bn - an * bc)
    radii = a.radius + b.radius
    limit = margin + radii
    a_y = abs(dy * ac - dx * an) - ah - bw * across - bh * along
    b_y = abs(dy * bc - dx * bn) - bh - aw * across - ah * along
    if a_y > limit or b_y > limit:
        return []
    a_x = abs(dx * ac + dy * an) - aw - bw * along - bh * across
    b_x = abs(dx * bc + dy * bn) - bw - aw * along - ah * across
    if a_x > limit or b_x > limit:
        return []

    sign = 1.0
    if (max(b_y, b_x)) > (max(a_y, a_x)) + 0.05:
        a, sign, dx, dy, a_x, a_y = b, -1.0, -dx, -dy, b_x, b_y
        ac, an, aw, ah, bc, bn, bw, bh = bc, bn, bw, bh, ac, an, aw, ah
    if a_x > a_y:
        nx, ny, face, half = ac, an, aw, ah
    else:
        nx, ny, face, half = -an, ac, ah, aw
    out = dx * nx + dy * ny
    if out < 0:
        nx, ny, out = -nx, -ny, -out

    # The other's nearest face, in the reference's terms: t runs along it, and h is above it.
    un, ut = bc * nx + bn * ny, bn * nx - bc * ny
    t, h = dy * nx - dx * ny, out - face
    if un * un > ut * ut:
        step = -bw if un > 0 else bw
        t, h, dt, dh = t + ut * step, h + un * step, un * bh, -ut * bh
    else:
        step = -bh if ut < 0 else bh
        t, h, dt, dh = t + un * step, h - ut * step, ut * bw, un * bw
    if dt < 0:
        dt, dh = -dt, -dh
    first, last = t - dt, t + dt
    ox, oy = a.x + nx * face, a.y + ny * face

    if first > half or last < -half:  # Corner to corner.
        corner, beyond, h = (
            (half, first - half, h - dh) if first > half else (-half, last + half, h + dh)
        )
        length = hypot(beyond, h)
        if length > limit:
            return []
        mx, my = (nx * h - ny * beyond) / length, (ny * h + nx * beyond) / length
        x, y = ox - ny * corner + mx * a.radius, oy + nx * corner + my * a.radius
        return [(x, y, mx * sign, my * sign, length - radii)]

    slope = dh / dt if dt else 0.0
    if first < -half:
        first = -half
    if last > half:
        last = half
    ox, oy = ox + nx * a.radius, oy + ny * a.radius
    touches = []
    for at in (
        (first,) if last - first < 0.1 else (first, last) if 0.37 * nx > ny else (last, first)
    ):
        gap = h + (at - t) * slope - radii
        if gap < margin:
            touches.append((ox - ny * at, oy + nx * at, nx * sign, ny * sign, gap))
    return touches
