"""Polygons and their convex parts, checked by counting a ray's crossings."""

from itertools import pairwise
from math import cos, pi, sin, tau
from random import Random

import pytest

from mizzle.physics.outlines import area, convex_parts, is_simple, rounded, simplified


def inside(polygon, x, y):
    edges = pairwise([*polygon, polygon[0]])
    spans = [(a, b) for a, b in edges if (a[1] > y) != (b[1] > y)]
    return sum(x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in spans) % 2


@pytest.mark.parametrize("seed", range(30))
def test_the_parts_of_a_star_are_convex_and_cover_it_once(seed):
    random = Random(seed)
    count = random.randint(4, 30)
    spokes = [(random.uniform(10, 100), tau * k / count) for k in range(count)]
    star = simplified([(r * cos(a), r * sin(a)) for r, a in spokes][:: random.choice((1, -1))])
    parts = convex_parts(star, 8)
    assert is_simple(star)
    for part in parts:
        assert 3 <= len(part) <= 8
        assert all(area(three) >= 0 for three in zip(part, part[1:], part[2:], strict=False))
    for x, y in ((random.uniform(-99, 99), random.uniform(-99, 99)) for _ in range(200)):
        assert sum(inside(part, x, y) for part in parts) == inside(star, x, y)


def test_a_bow_tie_and_a_line_are_not_simple():
    assert not is_simple(simplified([(0, 0), (30, 9), (30, 0), (0, 20)]))
    assert not is_simple(simplified([(0, 0), (5, 5), (9, 9)]))


def test_radii_shrink_to_fit_as_in_css():
    assert rounded(100, 30, [(999, 999)] * 4)[:3] == pytest.approx((15, 35, 0))
    assert area(rounded(100, 40, [(50, 20)] * 4).polygon) == pytest.approx(pi * 1000, rel=0.02)
