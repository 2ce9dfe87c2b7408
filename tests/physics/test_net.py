"""The net, its links and the breeze, with no browser."""

from math import dist, isfinite
from random import Random

import pytest

from mizzle.physics import Breeze, Gravity, Links, Net, Walls, World


def hang(columns=15, rows=10, wind=0):
    world = World()
    world.forces += [Gravity(900), Breeze(wind)]
    world.constraints.append(Walls(1200, 600, bounce=0, friction=0.6, top=False))
    return world, Net(world, columns, rows, 1200, 600)


def at(net, i):
    return net.particles.x[i], net.particles.y[i]


def stretches(net):
    return sorted(dist(at(net, link.a), at(net, link.b)) / net.spacing for link in net.links.all)


@pytest.mark.parametrize(("columns", "rows"), [(15, 10), (40, 25), (2, 2), (3, 25), (40, 2)])
def test_it_hangs_from_three_pins_hardly_stretched_and_comes_to_rest(columns, rows):
    world, net = hang(columns, rows)
    assert len(net.links) == 2 * columns * rows - columns - rows
    assert len(net.pins) == min(columns, 3)
    for _ in range(60):
        if not world.resting:
            world.run(20)
    assert world.resting
    found = stretches(net)
    assert found[len(found) // 2] < 1.1
    assert found[-1] < 1.8
    assert max(net.particles.y) < 570


@pytest.mark.parametrize(
    ("seed", "fps", "size"),
    [(1, 5, (15, 10)), (2, 30, (15, 10)), (3, 60, (15, 10)), (4, 144, (15, 10)), (5, 20, (40, 25))],
)
def test_violent_dragging_at_any_frame_rate_neither_bursts_nor_harms_it(seed, fps, size):
    world, net = hang(*size, wind=400)
    random, links, pins = Random(seed), len(net.links), [at(net, i) for i in net.pins]
    held = []
    for frame in range(3 * fps):
        if frame % (fps // 2) == 0:
            net.grab(*at(net, random.randrange(net.particles.count)))
            if net.held in net.pins:
                net.release()
        net.drag(random.uniform(-3000, 3000), random.uniform(-3000, 3000))
        world.advance(random.uniform(0.5, 1.5) / fps)
        held += [] if net.held is None else [at(net, net.held)]
        assert all(isfinite(x + y) for x, y in zip(net.particles.x, net.particles.y, strict=True))
        found = stretches(net)
        assert found[len(found) // 2] < 1.5
        assert found[-1] * net.spacing < 250
    assert len({(x // 20, y // 20) for x, y in held}) > 6
    net.release()
    world.forces.pop()
    world.run(360)
    assert stretches(net)[-1] < 1.8
    assert (len(net.links), [at(net, i) for i in net.pins]) == (links, pins)


def test_it_moves_the_same_at_every_frame_rate():
    ends = []
    for fps in (20, 30, 60, 120, 144):
        world, net = hang(wind=200)
        for _ in range(fps):
            world.advance(1 / fps)
        assert at(net, 142)[0] > 610
        ends.append(net.particles.x + net.particles.y)
    assert all(each == ends[0] for each in ends)


def test_a_held_knot_follows_the_hand_as_far_as_the_threads_reach():
    world, net = hang()
    x, y = at(net, 142)
    assert not net.grab(5, 5)
    assert net.grab(x + 3, y)
    net.drag(90, -120)
    world.run(30)
    assert at(net, 142) == pytest.approx((x + 90, y - 120), abs=0.1)
    net.drag(5000, 0)
    world.run(60)
    assert dist(at(net, 142), at(net, 7)) == pytest.approx(9 * net.spacing, rel=0.01)


def test_a_new_pin_holds_and_with_none_it_falls():
    world, net = hang()
    corner = at(net, 149)
    net.toggle_pin(*corner)
    for i in (0, 7, 14):
        net.toggle_pin(*at(net, i))
    world.run(120)
    assert (net.pins, at(net, 149)) == ({149}, corner)
    net.toggle_pin(*corner)
    world.run(120)
    assert min(net.particles.y) > 570


def test_a_stroke_cuts_only_what_it_crosses_and_the_loose_part_falls():
    world, net = hang()
    y = (at(net, 60)[1] + at(net, 75)[1]) / 2
    assert net.tear(0, y, 100, y) == net.tear(600, y, 600, y) == 0
    assert net.tear(0, y, 1200, y) == 15
    world.run(120)
    assert max(net.particles.y[:75]) < 350 < 570 < min(net.particles.y[75:])
    net.mend()
    assert len(net.links) == 275


def test_a_new_room_scales_it_with_its_tears_and_pins():
    world, net = hang()
    net.tear(0, 300, 600, 300)
    world.run(30)
    before, pins = stretches(net), set(net.pins)
    assert len(before) < 275
    net.fit(360, 700)
    assert (stretches(net), net.pins) == (pytest.approx(before), pins)
    assert all(0 < x < 360 for x in net.particles.x)


@pytest.mark.parametrize("wind", [130, -130])
def test_a_breeze_leans_it_and_sends_ripples_along_it(wind):
    world, net = hang(wind=wind)
    world.run(240)
    folds, middles = set(), []
    for _ in range(40):
        world.run(5)
        widths = {i: dist(at(net, i), at(net, i + 1)) for i in range(135, 149)}
        folds |= {i for i, width in widths.items() if width < 0.8 * net.spacing}
        middles.append(at(net, 142)[0] - 600)
    assert len(folds) > 7
    assert sum(middles) / len(middles) / wind > 0.15


def test_colliders_run_once_a_step_however_many_passes_the_links_take():
    world, net = hang()
    calls = []
    world.constraints.append(lambda particles, dt: calls.append(dt))
    world.run(3)
    assert (len(calls), net.links.passes) == (3, 16)


def test_a_size_past_the_limit_is_refused_and_nothing_is_lost():
    world, net = hang()
    world.add_set(19_800)
    with pytest.raises(ValueError, match="at most 20,000 particles"):
        net.rows = 50
    with pytest.raises(ValueError, match="columns must be a whole number from 2 to 100"):
        net.columns = 1
    assert (net.rows, net.particles.count, len(net.links)) == (10, 150, 275)


def test_a_link_follows_changes_to_its_length_and_to_its_ends():
    world = World()
    particles = world.add_set(2)
    link = Links(particles).add(particles.add(0, 0), particles.add(100, 0))
    world.run(1)
    link.length = 60
    world.run(1)
    assert particles.x == pytest.approx([20, 80])
    particles.pinned.add(0)
    world.run(1)
    assert particles.x == pytest.approx([20, 80])
