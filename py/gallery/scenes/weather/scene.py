"""Weather: an ordinary page, and one call each for its snow, its rain and its confetti."""

from typing import Any

import mizzle
from gallery.controls import Choice, Range, Seed
from gallery.scene import Scene
from gallery.scenes.weather.markup import MARKUP, STYLE

CONTROLS = [
    Choice("sky", "snow", options=["snow", "rain"]),
    Range("amount", 260, 0, 3000, whole=True, curve=2, on_phone=100),
    Range("wind", 0, -300, 300, unit="px/s", step=10),
    Seed(),
]

SOLID = ".inn h2 span, .inn article, .inn .offer button"
BURSTS: dict[str, dict[str, Any]] = {
    "paper": {},
    "stars": {"shapes": "star", "size": 13, "color": ["#e9c37f", "#fff3d1", "#f0a848"]},
    "buns": {"text": "🥐☕🥨🍪"},
    "tickets": {"template": "#ticket", "pieces": 24, "size": 64},
}


def start(scene: Scene) -> None:
    scene.style(STYLE)
    scene.element.innerHTML = MARKUP
    inn, values = scene.element.firstElementChild, scene.values
    scene.keep_clear(inn, gap=8)

    def fall() -> mizzle.Snow | mizzle.Rain:
        common = {"onto": SOLID, "wind": values["wind"], "seed": values["seed"]}
        if values["sky"] == "snow":
            return mizzle.snow(inn, flakes=values["amount"], color="#f4f8ff", **common)
        return mizzle.rain(inn, drops=values["amount"], size=13, **common)

    shower = fall()

    @scene.on_change
    def adjust(name: str, value: Any) -> None:
        nonlocal shower
        if name == "sky":
            shower.stop()
            shower = fall()
        elif name == "amount":
            setattr(shower, "flakes" if values["sky"] == "snow" else "drops", value)
        else:
            shower.wind = value
        if scene.paused and name != "wind":  # What is new is drawn only once it has moved.
            shower.stage.skip(1)

    def celebrate(event: Any) -> None:
        if button := event.target.closest("[data-burst]"):
            scene.resume()
            mizzle.confetti(event, **BURSTS[button.dataset.burst])

    scene.listen(inn, "click", celebrate)

    @scene.readout
    def status() -> str:
        lying = f" · {shower.settled:,} lying" if isinstance(shower, mizzle.Snow) else ""
        return f"{shower.count:,} in the air{lying} · {scene.frame_rate(shower.stage)}"
