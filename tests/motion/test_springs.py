"""Springs and inertia, against Runge–Kutta and against what they promise in advance."""

import math
import random

import pytest

from mizzle.motion import Inertia, Spring


def runge_kutta(stiffness, damping, mass, x, v, dt=5e-4):
    def pull(x, v):
        return -(stiffness * x + damping * v) / mass

    for k in range(2000):
        yield k * dt, x, v
        a1 = pull(x, v)
        a2 = pull(x + v * dt / 2, v2 := v + a1 * dt / 2)
        a3 = pull(x + v2 * dt / 2, v3 := v + a2 * dt / 2)
        a4 = pull(x + v3 * dt, v4 := v + a3 * dt)
        x, v = x + (v + 2 * v2 + 2 * v3 + v4) * dt / 6, v + (a1 + 2 * a2 + 2 * a3 + a4) * dt / 6


NEAR_CRITICAL = [1 + side * gap for side in (-1, 1) for gap in (1e-3, 1e-8, 1e-13, 2**-52)]


@pytest.mark.parametrize("ratio", [0.01, 0.3, 1, 2, 8, *NEAR_CRITICAL])
def test_the_closed_form_agrees_with_numerical_integration(ratio):
    spring = Spring(stiffness=200, damping=40 * ratio, mass=2)
    motion = spring.motion(-40, 260, velocity=-900, precision=1e-9)
    for t, x, v in runge_kutta(200, 40 * ratio, 2, -300, -900):
        assert math.dist(motion.at(t), (260 + x, v)) < 1e-3


def test_any_spring_ends_on_its_target_with_no_visible_jump():
    rng = random.Random(1)
    for _ in range(200):
        spring = Spring(rng.uniform(0.05, 3), rng.uniform(-0.99, 0.99))
        args = [rng.uniform(-2000, 2000) for _ in range(3)]
        motion, finer = spring.motion(*args), spring.motion(*args, precision=1e-9)
        assert motion.at(0) == (args[0], args[2])
        assert motion.at(motion.duration) == (motion.end, 0) == (args[1], 0)
        after = [finer.at(motion.duration * (1 + k / 50))[0] for k in range(50)]
        before = [finer.at(motion.duration * k / 200)[0] for k in range(100, 200)]
        assert max(abs(x - motion.end) for x in after) <= 0.01
        assert max(abs(x - motion.end) for x in before) > 0.01


def test_a_very_stiff_or_thick_spring_does_not_overflow():
    assert Spring(stiffness=1, damping=1e6).motion(0, 1).at(1e6)[0] == pytest.approx(1 - 1 / math.e)
    assert Spring(stiffness=1e12).motion(0, 1).duration < 1e-3
    assert Spring().motion(5, 5).duration == 0


@pytest.mark.parametrize(("bounce", "peak"), [(-0.5, 100), (0, 100), (0.5, 116.3)])
def test_bounce_sets_the_overshoot_and_both_descriptions_agree(bounce, peak):
    spring = Spring(0.4, bounce)
    motion = spring.motion(0, 100)
    assert max(motion.at(k / 1000)[0] for k in range(4000)) == pytest.approx(peak, abs=0.01)
    same = Spring(stiffness=spring.stiffness * 3, damping=spring.damping * 3, mass=3)
    assert (same.duration, same.bounce) == pytest.approx((0.4, bounce))


def test_a_motion_restarted_from_its_own_state_carries_on_unchanged():
    spring = Spring(bounce=0.4)
    first = spring.motion(0, 240)
    position, velocity = first.at(0.13)
    assert spring.motion(position, 240, velocity).at(0.2) == pytest.approx(first.at(0.33))


@pytest.mark.parametrize(
    "options",
    [{"duration": 0}, {"bounce": 1}, {"damping": 0}, {"mass": -1}, {"stiffness": math.nan}],
    ids=str,
)
def test_a_spring_that_could_never_end_is_refused_by_name(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must be a number from"):
        Spring(**options)


def test_the_two_descriptions_cannot_be_mixed():
    with pytest.raises(ValueError, match="not both kinds"):
        Spring(bounce=0.2, stiffness=300)


@pytest.mark.parametrize("velocity", [1200, -500])
def test_inertia_is_exponential_decay_to_a_place_and_time_known_in_advance(velocity):
    motion = Inertia(0.4).motion(50, velocity)
    assert motion.end == 50 + velocity * 0.4
    for t in (0, 0.1, 0.4, 2):
        left = math.exp(-t / 0.4)
        assert motion.at(t) == pytest.approx((motion.end - velocity * 0.4 * left, velocity * left))
    assert motion.duration == pytest.approx(0.4 * math.log(abs(velocity) * 0.4 / 0.1), rel=0.06)


@pytest.mark.parametrize("velocity", [0, 1000, -1000])
@pytest.mark.parametrize("end", [20, 300, 900])
def test_inertia_lands_on_a_given_end_with_no_jolt_and_no_overshoot(velocity, end):
    motion = Inertia().motion(0, velocity, end)
    assert motion.at(1e-9) == pytest.approx((0, velocity), abs=1e-3)
    assert max(motion.at(motion.duration * k / 100)[0] for k in range(102)) == end
