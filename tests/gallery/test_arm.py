"""The arm's inverse kinematics, judged by walking along its links."""

from cmath import rect
from itertools import accumulate, pairwise
from math import radians, tau
from random import Random

import pytest

from gallery.scenes.arm.kinematics import TOP_SPEED, Arm
from mizzle.motion import towards

PIXEL = 1 / 250
any_arm = pytest.mark.parametrize("links", range(2, 7))


def hand(angles):
    return sum(rect(1 / len(angles), radians(angle)) for angle in accumulate(angles))


def follow(arm, targets, fps=60):
    poses = [arm.angles]
    for target in targets:
        arm.reach(target, 1 / fps)
        poses.append(arm.angles)
    return poses


def fastest(poses, fps=60):
    return fps * max(abs(b - a) for p, q in pairwise(poses) for a, b in zip(p, q, strict=True))


def settle(arm, target, fps=60):
    poses = [arm.angles]
    while arm.reach(target, 1 / fps):
        poses.append(arm.angles)
        assert len(poses) < 10 * fps
    return [*poses, arm.angles]


@any_arm
def test_it_reaches_every_reachable_point_at_a_bounded_speed_and_then_rests(links):
    random, arm = Random(links), Arm(links, 1)
    for _ in range(120):
        distance = random.choice(
            [0, 1e-9, PIXEL, 1 - PIXEL, 1, *(random.random() for _ in "12345")]
        )
        target, fps = rect(distance, random.uniform(0, tau)), random.choice([10, 30, 60, 144])
        poses = settle(arm, target, fps)
        assert abs(hand(arm.angles) - target) < PIXEL / 2
        assert fastest(poses, fps) <= TOP_SPEED + 1e-6
        assert len(poses) < 3 * fps or distance < 0.2


@any_arm
def test_a_wild_pointer_never_takes_a_joint_past_its_top_speed(links):
    random = Random(links)
    targets = [rect(random.expovariate(1), random.uniform(0, tau)) for _ in range(200)]
    held = [target for target in targets for _ in range(random.randint(1, 12))]
    assert fastest(follow(Arm(links, 0), held)) <= TOP_SPEED + 1e-6


@any_arm
def test_out_of_reach_it_straightens_and_points_without_swinging_past(links):
    random, arm = Random(links), Arm(links, 0.3)
    for _ in range(20):
        way = rect(1, random.uniform(0, tau))
        poses = settle(arm, way * random.choice([1.001, 2, 1e9]))
        assert abs(hand(arm.angles) - way) < PIXEL / 2
        assert arm.angles[1:] == pytest.approx([0] * (links - 1), abs=0.02)
        headings = [pose[0] + sum(pose[1:]) / 2 for pose in poses]
        travel = sum(abs(b - a) for a, b in pairwise(headings))
        assert travel == pytest.approx(abs(headings[-1] - headings[0]))
        assert travel <= 180


@any_arm
@pytest.mark.parametrize("distance", [0, 1, 1.5], ids=["base", "full stretch", "out of reach"])
def test_a_trembling_pointer_does_not_shake_it(links, distance):
    random = Random(links)
    for _ in range(5):
        spot = rect(distance, random.uniform(0, tau))
        tremble = [
            spot + rect(2 * PIXEL * random.random(), random.uniform(0, tau)) for _ in range(120)
        ]
        poses = follow(Arm(links, spot), tremble)
        assert fastest(poses) < TOP_SPEED / 10
        assert all(max(joint) - min(joint) < 15 for joint in zip(*poses, strict=True))


@any_arm
def test_it_moves_alike_at_any_frame_rate(links):
    ends = [
        hand(follow(Arm(links, 0.9), [-0.2 + 0.5j] * (fps // 2), fps)[-1])
        for fps in (30, 60, 120, 144)
    ]
    assert all(abs(end - ends[0]) < 3 * PIXEL for end in ends)


@pytest.mark.parametrize("half_life", [0, 0.1])
def test_towards_keeps_to_a_top_speed_in_steps_of_any_length(half_life):
    assert towards(0, -100, half_life, 0.5, top_speed=40) == pytest.approx(-20)
    value = 0
    for step in range(1, 31):
        value = towards(value, 100, half_life, 0.1, top_speed=40)
        assert value == pytest.approx(towards(0, 100, half_life, step / 10, top_speed=40))
    assert value == pytest.approx(100, abs=0.2)
    with pytest.raises(ValueError, match="top_speed"):
        towards(0, 1, half_life, 1, top_speed=0)
