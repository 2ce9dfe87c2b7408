"""Waterfall: one call pours a paragraph over ledges, which are ordinary divs."""

from math import ceil
from typing import Any

import mizzle
from gallery import page
from gallery.controls import Range, Seed, Text
from gallery.scene import Scene
from mizzle.browser import MAX_TEXT, graphemes, has_ink

PARAGRAPH = (
    "It begins as a wet place in the moss, too small to have a name. By the first wall it has "
    "found a voice, and by the second it will not be interrupted. It tells the ferns about the "
    "cloud it used to be. It tries each stone for size, leans out over the edge, thinks better "
    "of it, and goes anyway, all its long sentences coming apart in the air. At the bottom "
    "nothing is missing. Every letter is there in the pool, shoulder to shoulder, a little out "
    "of breath and in no particular order, holding the evening perfectly level until somebody "
    "comes along with a stick and asks to hear the whole story again."
)

CONTROLS = [
    Range("flow", 48, 5, 300, unit="a second", curve=2, on_phone=32),
    Range("viscosity", 0.2, 0, 1, step=0.05),
    Range("size", 19, 8, 40, unit="px", on_phone=18),
    Text("text", PARAGRAPH, prompt="Type what to pour"),
    Seed(),
]

# Left, top, width and height, in hundredths of the room. Each shelf has a post at its back.
LEDGES = [(8, 37, 22, 16), (31, 55, 24, 7), (58, 70, 20, 6)]
PHONE_LEDGES = [(8, 25, 50, 13), (48, 46, 44, 14), (8, 65, 38, 12)]

STYLE = """
.scene-waterfall .room { border-bottom: 1px solid var(--rule); }
.ledge { position: absolute; box-sizing: border-box; border-radius: 2px; background: var(--lamp); }
.shelf { height: 3px; }
.post { width: 3px; translate: 0 calc(3px - 100%); }
.spoon { position: absolute; inset: 0 auto auto 0; width: 88px; height: 88px; margin: -44px;
         border: 1px solid var(--quiet); border-radius: 50%; }
"""

STRIDE = 40
PUDDLE_DEPTH = 3
"""In letters: a little more than a ledge can hold."""


def start(scene: Scene) -> None:
    scene.style(STYLE)
    room = scene.room()
    narrow = room.clientWidth < 720
    for k, (left, top, width, rise) in enumerate(PHONE_LEDGES if narrow else LEDGES):
        back = left + width if narrow and k == 1 else left
        page.add(room, "div", class_="ledge shelf", style=f"left:{left}%;top:{top}%;width:{width}%")
        page.add(room, "div", class_="ledge post", style=f"left:{back}%;top:{top}%;height:{rise}%")

    def enough_text() -> str:
        """A ledge holds a puddle, so a short text is repeated until it overflows them all."""
        text, shelves = scene.values["text"], room.querySelectorAll(".shelf")
        wanted = PUDDLE_DEPTH * sum(each.offsetWidth for each in shelves) / scene.values["size"]
        letters = sum(map(has_ink, graphemes(text)))
        repeats = min(ceil(wanted / max(letters, 1)), MAX_TEXT // (len(text) + 1))
        return " ".join([text] * max(repeats, 1))

    options: dict[str, Any] = scene.values | {"text": enough_text()}
    fall = mizzle.waterfall(
        room,
        onto=".ledge",
        at=0.34 if narrow else 0.175,
        color="#8fb4f0",
        foam="#ffffff",
        touch="capture",
        **options,
    )
    stage = fall.stage
    scene.action("Drain")(fall.drain)

    @scene.action("Pour")
    def pour() -> None:
        scene.resume()
        fall.pour()

    @scene.on_change
    def adjust(name: str, value: object) -> None:
        if name != "text":
            setattr(fall, name, value)
        if name in ("text", "size") and (text := enough_text()) != fall.text:
            fall.text = text
            if scene.paused:  # Or the old text would give way to an empty page.
                stage.skip(2)

    @scene.readout
    def status() -> str:
        rate = "asleep" if fall.settled and scene.playing else scene.frame_rate(stage)
        return f"{page.plural(fall.count, 'letter')} · {rate}"

    # The arrow keys carry a spoon, which the liquid takes for one more finger.
    spoon = stage.cursor(page.add(room, "div", class_="spoon"), STRIDE)
    spoon.place(stage.width / 2, stage.height - 30)
    spoon.on_hide(stage.pointer.lift)

    def stir(*_: float) -> None:
        if spoon.shown:
            stage.pointer.place(spoon.x, spoon.y)

    spoon.on_move(stir)
    stage.on_resize(stir)
