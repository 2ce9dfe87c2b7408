"""Every bad value, given to every public name of `mizzle.physics`."""

import inspect
from math import isfinite
from random import Random

import pytest

from mizzle import physics
from mizzle.physics import Area, Box, Boxes, Emitter, Field, Links, Net, Particles, Spray, World
from support.abuse import VALUES, Abuse

CLASSES = [name for name in physics.__all__ if inspect.isclass(getattr(physics, name))]
RECORDS = ("Area", "Box", "Line", "Link")  # Checked by what takes or makes them.
INNER = {
    "Particles": "accelerate check_index drawn holds limit outside reach shape shift slow "
    "retime take_forces within",
    "Boxes": "owner",
    "Links": "crossing",
    "Liquid": "steady",
    "Spoon": "in_way",
    "World": "keep_pace reserve",
}
"""Methods that the docs do not offer. They are the steps' own, and check nothing, for speed."""


class Bench(Abuse):
    """Puts whatever is made into a small world, and steps it."""

    def __init__(self, values=VALUES):
        super().__init__(values)
        self.tidy()

    def tidy(self):
        self.world = World()
        self.world.forces += [physics.Gravity(), physics.Breeze(20)]
        self.set = self.world.add_set(8)
        for k in range(4):
            self.set.add(20 + 9 * k, 30, 40, radius=5)

    def good(self):
        numbers = dict.fromkeys(("x", "y", "x1", "y1", "dx", "dy", "ax", "ay", "speed"), 25)
        numbers |= dict.fromkeys(("width", "height", "radius", "rate", "x2", "y2"), 60)
        return numbers | {
            "i": 0,
            "index": 0,
            "a": 0,
            "b": 1,
            "count": 2,
            "columns": 3,
            "rows": 3,
            "seconds": 0.1,
            "steps": 1,
            "nx": 0,
            "ny": -1,
            "depth": 1,
            "boxes": [],
            "particles": self.set,
            "world": self.world,
            "surface": physics.Walls(9, 9),
            "random": Random(1),
            "source": Area(0, 0, 9, 9).pick,
            "function": lambda *_: (1, 1),
            "launch": lambda particles, slot: particles.add(1, 1, slot=slot),
        }

    def prepare(self, function):
        parameters = inspect.signature(function).parameters.values()
        good = self.good()
        return function, {p.name: good[p.name] for p in parameters if p.default is p.empty}

    def make(self, kind):
        self.made = kind(**self.prepare(kind)[1])
        return self.made

    def snapshot(self):
        return repr([(s.x, s.px, s.capacity, len(s.constraints)) for s in self.world.sets])

    def play(self, result):
        for thing in (result, getattr(self, "made", None)):
            if isinstance(thing, Spray):
                self.set.emitters.append(Emitter(thing, 60))
            elif isinstance(thing, Emitter):
                self.set.emitters.append(thing)
            elif isinstance(thing, Particles) and thing not in self.world.sets:
                self.world.sets.append(thing)
            elif isinstance(thing, (physics.Walls, physics.Circle, Boxes)):
                self.world.constraints.append(thing)
            elif callable(thing) and not isinstance(thing, Links):
                self.world.forces.append(thing)
        self.world.run(4)
        for each in self.world.sets:
            assert each.count == len(each.live)
            assert all(isfinite(each.x[i] + each.y[i] + each.angle[i]) for i in each.live), "NaN"


@pytest.mark.parametrize("name", [name for name in CLASSES if name not in RECORDS])
def test_a_class_refuses_a_bad_value_by_name_or_plays_on(name):
    bench, kind = Bench(), getattr(physics, name)
    bench.arguments(name, lambda: bench.prepare(kind))
    bench.settings(name, lambda: bench.make(kind))
    skip = ["begin", *INNER.get(name, "").split()]
    good = bench.good() | {"particles()": lambda _: bench.set}
    if kind is Particles:
        bench.methods(name, lambda: bench.set, good, skip)
    elif kind is World:  # A million steps are slow, but are what was asked for.
        bench.values = {key: value for key, value in VALUES.items() if key != "a million"}
        bench.methods(name, lambda: bench.world, good, skip)
    else:
        bench.methods(name, lambda: bench.make(kind), good, skip)
    assert bench.cases
    assert bench.faults == []


def test_so_do_rebound_links_boxes_and_the_result_of_a_force():
    bench = Bench()
    bench.arguments("rebound", lambda: bench.prepare(physics.rebound))
    bench.settings("Link", lambda: Links(bench.set).add(0, 1))
    for side in Box._fields:

        def boxes(value, side=side):
            return Boxes([Box(10, 40, 90, 60)._replace(**{side: value})])

        bench.each_value(f"Box({side}=)", side, lambda boxes=boxes: (boxes, lambda: None))

    def push(value):
        field = Field(lambda *_: (value, value))
        field(bench.set, bench.world.dt)
        return field

    bench.each_value("a force", "result", lambda: (push, lambda: None))
    assert 0 < bench.accepted < bench.cases
    assert bench.faults == []


def test_a_box_may_be_a_plain_tuple_and_have_one_radius_for_all_corners():
    boxes = Boxes([(0, 0, 40, 20), Box(0, 0, 40, 20, 5), Box(0, 0, 40, 20, 99)]).boxes
    assert [box.radii for box in boxes.values()] == [(0,) * 4, (5,) * 4, (10,) * 4]


def test_a_force_may_remove_particles_and_a_launch_may_add_none():
    world = World()
    particles = world.add_set(9)
    for k in range(3):
        particles.add(k, 0)
    seen = []
    world.forces.append(Field(lambda x, *_: (seen.append(x), particles.clear(), (x, 0))[-1]))
    particles.emitters.append(Emitter(lambda particles, slot: None, 600))
    world.run(2)
    assert (seen, particles.count) == ([0], 0)


def test_a_net_in_a_room_of_no_size_hangs_once_it_has_one():
    world = World()
    net = Net(world, 4, 4, 0, 0)
    world.run(3)
    net.fit(400, 400)
    assert max(net.particles.x) - min(net.particles.x) > 200
