"""Rain: one call makes it, and each control is one of its live settings."""

import mizzle
from gallery.controls import Choice, Range, Seed, Text
from gallery.scene import GROUND, Scene
from gallery.tilting import TiltButton

CONTROLS = [
    Range("drops", 600, 0, 20_000, whole=True, curve=3, on_phone=220),
    Range("gravity", 280, 20, 5000, unit="px/s²", curve=3),
    Range("wind", 0, -1000, 1000, unit="px/s", step=10),
    Range("size", 16, 6, 96, unit="px"),
    Text("text", mizzle.LETTERS, prompt="Type your own rain"),
    Seed(),
    Choice("transform", None, options=["2d", "3d"], shown=False),
]


def start(scene: Scene) -> None:
    # Naming the flat colour behind the rain lets it fade in the fastest way.
    shower = mizzle.rain(
        scene.element, layer="behind", background=GROUND, touch="capture", **scene.values
    )
    stage = shower.stage
    TiltButton(scene)

    @scene.on_change
    def adjust(name: str, value: object) -> None:
        setattr(shower, name, value)

    @scene.readout
    def status() -> str:
        return f"{shower.count:,} in the air · {scene.frame_rate(stage)} · {stage.path}"

    # The arrow keys carry an umbrella, which acts as one more pointer.
    stage.on_key(stage.pointer.steer)
