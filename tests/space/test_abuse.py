"""Every public name of `mizzle.space`, with every value that a user could get wrong."""

import os
import random
import re
from math import isfinite
from xml.etree import ElementTree

import pytest

from mizzle import space
from mizzle.space import Camera, Drawing, Grid, Mesh, Picture, Shape, box, paint_ascii, project
from support.abuse import VALUES, Abuse

ROUNDS = int(os.environ.get("MIZZLE_ROUNDS", "1"))
TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]


def picture():
    return project(box(), Camera(heading=30, pitch=20), 80, 60)


GOOD = {
    "Camera": {},
    "Drawing": {"picture": picture()},
    "Grid": {"columns": 8, "rows": 4},
    "Mesh": {"vertices": TRIANGLE},
    "Shape": {"mesh": box()},
    "box": {},
    "paint_ascii": {"picture": picture(), "columns": 16, "rows": 8},
    "paint_svg": {"picture": picture()},
    "project": {"shapes": box(), "camera": Camera(), "width": 80, "height": 60},
    "rotation": {},
}
TESTED_APART = {"Picture", "load_obj", "open_obj", *filter(str.isupper, space.__all__)}
METHODS = {"text": "hi", "point": (0, 0, 1), "rgb": (1, 0, 0)} | dict.fromkeys(
    ("heading", "factor", "across", "column", "row", "x", "y"), 2
)
MORE = {
    "no end of numbers": range(10**18),
    "a point with NaN": (0, float("nan"), 0),
    "a far point": (1e109, -1e109, 1e109),
    "a tiny point": (5e-324, 0, 0),
    "three letters": "red",
    "three bytes": b"\0\1\0",
    "1e100": 1e100,
    "1e-100": 1e-100,
}
MAKERS = {
    "camera": Camera,
    "shape": lambda: Shape(box()),
    "mesh": box,
    "picture": picture,
    "drawing": lambda: Drawing(picture()),
    "grid": lambda: paint_ascii(picture(), 16, 8),
}


class Painting(Abuse):
    """Paints what a call returned, and the object that it was called on."""

    made = None

    def play(self, result):
        for each in (result, self.made):
            paint(each)


def paint(thing):
    if isinstance(thing, Camera):
        paint(project(box(), thing, 80, 60))
    elif isinstance(thing, (Mesh, Shape)):
        paint(project(thing, Camera(heading=30, pitch=20), 80, 60))
    elif isinstance(thing, Picture):
        paint(Drawing(thing))
        paint(paint_ascii(thing, 16, 8))
    elif isinstance(thing, Drawing):
        for element in ElementTree.fromstring(thing.svg()).iter():
            assert not re.search("nan|inf|onerror", str(element.attrib))
    elif isinstance(thing, Grid):
        assert [len(line) for line in thing.lines()] == [thing.columns] * thing.rows
        assert thing.plates()
        thing.ansi()
    elif isinstance(thing, tuple):
        assert all(map(isfinite, thing))


@pytest.fixture
def abuse():
    runner = Painting(VALUES | MORE)
    yield runner
    assert runner.faults == []


@pytest.mark.parametrize("name", sorted(set(space.__all__) - TESTED_APART))
def test_an_argument_is_refused_by_name_or_can_be_painted(abuse, name):
    abuse.arguments(name, lambda: (getattr(space, name), GOOD[name]))


@pytest.mark.parametrize("name", MAKERS)
def test_so_is_the_argument_of_a_method_or_a_setting(abuse, name):
    def make():
        abuse.made = MAKERS[name]()
        return abuse.made

    abuse.methods(name, make, METHODS)
    abuse.settings(name, make)


@pytest.mark.parametrize("limits", [("min_pitch", "max_pitch"), ("min_distance", "max_distance")])
def test_a_cameras_limits_must_be_in_order(limits):
    with pytest.raises(ValueError, match=f"{limits[0]} must be at most {limits[1]}"):
        Camera(**dict(zip(limits, (20, 10), strict=True)))


def test_a_shape_far_too_large_for_its_near_plane_can_be_painted():
    shape = Shape(box(1e109), scale=1e109, heading=30, two_sided=True)
    seen = project(shape, Camera(near=1e-119, fov=1), 80, 60)
    assert seen.faces
    paint(seen)


def test_extreme_sizes_taken_together_can_be_painted():
    pick = random.Random(1).choice

    def size():
        return pick((1e-119, 1e-50, 1e-9, 1, 1, 1, 3, 1e9, 1e50, 1e109))

    def point():
        return tuple(size() * pick((-1, 0, 0, 1)) for _ in range(3))

    for _ in range(300 * ROUNDS):
        shape = Shape(
            box(size(), size(), size()),
            position=point(),
            scale=size(),
            heading=pick((0, 30, 1e100)),
            wire=pick((False, True)),
            two_sided=True,
        )
        camera = Camera(
            target=point(), distance=size(), near=pick((None, size())), fov=pick((1, 40, 170))
        )
        seen = project(shape, camera, pick((80, 1e-9, 1e9)), pick((60, 1e-9, 1e9)))
        paint(seen)
        paint(seen.locate(point()))
        paint(paint_ascii(seen, 16, 8).locate(point()))
