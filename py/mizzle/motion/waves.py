"""Endless motion: exponential smoothing, and periodic waves."""

import math
from typing import Literal

from mizzle import checks
from mizzle.motion.curves import RealFunction
from mizzle.motion.limits import extent, finite, positive


@checks.options
def towards(
    value: float, target: float, half_life: float, seconds: float, *, top_speed: float | None = None
) -> float:
    """`value` after `seconds` of closing half its gap to `target` in every `half_life`.

    Where that would be faster than `top_speed`, it goes at that speed instead.
    """
    gap = finite("value", value) - finite("target", target)
    half_life, seconds = extent("half_life", half_life), extent("seconds", seconds)
    if top_speed is not None:
        too_far = abs(gap) - positive("top_speed", top_speed) * half_life / math.log(2)
        cruise = max(too_far, 0) / top_speed
        gap -= math.copysign(top_speed * min(cruise, seconds), gap)
        if cruise > seconds:
            return target + gap
        seconds -= cruise
    return target + gap * math.pow(0.5, seconds / half_life) if half_life else target


def _heartbeat(phase: float) -> float:
    """A strong beat, a weaker one, and a rest."""
    for start, length, height in ((0, 0.2, 1), (0.22, 0.22, 0.6)):
        if start <= phase < start + length:
            return height * math.sin(math.pi * (phase - start) / length) ** 2
    return 0.0


WAVEFORMS: dict[str, RealFunction] = {
    "sine": lambda phase: math.sin(math.tau * phase),
    "triangle": lambda phase: 1 - abs((4 * phase + 1) % 4 - 2),
    "square": lambda phase: 1.0 if phase < 0.5 else -1.0,
    "sawtooth": lambda phase: (2 * phase + 1) % 2 - 1,
    "heartbeat": _heartbeat,
}


@checks.options
def wave(
    shape: Literal["sine", "triangle", "square", "sawtooth", "heartbeat"] = "sine",
    period: float = 1,
) -> RealFunction:
    """A function of seconds that repeats. It spans −1 to 1, or 0 to 1 for a heartbeat."""
    curve, period = WAVEFORMS[checks.one_of(*WAVEFORMS)("shape", shape)], positive("period", period)
    return lambda t: curve(finite("t", t) / period % 1)
