"""Particles that are all born at one point."""

from mizzle.physics import Gravity, World, liquid

COUNT = 400


def heap():
    world = World()
    particles = world.add_set(COUNT)
    world.forces.append(Gravity())
    for i in range(COUNT):
        particles.add(600, 650, (i % 17 - 8) * 9, (i % 13 - 6) * 9, radius=6)
    return world, particles


def test_a_liquid_has_a_bounded_number_of_pairs_each():
    _, particles = heap()
    places = list(map(complex, particles.x, particles.y))
    neighbours, density = liquid._neighbours(places, 30)
    assert COUNT < sum(len(close) for _, close in neighbours) <= liquid.MAX_NEIGHBOURS * COUNT
    assert min(density) > liquid.REST_DENSITY
