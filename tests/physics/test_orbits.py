"""Orbits round an attractor, and round every well that the gallery can make."""

from math import cos, hypot, sin, sqrt, tau
from random import Random

import pytest

from gallery.scenes.wells.orbits import LARGEST, SMALLEST, Well, predict_path
from mizzle.physics import Attractor, World


def flights(force, launches, seconds, rate=60):
    """For each launch, its place after each step."""
    world = World(rate)
    world.forces.append(force)
    particles = world.add_set(len(launches))
    for launch in launches:
        particles.add(*launch)
    steps = []
    for _ in range(seconds * rate):
        world.run(1)
        steps.append(list(zip(particles.x, particles.y, strict=True)))
    return list(zip(*steps, strict=True))


def energies(well, path):
    """From places alone: the speed at each is taken between the one before and the one after."""
    mass = well.strength * hypot(100, well.radius) ** 3 / 100
    return [
        (hypot(x2 - x0, y2 - y0) * 30) ** 2 / 2 - mass / hypot(x, y, well.radius)
        for (x0, y0), (x, y), (x2, y2) in zip(path, path[1:], path[2:], strict=False)
    ]


@pytest.mark.parametrize("size", range(SMALLEST, LARGEST + 1, 3))
def test_orbits_round_a_well_keep_their_energy_within_1_percent_for_a_minute(size):
    well, pick = Well(0, 0, size), Random(size).uniform
    launches = [(distance, 0, 0, 0) for distance in (size, 150, 400, 700)]  # Through the centre.
    far = energies(well, [(2000, 0)] * 3)[0] - energies(well, [(150, 0)] * 3)[0]
    launches.append((150, 0, -sqrt(2 * far), 0))  # As fast as if it had fallen from 2,000 px.
    for _ in range(8):
        at, heading = well.around(pick(5, 500), pick(0, tau)), pick(0, tau)
        speed = hypot(*well.orbit(*at)) * pick(0.1, 1.2)
        launches.append((*at, speed * cos(heading), speed * sin(heading)))
    for path in flights(well, launches, 60):
        energy = energies(well, path)
        assert len(set(path)) > 1000
        assert max(energy) - min(energy) < 0.01 * abs(energy[0])


def test_a_well_cannot_be_sized_past_its_limits():
    assert (Well(0, 0, 0).size, Well(0, 0, 5000).size) == (SMALLEST, LARGEST)


@pytest.mark.parametrize("rate", [30, 60, 240])
@pytest.mark.parametrize(("strength", "radius"), [(900, 30), (900, 1), (20_000, 5), (1e6, 1)])
def test_no_attractor_flings_a_particle_that_crosses_its_centre(strength, radius, rate):
    starts = [Random(k).uniform(20, 300) for k in range(5)]
    paths = flights(Attractor(0, 0, strength, radius), [(x, 0) for x in starts], 20, rate)
    for start, path in zip(starts, paths, strict=True):
        assert min(x for x, _ in path) == pytest.approx(-start, rel=0.03)
        assert max(x for x, _ in path) < 1.03 * start


def test_a_particle_on_the_very_centre_stays_there():
    assert set(flights(Well(5, 5), [(5, 5)], 1)[0]) == {(5, 5)}


def test_a_widened_core_keeps_its_strength_at_100_px():
    (x, _), *_ = flights(Attractor(0, 0, 900, radius=1), [(100, 0)], 1)[0]
    assert (100 - x) * 60**2 == pytest.approx(900)


@pytest.mark.parametrize("rate", [30, 60, 240])
def test_orbit_gives_a_clockwise_circle(rate):
    sun = Attractor(10, 20)
    (path,) = flights(sun, [(60, 70, *sun.orbit(60, 70, rate))], 5, rate)
    assert path[0][0] < 60
    assert [hypot(x - 10, y - 20) for x, y in path] == pytest.approx([50 * sqrt(2)] * len(path))


def test_nothing_orbits_what_repels():
    with pytest.raises(ValueError, match="strength must be 0 or more"):
        Attractor(0, 0, -5).orbit(50, 0)


def test_the_foreseen_course_is_the_one_flown():
    well = Well(0, 0, 40)
    (path,) = flights(well, [(250, 0, 0, 70)], 5)
    assert predict_path([well], [], (250, 0), (0, 70), 1)[-1] == pytest.approx(path[-1], abs=4)
