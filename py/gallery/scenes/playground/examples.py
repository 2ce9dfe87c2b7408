"""Sketches to start from, the simplest first."""

from gallery.scenes.playground.breakout import BREAKOUT
from gallery.scenes.playground.sketch import GROUND, Sketch

ON_THE_FIRST_PAGE = {
    "One line of rain": """\
import mizzle

mizzle.rain()
""",
    "Rain": """\
import mizzle

# Change something, then press Run.
mizzle.rain(
    text="drip drop",
    drops=120,
    wind=30,
    color="skyblue",
    onto="#headline, .card",
)
""",
    "Snow": """\
import mizzle

# It settles on whatever `onto` matches.
mizzle.snow(onto="#headline, .card")
""",
    "Confetti": """\
from pyscript import when

import mizzle

mizzle.confetti("#go")


@when("click", "#go")
def celebrate(event):
    print("Hooray!")
    mizzle.confetti(event)
""",
    "Guess the number": """\
import random

from pyscript import display

import mizzle

secret = random.randint(1, 20)
print("I am thinking of a number from 1 to 20.")

while (guess := input("Your guess: ")) != str(secret):
    if not guess.isdecimal():
        print("Type a number.")
    else:
        print("Higher." if int(guess) < secret else "Lower.")

display(f"Yes, it was {secret}!")
mizzle.confetti("h1")
""",
    "Bounce": """\
import mizzle

stage = mizzle.Stage(gravity=900)
stage.walls(bounce=0.8)
stage.obstacles(".card", bounce=0.8)
for i, letter in enumerate("bounce"):
    stage.add(letter, 40 + 45 * i, 20, vx=90)


@stage.on_tap
def drop(x, y):
    print(f"A star at {x:.0f}, {y:.0f}")
    stage.add("★", x, y, spin=180, color="gold")
""",
    "Shatter": """\
import asyncio

import mizzle

while True:
    await asyncio.sleep(1)
    wreck = mizzle.shatter("#headline", by="letter")
    await asyncio.sleep(3)
    await wreck.restore()
""",
    "Springs": """\
import mizzle

spring = mizzle.Spring(duration=0.8, bounce=0.6)
mizzle.animate("#headline", y=(-120, 0), ease=spring)

# Now throw the card.
mizzle.draggable(".card", bounds="#page")
""",
}

PENDULUM = Sketch(
    "Pendulum",
    """\
import math

from pyscript import document

import mizzle

GRAVITY = 900  # pixels a second, each second
stage = mizzle.Stage("#page", gravity=GRAVITY)
stage.contacts()

x, y = stage.width / 2, stage.height * 0.1
length = min(stage.height * 0.6, stage.width * 0.7)
angle = math.radians(25)

bob = stage.adopt("#bob")
bob.x = x + length * math.sin(angle)
bob.y = y + length * math.cos(angle)
stage.rope((x, y), bob, color="#a3b1d4")
stage.grab()

period = math.tau * math.sqrt(length / GRAVITY)
document.querySelector("#formula").textContent = f"{period:.2f} s"
clock, side = None, 1


@stage.on_frame
def time_a_swing(seconds):
    global clock, side
    if clock is not None:
        clock += seconds
    if side < 0 < bob.x - x:
        if clock:
            document.querySelector("#timed").textContent = f"{clock:.2f} s"
        clock = 0
    side = bob.x - x
""",
    """\
<main id="page">
  <div id="pivot"></div>
  <div id="bob"></div>
  <p>2π√(l/g) is <b id="formula"></b>. Timed: <b id="timed">…</b></p>
</main>
""",
    GROUND
    + """
#page > * { position: absolute; }
#page p { inset: auto 0 4vh; margin: 0; }
b { color: #e9c37f; font-weight: normal; }

#pivot {
  inset: calc(10% - 4px) 40% auto;
  height: 4px;
  border-radius: 2px;
  background: #a3b1d4;
}

#bob {
  width: 13vmin;
  height: 13vmin;
  border-radius: 50%;
  background: radial-gradient(#fbeecb, #e9c37f 55%, #c7984a);
}
""",
)

TIMELINE = Sketch(
    "Timeline",
    """\
from pyscript import document, when

import mizzle

slider = document.querySelector("#time")


def follow(progress):
    slider.value = progress


# Each step comes after the last, unless `at` says when.
show = mizzle.Timeline(on_update=follow)
show.add("#sun", y=(90, 0), scale=(0, 1), duration=1.2)
show.add("h1", y=(30, 0), opacity=(0, 1), duration=0.8, at="-=0.5")
show.add("li", y=(20, 0), opacity=(0, 1), stagger=0.2)
show.add("#sun", background_color="#f2a07b", duration=1, at="<")


@when("input", "#time")
def seek(event):
    show.pause()
    show.progress = float(slider.value)


@when("click", "#turn")
def turn_round(event):
    show.reverse()
""",
    """\
<main id="page">
  <div id="sun"></div>
  <h1>Clearing later</h1>
  <ul>
    <li>Mon 9°</li>
    <li>Tue 14°</li>
    <li>Wed 21°</li>
  </ul>
  <div class="row">
    <input id="time" type="range" max="1" step="any" aria-label="Time">
    <button id="turn">Reverse</button>
  </div>
</main>
""",
    GROUND
    + """
#page { gap: 5vh; }
h1 { font-size: min(11vw, 13vh); }
ul, .row { display: flex; gap: 14px; align-items: center; margin: 0; padding: 0; }
input { width: 40vw; accent-color: #e9c37f; }

#sun {
  width: 18vh;
  height: 18vh;
  border-radius: 50%;
  background: #e9c37f;
}

li {
  padding: 2vh 14px;
  border: 1px solid #35436b;
  border-radius: 12px;
  background: #101933;
  list-style: none;
}
""",
)

EXAMPLES = {name: Sketch(name, python) for name, python in ON_THE_FIRST_PAGE.items()}
EXAMPLES |= {sketch.name: sketch for sketch in (TIMELINE, PENDULUM, BREAKOUT)}
