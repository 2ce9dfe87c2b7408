"""Zoetrope: the browser spins a drum in CSS 3D. Python wakes only while the speed is changing."""

from math import floor, radians, sin
from typing import Any

import mizzle
from gallery import page
from gallery.controls import Choice, Range, Toggle
from gallery.scene import Scene
from gallery.scenes.zoetrope.drum import FRAMES, MARKUP, NEAR, STYLE, picture, walls
from gallery.scenes.zoetrope.strips import STRIPS
from mizzle.motion import towards

CONTROLS = [
    Range("speed", 75, -150, 150, unit="rpm", step=5),
    Range("tilt", 9, 0, 45, unit="°"),
    Range("scale", 100, 50, 250, unit="%", step=5, on_phone=150),
    Choice("strip", "puddle", options=list(STRIPS)),
    Toggle("strobe", default=True),
    Choice("transform", None, options=["2d", "3d"], shown=False),
]

# Speeds are in turns a second. The animation lasts a second, so its playback rate is the speed.
STROBE_FROM = 25 / 60
MAX_RATE = 5
NUDGES = {"ArrowLeft": -1, "ArrowRight": 1}
FLICK_GAIN = 3
HALF_LIFE = 0.9


def start(scene: Scene) -> None:
    scene.style(STYLE)
    values = scene.values
    room = scene.room()
    region = mizzle.Region(room, touch="capture")

    toy = page.add(room, "div", class_="toy", role="img", aria_label="A zoetrope")
    toy.innerHTML = MARKUP
    flat = values["transform"] == "2d" or not mizzle.has_3d()
    toy.classList.add("flat" if flat else "round")
    spin = mizzle.Playback(toy)
    spin.time = 0.25 / FRAMES  # So that no frame of the screen falls on the edge of a step.

    def set_rate(rate: float) -> None:
        # A screen samples the drum once a frame, and cannot blur a slit as the eye does. So a
        # fast drum is shown only where its slits line up, whatever the screen's rate.
        spin.rate = min(max(rate, -MAX_RATE), MAX_RATE)
        toy.classList.toggle("strobe", values["strobe"] and abs(rate) >= STROBE_FROM)

    def coast(seconds: float) -> None:
        motor = values["speed"] / 60
        rate = towards(spin.rate, motor, HALF_LIFE, seconds)
        if abs(rate - motor) < 0.005:
            rate = motor
            region.off(coast)
        set_rate(rate)

    def flick(rate: float) -> None:
        set_rate(rate)
        region.off(coast)
        region.on_frame(coast)

    def turns(pixels: float) -> float:
        """How far the drum turns when its near wall moves by so many pixels."""
        return float(pixels / (toy.offsetWidth * FRAMES * (0.2 if flat else NEAR)))

    @region.on_press
    def grab(_gesture: mizzle.Gesture) -> None:
        if toy.classList.contains("strobe"):
            spin.time = floor(spin.time * FRAMES) / FRAMES
        region.off(coast)
        set_rate(0)

    @region.on_drag
    def drag(gesture: mizzle.Gesture) -> None:
        spin.time = (spin.time + turns(gesture.dx)) % 1

    @region.on_release
    def release(gesture: mizzle.Gesture) -> None:
        flick(turns(gesture.vx) * (1 if flat else FLICK_GAIN))

    @region.on_key
    def nudge(key: str) -> None:
        if key in NUDGES:
            flick(spin.rate + NUDGES[key])

    @scene.on_change
    def adjust(name: str, value: Any) -> None:
        if name == "strip":
            for k, frame in enumerate(toy.querySelectorAll(".frame")):
                frame.style.setProperty("--picture", picture(STRIPS[value](k / FRAMES)))
        elif name in {"speed", "strobe"}:
            set_rate(values["speed"] / 60)
        else:
            toy.style.setProperty("--tilt", f"{values['tilt']}deg")
            toy.style.setProperty("--lean", f"{sin(radians(values['tilt'])):.3f}")
            toy.style.setProperty("--scale", f"{values['scale'] / 100}")
            for variable, look in walls(values["tilt"]).items():
                toy.style.setProperty(variable, look)
            toy.classList.toggle("cropped", values["scale"] > 100)

    for name in ("strip", "speed", "tilt"):
        adjust(name, values[name])

    @scene.readout
    def status() -> str:
        rate = abs(spin.rate) if scene.playing else 0
        return f"{rate * 60:.0f} rpm · {rate * FRAMES:.1f} pictures a second" if rate else "still"
