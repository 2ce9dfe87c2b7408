"""Every public name of `mizzle.motion`, with every value that a user could get wrong."""

from collections.abc import Iterator
from itertools import islice, product
from math import isfinite

import pytest

from mizzle import motion
from mizzle.motion import Inertia, Motion, Spring, Velocity, easing
from support.abuse import VALUES, Abuse

GOOD = {
    "Inertia": {},
    "Spring": {},
    "Velocity": {},
    "integrate": {"acceleration": lambda x: -x, "start": 1, "step": 0.01},
    "page": {"position": 120, "velocity": 400, "size": 100, "start_page": 1},
    "rubber_band": {"overshoot": 50, "size": 300},
    "snap": {"value": 12, "step_or_points": 5},
    "towards": {"value": 0, "target": 10, "half_life": 0.1, "seconds": 0.02},
    "wave": {},
}
APART = {"EASINGS", "Easing", "Motion", "easing"}
METHODS = {"start": 3, "target": 10, "velocity": 50, "t": 0.1, "seconds": 0.05, "x": 4}


class Numbers(Abuse):
    def play(self, result):
        if isinstance(result, (Spring, Inertia)):
            self.play(result.motion(0, 100))
        elif isinstance(result, Motion):
            self.play([result.duration, *(result.at(result.duration * k / 4) for k in range(5))])
        elif isinstance(result, (tuple, list, Iterator)):
            for each in islice(result, 8):
                self.play(each)
        elif callable(result):
            self.play([result(t) for t in (-1, 0, 0.3, 1, 2)])
        elif result is not None:
            assert isfinite(result), result


@pytest.fixture
def abuse():
    runner = Numbers(VALUES | {"no end of numbers": range(10**18)})
    yield runner
    assert runner.faults == []


@pytest.mark.parametrize("name", sorted(set(motion.__all__) - APART))
def test_an_argument_is_refused_by_name_or_gives_numbers(abuse, name):
    abuse.arguments(name, lambda: (getattr(motion, name), GOOD[name]))


def test_so_is_an_easing(abuse):
    abuse.each_value("easing", "easing", lambda: (easing, lambda: None))


def tracker():
    velocity = Velocity()
    velocity.add(0, 0)
    velocity.add(0.02, 9)
    return velocity


@pytest.mark.parametrize("make", [Spring, Inertia, tracker, lambda: Spring().motion(0, 9)])
def test_so_is_the_argument_of_a_method_or_a_setting(abuse, make):
    abuse.methods("it", make, METHODS)
    abuse.settings("it", make)


@pytest.mark.parametrize("curve", [easing("ease"), easing(Spring()), motion.wave()])
def test_so_is_the_time_given_to_a_curve(abuse, curve):
    abuse.arguments("curve", lambda: (curve, {}))


def test_springs_at_the_corners_of_their_ranges_come_to_rest(abuse):
    for stiffness, damping, mass in product((1e-6, 1, 1e12), repeat=3):
        spring = Spring(stiffness=stiffness, damping=damping, mass=mass)
        abuse.play([easing(spring), spring.motion(-1e15, 1e15, 1e15, precision=1e-9)])
