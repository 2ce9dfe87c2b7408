"""Solid bodies at their default settings, against the textbook. The floor is at y = 600."""

from itertools import combinations, pairwise
from math import dist, pi, radians, sin, sqrt

import pytest
from pytest import approx  # noqa: PT013

STACKS = {
    "a tower of 20": "[(500, 587.5 - 25 * k) for k in range(20)]",
    "six offset by 2 px": "[(500 + 2 * k, 587.5 - 25 * k) for k in range(6)]",
    "a pyramid of 210": "[(250 + 25 * k + 12.5 * r, 587.5 - 25 * r)"
    " for r in range(20) for k in range(20 - r)]",
}


@pytest.mark.parametrize("places", STACKS.values(), ids=STACKS)
def test_a_stack_stands_and_sleeps(yard, places):
    yard.py(f"stage = room(); places = {places}; boxes = [box(x, y, 25) for x, y in places]")
    yard.py("stage.skip(6)")
    assert yard.py("max(dist((b.x, b.y), at) for b, at in zip(boxes, places))") < 4
    assert not yard.asks_for_frames()
    assert yard.py("stage.world.resting")


def test_a_heavy_box_on_three_light_ones_sinks_under_a_pixel(yard):
    yard.py("stage = room(); light = [box(500, 580 - 40 * k) for k in range(3)]")
    yard.py("heavy = box(500, 460, mass=10); stage.skip(5)")
    assert yard.py("heavy.x, heavy.y") == approx([500, 460], abs=1)


def deepest(points, diameter):
    points = sorted(map(tuple, points))
    near = ((a, b) for k, a in enumerate(points) for b in points[k + 1 : k + 90])
    return diameter - min(dist(a, b) for a, b in near)


def test_a_thousand_balls_rest_without_overlap(yard):
    yard.py("""
        stage = room()
        balls = stage.swarm("o", count=1000, size=16)
        stage.contacts(balls)
        for k in range(1000):
            balls.add(20 + k % 50 * 19 + stage.random.uniform(0, 3), 20 + k // 50 * 19)
        stage.skip(20); stage.skip(0.5)""")
    assert yard.py("stage.world.resting")
    assert deepest(yard.py("list(zip(balls.particles.x, balls.particles.y))"), 16) < 2


def test_a_chain_that_is_dropped_rests_without_overlap(yard):
    yard.py("""
        stage = room()
        beads = [disc(500 + 3 * sin(k), 30 + 21 * k, 20) for k in range(24)]
        for a, b in zip(beads, beads[1:]):
            stage.link(a, b)
        stage.skip(15); stage.skip(0.5)""")
    places = yard.py("[(b.x, b.y) for b in beads]")
    assert yard.py("stage.world.resting")
    assert min(dist(a, b) for a, b in combinations(places, 2)) > 18
    assert max(dist(a, b) for a, b in pairwise(places)) < 23


@pytest.mark.parametrize("solid", ["", "stage.contacts()"])
def test_a_pendulum_keeps_its_swing_and_has_the_right_period(yard, solid):
    swings = yard.py(f"""
        stage = mizzle.Stage(gravity=900); {solid}
        pivot = disc(500, 100, 8, pinned=True)
        bob = disc(500 + 200 * sin(pi / 3), 100 + 200 * cos(pi / 3))
        stage.link(pivot, bob)
        swings = trace(33, lambda: degrees(atan2(bob.x - 500, bob.y - 100)))
        swings""")
    assert max(swings[30 * 60 - 180 :]) == approx(60, abs=2)
    k = sin(radians(30)) ** 2
    exact = 2 * pi * sqrt(200 / 900) * (1 + k / 4 + 9 * k**2 / 64 + 25 * k**3 / 256)
    assert yard.py("period(swings)") == approx(exact, rel=0.005)


@pytest.mark.parametrize("solid", ["", "stage.contacts()"])
@pytest.mark.parametrize("launch", ["vx=300, vy=-400)", "); shot.vx, shot.vy = 300, -400"])
def test_a_projectile_has_the_textbooks_range_and_height(yard, solid, launch):
    path = yard.py(f"""
        stage = mizzle.Stage(gravity=900); {solid}
        shot = disc(0, 500, {launch}
        trace(1, lambda: (shot.x, 500 - shot.y))""")
    (x0, h0), (x1, h1) = next((a, b) for a, b in pairwise(path) if b[1] < 0)
    assert x0 + (x1 - x0) * h0 / (h0 - h1) == approx(2 * 300 * 400 / 900, rel=0.002)
    assert max(h for _, h in path) == approx(400**2 / 1800, rel=0.002)


@pytest.mark.parametrize("solid", ["", "stage.contacts()"])
def test_a_velocity_that_is_set_on_every_frame_feels_all_of_gravity(yard, solid):
    yard.py(f"""
        stage = mizzle.Stage(gravity=900); {solid}
        stone = disc(0, 0)
        stage.on_frame(lambda _: setattr(stone, "vy", min(stone.vy, 5000)))""")
    yard.advance(1)
    assert yard.py("stone.y") == approx(450, rel=0.005)


@pytest.mark.parametrize("speed", [90, 300, 777])
def test_a_disc_struck_half_a_diameter_off_centre_leaves_at_30_degrees(yard, speed):
    yard.py(f"""
        stage = mizzle.Stage()
        stage.contacts(friction=0, bounce=1)
        cue, ball = disc(100, 300, vx={speed}), disc(203, 320)
        stage.skip(1.5)""")
    assert yard.py("degrees(atan2(ball.vy, ball.vx))") == approx(30, abs=1)
    assert yard.py("cue.vx + ball.vx, cue.vy + ball.vy") == approx([speed, 0], abs=0.1)
    assert yard.py("hypot(cue.vx, cue.vy, ball.vx, ball.vy)") == approx(speed, rel=0.001)


@pytest.mark.parametrize("friction", [0.2, 0.6])
def test_a_box_slides_as_far_as_coulomb_says(yard, friction):
    yard.py(f"stage = room(friction={friction}); puck = box(100, 590, 60, 20, vx=400)")
    yard.py("stage.skip(3)")
    assert yard.py("puck.x - 100") == approx(400**2 / (2 * friction * 900), rel=0.02)


@pytest.mark.parametrize("rate", [30, 60, 240, 960])
def test_a_box_that_overhangs_falls(yard, rate):
    yard.py(f"stage = room(rate={rate}); box(400, 400, 200, 20, pinned=True)")
    yard.py("edge = box(502, 370)")
    yard.advance(4)
    assert yard.py("edge.y") == approx(580, abs=1)


def test_an_elastic_ball_keeps_its_speed_and_its_height(yard):
    yard.py("stage = room(0); ball = disc(99, 99, vx=500, vy=9, bounce=1, friction=0)")
    yard.py("stage.skip(40)")
    assert yard.py("abs(ball.vx), abs(ball.vy)") == approx([500, 9], rel=0.001)
    yard.py("stage.gravity = 900; ball.x, ball.y, ball.vx, ball.vy = 500, 200, 0, 0")
    assert yard.py("min(trace(20, lambda: ball.y)[-150:])") == approx(200, abs=20)


def test_drag_and_wind_and_a_force_act_on_solid_bodies(yard):
    yard.py("""
        from mizzle.physics import Drag
        stage = mizzle.Stage(gravity=100)
        stage.contacts(); stage.apply(Drag(2))
        plain, charged = disc(0, 0), disc(500, 0)
        charged.data["charge"] = 300
        stage.force(lambda x, y, vx, vy, body: (body.data.get("charge", 0), 0))
        stage.skip(5)""")
    assert yard.py("plain.vx, plain.vy, charged.vx") == approx([0, 50, 150], rel=0.04)


TARGETS = {
    "pinned": "box(600, 300, 4, 400, pinned=True)",
    "loose": "box(600, 300, 4, 400, mass=1e5, rotate=False)",
    "moved": "wall = box(599, 300, 4, 400, pinned=True); stage.skip(0.1); wall.x = 600",
    "an obstacle": "stage.obstacles(div(600, 300, 2, 400))",
}


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
@pytest.mark.parametrize("crowd", [0, 600])
def test_nothing_that_is_shot_tunnels(yard, target, crowd):
    yard.py(f"""
        stage = mizzle.Stage(); stage.contacts(bounce=0); {target}
        for k in range({crowd}):
            disc(k % 30 * 15, 700 + k // 30 * 15, 8, vy=30)
        shots = [disc(7 * k, 150 + 30 * k, 8, vx=900 + 1500 * k) for k in range(9)]""")
    assert yard.py("max(trace(1, lambda: max(each.x for each in shots)))") < 602


CROWD = """
stage = mizzle.Stage(gravity=30); stage.contacts(bounce=1, friction=0)
for k in range(300):
    disc(k % 30 * 15, 9000 + k // 30 * 15, 8, bounce=0)
"""


@pytest.mark.parametrize(("crowd", "speed"), [(False, 4000), (False, 90_000), (True, 4000)])
def test_shots_meet_head_on(yard, crowd, speed):
    yard.py(CROWD if crowd else "stage = mizzle.Stage(); stage.contacts(bounce=1)")
    yard.py(f"""
        pairs = [(disc(3 * k, 30 * k, 8, vx={speed}), disc(500, 30 * k, 8, vx=-{speed}))
                 for k in range(40)]
        stage.skip(0.15)""")
    speeds = yard.py("[each.vx for pair in pairs for each in pair]")
    assert speeds == approx([-speed, speed] * 40, rel=0.01)


def test_in_a_crowd_shots_meet_only_if_they_would(yard):
    yard.py(CROWD)
    yard.py("""
        def pair(y, apart=0, **options):
            ends = (0, y, 3000), (333, y + apart, -3000)
            return [box(x, y, 6, 20, vx=vx, **options) for x, y, vx in ends]
        grazing, clear, ghosts = pair(0, 18, rotate=False), pair(100, 22), pair(200, group=1)
        crossing = disc(0, 600, 8, vx=3000), disc(170, 770, 8, vy=-3000)
        stage.skip(0.2)""")
    speeds = yard.py("[each[0].vx for each in (grazing, clear, ghosts, crossing)]")
    assert speeds == approx([-3000, 3000, 3000, 0], abs=150)


@pytest.mark.parametrize("bounce", [0, 1])
def test_four_hundred_fast_boxes_in_lanes_keep_their_order(yard, bounce):
    yard.py(f"""
        stage = mizzle.Stage(gravity=30, seed=1); stage.contacts(bounce={bounce}, friction=0)
        pick, options = stage.random.uniform, dict(shape="box", rotate=False)
        lanes = [[disc(60 * k + pick(0, 30), 30 * row, 10, vx=pick(-4000, 4000), **options)
                  for k in range(5)] for row in range(80)]
        stage.skip(0.3)""")
    lanes = yard.py("[[each.x for each in lane] for lane in lanes]")
    assert lanes == [sorted(lane) for lane in lanes]


def test_a_crowd_that_only_falls_is_never_swept_for_shots(yard):
    yard.py("""
        stage = room(1200); balls = stage.swarm("o", count=400, size=8)
        contacts = stage.contacts(balls)
        for k in range(400):
            balls.add(300 + k % 20 * 10 + k % 3, k // 20 * 10)
        work = trace(1.3, lambda: (len(contacts._shots), len(contacts._bullets)))""")
    assert yard.py("max(work)") == [0, 32]


HEAP = """
stage = room()
balls = stage.swarm("o", count=120, size=24); stage.contacts(balls)
balls.burst(mizzle.physics.Area(400, 0, 600, 300), 120, life=None)
stage.skip(2)
places = balls.particles.x + balls.particles.y
stage.stop()
places"""


def test_the_same_seed_gives_the_same_heap(yard):
    assert yard.py(HEAP) == yard.py(HEAP)


def test_starting_and_stopping_200_times_leaves_the_solvers_memory_flat(yard):
    yard.py("""
        from mizzle.stage.solids.box2d import library
        element = div(300, 100, style="clip-path: polygon(0 0, 100% 0, 50% 40%, 0 100%)")
        def play():
            global stage
            stage = room(); stage.on_collide(lambda *_: None)
            a, b = disc(300, 570), stage.adopt(element, sensor=True)
            stage.spring(a, b); stage.hinge(b, (300, 100), motor=9, limits=(-9, 9))
            stage.skip(0.1); stage.ray(0, 0, 900, 900); stage.body_at(300, 570); a.vx
            stage.stop()
        play()
        used = library().GetMemoryStats().allocatedSpace
        for _ in range(200):
            play()""")
    assert yard.py("library().GetMemoryStats().allocatedSpace - used") < 1000
