"""Cube field: many copies of one cube, which share one rotation a frame."""

from random import Random
from typing import Any

import mizzle
from gallery import page
from gallery.controls import Choice, Range, Seed
from gallery.scene import Scene
from mizzle import ARROWS
from mizzle.space import Camera, box

CONTROLS = [
    Range("cubes", 50, 1, 300, whole=True, curve=2, on_phone=32),
    Range("speed", 7, 0, 40),
    Choice("look", "edges", options=["edges", "shaded", "wireframe"]),
    Seed(),
]

DEPTH, BEHIND = 44, 2
"""Cubes appear this far away, and start again once they are this far behind the viewer."""
SPREAD, CLEARING = 12, 2.4
# Each colour, and the greatest distance at which it is used. Nearer cubes are warmer.
FOG = [(14, "#e9c37f"), (21, "#f3eee2"), (29, "#8fb4f0"), (37, "#5a72b0"), (DEPTH, "#35436b")]
WIRES: dict[str, Any] = {"edges": "front", "wireframe": True, "shaded": False}
MAX_TURN, TURN_SPEED = 20, 40


def lane(seed: str, aspect: float) -> tuple[float, float]:
    """Where a cube flies on one lap: anywhere but straight at the viewer."""
    pick = Random(seed).uniform
    while True:
        x, y = pick(-SPREAD, SPREAD) * aspect**0.5, pick(-SPREAD, SPREAD) / aspect**0.5
        if max(abs(x), abs(y)) > CLEARING:
            return x, y


def start(scene: Scene) -> None:
    room = scene.room(style="--mizzle-weight: bold")
    camera = Camera(target=(0, 0, -1), distance=1, fov=50, near=0.3)
    view = mizzle.View(
        room,
        painter="ascii",
        camera=camera,
        orbit=False,
        touch="capture",
        font_size=8 if room.clientWidth < 720 else 10,
        seed=scene.values["seed"],
        label="Cubes tumble out of the distance and rush past",
    )
    cube = box(2)
    bands = [view.add(cube, color=color) for _, color in FOG]
    blanks = view.add(cube, glyph=" ", scale=0.9)  # Blank faces hide the edges behind them.
    field_seed, values = view.random.random(), scene.values
    lanes: dict[int, tuple[int, tuple[float, float]]] = {}
    flown = time = 0.0

    def place() -> None:
        copies: list[list[tuple[float, float, float]]] = [[] for _ in FOG]
        for k in range(values["cubes"]):
            # The golden ratio spaces any number of cubes evenly, so adding one moves no other.
            lap, along = divmod(flown / (DEPTH + BEHIND) + k * 0.618034, 1)
            if k not in lanes or lanes[k][0] != lap:
                aspect = max(view.width, 1) / max(view.height, 1)
                lanes[k] = int(lap), lane(f"{field_seed} {k} {lap}", aspect)
            away = DEPTH - along * (DEPTH + BEHIND)
            band = next(n for n, (limit, _) in enumerate(FOG) if away <= limit)
            copies[band].append((*lanes[k][1], -away))
        for shape, places in zip(bands, copies, strict=True):
            shape.copies, shape.wire = places, WIRES[values["look"]]
        blanks.copies = [at for places in copies[:3] for at in places]
        blanks.visible = values["look"] == "edges"
        for shape in (*bands, blanks):
            shape.heading, shape.pitch = 20 * time, 8 + 7 * time

    def look_round(right: float, up: float) -> None:
        camera.heading = max(-MAX_TURN, min(camera.heading - right, MAX_TURN))
        camera.pitch = max(-MAX_TURN, min(camera.pitch - up, MAX_TURN))

    @view.on_frame
    def fly(seconds: float) -> None:
        nonlocal flown, time
        time += seconds
        flown += values["speed"] * seconds
        for key in view.keys & ARROWS.keys():
            across, down = ARROWS[key]
            look_round(across * TURN_SPEED * seconds, -down * TURN_SPEED * seconds)
        place()

    scene.on_change(lambda *_: place())
    view.on_drag(lambda gesture: look_round(-gesture.dx / 10, gesture.dy / 10))
    view.on_key(lambda key: key in ARROWS)
    place()

    @scene.readout
    def status() -> str:
        return f"{page.plural(values['cubes'], 'cube')} · {scene.frame_rate(view)}"
