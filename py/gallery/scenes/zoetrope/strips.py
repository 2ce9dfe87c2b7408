"""The zoetrope's strips. Each draws one moment of a loop, from 0 to 1, on a card 100 by 130."""

from math import cos, pi, radians, sin, tau

INK, PAPER, RED, GOLD, BLUE = "#16224a", "#f6ecd3", "#c43d38", "#eba92c", "#7fa5dc"
RUST, SKIN = "#a9532b", "#f0bf9a"


def shape(path: str, color: str) -> str:
    return f'<path d="{path}" fill="{color}"/>'


def line(path: str, color: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>'


def oval(x: float, y: float, across: float, down: float, color: str) -> str:
    return f'<ellipse cx="{x:.1f}" cy="{y:.1f}" rx="{across:.1f}" ry="{down:.1f}" fill="{color}"/>'


def dot(x: float, y: float, radius: float, color: str) -> str:
    return oval(x, y, radius, radius, color)


def put(x: float, y: float, angle: float, *parts: str, squash: float = 1) -> str:
    """Parts moved to a place and turned. Squashed, they keep their area."""
    moved = f"translate({x:.1f} {y:.1f}) rotate({angle:.1f}) scale({1 / squash:.2f} {squash:.2f})"
    return f'<g transform="{moved}">{"".join(parts)}</g>'


def limb(x: float, y: float, color: str, *bones: tuple[float, float, float]) -> str:
    """Bones end to end: each a length, a width, and an angle forward from straight down."""
    drawn = ""
    for length, width, angle in bones:
        dx, dy = length * sin(radians(angle)), length * cos(radians(angle))
        drawn += line(f"M{x:.1f} {y:.1f}l{dx:.1f} {dy:.1f}", color, width)
        x, y = x + dx, y + dy
    return drawn


def arc(t: float) -> float:
    """The height of something thrown at 0 that lands at 1."""
    return max(0.0, 4 * t * (1 - t))


def puddle(t: float) -> str:
    """A child with an umbrella jumps in a puddle."""
    since = (t - 0.66) % 1
    air, crouch = arc(t / 0.66), arc(since / 0.34)
    rain = "".join(
        line(f"M{x} {(t + k * 0.38) % 1 * 120 - 6:.1f}v7", BLUE, 1.6)
        for k, x in enumerate((9, 17, 27, 72, 83, 91))
    )
    splash = "".join(
        dot(50 + reach * (0.3 + since), 116 - rise * arc(since / 0.7), 3.4 - 3 * since, "#4d7cc4")
        for reach, rise in ((-42, 20), (-30, 34), (-21, 16), (24, 20), (33, 36), (43, 24))
        if since < 0.7
    )
    boot = shape("M-4 -2h8v7q6 0 6 5H-4z", RED)
    legs = "".join(
        put(x, -22, kick * air, line("M0 0V13", INK, 3.4), put(0, 12, 0, boot))
        for x, kick in ((-6, 42), (5, -38))
    )
    umbrella = put(
        13, -38, -10 + 9 * sin(tau * t),
        line("M0 -43V3q0 4 4 3", INK, 1.8),
        put(
            0, -40, 0,
            shape("M-28 17Q-24 0 0 0T28 17q-7-5-14 0q-7-5-14 0q-7-5-14 0q-7-5-14 0", RED),
            shape("M0 0Q-12 4-14 17q7-5 14 0zM0 0Q24 0 28 17q-7-5-14 0Q12 4 0 0", "#96282e"),
            squash=1 + 0.12 * sin(tau * t),
        ),
    )  # fmt: skip
    child = (
        legs,
        umbrella,
        limb(-5, -39, GOLD, (14, 6, -30 - 75 * air)),
        shape(f"M-6 -45H6L{14 + 3 * air:.1f} -20Q0 -15 {-14 - 3 * air:.1f} -20z", GOLD),
        line("M4 -39l8 3", GOLD, 6) + dot(13, -37, 2.8, SKIN),
        dot(1, -34, 1.1, INK) + dot(1, -27, 1.1, INK),
        dot(-1, -51, 10.5, GOLD) + dot(1, -50, 7.6, SKIN),
        shape("M-6 -52q4-9 13-2q-7-1-13 2", INK),
        dot(-1, -50.5, 1.1, INK) + dot(5, -50.5, 1.1, INK),
        oval(2, -46, 2, 0.8 + 1.2 * air, RED),
    )
    water = oval(50, 118, 38, 6, BLUE) + oval(50, 118, 10 + 26 * since, 1 + 4 * since, "#a9c4ea")
    return rain + water + put(48, 118 - 28 * air, 0, *child, squash=1 - 0.14 * crouch) + splash


def hare(t: float) -> str:
    """A hare bounds along under the moon."""
    a = tau * t

    def legs(lag: float, color: str) -> str:
        hind, fore = sin(a + 0.3 - lag), sin(a - 0.3 - lag)
        thigh, shin, foot = (
            (11, 11, 15 - 60 * hind),
            (10, 5, -40 - 45 * hind),
            (12, 4.4, 10 - 85 * hind),
        )
        return limb(-12, 2, color, thigh, shin, foot) + limb(
            12, 3, color, (10, 5.5, 15 + 55 * fore), (11, 3.6, 20 + 75 * fore)
        )

    ear = oval(0, -13, 4, 14, RUST) + oval(0, -13, 1.7, 9.5, SKIN)
    flop = -42 + 22 * sin(a - 2.4)
    head = put(
        19, -10, 12 * cos(a),
        put(-2, -3, flop - 20, oval(0, -13, 3.6, 13, "#7a3820")),
        put(0, -3, flop, ear),
        shape("M-7 0Q-6 -9 3 -7Q11 -5 14 2Q12 7 2 7Q-6 7 -7 0", RUST),
        dot(4, -1.5, 2.3, PAPER) + dot(4.5, -1.5, 1.4, INK) + dot(13.4, 1.6, 1.5, INK),
    )  # fmt: skip
    long = 19 + 2 * sin(a)
    back = shape(
        f"M{-long:.1f} 2C-22 -17 4 {-15 + 4 * sin(a):.1f} 18 -9Q23 8 4 9Q-16 12 {-long:.1f} 2", RUST
    )
    body = legs(0.45, "#7a3820"), dot(-long - 1, -5, 5, "#fff"), back, legs(0, RUST), head
    grass = "".join(
        put(((k - 2 * t) % 2) * 60 - 10, 115, 0, line("M-2 0l-3-6M0 0v-9M2 0l3-6", INK, 1.6))
        for k in (0, 1)
    )
    sky = dot(50, 56, 40, "#f3d288")
    ground = shape("M0 114H100V130H0z", INK)
    return sky + grass + ground + put(48, 79 - 14 * sin(a), -20 * cos(a), *body)


def seal(t: float) -> str:
    """A sea lion bounces a ball on its nose, and applauds itself."""
    nod = cos(pi * t) ** 6
    clap = sin(2 * tau * t)
    quarters = shape("M0 0V-11A11 11 0 0 1 11 0zM0 0V11A11 11 0 0 1-11 0z", RED)
    ball = put(
        60, 54 - 40 * arc(t), 0, put(0, 0, 180 * t, dot(0, 0, 11, GOLD), quarters),
        squash=1 - 0.2 * nod**6,
    )  # fmt: skip
    flipper = "M-3 0Q-5 12 3 21Q7 10 4 0z"
    tail = put(24, 106, 25 * sin(tau * t), shape("M4 3Q-8 2-15-9q7-1 10 3q-1-7 3-11Q3-8 7-3z", INK))
    y = 57 + 6 * nod
    body = shape(
        f"M22 110Q24 97 40 92Q50 88 49 {y + 18:.1f}Q49 {y + 7:.1f} 57 {y + 1:.1f}"
        f"q5-3 6 3q1 7 4 14Q77 100 64 110z",
        INK,
    )
    face = put(
        0, y, 0,
        dot(55, 12, 2.3, PAPER) + dot(55.4, 11.3, 1.3, INK),
        line("M62 5l8-3M63 7l8 1M56 4l-7-3", INK, 0.8),
        line("M50 23q9 4 18-2", RED, 4),
    )  # fmt: skip
    tub = shape("M18 110H80l3 16H15z", RED) + line(
        "M20 123l10-10 10 10 9-10 9 10 10-10 10 10", PAPER, 1.6
    )
    return (
        put(65, 90, -95 - 22 * clap, shape(flipper, INK))
        + tail + tub + body + face + line("M17 110H81", GOLD, 3)
        + put(59, 95, -62 + 26 * clap, shape(flipper, "#44588f"))
        + ball
    )  # fmt: skip


STRIPS = {"puddle": puddle, "hare": hare, "seal": seal}
