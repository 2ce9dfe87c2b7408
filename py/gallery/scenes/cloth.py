"""Cloth: a net of letters in a breeze, and a hand to pull, pin and tear it."""

import mizzle
from gallery import page
from gallery.controls import Choice, Range, Text
from gallery.scene import Scene
from gallery.tilting import TiltButton
from mizzle.physics import Breeze

SAMPLER = (
    "Hang out the washing while the west wind blows & every thread will tell the next one "
    "what it knows of weather warp & weft until the rain comes home"
)

CONTROLS = [
    Range("columns", 15, 3, 40, whole=True, on_phone=10),
    Range("rows", 10, 2, 25, whole=True, on_phone=13),
    Range("wind", 130, -400, 400, step=10, unit="px/s", on_phone=60),
    Choice("show", "both", options=["both", "points", "links"]),
    Choice("hand", "pull", options=["pull", "tear"]),
    Text("text", SAMPLER, prompt="Type what to weave"),
]

STYLE = """
.scene-cloth .room { border-bottom: 1px solid var(--rule); cursor: crosshair; }
.hand { position: absolute; inset: 0 auto auto 0; width: 36px; height: 36px; margin: -19px;
        border: 1px dashed var(--ink); border-radius: 50%; z-index: 2147483647; }
.hand::after { position: absolute; inset: 40px auto auto 50%; translate: -50%; padding: 0 6px;
               white-space: nowrap; font-size: 0.8125rem; background: var(--ground);
               content: "G grabs · T tears · Enter pins"; }
.hand.g { border-style: solid; }
.hand.g::after { content: "G lets go"; }
.hand.t { border: 1px solid var(--lamp); }
.hand.t::after { content: "T stops tearing"; }
"""


def start(scene: Scene) -> None:
    scene.style(STYLE)
    room, values = scene.room(), scene.values
    stage = mizzle.Stage(room, gravity=900, touch="capture")
    TiltButton(scene)
    stage.walls(bounce=0, friction=0.6, top=False)
    breeze = stage.apply(Breeze(values["wind"], wavelength=min(max(stage.width / 2, 40), 360)))
    cloth = stage.cloth(
        values["text"],
        columns=values["columns"],
        rows=values["rows"],
        show=values["show"],
        color="var(--ink)",
        link_color="#4f659f",
        pin_color="var(--lamp)",
    )

    @stage.on_hold
    def drape() -> None:
        if not scene.playing:
            stage.skip(1.5)

    @scene.action("Mend")
    def mend() -> None:
        cloth.mend()
        drape()

    @scene.on_change
    def adjust(name: str, value: float) -> None:
        if name == "wind":
            breeze.speed = value
        elif name != "hand":
            setattr(cloth, name, value)
        if name in ("wind", "columns", "rows"):
            drape()

    @scene.readout
    def status() -> str:
        links = page.plural(len(cloth.links), "link")
        return f"{links} · {len(cloth.pins)} pinned · {scene.frame_rate(stage)}"

    def stroke(x: float, y: float, dx: float, dy: float) -> None:
        """A hand that holds the cloth pulls it. An empty one cuts it."""
        if cloth.held is None:
            cloth.tear(x - dx, y - dy, x, y)
        else:
            cloth.drag(dx, dy)

    stage.on_press(lambda at: values["hand"] == "pull" and cloth.grab(at.x, at.y))
    stage.on_drag(lambda at: stroke(at.x, at.y, at.dx, at.dy))
    stage.on_release(lambda _: cloth.release())
    stage.on_tap(cloth.toggle_pin)

    # The keyboard has a hand too: a ring that the arrows carry. G or T puts it to work.
    ring = page.add(room, "div", class_="hand")
    hand, tool = stage.cursor(ring), ""

    @hand.on_move
    def work(x: float, y: float, dx: float, dy: float) -> None:
        if tool == "t" or cloth.held is not None:
            stroke(x, y, dx, dy)

    @hand.on_hide
    def take_up(new_tool: str = "") -> None:
        nonlocal tool
        cloth.release()
        tool = "" if new_tool == "g" and not cloth.grab(hand.x, hand.y) else new_tool
        ring.className = f"hand {tool}"

    @stage.on_key
    def use_keys(key: str) -> None:
        if key == "Enter":
            cloth.toggle_pin(hand.x, hand.y)
        elif key.lower() in ("g", "t"):
            take_up("" if key.lower() == tool else key.lower())
        else:
            return
        hand.shown = True
