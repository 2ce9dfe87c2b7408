"""A page with a stage, and a way to make boxes on it."""

import pytest

HELPERS = """
from math import atan2, cos, degrees, dist, hypot, pi, radians, sin, sqrt

def div(x, y, width=40, height=None, style="", tag="div"):
    height = height or width
    element = document.createElement(tag)
    element.style.cssText = (f"position: absolute; left: {x - width / 2}px; "
        f"top: {y - height / 2}px; width: {width}px; height: {height}px; background: teal; {style}")
    document.body.append(element)
    return element

def box(x, y, width=40, height=None, style="", **options):
    return stage.adopt(div(x, y, width, height, style), **options)

def disc(x, y, size=40, **options):
    return stage.add("o", x, y, size=size, **options)

def room(gravity=900, rate=60, **options):
    made = mizzle.Stage(gravity=gravity, rate=rate, seed=1)
    made.walls()
    made.contacts(**options)
    return made

def trace(seconds, look):
    seen = []
    for _ in range(round(seconds / stage.world.dt)):
        stage.skip(stage.world.dt)
        seen.append(look())
    return seen

def period(values, dt=1 / 60):
    rises = [k + a / (a - b) for k, (a, b) in enumerate(zip(values, values[1:])) if a < 0 <= b]
    return (rises[-1] - rises[0]) / (len(rises) - 1) * dt
"""


@pytest.fixture
def yard(lab):
    lab.py(HELPERS)
    return lab


@pytest.fixture
def phone_yard(phone):
    phone.py(HELPERS)
    return phone
