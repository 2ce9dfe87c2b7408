"""The shape of a cap of snow."""

import pytest

from mizzle.effects.snow.cap import SnowCap, surface
from mizzle.physics import Box

CARD = Box(0, 0, 200, 100, (40, 10, 0, 0))


def laden(box):
    cap = SnowCap(box)
    for x in range(-20, 220):
        cap.add(x, 1)
    cap.age(5, melt=3600)
    return cap


def top(cap):
    points = cap.outline(12)
    return points[: len(points) // 2]


@pytest.mark.parametrize("x", [0, 5, 20, 40, 100, 193, 200])
def test_the_surface_is_the_boxs_own_outline(x):
    assert CARD.distance(x, surface(CARD, x))[0] == pytest.approx(0, abs=1e-6)


def test_a_cap_follows_the_corners_and_thins_to_nothing_at_its_ends():
    points = top(laden(CARD))
    heights = [surface(CARD, x) - y for x, y in points]
    assert heights[0] == heights[-1] == pytest.approx(0, abs=1e-3)
    assert 10 < max(heights) <= 12
    assert points[0][1] > 15 > 5 > points[-1][1]


def test_the_heaviest_cap_melts_in_the_time_given():
    cap = laden(CARD)
    cap.age(20, melt=30)
    assert not cap.bare
    cap.age(10, melt=30)
    assert cap.bare


@pytest.mark.parametrize("width", [0.01, 1, 17, 900])
def test_a_cap_stretches_with_its_box(width):
    cap = laden(CARD)
    assert cap.fit(Box(0, 0, width, 10))
    xs = [x for x, _ in top(cap)]
    assert xs == sorted(xs)
    assert (xs[0], xs[-1]) == (0, width)
    assert not cap.bare
