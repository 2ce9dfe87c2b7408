"""Wave: a view with no shapes is a plain grid of text. Each digit is the wave's height there."""

from math import sin, tau

import mizzle
from gallery.controls import Range
from gallery.scene import Scene
from mizzle.space import Grid

CONTROLS = [
    Range("speed", 20, -60, 60, unit="columns/s", step=2),
    Range("length", 104, 12, 200, unit="columns", step=2, on_phone=48),
    Range("height", 80, 0, 100, unit="%", step=5, on_phone=50),
    Range("echoes", 7, 0, 7, whole=True),
]

COLORS = ["#e9c37f", "#f3eee2", "#c5d7f7", "#8fb4f0", "#7394d2", "#5a76b0", "#465c90", "#35436b"]
RGB = [(r / 255, g / 255, b / 255) for r, g, b in (bytes.fromhex(each[1:]) for each in COLORS)]
LAG = 0.035
"""How far each echo trails the one before it, in wavelengths."""
NUDGES = {"ArrowLeft": -2, "ArrowRight": 2}
STYLE = ".scene-wave .room { top: 12px; cursor: grab }"


def plot(grid: Grid, phase: float, length: float, height: float, ink: int) -> None:
    """One sine wave, from 0 in its troughs to 9 on its crests. `phase` is in wavelengths."""
    middle = (grid.rows - 1) / 2
    levels = [sin(tau * (column / length - phase)) for column in range(grid.columns + 1)]
    rows = [round(middle * (1 - height * level)) for level in levels]
    # Setting cells costs a fraction of a `grid.write` for each of a thousand digits.
    zero = ink + ord("0")
    for column in range(grid.columns):
        digit = zero + round(4.5 + 4.5 * levels[column])
        # Where the wave is steep, a column runs on to meet the next.
        here, there = rows[column], rows[column + 1]
        for row in range(here, there, 1 if there > here else -1) or [here]:
            grid.cells[row * grid.columns + column] = digit


def start(scene: Scene) -> None:
    scene.style(STYLE)
    values = scene.values
    room = scene.room(gap=0)
    view = mizzle.View(
        room, painter="ascii", orbit=False, touch="capture", label="A sine wave of digits"
    )
    phase = 0.0

    @view.on_paint
    def paint(grid: Grid) -> None:
        for echo in range(values["echoes"], -1, -1):
            height = values["height"] / 100 * (1 - 0.07 * echo)
            plot(grid, phase - LAG * echo, values["length"], height, grid.ink(RGB[echo]))

    def push(columns: float) -> None:
        nonlocal phase
        phase = (phase + columns / values["length"]) % 1
        view.redraw()

    def travel(seconds: float) -> None:
        push(values["speed"] * seconds)

    def start_travel(*_: object) -> None:
        view.off(travel)
        if values["speed"]:
            view.on_frame(travel)

    @view.on_drag
    def drag(gesture: mizzle.Gesture) -> None:
        if view.grid:
            push(gesture.dx * view.grid.columns / view.width)

    @scene.on_change
    def adjust(*_: object) -> None:
        start_travel()
        view.redraw()

    view.on_press(lambda _: view.off(travel))
    view.on_release(start_travel)
    view.on_key(lambda key: push(NUDGES[key]) if key in NUDGES else None)
    start_travel()

    @scene.readout
    def status() -> str:
        return f"{view.grid.columns} × {view.grid.rows} characters" if view.grid else ""
