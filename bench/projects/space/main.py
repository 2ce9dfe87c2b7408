"""`show(text, painter)` turns a model, as peers/space.html does. `field(wire)` flies cubes."""

from typing import Literal

from pyodide.ffi import create_proxy

from js import document, window
from mizzle import View
from mizzle.space import Camera, box, load_obj

DEPTH = 30


def show(text: str, painter: Literal["svg", "ascii"], spin: float = 40) -> None:
    View("#view", load_obj(text), painter=painter, spin=spin, columns=160, rows=60)


def field(wire: bool) -> None:
    view = View("#view", painter="ascii", columns=160, rows=60, camera=Camera(fov=60), seed=1)
    cubes, between = view.add(box(), wire=wire), view.random.uniform
    # Each keeps to its own line of sight, so that all hundred are in the picture all the time.
    rays = [(between(-0.7, 0.7), between(-0.5, 0.5), between(0, DEPTH)) for _ in range(100)]

    @view.on_frame
    def fly(seconds: float) -> None:
        cubes.turn(40 * seconds, 25 * seconds)
        depths = [(x, y, 4 + (start - 8 * view.time) % DEPTH) for x, y, start in rays]
        cubes.copies = [(x * depth, y * depth, 5 - depth) for x, y, depth in depths]


window.show, window.field = create_proxy(show), create_proxy(field)
document.documentElement.dataset.mizzle = "running"
