"""What makes it a liquid, on seeded pools."""

from itertools import combinations
from math import dist, hypot, isfinite
from random import Random
from statistics import mean

import pytest

from mizzle.physics import Box, Boxes, Gravity, Liquid, Spoon, Walls, World

SPACING = 14
AREA = 0.866 * SPACING**2
HEIGHT = 600


def tank(width, count, *, columns, seed=1, left=0, floor=HEIGHT, boxes=(), rate=60, **options):
    """A world with a block of liquid standing in it, about to collapse."""
    world, random = World(rate), Random(seed)
    drops = world.add_set(count)
    for k in range(count):
        row, column = divmod(k, columns)
        x, y = left + (column + 0.5) * SPACING, floor - (row + 0.5) * SPACING
        drops.add(x + random.uniform(0, 1), y - random.uniform(0, 1), radius=SPACING / 2)
    liquid = Liquid(SPACING, **options)
    world.forces += [Gravity(500), liquid]
    world.constraints += [
        Walls(width, HEIGHT, bounce=0, friction=0),
        Boxes(boxes, bounce=0),
        liquid.steady,
    ]
    return world, drops


def settle(world, seconds=25):
    until = world.time + seconds
    while not world.resting:
        assert world.time < until
        world.run(1)


def depth(drops, left, right):
    """Twice the height of the centre of mass."""
    return 2 * mean(HEIGHT - drops.y[i] for i in drops.within(left, 0, right, HEIGHT))


def stir(world, random, area, steps):
    spoon = Spoon(0, 0, 60)
    world.forces.insert(0, spoon)
    for step in range(steps):
        if step % 4 == 0:
            spoon.x, spoon.y = (
                random.uniform(area.left, area.right),
                random.uniform(area.top, area.bottom),
            )
        world.run(1)
        yield
    world.forces.remove(spoon)


@pytest.mark.parametrize(("seed", "width", "rate"), [(1, 250, 60), (2, 400, 60), (3, 520, 120)])
def test_a_heap_finds_its_level_keeps_its_volume_and_rests(seed, width, rate):
    world, drops = tank(width, 200, columns=9, seed=seed, rate=rate)
    settle(world)
    assert abs(depth(drops, 0, width / 3) - depth(drops, 2 * width / 3, width)) < SPACING / 2
    assert depth(drops, 0, width) * width == pytest.approx(200 * AREA, rel=0.2)
    places = list(zip(drops.x, drops.y, strict=True))
    assert min(dist(a, b) for a, b in combinations(places, 2)) > 0.5 * SPACING


def test_a_wide_shallow_pool_is_level_to_within_one_particle():
    world, drops = tank(1000, 350, columns=24)
    settle(world)
    assert abs(depth(drops, 0, 250) - depth(drops, 750, 1000)) < SPACING


def test_a_pool_too_deep_for_its_gravity_neither_boils_nor_is_crushed():
    world, drops = tank(100, 250, columns=7)
    world.forces[0].y = 2000
    settle(world)
    assert depth(drops, 0, 100) * 100 == pytest.approx(250 * AREA, rel=0.2)


def test_it_rises_to_one_level_on_both_sides_of_a_wall_that_is_open_below():
    world, drops = tank(300, 220, columns=10, boxes=[Box(148, 0, 152, HEIGHT - 50)])
    settle(world)
    assert abs(depth(drops, 0, 148) - depth(drops, 152, 300)) < SPACING


@pytest.mark.parametrize("seed", range(3))
def test_violent_stirring_drives_nothing_through_a_hairline_or_a_wall_and_it_calms_again(seed):
    # A sealed room, of two of the world's walls and two boxes a pixel thick.
    boxes = [Box(240, 0, 241, 401), Box(0, 400, 241, 401)]
    world, drops = tank(500, 150, columns=16, floor=400, boxes=boxes, seed=seed)
    fastest = 0
    for _ in stir(world, Random(seed), Box(-100, 200, 340, 500), 400):
        assert len(drops.within(0, 0, 240, 400)) == 150
        moves = zip(drops.x, drops.from_x, drops.y, drops.from_y, strict=True)
        fastest = max(fastest, *(hypot(x - x0, y - y0) for x, x0, y, y0 in moves))
    assert 8 < fastest < 2 * SPACING
    settle(world)
    assert 2 * (400 - mean(drops.y)) * 240 == pytest.approx(150 * AREA, rel=0.2)


def test_particles_on_one_spot_part_without_exploding():
    world, drops = tank(200, 40, columns=8)
    for i in drops.live:
        drops.shift(i, 100 - drops.x[i], 590 - drops.y[i])
    settle(world)
    assert all(map(isfinite, drops.x + drops.y))
    assert depth(drops, 0, 200) * 200 == pytest.approx(40 * AREA, rel=0.3)


def test_it_does_not_shimmer_on_its_way_to_rest():
    world, drops = tank(300, 150, columns=10)
    frames = []
    while not world.resting:
        world.run(1)
        frames.append([round(each) for each in drops.x + drops.y])
    assert len(frames) > 120
    last = frames[-120:]
    # A shimmer is a step of a pixel that is taken back within a tenth of a second.
    flickers = sum(
        a != b and a == c
        for k in range(len(last) - 7)
        for a, b, c in zip(last[k], last[k + 1], last[k + 7], strict=True)
    )
    assert flickers <= 3


def test_a_liquid_that_has_set_flows_again_when_its_dam_goes():
    world, drops = tank(400, 120, columns=10, boxes=[Box(150, 0, 152, HEIGHT)])
    settle(world)
    world.run(600)
    world.constraints[1].place([])
    world.wake()
    settle(world)
    assert abs(depth(drops, 0, 130) - depth(drops, 270, 400)) < SPACING / 2


@pytest.mark.parametrize("radius", [12, 25, 40])
def test_it_rests_though_wedged_under_a_rounded_box(radius):
    box = Box(150, HEIGHT - 90, 260, HEIGHT - 4, (radius,) * 4)
    world, drops = tank(320, 120, columns=9, boxes=[box])
    settle(world)
    assert drops.within(140, HEIGHT - radius, 150 + radius, HEIGHT)


def test_a_thick_liquid_spreads_more_slowly():
    fronts = []
    for viscosity in (0, 1):
        world, drops = tank(2000, 150, columns=10, viscosity=viscosity)
        world.run(90)
        fronts.append(mean(drops.x))
    assert fronts[1] < 0.9 * fronts[0]


def test_cohesion_holds_a_weightless_drop_together():
    spreads = []
    for cohesion in (0, 1):
        world, drops = tank(600, 36, columns=6, left=250, floor=350, cohesion=cohesion)
        world.forces.pop(0)
        world.run(120)
        spreads.append(max(drops.x) - min(drops.x))
    assert spreads[1] < 8 * SPACING < spreads[0]


def test_a_spoon_that_stands_still_leaves_the_liquid_at_rest():
    world, drops = tank(200, 60, columns=14)
    settle(world)
    before = drops.x + drops.y
    world.forces.append(spoon := Spoon(100, HEIGHT - 20))
    world.run(30)
    assert drops.x + drops.y == pytest.approx(before, abs=0.5)
    spoon.x = 180
    world.run(30)
    assert drops.x + drops.y != pytest.approx(before, abs=SPACING)


@pytest.mark.parametrize("options", [{"spacing": 0}, {"viscosity": 2}, {"cohesion": -1}])
def test_a_bad_value_is_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must be a number from"):
        Liquid(**options)


def test_the_thickest_liquid_comes_to_rest_in_a_deep_pool():
    world, _ = tank(170, 150, columns=11, viscosity=1)
    settle(world, seconds=15)
    assert world.resting
