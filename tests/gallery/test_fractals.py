"""The fractals' geometry, against the textbook."""

import re
from itertools import combinations, pairwise
from math import sqrt

import pytest

from gallery.scenes.fractals.shapes import FRACTALS, SIZE, trace

ORDERS = [(name, n) for name, fractal in FRACTALS.items() for n in range(fractal.highest + 1)]
BENDS = [0, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j, 0.3 - 0.6j]


def shapes(level):
    return [[place + p for p in outline] for outline, places in level for place in places]


def sides(shape):
    return [abs(b - a) / SIZE for a, b in pairwise([*shape, shape[0]])]


def parts(name, order, bend=0):
    """The length of each part that the figure is counted in."""
    levels = FRACTALS[name].levels(order, bend)
    if name == "koch":
        return sides(*shapes(levels[-1]))
    return [sides(shape)[0] for level in levels[name == "carpet" :] for shape in shapes(level)]


@pytest.mark.parametrize(("name", "order"), ORDERS)
def test_each_order_has_the_right_number_and_size_of_parts(name, order):
    halving = [sqrt(0.5) ** n for n in range(order + 1) for _ in range(2**n)]
    expected = {
        "tree": halving,
        "h-tree": halving,
        "cantor": [3**-n for n in range(order + 1) for _ in range(2**n)],
        "koch": [3**-order] * 3 * 4**order,
        "carpet": [3 ** -(n + 1) for n in range(order) for _ in range(8**n)],
    }[name]
    assert parts(name, order) == pytest.approx(expected)
    assert len(parts(name, order, 1 - 1j)) == FRACTALS[name].count(order) == len(expected)


def test_the_highest_orders_are_as_documented():
    counts = {name: len(parts(name, fractal.highest)) for name, fractal in FRACTALS.items()}
    assert counts == {"tree": 1023, "koch": 3072, "carpet": 4681, "h-tree": 1023, "cantor": 127}


def test_cantor_bars_start_where_no_ternary_digit_is_one():
    starts = sorted(bar[0].real * 27 / SIZE for bar in shapes(FRACTALS["cantor"].levels(3)[3]))
    assert starts == pytest.approx([0, 2, 6, 8, 18, 20, 24, 26])


def test_the_snowflake_grows_outwards_to_its_known_area():
    (outline,) = shapes(FRACTALS["koch"].levels(5)[-1])
    area = sum((a.conjugate() * b).imag for a, b in pairwise([*outline, outline[0]])) / 2
    assert area / SIZE**2 == pytest.approx(sqrt(3) / 20 * (8 - 3 * (4 / 9) ** 5))


@pytest.mark.parametrize("lean", [-1, 0, 0.4])
def test_however_the_tree_leans_its_squares_obey_pythagoras_and_stand_on_their_parents(lean):
    levels = [shapes(level) for level in FRACTALS["tree"].levels(5, lean)]
    for parents, children in pairwise(levels):
        assert sum(sides(square)[0] ** 2 for square in children) == pytest.approx(1)
        for square in children:
            assert sides(square) == pytest.approx([sides(square)[0]] * 4)
            assert any(min(abs(square[0] - p[3]), abs(square[1] - p[2])) < 1e-6 for p in parents)


def test_half_grown_squares_meet_in_pairs_at_the_ridge():
    squares = shapes(FRACTALS["tree"].levels(3.5, 0.4)[-1])
    assert sum(abs(a[1] - b[0]) < 1e-6 for a in squares for b in squares) == 8


@pytest.mark.parametrize("bend", BENDS)
def test_the_carpets_holes_stay_inside_it_and_apart(bend):
    holes = [hole for level in FRACTALS["carpet"].levels(3, bend)[1:] for hole in shapes(level)]
    assert all(max(abs(p.real), abs(p.imag)) < SIZE / 2 for hole in holes for p in hole)
    for a, b in combinations(holes, 2):
        inside = [(p - a[0]) / (a[1] - a[0]) for p in b]
        assert not any(0 < p.real < 1 and 0 < p.imag < 1 for p in inside)


@pytest.mark.parametrize("name", FRACTALS)
def test_a_level_has_few_different_outlines_however_many_parts(name):
    levels = FRACTALS[name].levels(FRACTALS[name].highest, 0.5 + 0.5j)
    assert all(len(level) <= n + 1 for n, level in enumerate(levels))


@pytest.mark.parametrize("name", FRACTALS)
@pytest.mark.parametrize("bend", BENDS)
def test_orders_blend_with_no_jump_of_the_frame(name, bend):
    for order in (1, 2, 3):
        boxes = [trace(FRACTALS[name].levels(order + d, bend))[1] for d in (-1e-6, 0, 1e-6)]
        before, at, after = ([int(number) for number in box.split()] for box in boxes)
        assert before == pytest.approx(at, abs=3)
        assert after == pytest.approx(at, abs=3)


@pytest.mark.parametrize("name", FRACTALS)
def test_the_paths_spell_every_corner_and_the_box_holds_them(name):
    levels = FRACTALS[name].levels(4, 0.7 - 0.4j)
    paths, box = trace(levels)
    left, top, width, height = map(int, box.split())
    for level, path in zip(levels, paths, strict=True):
        for shape, spelled in zip(shapes(level), path.split("M")[1:], strict=True):
            at = 0
            for corner, (x, y) in zip(shape, re.findall(r"(-?\d+) (-?\d+)", spelled), strict=True):
                at += complex(int(x), int(y))
                assert abs(at - corner) < 1.5
                assert 0 <= at.real - left <= width
                assert 0 <= at.imag - top <= height
