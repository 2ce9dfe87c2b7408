"""`startEffect("snow 300")` stops what is running, and starts one effect at that size."""

from math import cos, inf, isqrt, sin, sqrt, tau
from typing import Any, Literal

import mizzle
from js import document, window
from mizzle.physics import Breeze, Line
from mizzle.space import Mesh

PAGE = document.querySelector("main")
CARDS = '<div class="card"></div>' * 10
WORDS = "every stone in a dry wall is falling slowly and has been stopped by two others"


def rain(count: int) -> None:
    mizzle.rain(drops=count, seed=1)


def rain_onto(count: int) -> None:
    PAGE.innerHTML = CARDS
    mizzle.rain(drops=count, onto=".card", seed=1)


def snow(count: int) -> None:
    mizzle.snow(flakes=count, seed=1)


def snow_onto(count: int) -> None:
    PAGE.innerHTML = CARDS
    mizzle.snow(flakes=count, onto=".card", seed=1).stage.skip(12)


def confetti(count: int) -> None:
    mizzle.confetti(pieces=count, seed=1)


def waterfall(count: int) -> None:
    fall = mizzle.waterfall(letters=count, flow=300, size=12, seed=1)
    fall.stage.skip(count / 300)


def shatter(count: int) -> None:
    words = WORDS.split()
    size = min(20, sqrt(PAGE.offsetWidth * PAGE.offsetHeight / count) / 2.6)
    prose = " ".join(words[7 * i % len(words)] for i in range(count))
    PAGE.innerHTML = f'<p style="font-size: {size:.0f}px">{prose}</p>'
    mizzle.shatter("p", seed=1)


def animate(count: int) -> None:
    PAGE.innerHTML = '<div class="tile"></div>' * count
    mizzle.animate(".tile", y=120, rotate=180, duration=1.5, repeat=inf, alternate=True)


def draggable(count: int) -> None:
    PAGE.innerHTML = '<div class="card"></div>' + '<div class="tile"></div>' * count
    mizzle.draggable(".card, .tile", bounds=PAGE)


def playback(count: int) -> None:
    PAGE.innerHTML = '<div class="tile turning"></div>' * count
    mizzle.Playback(PAGE).rate = 0.5


def bodies(count: int) -> None:
    stage = mizzle.Stage(gravity=900, seed=1)
    stage.walls(bounce=1)
    stage.umbrella()
    between = stage.random.uniform
    for _ in range(count):
        stage.add("o", between(0, stage.width), between(0, 300), vx=between(-200, 200), spin=90)


def swarm(count: int, **ageing: Any) -> None:
    stage = mizzle.Stage(gravity=400, seed=1)
    glyphs = stage.swarm("*+·", count=count, **ageing)
    glyphs.emit(Line(0, 500, stage.width, 500), rate=count / 1.5, speed=(200, 500), life=1.5)


def sparks(count: int) -> None:
    swarm(count, color=["#fd8", "#f42"], opacity=[1, 0], scale=[1, 0.4])


def cloth(count: int) -> None:
    stage = mizzle.Stage(gravity=900, seed=1)
    stage.apply(Breeze(130))
    rows = isqrt(count * 2 // 3)
    stage.cloth(WORDS, columns=count // rows, rows=rows)


def view_svg(count: int, painter: Literal["svg", "ascii"] = "svg") -> None:
    across = isqrt(count // 2)
    around = count // across
    steps = [(i, j) for i in range(around) for j in range(across)]
    turns = [(tau * i / around, tau * j / across) for i, j in steps]
    vertices = [((2 + cos(v)) * cos(u), (2 + cos(v)) * sin(u), sin(v)) for u, v in turns]
    corners = [((i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)) for i, j in steps]
    faces = [[a % around * across + b % across for a, b in face] for face in corners]
    mizzle.View(PAGE, Mesh(vertices, faces), painter=painter, spin=40)


def view_ascii(count: int) -> None:
    view_svg(count, "ascii")


def start(what: str) -> None:
    global scope  # noqa: PLW0603
    scope.stop()
    PAGE.replaceChildren()
    scope = mizzle.Scope()
    name, count = what.split()
    globals()[name.replace("-", "_")](int(count))


scope = mizzle.Scope()
window.startEffect = start
start("rain 300")
