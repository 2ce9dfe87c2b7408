"""Solid things that particles bounce off."""

from collections.abc import Sequence
from math import copysign, degrees, hypot, inf, sqrt

from mizzle import checks
from mizzle.physics.limits import check_bounded, friction_check
from mizzle.physics.particles import Particles, set_check
from mizzle.settings import Setting, Tunable

MAX_HIT_SPEED = 700.0
"""Pixels a second. A circle that moves faster still sweeps its path, but hits no harder."""

LONGEST_STEP = 120.0
"""Pixels. The search round a circle allows for particles that move this far in a step."""


class Collider(Tunable):
    """A constraint with a surface. `bounce` is the share of speed kept; `friction` is Coulomb's."""

    bounce = Setting(checks.fraction)
    friction = Setting(friction_check)

    @checks.options
    def __init__(self, *, bounce: float = 0.5, friction: float = 0) -> None:
        self.bounce, self.friction = bounce, friction

    def begin(self, steps_left: int) -> None:
        """Called before each step, with the number of steps that this frame still has."""


_surface_check = checks.instance(Collider, "a collider")
_normal_check = checks.number(-2, 2)


def rebound(
    particles: Particles, i: int, surface: Collider, nx: float, ny: float, depth: float
) -> None:
    """Lift particle `i` out of a surface along its unit normal, and bounce it."""
    set_check("particles", particles).check_index("i", i)
    check_bounded(depth=depth)
    normal = _normal_check("nx", nx), _normal_check("ny", ny)
    bounce_off(particles, i, _surface_check("surface", surface), *normal, depth)


def bounce_off(
    particles: Particles,
    i: int,
    surface: Collider,
    nx: float,
    ny: float,
    depth: float,
    moved_by: tuple[float, float] = (0.0, 0.0),
) -> None:
    """`rebound` without its checks. `moved_by` is the surface's move in a step."""
    if i in particles.pinned:
        return
    dt = particles.dt
    vx = particles.x[i] - particles.px[i] - moved_by[0]
    vy = particles.y[i] - particles.py[i] - moved_by[1]
    into = -(vx * nx + vy * ny)
    if into > 0:
        out, along = 0.0, vy * nx - vx * ny
        if surface.bounce:
            # Bounce with the speed at the moment of contact. The speed at the end of the step
            # would add energy, and a ball would never lie still.
            pull = -(particles.pull[0] * nx + particles.pull[1] * ny) * dt * dt
            impact = sqrt(max(0.0, (into + pull / 2) ** 2 - 2 * pull * min(depth, into)))
            out = impact * surface.bounce
            out = out + pull / 2 if out > abs(pull) else 0.0
        if surface.friction:
            along = copysign(max(0.0, abs(along) - surface.friction * (into + out)), along)
        vx, vy = out * nx - along * ny, out * ny + along * nx
        if surface.friction and particles.spin[i]:
            particles.spin[i] = degrees(along / dt / max(1.0, particles.reach(i, nx, ny)))
    x = particles.x[i] = particles.x[i] + nx * depth
    y = particles.y[i] = particles.y[i] + ny * depth
    particles.px[i] = x - vx - moved_by[0]
    particles.py[i] = y - vy - moved_by[1]


class Walls(Collider):
    """The inside of a rectangle whose corner is the origin. With `top=False` it has no lid."""

    width = Setting(checks.distance)
    height = Setting(checks.distance)
    top = Setting(checks.flag)

    @checks.options
    def __init__(
        self,
        width: float,
        height: float,
        *,
        bounce: float = 0.5,
        friction: float = 0.05,
        top: bool = True,
    ) -> None:
        self.width, self.height, self.top = width, height, top
        super().__init__(bounce=bounce, friction=friction)

    def __call__(self, particles: Particles, dt: float) -> None:
        near = particles.largest
        right, bottom = self.width - near, self.height - near
        xs, ys = particles.x, particles.y
        for i in particles.outside(xs, near, right):
            if xs[i] < near:
                self._collide(particles, i, 1.0, 0.0, xs[i])
            if xs[i] > right:
                self._collide(particles, i, -1.0, 0.0, self.width - xs[i])
        for i in particles.outside(ys, near if self.top else -inf, bottom):
            if self.top and ys[i] < near:
                self._collide(particles, i, 0.0, 1.0, ys[i])
            if ys[i] > bottom:
                self._collide(particles, i, 0.0, -1.0, self.height - ys[i])

    def _collide(self, particles: Particles, i: int, nx: float, ny: float, gap: float) -> None:
        depth = particles.reach(i, nx, ny) - gap
        if depth > 0:
            bounce_off(particles, i, self, nx, ny, depth)


class Circle(Collider):
    """A disc that particles cannot enter. Set `x` and `y` and it sweeps there, missing nothing."""

    x = Setting(checks.real)
    y = Setting(checks.real)
    radius = Setting(checks.distance)

    @checks.options
    def __init__(
        self, x: float, y: float, radius: float, *, bounce: float = 0.5, friction: float = 0
    ) -> None:
        self.x, self.y, self.radius = x, y, radius
        super().__init__(bounce=bounce, friction=friction)
        self._from = self._to = (self.x, self.y)

    def begin(self, steps_left: int) -> None:
        x, y = self._from = self._to
        self._to = (x + (self.x - x) / steps_left, y + (self.y - y) / steps_left)

    def __call__(self, particles: Particles, dt: float) -> None:
        (x0, y0), (x1, y1) = self._from, self._to
        moved = hypot(x1 - x0, y1 - y0)
        share = min(1.0, MAX_HIT_SPEED * dt / moved) if moved else 0.0
        moved_by = ((x1 - x0) * share, (y1 - y0) * share)
        outer = self.radius + particles.largest
        pad = outer + LONGEST_STEP
        near = particles.within(
            min(x0, x1) - pad, min(y0, y1) - pad, max(x0, x1) + pad, max(y0, y1) + pad
        )
        xs, ys, from_xs, from_ys = particles.x, particles.y, particles.from_x, particles.from_y
        for i in near:
            # The particle's path through this step, relative to the circle: from a to b.
            ax, ay, bx, by = from_xs[i] - x0, from_ys[i] - y0, xs[i] - x1, ys[i] - y1
            if (ax > outer < bx) or (ax < -outer > bx) or (ay > outer < by) or (ay < -outer > by):
                continue
            nx, ny = _unit(ax, ay)
            limit = self.radius + particles.reach(i, nx, ny)
            if hypot(ax, ay) > limit:
                t = _crossing(ax, ay, bx - ax, by - ay, limit, -1)
                if not 0 <= t <= 1:
                    continue
                nx, ny = _unit(ax + (bx - ax) * t, ay + (by - ay) * t)
            depth = limit - (bx * nx + by * ny)
            if depth > 0:
                bounce_off(particles, i, self, nx, ny, depth, moved_by)


def drawn_clear(
    particles: Particles, circles: Sequence[Circle], blend: float
) -> dict[int, tuple[float, float]]:
    """Where to draw the particles that would show inside a circle, as it stands right now.

    Drawing lags the physics by up to a step, but a circle that follows the pointer does not.
    """
    places: dict[int, tuple[float, float]] = {}
    for circle in circles:
        pad = circle.radius + particles.largest + LONGEST_STEP
        for i in particles.within(circle.x - pad, circle.y - pad, circle.x + pad, circle.y + pad):
            x, y = particles.drawn(i, blend)
            nx, ny = _unit(x - circle.x, y - circle.y)
            reach = particles.reach(i, nx, ny)
            if i in particles.pinned or hypot(x - circle.x, y - circle.y) >= circle.radius + reach:
                continue
            for _ in circles:  # Circles may overlap: go on in one direction until past them all.
                for other in circles:
                    dx, dy, limit = x - other.x, y - other.y, other.radius + reach
                    if hypot(dx, dy) < limit:
                        t = _crossing(dx, dy, nx, ny, limit, 1)
                        x, y = x + nx * t, y + ny * t
            places[i] = (x, y)
    return places


def _unit(x: float, y: float) -> tuple[float, float]:
    length = hypot(x, y)
    return (x / length, y / length) if length else (0.0, -1.0)


def _crossing(x: float, y: float, dx: float, dy: float, radius: float, side: int) -> float:
    """The t at which (x, y) + t (dx, dy) enters (-1) or leaves (1) a circle; -1 for a miss."""
    a, half_b = dx * dx + dy * dy, x * dx + y * dy
    discriminant = half_b * half_b - a * (x * x + y * y - radius * radius)
    return (side * sqrt(discriminant) - half_b) / a if a and discriminant >= 0 else -1.0
