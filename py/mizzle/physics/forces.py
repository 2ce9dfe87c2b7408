"""Forces. Each is called once a step with a whole set of particles."""

from collections.abc import Callable
from math import exp

from mizzle import checks
from mizzle.physics.particles import Particles
from mizzle.settings import Setting, Tunable

Acceleration = Callable[[float, float, float, float], tuple[float, float] | None]


class Gravity(Tunable):
    """The same acceleration everywhere, in pixels a second squared."""

    x = Setting(checks.real)
    y = Setting(checks.real)

    def __init__(self, y: float = 900, x: float = 0) -> None:
        self.x, self.y = x, y

    def __call__(self, particles: Particles, dt: float) -> None:
        particles.accelerate(self.x, self.y)


class Drag(Tunable):
    """Still air: speed falls by a factor of e every `1 / rate` seconds."""

    rate = Setting(checks.number(0, 1000))

    def __init__(self, rate: float = 1) -> None:
        self.rate = rate

    def __call__(self, particles: Particles, dt: float) -> None:
        keep = exp(-self.rate * dt)
        particles.slow(keep, keep)


class Wind(Tunable):
    """Air that moves to the right at `speed`. Sideways velocity nears it at the rate `grip`."""

    speed = Setting(checks.real)
    grip = Setting(checks.number(0, 1000))

    def __init__(self, speed: float, grip: float = 1) -> None:
        self.speed, self.grip = speed, grip

    def __call__(self, particles: Particles, dt: float) -> None:
        keep = exp(-self.grip * dt)
        particles.slow(keep, 1)
        particles.accelerate(self.speed * (1 - keep) / dt, 0)


class Attractor(Tunable):
    """Pulls by the inverse square: `strength` is the acceleration 100 px away. Negative repels.

    Within about `radius` the pull dies away, so a particle that crosses the centre is not flung.
    """

    x = Setting(checks.real)
    y = Setting(checks.real)
    strength = Setting(checks.real)
    radius = Setting(checks.number(1, checks.FAR))

    def __init__(self, x: float, y: float, strength: float = 900, radius: float = 30) -> None:
        self.x, self.y, self.strength, self.radius = x, y, strength, radius

    def __call__(self, particles: Particles, dt: float) -> None:
        cx, cy, soft, pxs, pys = self.x, self.y, self.radius**2, particles.px, particles.py
        scale = self.strength * (100**2 + soft) ** 1.5 / 100 * dt * dt
        for i, (x, y) in enumerate(zip(particles.x, particles.y, strict=True)):
            dx, dy = cx - x, cy - y
            pull = scale * (dx * dx + dy * dy + soft) ** -1.5
            pxs[i] -= dx * pull
            pys[i] -= dy * pull


class Field:
    """A force from a function of one particle: `(x, y, vx, vy)` gives `(ax, ay)`, or None."""

    def __init__(self, function: Acceleration) -> None:
        self.function = checks.function("force", function)

    def __call__(self, particles: Particles, dt: float) -> None:
        xs, ys, pxs, pys = particles.x, particles.y, particles.px, particles.py
        for i in particles.live:
            x, y = xs[i], ys[i]
            result = self.function(x, y, (x - pxs[i]) / dt, (y - pys[i]) / dt)
            if result is None:
                continue
            try:
                ax, ay = result
                finite = ax - ax == ay - ay
            except (TypeError, ValueError):
                finite = False
            if not finite:
                name = f"the result of {getattr(self.function, '__name__', 'a force')}"
                raise checks.refusal(ValueError, name, "two finite numbers (ax, ay)", result)
            particles.push(i, ax, ay)
