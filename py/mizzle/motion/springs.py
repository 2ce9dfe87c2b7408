"""Damped springs in closed form: any moment costs the same, and no frame rate changes it."""

import math

from mizzle import checks
from mizzle.motion.limits import finite, positive
from mizzle.settings import Tunable

_duration = checks.number(0.001, 3600)
MOST_BOUNCE = 0.99
_bounce = checks.number(-MOST_BOUNCE, MOST_BOUNCE)
_constant = checks.number(1e-6, 1e12)


class Motion:
    """A trajectory from `start` to `end`, in closed form. It lasts `duration` seconds.

    `frequency` is in radians a second. A damping `ratio` of 1 is critical.
    """

    def __init__(
        self,
        start: float,
        end: float,
        velocity: float,
        frequency: float,
        ratio: float,
        precision: float,
    ) -> None:
        self.start, self.end, self.velocity = start, end, velocity
        self._frequency, self._ratio = frequency, ratio
        self._decay = frequency * ratio
        self._damped = frequency * math.sqrt(abs((1 - ratio) * (1 + ratio)))
        self.duration = self._time_to_rest(positive("precision", precision))

    def at(self, t: float) -> tuple[float, float]:
        """The position and velocity after `t` seconds."""
        if type(t) is not float or math.isnan(t):  # The whole check would slow every frame.
            t = finite("t", t)
        if t >= self.duration:
            return self.end, 0.0
        if t <= 0:
            return self.start, self.velocity
        offset, velocity = self._state(t)
        return self.end + offset, velocity

    def _state(self, t: float) -> tuple[float, float]:
        decay, damped, square = self._decay, self._damped, self._frequency**2
        # Under-, critically and overdamped solutions are each a decaying even and odd function.
        # These forms avoid cancellation near critical damping, and overflow far above it.
        if self._ratio < 1:
            envelope = math.exp(-decay * t)
            even, odd = envelope * math.cos(damped * t), envelope * math.sin(damped * t) / damped
        elif self._ratio == 1:
            even = math.exp(-decay * t)
            odd = even * t
        else:
            envelope = math.exp(-square / (decay + damped) * t)
            gap = -math.expm1(-2 * damped * t) / 2
            even, odd = envelope * (1 - gap), envelope * gap / damped
        x, v = self.start - self.end, self.velocity
        return x * even + (v + decay * x) * odd, v * even - (decay * v + square * x) * odd

    def _time_to_rest(self, precision: float) -> float:
        """When its energy, which only falls, can no longer take it `precision` from the end."""

        def moving(t: float) -> bool:
            offset, velocity = self._state(t)
            return math.hypot(offset, velocity / self._frequency) > precision

        if not moving(0):
            return 0.0
        early, late = 0.0, 8 / self._frequency
        while moving(late):
            early, late = late, 2 * late
        for _ in range(10):
            middle = (early + late) / 2
            early, late = (middle, late) if moving(middle) else (early, middle)
        return late


class Spring(Tunable):
    """Give `duration` and `bounce`, or else `stiffness`, `damping` and `mass`.

    `duration` is the time of one undamped swing, about when the spring seems to have arrived.
    A `bounce` of 0 is the fastest that does not overshoot; above, it swings; below, it creeps.
    """

    @checks.options
    def __init__(
        self,
        duration: float | None = None,
        bounce: float | None = None,
        *,
        stiffness: float | None = None,
        damping: float | None = None,
        mass: float | None = None,
    ) -> None:
        self._mass = 1.0 if mass is None else _constant("mass", mass)
        if stiffness is None and damping is None and mass is None:
            seconds = 0.5 if duration is None else _duration("duration", duration)
            bounce = 0 if bounce is None else _bounce("bounce", bounce)
            self._frequency = math.tau / seconds
            self._ratio = 1 - bounce if bounce >= 0 else 1 / (1 + bounce)
        elif duration is None and bounce is None:
            stiffness = 100 if stiffness is None else _constant("stiffness", stiffness)
            critical = 2 * math.sqrt(stiffness * self._mass)
            self._frequency = math.sqrt(stiffness / self._mass)
            self._ratio = 1 if damping is None else _constant("damping", damping) / critical
        else:
            raise ValueError(
                "a Spring takes duration and bounce, or stiffness, damping and mass, not both kinds"
            )

    @property
    def duration(self) -> float:
        return math.tau / self._frequency

    @property
    def bounce(self) -> float:
        return 1 - self._ratio if self._ratio <= 1 else 1 / self._ratio - 1

    @property
    def mass(self) -> float:
        return self._mass

    @property
    def stiffness(self) -> float:
        return self._mass * self._frequency**2

    @property
    def damping(self) -> float:
        return 2 * self._mass * self._frequency * self._ratio

    def motion(
        self, start: float, target: float, velocity: float = 0, precision: float = 0.01
    ) -> Motion:
        """The trajectory to `target`. It ends once it will stay within `precision` of it."""
        return Motion(
            finite("start", start),
            finite("target", target),
            finite("velocity", velocity),
            self._frequency,
            self._ratio,
            precision,
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spring) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> tuple[float, float, float]:
        return self._frequency, self._ratio, self._mass

    def __repr__(self) -> str:
        return f"Spring(duration={self.duration:g}, bounce={self.bounce:g})"
