"""Stands in for main.py in the browser: the gallery with two more scenes, to try the shell on."""

import sys
from types import SimpleNamespace

import mizzle
from gallery.controls import Choice, Text, Toggle
from gallery.scenes import SCENES
from gallery.shell import Shell


def start_sampler(scene):
    scene.style(".scene-sampler { color: rgb(1, 2, 3) }")
    for text in "ab":
        shower = mizzle.rain(scene.element, text=text, drops=10, cloud=False)
    scene.add(shower)  # It is the scene's already, which must do no harm.
    scene.readout(lambda: " ".join(str(value) for value in scene.values.values()))

    @scene.on_change
    def refuse_snow(_, value):
        if value == "snow":
            raise ValueError("No snow here.")

    @scene.action("Break")
    def fail_next_frame():
        shower.stage.on_frame(lambda _: 1 / 0)


def start_broken(scene):
    mizzle.rain(scene.element)
    raise RuntimeError("out of order")


CONTROLS = [
    Choice("shape", "round", options=["round", "square"]),
    Toggle("links", False),
    Text("word", "rain"),
]
for name, start in {"sampler": start_sampler, "broken": start_broken}.items():
    SCENES[name] = (name.title(), "For the tests.")
    sys.modules[f"gallery.scenes.{name}"] = SimpleNamespace(CONTROLS=CONTROLS, start=start)

Shell().start()
