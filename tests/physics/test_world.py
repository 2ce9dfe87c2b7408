from itertools import pairwise
from math import dist, hypot, isnan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mizzle.physics import (
    Circle,
    Drag,
    Emitter,
    Field,
    Gravity,
    Links,
    Particle,
    Walls,
    Wind,
    World,
)
from mizzle.physics.colliders import drawn_clear

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def one(x=0, y=0, vx=0, vy=0, *, forces=(), constraints=(), radius=0):
    world = World()
    world.forces += forces
    world.constraints += constraints
    particles = world.add_set(1)
    return world, Particle(particles, particles.add(x, y, vx, vy, radius=radius))


def test_a_fall_follows_the_parabola():
    world, ball = one(vx=100, forces=[Gravity(900)])
    world.run(120)
    assert (ball.x, ball.y, ball.vy) == pytest.approx((200, 1800, 1800), rel=0.01)


def test_drag_and_wind_decay_exponentially():
    world, ball = one(vy=100, forces=[Drag(1)])
    world.run(60)
    assert ball.vy == pytest.approx(36.79, abs=0.01)
    world, ball = one(vy=100, forces=[Wind(100, grip=1)])
    world.run(60)
    assert (ball.vx, ball.vy) == pytest.approx((63.21, 100), abs=0.01)


@quick
@given(st.lists(st.floats(0.001, 0.1), min_size=1, max_size=60))
def test_what_is_drawn_depends_on_time_and_not_on_frames(frames):
    world, ball = one(vx=600)
    world.run(1)
    for seconds in frames:
        world.advance(seconds)
    assert ball.particles.drawn(0, world.blend)[0] == pytest.approx(600 * sum(frames), abs=1e-3)


@pytest.mark.parametrize("bounce", [0.5, 0.8, 1])
def test_a_bounce_keeps_its_share_of_the_speed(bounce):
    world, ball = one(50, 100, forces=[Gravity(900)], constraints=[Walls(99, 500, bounce=bounce)])
    heights = [world.run(1) or 500 - ball.y for _ in range(900)]
    peaks = [b for a, b, c in zip(heights, heights[1:], heights[2:], strict=False) if a < b >= c]
    assert peaks[:3] == pytest.approx([400 * bounce ** (2 * k) for k in (1, 2, 3)], abs=1)


@quick
@given(st.floats(-9e4, 9e4), st.floats(-9e4, 9e4), st.floats(0, 0.9), st.floats(200, 5000))
def test_a_ball_stays_inside_walls_and_comes_to_rest(vx, vy, bounce, gravity):
    walls = Walls(400, 300, bounce=bounce, friction=0.3)
    world, ball = one(200, 150, vx, vy, forces=[Gravity(gravity)], constraints=[walls], radius=9)
    while not world.resting:
        world.run(1)
        assert 8.99 <= ball.x <= 391.01
        assert 8.99 <= ball.y <= 291.01
        assert world.time < 120
    assert ball.y == pytest.approx(291)


@quick
@given(st.floats(-45, 45), st.floats(100, 5000), st.integers(1, 4))
def test_a_circle_sweeps_up_all_in_its_path_however_fast(offset, reach, steps):
    circle = Circle(-reach, 0, 50)
    world, ball = one(0, offset, constraints=[circle])
    circle.x = reach
    world.run(steps)
    assert ball.vx > 0
    assert dist((ball.x, ball.y), (reach, 0)) >= 49.999
    assert hypot(ball.vx, ball.vy) < 2000


def test_a_fast_particle_does_not_pass_through_a_circle_and_a_slow_one_rolls_off():
    world, ball = one(0, -200, vy=6000, constraints=[Circle(0, 0, 20)])
    world.run(10)
    assert ball.vy == pytest.approx(-3000)
    world, ball = one(2, -50, forces=[Gravity(300)], constraints=[Circle(0, 0, 50, bounce=0)])
    world.run(240)
    assert ball.x > 50 < ball.y


@quick
@given(st.lists(st.tuples(st.floats(-60, 60), st.floats(-60, 60)), min_size=1, max_size=5))
def test_a_particle_is_drawn_clear_of_overlapping_circles(centres):
    _, ball = one(radius=5)
    place = drawn_clear(ball.particles, [Circle(*c, 50) for c in centres], 0.5).get(0, (0, 0))
    assert all(dist(place, centre) > 54.999 for centre in centres)
    assert (ball.x, ball.y) == (0, 0)


def test_emission_is_by_time_and_never_saves_up_a_burst():
    world = World()
    particles = world.add_set(100)
    particles.emitters.append(Emitter(lambda p, slot: p.add(0, 0, 0, 60, slot=slot), rate=90))
    world.run(60)
    assert particles.count == 91
    world.run(600)
    particles.clear()
    world.run(2)
    assert particles.count == 3


def test_indices_are_stable_and_a_free_slot_is_nan():
    world = World()
    particles = world.add_set(3)
    first, _, last = (Particle(particles, particles.add(k, 0, life=k + 1)) for k in range(3))
    world.run(61)
    assert (first.removed, isnan(particles.x[0]), last.x, particles.live) == (True, True, 2, [1, 2])
    assert particles.add(9, 9) == 0
    assert first.removed
    with pytest.raises(ValueError, match="room for 3"):
        particles.add(0, 0)


def test_the_limit_on_particles_is_shared_and_refused_at_once():
    world = World()
    world.add_set(15_000)
    with pytest.raises(ValueError, match="at most 20,000 particles, not 20,001"):
        world.add_set(5_001)


def test_a_link_shares_its_correction_by_mass():
    world = World()
    particles = world.add_set(2)
    Links(particles).add(particles.add(0, 0, mass=3), particles.add(100, 0), length=60)
    world.run(1)
    assert particles.x == pytest.approx([10, 70])


def test_a_rope_survives_a_violent_pull():
    world = World()
    world.forces += [Gravity(), Drag(2)]
    particles = world.add_set(10)
    links, beads = Links(particles), [particles.add(10 * k, 0) for k in range(10)]
    for a, b in pairwise(beads):
        links.add(a, b)
    particles.pinned.add(0)
    particles.shift(0, 5000, 0)
    world.run(900)
    assert (particles.x[9], particles.y[9]) == pytest.approx((5000, 90), abs=1)


@pytest.mark.parametrize("result", [3, (1, 2, 3), ("a", "b"), (float("nan"), 0), (0, float("inf"))])
def test_a_force_that_returns_nonsense_is_named(result):
    def gust(x, y, vx, vy):
        return result

    with pytest.raises(ValueError, match="result of gust must be two finite numbers"):
        one(forces=[Field(gust)])[0].run(1)


@pytest.mark.parametrize("fps", [144, 60, 47, 30, 21, 12])
def test_long_steps_are_one_a_frame_and_draw_the_textbooks_fall_without_a_jump(fps):
    world, ball = one(vx=50, forces=[Gravity(300)])
    ball.particles.longest_step = 1 / 12
    now, steps = 0.0, []
    for seconds in [1 / 60] * 20 + [1 / fps] * (2 * fps) + [1 / 60] * 60:
        now += seconds
        world.keep_pace(seconds)
        steps.append(world.advance(seconds))
        x, y = ball.particles.drawn(0, world.blend)
        if now > 0.02:
            assert x == pytest.approx(50 * (now - 1 / 60))
            assert y == pytest.approx(150 * (now - 1 / 60) ** 2, rel=0.05, abs=1)
    slow = steps[-60 - fps // 2 : -60]
    assert sum(slow) <= 1.25 * len(slow)
    assert world.dt == 1 / 60


def test_steps_keep_their_length_unless_every_set_allows_longer_ones():
    world, ball = one()
    ball.particles.longest_step = 1 / 12
    world.add_set(1)
    for _ in range(30):
        world.keep_pace(0.1)
        assert world.advance(0.1) == 6


def test_a_new_set_brings_back_the_short_step_at_once():
    world, ball = one(vx=50)
    ball.particles.longest_step = 1 / 12
    for _ in range(30):
        world.keep_pace(0.1)
        world.advance(0.1)
    assert world.dt == pytest.approx(1 / 12)
    assert world.add_set(1).dt == world.dt == 1 / 60
    assert ball.vx == pytest.approx(50)
