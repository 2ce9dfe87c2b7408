"""Forces. Each is called once a step with a whole set of particles."""

from collections.abc import Callable, Mapping
from math import exp, inf, sqrt

from mizzle import checks
from mizzle.physics.limits import MAX_VALUE, rate_check
from mizzle.physics.particles import Particles
from mizzle.settings import Setting, Tunable

Acceleration = Callable[..., tuple[float, float] | None]

MAX_TURN = 0.35
"""Radians of an orbit that one step may cover. Much more, and a close pass would gain energy."""


class Gravity(Tunable):
    """The same acceleration everywhere, in pixels a second squared."""

    x = Setting(checks.real)
    y = Setting(checks.real)

    @checks.options
    def __init__(self, y: float = 900, x: float = 0) -> None:
        self.x, self.y = x, y

    def __call__(self, particles: Particles, dt: float) -> None:
        particles.accelerate(self.x, self.y)


class Drag(Tunable):
    """Still air: speed falls by a factor of e every `1 / rate` seconds."""

    rate = Setting(checks.number(0, 1000))

    @checks.options
    def __init__(self, rate: float = 1) -> None:
        self.rate = rate

    def __call__(self, particles: Particles, dt: float) -> None:
        keep = exp(-self.rate * dt)
        particles.slow(keep, keep)


class Wind(Tunable):
    """Air that moves to the right at `speed`. Sideways velocity nears it at the rate `grip`."""

    speed = Setting(checks.real)
    grip = Setting(checks.number(0, 1000))

    @checks.options
    def __init__(self, speed: float, grip: float = 1) -> None:
        self.speed, self.grip = speed, grip

    def __call__(self, particles: Particles, dt: float) -> None:
        keep = exp(-self.grip * dt)
        particles.slow(keep, 1)
        particles.accelerate(self.speed * (1 - keep) / dt, 0)


class Attractor(Tunable):
    """Pulls by the inverse square: `strength` is the acceleration 100 px away. Negative repels.

    Within about `radius` the pull dies away, so a particle that crosses the centre is not flung.
    A `radius` too small for the step to follow is widened to the smallest that it can.
    """

    x = Setting(checks.real)
    y = Setting(checks.real)
    strength = Setting(checks.real)
    radius = Setting(checks.number(1, checks.FAR))

    @checks.options
    def __init__(self, x: float, y: float, strength: float = 900, radius: float = 30) -> None:
        self.x, self.y, self.strength, self.radius = x, y, strength, radius

    def __call__(self, particles: Particles, dt: float) -> None:
        cx, cy, pxs, pys = self.x, self.y, particles.px, particles.py
        mass, softening = self._plummer(dt)
        scale = mass * dt * dt
        for i, (x, y) in enumerate(zip(particles.x, particles.y, strict=True)):
            dx, dy = cx - x, cy - y
            pull = scale * (dx * dx + dy * dy + softening) ** -1.5
            pxs[i] -= dx * pull
            pys[i] -= dy * pull

    def orbit(self, x: float, y: float, rate: int = 60) -> tuple[float, float]:
        """The velocity at which a particle at (x, y) circles clockwise, on a stage of that rate."""
        if self.strength < 0:
            raise checks.refusal(ValueError, "strength", "0 or more for an orbit", self.strength)
        dx, dy = checks.real("x", x) - self.x, checks.real("y", y) - self.y
        dt = 1 / rate_check("rate", rate)
        mass, softening = self._plummer(dt)
        squared = mass * (dx * dx + dy * dy + softening) ** -1.5
        # A velocity is the last step's, so it lies along a chord of the circle, not the tangent.
        out = squared * dt / 2
        along = sqrt(squared - out * out)
        return dx * out - dy * along, dy * out + dx * along

    def _plummer(self, dt: float) -> tuple[float, float]:
        """The mass and squared softening length of a Plummer sphere that the step can follow."""
        stiffest = (MAX_TURN / dt) ** 2
        # Widen the core and keep the strength at 100 px, unless the core would reach that far.
        room = (100 * stiffest / max(abs(self.strength), 1e-9)) ** (2 / 3) - 1
        softening = max(self.radius**2, 100**2 / max(room, 1))
        mass = self.strength * (100**2 + softening) ** 1.5 / 100
        return mass, max(softening, (abs(mass) / stiffest) ** (2 / 3))


class Field:
    """A force from a function of one particle: `(x, y, vx, vy)` gives `(ax, ay)`, or None."""

    def __init__(self, function: Acceleration) -> None:
        self.function = checks.function("function", function)
        self.only: tuple[Particles, Mapping[int, object]] | None = None
        """The one set to act on, and what to pass as `body` for each of its particles."""

    def __call__(self, particles: Particles, dt: float) -> None:
        function, squared = self.function, dt * dt
        xs, ys, pxs, pys = particles.x, particles.y, particles.px, particles.py
        if self.only:
            own, bodies = self.only
            if particles is not own:
                return

            def function(*state: float) -> tuple[float, float] | None:
                return self.function(*state, body=bodies[i])

        for i in particles.live:
            x, y = xs[i], ys[i]
            if x != x:  # The function has removed it.
                continue
            result = function(x, y, (x - pxs[i]) / dt, (y - pys[i]) / dt)
            if result is None:
                continue
            try:
                ax, ay = result
                if not (-MAX_VALUE < ax < MAX_VALUE and -MAX_VALUE < ay < MAX_VALUE):
                    ax, ay = map(_capped, (ax, ay))
                pxs[i] -= ax * squared
                pys[i] -= ay * squared
            except (TypeError, ValueError):
                name = f"the result of {getattr(self.function, '__name__', 'a force')}"
                accepts = "two finite numbers (ax, ay)"
                raise checks.refusal(ValueError, name, accepts, result) from None


def _capped(acceleration: float) -> float:
    """Clamp it: an inverse-square force is unbounded, and positions must stay finite."""
    if not -inf < acceleration < inf:
        raise ValueError
    return max(-MAX_VALUE, min(MAX_VALUE, acceleration))
