import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mizzle.physics import Attractor, Box, Boxes, Gravity, Particle, World

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def ball_among(boxes, *state, gravity=0):
    world = World()
    world.forces.append(Gravity(gravity))
    world.constraints.append(boxes)
    particles = world.add_set(1)
    return world, Particle(particles, particles.add(*state, radius=4))


@quick
@given(st.floats(100, 200_000), st.floats(10, 400))
def test_nothing_passes_through_a_hairline(speed, height):
    world, ball = ball_among(Boxes([Box(0, 500, 200, 500.5)]), 100, 500 - height, 0, speed)
    for _ in range(260):
        world.run(1)
        assert ball.y < 496.01
    assert ball.vy < 0


@quick
@given(st.floats(-150, 150), st.floats(-900, 900), st.floats(0, 4000), st.floats(0, 50))
def test_a_ball_never_ends_a_step_inside_a_rounded_box(x, vx, vy, radius):
    box = Box(-100, 100, 100, 200, (radius,) * 4)
    world, ball = ball_among(Boxes([box]), x, 0, vx, vy, gravity=900)
    for _ in range(90):
        world.run(1)
        assert box.distance(ball.x, ball.y)[0] > 3.99


def test_a_rounded_corner_turns_a_ball_aside_and_a_square_one_does_not():
    for radius, aside in ((0, False), (40, True)):
        world, ball = ball_among(Boxes([Box(0, 100, 200, 200, (radius, 0, 0, 0))]), 9, 0, 0, 600)
        world.run(30)
        assert (ball.vx < -100) is aside


def test_a_rising_box_lifts_what_lies_on_it():
    boxes = Boxes([Box(0, 300, 200, 301)])
    world, ball = ball_among(boxes, 100, 296, gravity=900)
    for top in range(270, 0, -30):
        boxes.place([Box(0, top, 200, top + 1)])
        world.run(1)
        assert ball.y == pytest.approx(top - 4, abs=0.5)


def test_a_box_that_appears_round_a_ball_lifts_it_out_without_throwing_it():
    world, ball = ball_among(Boxes([Box(0, 0, 200, 200)]), 100, 60)
    world.run(2)
    assert (ball.y, ball.vy) == pytest.approx((-4, 0))


def test_an_attractor_has_its_strength_at_100_px_and_does_not_fling():
    world, ball = ball_among(Boxes(), 100, 0)
    world.forces.append(Attractor(0, 0, strength=600))
    world.run(1)
    assert ball.vx == pytest.approx(-10)
    xs = [world.run(1) or ball.x for _ in range(1200)]
    assert (min(xs), max(xs)) == pytest.approx((-100, 100), abs=3)
