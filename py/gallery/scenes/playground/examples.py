"""Short sketches to start from. They may use the page's #headline, .card and #go."""

EXAMPLES = {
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
