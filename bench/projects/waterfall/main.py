"""With `?letters=`, a waterfall that is stirred for ever. Without, `stepCost(count)` to call."""

from math import sin
from time import perf_counter
from urllib.parse import parse_qsl

from pyodide.ffi import create_proxy

import mizzle
from js import document, location, window
from mizzle.physics import Gravity, Liquid, Walls, World

SPACING, ROWS, STEPS = 14, 10, 60


def step_cost(count: int) -> float:
    """Milliseconds a step for a pool ten deep, and as wide as `count` makes it."""
    world = World()
    drops = world.add_set(count)
    for k in range(count):
        column, row = divmod(k, ROWS)
        x, y = (column + 0.5 + row % 2 / 2) * SPACING, 720 - (0.5 + 0.866 * row) * SPACING
        drops.add(x, y, 60 * sin(k), radius=SPACING / 2)
    world.forces += [Gravity(500), Liquid(SPACING)]
    world.constraints.append(Walls((count / ROWS + 0.5) * SPACING, 720, bounce=0))
    world.run(10)
    start = perf_counter()
    for _ in range(STEPS):
        world.run(1)
    return (perf_counter() - start) / STEPS * 1000


def stir_for_ever(letters: int) -> None:
    stage = mizzle.waterfall(letters=letters, onto="hr", flow=200).stage
    window.simulated = create_proxy(lambda: stage.time)

    @stage.on_frame
    def stir(_seconds: float) -> None:
        stage.pointer.place(stage.width * (0.5 + 0.45 * sin(1.5 * stage.time)), stage.height - 30)


query = dict(parse_qsl(location.search.removeprefix("?")))
if "letters" in query:
    stir_for_ever(int(query["letters"]))
else:
    window.stepCost = create_proxy(step_cost)
    document.documentElement.dataset.mizzle = "running"
