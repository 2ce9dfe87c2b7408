"""Coasting to a halt, as a flicked list does."""

from mizzle import checks
from mizzle.motion.limits import finite
from mizzle.motion.springs import Motion
from mizzle.settings import Setting, Tunable

MIN_TIME_CONSTANT = 0.001


class Inertia(Tunable):
    """Speed falls by a factor of e every `time_constant` seconds."""

    time_constant = Setting(checks.number(MIN_TIME_CONSTANT, 3600))

    @checks.options
    def __init__(self, time_constant: float = 0.325) -> None:
        self.time_constant = time_constant

    def motion(
        self, start: float, velocity: float, end: float | None = None, precision: float = 0.1
    ) -> Motion:
        """Coast `velocity × time_constant` further, or land on `end`, starting at `velocity`."""
        start, velocity = finite("start", start), finite("velocity", velocity)
        constant = self.time_constant
        if end is None:
            end = start + velocity * constant
        else:
            end = finite("end", end)
            if velocity and 0 <= (sooner := (end - start) / velocity) < constant:
                constant = max(sooner, MIN_TIME_CONSTANT)  # Brake harder, rather than overshoot.
        # A critically damped spring aimed at the resting place is exactly exponential decay.
        # Aimed anywhere else, it is that decay with a gentle pull added.
        return Motion(start, end, velocity, 1 / constant, 1, precision)

    def __repr__(self) -> str:
        return f"Inertia(time_constant={self.time_constant:g})"
