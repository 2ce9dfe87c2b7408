"""Three ways to step a force that has no closed form, for comparing and for teaching."""

from collections.abc import Callable, Iterator

from mizzle import checks
from mizzle.motion.curves import RealFunction
from mizzle.motion.limits import finite, positive

State = tuple[float, float]


def _euler(acceleration: RealFunction, x: float, v: float, dt: float) -> State:
    return x + v * dt, v + acceleration(x) * dt


def _semi_implicit(acceleration: RealFunction, x: float, v: float, dt: float) -> State:
    v += acceleration(x) * dt
    return x + v * dt, v


def _verlet(acceleration: RealFunction, x: float, v: float, dt: float) -> State:
    x, v = _semi_implicit(acceleration, x, v - acceleration(x) * dt / 2, dt)
    return x, v + acceleration(x) * dt / 2


METHODS: dict[str, Callable[[RealFunction, float, float, float], State]] = {
    "euler": _euler,
    "semi-implicit": _semi_implicit,
    "verlet": _verlet,
}


@checks.options
def integrate(
    acceleration: RealFunction,
    start: float,
    velocity: float = 0,
    *,
    step: float,
    method: str = "verlet",
) -> Iterator[State]:
    """The position and velocity now and after every `step` seconds, under `acceleration(x)`."""
    advance = METHODS[checks.one_of(*METHODS)("method", method)]
    checks.function("acceleration", acceleration)
    step = positive("step", step)

    def states(state: State) -> Iterator[State]:
        while True:
            yield state
            state = advance(acceleration, *state, step)

    return states((finite("start", start), finite("velocity", velocity)))
