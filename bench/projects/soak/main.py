"""Each public maker of a handle, ready to be started on new elements any number of times."""

from collections.abc import Callable

import mizzle
from js import document, window
from mizzle.space import box


def stage() -> mizzle.Stage:
    made = mizzle.Stage("#hero", gravity=900, touch="capture")
    made.walls()
    made.obstacles(".card")
    made.link(made.add("a", 50, 20), made.add("b", 80, 20))
    made.threads()
    made.adopt("h1")
    made.swarm("·").burst((200, 100), 20)
    made.on_drag(lambda _: made.wake())
    made.on_key(made.pointer.steer)
    return made


def solid() -> mizzle.Stage:
    made = stage()
    made.grab()
    made.on_collide(lambda *_: None)
    made.spring(made.spawn(".card"), (100, 0))
    return made


def region() -> mizzle.Region:
    made = mizzle.Region("#hero", touch="capture")
    made.cursor()
    made.on_drag(lambda _: made.redraw())
    made.on_frame(lambda _: None)
    return made


def view() -> mizzle.View:
    made = mizzle.View("#hero", box(), spin=30)
    made.on_frame(lambda _: setattr(made, "painter", "ascii" if made.drawing else "svg"))
    return made


def scope() -> mizzle.Scope:
    made = mizzle.Scope("#hero")
    mizzle.confetti(pieces=10)
    mizzle.animate("h1", x=40)
    return made


def timeline() -> mizzle.Timeline:
    made = mizzle.Timeline()
    made.add(".card", x=90, color="red")
    made.add("h1", opacity=0.5, at=0.1)
    return made


def flip() -> mizzle.Flip:
    with mizzle.flip(".card") as made:
        document.querySelector(".card").remove()
    return made


def tilt() -> mizzle.Handle:
    steered = mizzle.Stage("#hero", gravity=900)
    steered.on_stop(mizzle.Tilt(steered).stop)
    return steered


MAKERS: dict[str, Callable[[], mizzle.Handle]] = {
    "rain": lambda: mizzle.rain("#hero", drops=40, onto="h1", layer="behind"),
    "cloud": lambda: mizzle.cloud("#hero"),
    "snow": lambda: mizzle.snow("#hero", onto=".card"),
    "confetti": lambda: mizzle.confetti("h1", pieces=20),
    "waterfall": lambda: mizzle.waterfall("#hero", onto="h1"),
    "shatter": lambda: mizzle.shatter("#hero"),
    "animate": lambda: mizzle.animate(".card", x=90, opacity=0.5, duration=1),
    "draggable": lambda: mizzle.draggable(".card", bounds="#hero"),
    "tween": lambda: mizzle.tween(0, 9, on_update=lambda _: None),
    "Timeline": timeline,
    "in_view": lambda: mizzle.in_view(".card", lambda _: None),
    "split": lambda: mizzle.split("h1"),
    "flip": flip,
    "sortable": lambda: mizzle.sortable("#hero"),
    "Playback": lambda: mizzle.Playback("h1"),
    "pile": lambda: mizzle.pile(".card", inside="#hero"),
    "Grab": solid,
    "Region": region,
    "Stage": stage,
    "View": view,
    "Scope": scope,
    "Tilt": tilt,
}
running: list[mizzle.Handle] = []


def stop() -> None:
    while running:
        running.pop().stop()


def start(name: str) -> None:
    stop()
    markup = document.querySelector("template").content.cloneNode(True)
    document.querySelector("main").replaceChildren(markup)
    running.append(MAKERS[name]())


window.startEffect, window.stopEffect, window.effectNames = start, stop, " ".join(MAKERS)
start("rain")
