"""The walker's gait, checked by following its joint angles from the hip to the sole."""

import math
from itertools import pairwise

import pytest

from gallery.scenes.walker import gait

PHASES = [k / 1000 for k in range(1001)]


def sole(phase):
    """The heel, the ball and the tip, over the ground."""
    angles = gait.joints(phase)
    at, angle, points = complex(gait.STRIDE * phase, gait.hip_height(phase)), angles["torso"], []
    bones = {"thigh": -gait.THIGH * 1j, "shin": -gait.SHIN * 1j, "foot": gait.BALL}
    for part, bone in (bones | {"toes": gait.TOES}).items():
        angle += angles[part]
        if part == "foot":
            points.append(at + gait.HEEL * gait.rotation(angle))
        at += bone * gait.rotation(angle)
        if part in {"foot", "toes"}:
            points.append(at)
    return points


@pytest.mark.parametrize(("point", "lands", "lifts"), [(0, 0, 0.3), (1, 0.1, 0.55), (2, 0.1, 0.6)])
def test_heel_ball_and_tip_each_keep_to_one_spot_in_their_turn(point, lands, lifts):
    spot = sole(lands)[point].real
    for phase in PHASES:
        if lands <= phase <= lifts:
            assert sole(phase)[point] == pytest.approx(spot, abs=1e-6)


def test_the_swinging_foot_skims_the_ground_and_never_enters_it():
    lowest = {phase: min(point.imag for point in sole(phase)) for phase in PHASES}
    assert min(lowest.values()) > -0.05
    assert all(0.5 < height < 6 for phase, height in lowest.items() if 0.65 < phase < 0.95)


def test_the_knee_gives_under_load_straightens_and_folds_for_the_swing():
    knee = {phase: gait.limbs(phase).knee for phase in PHASES}
    assert min(knee.values()) > 0
    assert max(knee[0], knee[0.35]) < 10 < 14 < knee[0.15] < 22
    assert 55 < max(knee.values()) < 68
    assert 0.65 < max(knee, key=knee.get) < 0.75


def test_the_body_is_lowest_on_two_feet_and_highest_over_one_at_each_step():
    assert 2.5 < gait.hip_height(0.27) - gait.hip_height(0.02) < 5
    assert all(math.isclose(gait.hip_height(p), gait.hip_height(p + 0.5)) for p in PHASES)


def test_an_arm_swings_against_the_leg_on_its_side():
    assert gait.limbs(0).arm < -10 < 10 < gait.limbs(0).thigh
    assert gait.limbs(0.5).thigh < -10 < 10 < gait.limbs(0.5).arm


def test_no_joint_jumps_and_the_cycle_closes():
    poses = [gait.joints(phase) for phase in PHASES]
    assert poses[-1] == pytest.approx(poses[0])
    assert max(abs(a[part] - b[part]) for a, b in pairwise(poses) for part in a) < 1
