"""Rubber band, snapping, paging, release velocity, following, waves and integrators."""

import math
import random
from itertools import islice

import pytest

from mizzle.motion import Velocity, integrate, page, rubber_band, snap, towards, wave

RATES = [30, 60, 120, 144, 1000]


def test_a_rubber_band_gives_less_and_less_and_never_reaches_its_size():
    assert rubber_band(100, 400) == pytest.approx(100 * 400 * 0.55 / (400 + 55))
    assert rubber_band(-100, 400) == -rubber_band(100, 400)
    assert 399 < rubber_band(1e9, 400) < 400
    assert rubber_band(0, 0) == rubber_band(0, 400) == 0


def test_snap_finds_the_nearest_multiple_or_point():
    assert [snap(value, 50) for value in (-80, 24, 25, 75)] == [-100, 0, 50, 100]
    assert snap(70, [300, 0, 100]) == snap(90, range(0, 500, 100)) == 100


@pytest.mark.parametrize(
    ("position", "velocity", "expected"),
    [
        (240, 0, 2),
        (260, 0, 3),
        (210, 400, 3),
        (190, -400, 1),
        (310, 9000, 3),
        (280, -400, 2),
        (440, 0, 4),
    ],
)
def test_a_drag_from_page_2_lands_on_the_nearest_or_is_flicked_on(position, velocity, expected):
    assert page(position, velocity, 100, 2) == expected


@pytest.mark.parametrize("rate", RATES)
def test_release_velocity_is_that_of_the_last_moments_at_any_rate_despite_jitter(rate):
    tracker, rng, epoch = Velocity(), random.Random(rate), 1.8e9
    for k in range(rate + 1):
        t = k / rate
        tracker.add(epoch + t, 900 * abs(t - 0.7) + rng.uniform(-1, 1), -400 * t)
    assert tracker.at(epoch + 1.01) == pytest.approx((900, -400), rel=0.03)


def test_a_pointer_that_stopped_or_never_moved_has_no_velocity():
    tracker = Velocity()
    assert tracker.at(0) == (0, 0)
    tracker.add(0, 0, 0)
    tracker.add(0, 5, 0)
    assert tracker.at(0) == (0, 0)
    tracker.add(0.02, 50, 0)
    assert tracker.at(0.3) == (0, 0)
    tracker.add(0.3, 50, 0)
    assert tracker.at(0.3) == (0, 0)


@pytest.mark.parametrize("rate", RATES)
def test_towards_goes_as_far_in_a_second_at_any_rate(rate):
    value = 0
    for _ in range(rate):
        value = towards(value, 80, 0.25, 1 / rate)
    assert value == pytest.approx(75)


@pytest.mark.parametrize(
    ("shape", "values"),
    [
        ("sine", [0, 0.5878, 1, -1]),
        ("triangle", [0, 0.4, 1, -1]),
        ("square", [1, 1, 1, -1]),
        ("sawtooth", [0, 0.2, 0.5, -0.5]),
        ("heartbeat", [0, 1, 0.1035, 0]),
    ],
)
def test_a_wave_has_its_shape_in_every_period(shape, values):
    curve = wave(shape, 2)
    for start in (-4, 0, 6):
        assert [curve(start + t) for t in (0, 0.2, 0.5, 1.5)] == pytest.approx(values, abs=1e-3)


@pytest.mark.parametrize(("method", "order"), [("euler", 1), ("semi-implicit", 1), ("verlet", 2)])
def test_each_integrator_converges_at_its_order_and_only_euler_gains_energy(method, order):
    def state(steps, step):
        return next(islice(integrate(lambda x: -x, 1, step=step, method=method), steps, None))

    coarse, fine = (abs(state(steps, 1 / steps)[0] - math.cos(1)) for steps in (100, 200))
    assert coarse / fine == pytest.approx(2**order, rel=0.02)
    assert (math.hypot(*state(1000, 0.1)) > 1.1) == (method == "euler")


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: rubber_band(1, -1), "size"),
        (lambda: snap(1, 0), "step_or_points"),
        (lambda: snap(1, []), "step_or_points"),
        (lambda: page(0, 0, 0, 0), "size"),
        (lambda: Velocity().add(0, math.nan, 0), "x"),
        (lambda: towards(0, 1, -1, 1), "half_life"),
        (lambda: wave("sin"), "shape"),
        (lambda: wave("sine", 0), "period"),
        (lambda: integrate(abs, 0, step=1, method="rk4"), "method"),
    ],
)
def test_a_bad_value_is_refused_by_name(call, name):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        call()
