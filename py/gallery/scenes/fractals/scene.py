"""Fractals: one SVG path for each level, redrawn only while the pointer or the order moves it."""

from math import inf

import mizzle
from gallery import page
from gallery.controls import Choice, Range
from gallery.scene import Scene
from gallery.scenes.fractals.shapes import FRACTALS, trace
from mizzle.motion import towards

ORDERS = {name: f"{name.replace('-', '_')}_order" for name in FRACTALS}
CONTROLS = [
    Choice("fractal", "tree", options=list(FRACTALS)),
    *(
        Range(ORDERS[name], f.default_order, 0, f.highest, whole=True)
        for name, f in FRACTALS.items()
    ),
]

COLORS = ["#d9a95c", "#e9c37f", "#efd6a4", "#f2e4c6", "#f3eee2"]
COLORS += ["#dfe5ee", "#c5d7f7", "#a9c5f4", "#8fb4f0", "#7aa0e4"]
STYLE = """
.scene-fractals .room { cursor: crosshair }
.scene-fractals svg { position: absolute; top: 28px; left: var(--margin); overflow: visible;
  width: calc(100% - 2 * var(--margin)); height: calc(100% - 44px) }
.scene-fractals path { fill: currentcolor; vector-effect: non-scaling-stroke }
.scene-fractals .tree path { fill: color-mix(in srgb, currentcolor 82%, transparent) }
.scene-fractals .koch path { stroke: currentcolor; fill: #5a86e022 }
.scene-fractals .carpet path:first-child { fill: #1b2850 }
.scene-fractals .cantor path { stroke: currentcolor; stroke-width: .4px }
.scene-fractals .h-tree path { fill: none; stroke: currentcolor; stroke-linecap: square;
  stroke-width: max(1px, 1vmin * var(--weight)) }
"""


def approach(value: float, goal: float, half_life: float, seconds: float) -> float:
    """Like `towards`, but snaps to the goal once it is close, so that the motion ends."""
    value = goal if seconds == inf else towards(value, goal, half_life, seconds)
    return goal if abs(value - goal) < 0.002 else value


def start(scene: Scene) -> None:
    scene.style(STYLE)
    values = scene.values
    room = scene.room(gap=0)
    room.innerHTML = f'<svg role="img">{"<path/>" * len(COLORS)}</svg>'
    svg = room.firstChild
    paths = list(svg.children)
    region = mizzle.Region(room, touch="capture")
    order, bend, aim = 0.0, 0j, 0j

    def asked_order() -> int:
        return int(values[ORDERS[values["fractal"]]])

    def move(seconds: float) -> bool:
        nonlocal order, bend
        order = approach(order, asked_order(), 0.12, seconds)
        bend = complex(
            approach(bend.real, aim.real, 0.06, seconds),
            approach(bend.imag, aim.imag, 0.06, seconds),
        )
        outlines, box = trace(FRACTALS[values["fractal"]].levels(order, bend))
        svg.setAttribute("viewBox", box)
        for level, path in enumerate(paths):
            path.setAttribute("d", outlines[level] if level < len(outlines) else "")
            # A level fades in as it starts to grow.
            for paint in ("fill-opacity", "stroke-opacity"):
                path.setAttribute(paint, min(max(3 * (order + 1 - level), 0), 1))
        return (order, bend) != (asked_order(), aim)

    def choose(name: str) -> None:
        nonlocal order
        order, fractal = 0, FRACTALS[name]
        svg.setAttribute("class", name)
        svg.setAttribute("aria-label", fractal.title)
        for level, path in enumerate(paths[: fractal.highest + 1]):
            color = COLORS[round(level / fractal.highest * (len(COLORS) - 1))]
            path.style.cssText = f"color: {color}; --weight: {0.75**level:.3f}"
        for each, control in ORDERS.items():
            scene.show_control(control, shown=each == name)

    @region.on_point
    def pull(x: float, y: float) -> None:
        nonlocal aim
        aim = complex(2 * x / region.width - 1, 2 * y / region.height - 1)
        region.until_still(move)

    def let_go(*_: object) -> None:
        """Ease back to the textbook figure. The arrow keys start again from the middle."""
        nonlocal aim
        region.pointer.place(region.width / 2, region.height / 2)
        aim = 0j
        region.until_still(move)

    @scene.on_change
    def adjust(name: str, value: str) -> None:
        nonlocal bend
        if name == "fractal":
            let_go()
            bend = 0j
            choose(value)
        move(0 if scene.playing else inf)
        region.until_still(move)

    region.on_key(region.pointer.steer)
    region.on_key(lambda key: let_go() if key == "Escape" else None)
    # A finger leaves as it lifts, and what it shaped should stay to be seen.
    scene.listen(
        room, "pointerleave", lambda event: None if event.pointerType == "touch" else let_go()
    )
    region.on_hold(lambda: move(inf))
    choose(values["fractal"])
    move(inf)

    @scene.readout
    def status() -> str:
        fractal = FRACTALS[values["fractal"]]
        return f"{fractal.title} · {page.plural(fractal.count(asked_order()), fractal.part)}"
