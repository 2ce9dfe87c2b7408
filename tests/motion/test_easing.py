"""Easings against published values and against cases worked out from the definitions."""

import doctest
import json
import math
import random
import re

import pytest

import mizzle
from mizzle.motion import EASINGS, Spring, easing
from support.server import ROOT

TIMES = [k / 200 for k in range(201)]


def published(name):
    path = ROOT.parent / "shared/data/easing" / name
    if not path.exists():
        pytest.skip(f"{name} is absent")
    return json.loads(path.read_text())


def assert_through(curve, points, tolerance=1e-9):
    assert [curve(t) for t, _ in points] == pytest.approx([y for _, y in points], abs=tolerance)


def test_beziers_give_the_values_of_chromiums_tests():
    data = published("chromium-cubic-bezier.json")
    for case in data["curves"]:
        curve = easing(f"cubic-bezier{tuple(case['control'])}")
        assert_through(curve, case["points"], data["tolerance"])


def test_steps_and_lines_give_the_values_of_the_web_platform_tests():
    data = published("wpt-css-easing.json")
    for case in data["steps_after_bezier"]:
        outer, inner = easing(case["outer"]), easing(case["inner"])
        assert_through(outer, [(inner(t), y) for t, y in case["points"]])
    for case in data["linear"]:
        assert_through(easing(case["easing"]), case["points"])
    for case in data["equivalent"]:
        assert_through(easing(case["a"]), [(t, easing(case["b"])(t)) for t in case["at"]])
    for spec, plain in data["linear_normalises_to"].items():
        assert easing(spec).css == plain
    for spec in data["invalid"]:
        with pytest.raises(ValueError, match="easing must be"):
            easing(spec)


@pytest.mark.parametrize(
    ("spec", "points"),
    [
        ("steps(4)", [(-0.1, -0.25), (0, 0), (0.3, 0.25), (1, 1), (1.3, 1.25)]),
        ("steps(4, start)", [(-0.1, 0), (0, 0.25), (0.3, 0.5), (1, 1), (1.1, 1.25)]),
        ("steps(4, jump-both)", [(0, 0.2), (0.3, 0.4), (0.99, 0.8), (1, 1)]),
        ("steps(3, jump-none)", [(0, 0), (0.5, 0.5), (0.7, 1), (1, 1)]),
        ("linear(0, 0.8 20% 60%, 1)", [(-0.1, -0.4), (0.1, 0.4), (0.5, 0.8), (1.2, 1.1)]),
        ("cubic-bezier(1, 0, 0, 1)", [(-1, 0), (0.4375, 0.15625), (0.5, 0.5), (2, 1)]),
        ("in-quad", [(-1, 0), (0.5, 0.25), (2, 1)]),
        ("out-cubic", [(0.5, 0.875)]),
        ("in-out-quart", [(0.25, 1 / 32), (0.75, 31 / 32)]),
        ("IN-QUINT ", [(0.5, 1 / 32)]),
        ("out-sine", [(1 / 3, 0.5)]),
        ("in-circ", [(0.6, 0.2)]),
        ("in-expo", [(0.9, 0.5)]),
        ("out-back", [(0.58, 1.1)]),
        ("out-elastic", [(0.075, 1), (0.15, 1.3535)]),
        ("out-bounce", [(4 / 11, 1), (6 / 11, 0.75), (9 / 11, 0.9375), (21 / 22, 63 / 64)]),
    ],
)
def test_a_curve_passes_through_its_known_points(spec, points):
    assert_through(easing(spec), points, 1e-3)


@pytest.mark.parametrize("name", [name for name in EASINGS if not name.startswith("step")])
def test_a_named_easing_runs_from_0_to_1_with_no_jump_and_its_css_is_the_same_curve(name):
    curve = easing(name)
    assert (curve(0), curve(1)) == (0, 1)
    assert_through(curve, [(1e-12, 0), (1 - 1e-12, 1), (0.5 - 1e-12, curve(0.5))], 1e-5)
    times = [*TIMES, 1e-5, 0.49999, 0.99999]
    assert_through(easing(curve.css), [(t, curve(t)) for t in times], 1e-3)


@pytest.mark.parametrize(
    "spec",
    [math.sqrt, lambda t: math.sin(64 * math.tau * t), lambda t: t // 0.0731, Spring(bounce=0.9)],
    ids=["steep", "ripple", "jumps", "spring"],
)
def test_a_function_or_spring_becomes_css_that_is_true_to_it(spec):
    curve = mizzle.easing(spec)
    assert easing(curve) is curve
    assert_through(easing(curve.css), [(t, curve(t)) for t in TIMES], 1e-3)


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ("", "found the end"),
        ("out-bak", "such as 'ease-out' or 'out-back'"),
        ("ease, linear", "expected nothing more"),
        ("inherit", "found 'inherit'"),
        ("cubic-bezier(2, 0, 0, 1)", "x1 must be from 0 to 1"),
        ("cubic-bezier(0, nan, 0, 1)", "expected a number"),
        ("steps(2.0)", "whole number"),
        ("steps(1_0)", "expected a number"),
        ("steps(٣)", "expected a number"),
        ("steps(var(--n))", "found 'var('"),
        ("steps(calc(1em / 1px))", "the same on every page"),
        ("steps(1, jump-none)", "at least 2 steps"),
        ("linear(0)", "two stops"),
        ("linear(0 1 5%, 1)", "need a comma"),
        pytest.param("steps(" + "calc(" * 50_000, "100 deep", id="deep"),
        pytest.param("/*" * 50_001, "expected", id="comments"),
        pytest.param("\\61" * 50_000 + "!", "expected", id="escapes"),
        pytest.param(" " * 1_000_000 + "ease", "1,000,000 characters", id="long"),
    ],
)
def test_a_refusal_says_why(spec, reason):
    with pytest.raises(ValueError, match=re.escape(reason)) as refusal:
        easing(spec)
    assert len(str(refusal.value)) < 300


def test_what_is_no_easing_or_no_number_is_named():
    with pytest.raises(TypeError, match="easing must be a string, a Spring or a function"):
        easing(3)
    with pytest.raises(ValueError, match="t must be a number"):
        easing("ease")(math.nan)
    with pytest.raises(TypeError, match="function's result must be a number"):
        easing(lambda _: "1); color: red")(0.5)
    with pytest.raises(ValueError, match="too rough"):
        _ = easing(lambda t: random.Random(t).random()).css


def test_the_manuals_examples_give_what_they_show():
    result = doctest.testfile(str(ROOT / "docs/motion.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed
