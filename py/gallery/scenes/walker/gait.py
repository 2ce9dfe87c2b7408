"""A walk, as a table and a little geometry. Needs no browser.

Lengths are centimetres and points are complex numbers: x is forward and y is up. Angles are
degrees anticlockwise. A phase is a share of the cycle, counted from one heel's strike.
"""

import cmath
import math
from typing import NamedTuple

CYCLE = 1.75  # Seconds for two steps.
STRIDE = 130
SPEED = STRIDE / CYCLE
TOE_OFF = 0.6

THIGH, SHIN, TOES = 44, 43, 7
HIP = 92.55  # Its mean height.
HEEL, BALL = -5.5 - 7.5j, 13.5 - 7.5j  # From the ankle.
REACH = 31  # How far ahead of the hip the ankle is put down.


class Limbs(NamedTuple):
    """One side of the body. Thigh and arm are measured from hanging, foot and toes from level."""

    thigh: float
    knee: float
    foot: float
    toes: float
    arm: float
    elbow: float


SOLVED = math.nan  # While a foot is down, the ground decides its thigh and knee.

# fmt: off
GAIT = [  # A row for each twentieth of the cycle.
    #     thigh   knee    foot  toes  arm  elbow
    Limbs(SOLVED, SOLVED,   20,   27, -29,  14),  # The heel strikes.
    Limbs(SOLVED, SOLVED,    8,   12, -29,  12),  # The knee gives as it takes the weight.
    Limbs(SOLVED, SOLVED,    0,    0, -26,  11),
    Limbs(SOLVED, SOLVED,    0,    0, -21,  11),
    Limbs(SOLVED, SOLVED,    0,    0, -15,  12),
    Limbs(SOLVED, SOLVED,    0,    0,  -8,  14),  # The body vaults over the ankle.
    Limbs(SOLVED, SOLVED,    0,    0,  -1,  17),
    Limbs(SOLVED, SOLVED, -0.8,    0,   5,  21),  # The heel lifts.
    Limbs(SOLVED, SOLVED,   -3,    0,  10,  24),
    Limbs(SOLVED, SOLVED, -7.3,    0,  13,  28),
    Limbs(SOLVED, SOLVED,  -16,    0,  14,  31),  # The other heel strikes.
    Limbs(SOLVED, SOLVED,  -34,    0,  14,  33),
    Limbs(SOLVED, SOLVED,  -57,  -20,  12,  33),  # The toes push off.
    Limbs(     5,     58,  -66,  -53,   8,  32),
    Limbs(    14,     63,  -54,  -49,   3,  29),
    Limbs(    21,     59,  -34,  -29,  -3,  26),  # The foot skims past the other.
    Limbs(    26,     49,  -18,  -13, -10,  23),
    Limbs(    27,     34,   -3,    3, -17,  20),
    Limbs(  25.5,     18,   11,   18, -23,  18),  # The shin swings out.
    Limbs(    23,      6,   19,   27, -27,  16),
]
# fmt: on


def rotation(degrees: float) -> complex:
    """Multiplying a point by this rotates it."""
    return cmath.rect(1, math.radians(degrees))


def bob(phase: float, lag: float = 0) -> float:
    """From -1, just after either heel strikes, to 1. Loose things follow it with a `lag`."""
    return -math.cos(2 * math.tau * (phase - 0.02 - lag))


def hip_height(phase: float) -> float:
    return HIP + 1.5 * bob(phase)


def limbs(phase: float) -> Limbs:
    """The table, interpolated between its rows."""
    phase %= 1
    row, share = divmod(phase * len(ROWS), 1)
    around = (ROWS[(int(row) + k) % len(ROWS)] for k in (-1, 0, 1, 2))
    between = Limbs(*(_spline(column, share) for column in zip(*around, strict=True)))
    return _planted(between, phase) if phase <= TOE_OFF else between


def _planted(pose: Limbs, phase: float) -> Limbs:
    """Bend the leg so that its foot rolls on one spot: over the heel, the ball, then the tip."""
    if pose.foot >= 0:
        from_sole = HEEL.real - HEEL * rotation(pose.foot)
    else:
        from_sole = BALL.real + TOES - TOES * rotation(pose.toes) - BALL * rotation(pose.foot)
    leg = from_sole + complex(REACH - STRIDE * phase, -hip_height(phase))
    lead = _law_of_cosines(THIGH, abs(leg), SHIN)
    return pose._replace(
        thigh=math.degrees(cmath.phase(leg * 1j)) + lead,
        knee=180 - _law_of_cosines(THIGH, SHIN, abs(leg)),
    )


def _law_of_cosines(a: float, b: float, opposite: float) -> float:
    """The angle between two sides of a triangle."""
    return math.degrees(math.acos((a * a + b * b - opposite * opposite) / (2 * a * b)))


def _spline(values: tuple[float, ...], t: float) -> float:
    """A monotone cubic between the middle two of four values. It never overshoots."""
    before, start, end, after = values
    rise = end - start
    out, into = (
        2 * rise * other / (rise + other) if rise * other > 0 else 0
        for other in (start - before, after - end)
    )
    return start + rise * t * t * (3 - 2 * t) + t * (1 - t) * (out * (1 - t) - into * t)


ROWS = [_planted(row, k / len(GAIT)) if math.isnan(row.knee) else row for k, row in enumerate(GAIT)]


def joints(phase: float) -> dict[str, float]:
    """Each part's angle to the part that it hangs from, which is what nested elements need."""
    side = limbs(phase)
    lean = -3 + 0.7 * bob(phase, 0.06)
    return {
        "torso": lean,
        "head": 2 - 1.2 * bob(phase, 0.1),
        "scarf": 24 + 7 * bob(phase, 0.06),
        "fringe": -8 + 16 * bob(phase, 0.17),
        "upper-arm": side.arm - lean,
        "forearm": side.elbow,
        "hand": 0.5 * (limbs(phase - 0.1).elbow - 20),
        "thigh": side.thigh - lean,
        "shin": -side.knee,
        "foot": side.foot - side.thigh + side.knee,
        "toes": side.toes - side.foot,
    }
