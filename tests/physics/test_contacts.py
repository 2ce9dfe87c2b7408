"""Rigid bodies, checked against geometry that is worked out here."""

from itertools import combinations
from math import cos, dist, radians, sin
from random import Random

import pytest

from mizzle.physics import Box, Boxes, Contacts, Gravity, Particle, Walls, World


class Room:
    def __init__(self, gravity=1400, **options):
        self.world = World()
        self.world.forces.append(Gravity(gravity))
        self.set = self.world.add_set(500)
        self.contacts = Contacts(self.set, walls=Walls(500, 400, top=False), **options)

    def add(self, x, y, width=40, height=20, radius=0, **state):
        i = self.set.add(x, y, **state)
        self.set.shape(i, radius, width / 2 - radius, height / 2 - radius)
        return Particle(self.set, i)

    def settle(self):
        self.world.wake()
        start = self.world.time
        while not self.world.resting:
            self.world.run(1)
            assert self.world.time < start + 15

    def corners(self, i):
        p, turn = self.set, radians(self.set.angle[i])
        return [
            (p.x[i] + u * cos(turn) - v * sin(turn), p.y[i] + u * sin(turn) + v * cos(turn))
            for u in (-p.half_width[i], p.half_width[i])
            for v in (-p.half_height[i], p.half_height[i])
        ]

    def overlap(self, a, b):
        """The least that two boxes overlap along any of their axes."""
        depths = []
        for turn in (radians(self.set.angle[i] + quarter) for i in (a, b) for quarter in (0, 90)):
            one, two = ([x * cos(turn) + y * sin(turn) for x, y in self.corners(i)] for i in (a, b))
            depths.append(min(max(one) - min(two), max(two) - min(one)))
        return min(depths)


def heap(seed):
    room, random = Room(), Random(seed)
    for k in range(80):
        width = random.choice((10, 22, 34, 48, 75))
        state = {"vx": random.uniform(-60, 60), "spin": random.uniform(-200, 200)}
        room.add(60 + k % 5 * 90, 250 - k // 5 * 28, width, 16, mass=width**0.5, **state)
    room.settle()
    return room


@pytest.mark.parametrize("seed", range(6))
def test_a_heap_of_boxes_comes_to_rest_inside_the_walls_with_under_two_pixels_of_overlap(seed):
    room = heap(seed)
    assert min(room.set.y) > 150  # They began as high as -170.
    assert max(room.overlap(a, b) for a, b in combinations(room.set.live, 2)) < 2
    assert all(-1 < x < 501 and y < 401 for i in room.set.live for x, y in room.corners(i))
    before = room.set.x + room.set.y + room.set.angle
    room.world.run(60)
    assert room.set.x + room.set.y + room.set.angle == before
    assert room.contacts.awake == 0


def test_a_tower_stands_and_falls_when_its_base_is_taken():
    room = Room()
    tower = [room.add(250, 389 - 21 * k) for k in range(10)]
    room.settle()
    assert (tower[-1].x, tower[-1].y) == pytest.approx((250, 210), abs=3)
    tower[0].remove()
    room.settle()
    assert tower[-1].y > 228


def test_a_box_dropped_on_its_corner_tumbles_flat():
    room = Room()
    box = room.add(250, 100, 80, 20, angle=40)
    room.settle()
    assert (sin(radians(box.angle)), box.y) == pytest.approx((0, 390), abs=0.5)


def test_balls_and_capsules_keep_their_distance():
    room, random = Room(), Random(1)
    balls = [room.add(random.uniform(200, 300), -25 * k, 20, 20, 10) for k in range(40)]
    capsule = room.add(250, -1100, 80, 20, 10)
    room.settle()
    assert min(each.y for each in (*balls, capsule)) > 300
    assert min(dist((a.x, a.y), (b.x, b.y)) for a, b in combinations(balls, 2)) > 18.5
    assert min(dist((a.x, a.y), (capsule.x, capsule.y)) for a in balls) > 18.5


def test_a_knock_wakes_a_sleeper_and_keeps_momentum():
    room = Room(gravity=0, bounce=1)
    cue, target = room.add(100, 200, 20, 20, 10), room.add(200, 200, 20, 20, 10)
    room.settle()
    cue.vx = 300
    room.world.run(30)
    assert (cue.vx, target.vx) == pytest.approx((0, 300), abs=5)


def test_a_fast_box_does_not_pass_through_a_thin_one_or_an_obstacle():
    room = Room(boxes=Boxes([Box(300, 200, 400, 201)]))
    room.add(100, 200, 120, 2).pinned = True
    shots = [room.add(x, -500, vy=5000) for x in (100, 350)]
    room.settle()
    assert [shot.y for shot in shots] == pytest.approx([189, 190], abs=1)


def test_a_grabbed_box_follows_the_hand_is_thrown_and_drops_what_lay_on_it():
    room = Room()
    lower, upper = room.add(100, 390), room.add(100, 370)
    room.settle()
    assert (room.contacts.at(115, 395), room.contacts.at(150, 395)) == (lower.index, None)
    grip = room.contacts.grab(lower.index, 100, 390)
    grip.x = 300
    room.world.run(30)
    for grip.y in range(390, 190, -10):
        room.world.run(1)
    grip.release()
    room.world.run(1)
    assert (lower.x, lower.vy) == pytest.approx((300, -580), abs=30)
    room.settle()
    assert upper.y == pytest.approx(390, abs=1)


def test_an_unpinned_box_falls_and_sleepers_follow_a_floor_that_drops():
    room = Room()
    box = room.add(100, 100)
    box.pinned = True
    room.settle()
    assert (box.y, room.contacts.awake) == (100, 0)
    box.pinned = False
    room.settle()
    room.contacts.walls.height = 600
    room.settle()
    assert box.y == pytest.approx(590, abs=0.5)
