"""Whatever text `easing` is given, it gives a curve of finite numbers or a short ValueError."""

import os
import random
from math import isfinite

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mizzle.motion import EASINGS, calc, easing
from mizzle.motion.timing import Curve

ROUNDS = int(os.environ.get("MIZZLE_ROUNDS", "1"))
EDGES = ["0", "-0", "1", "-1", ".5", "3", "1e-320", "1e-37", "1e38", "-1e999", "0.9999999999999999"]
WORDS = [*EDGES, *calc.CONSTANTS, "90deg", "1e308turn", "2px", "50%", "none", "up", "to-zero"]
SEEDS = [
    *EASINGS[:9],
    "cubic-bezier(.2, 0, calc(1 / 4), 1)",
    "cubic-bezier(1e-320, 1, 1, 1)",
    "steps(round(up, 4.2, 2), jump-none)",
    "linear(0, 0.8 20% 40%, clamp(none, sin(30deg), 2) 60%, 1)",
    "linear(0 -1e-320%, 1 0%)",
    "/* a */ \\65 ase-IN",
]


def reads(text):
    try:
        curve = easing(text)
    except ValueError as error:
        assert len(str(error)) < 400  # noqa: PT017
        return False
    times = (-1e15, -1, 0, 5e-324, 1e-9, 0.3, 0.5, 1 - 1e-16, 1, 2, 1e15)
    assert all(isfinite(curve(t)) for t in times), text
    assert isfinite(easing(curve.css)(0.3)), text
    assert all(map(isfinite, Curve.eased(text, 1).at(0.3, True))), text
    return True


def call(name, parts):
    return f"{name}({', '.join(parts)})"


sums = st.recursive(
    st.sampled_from(WORDS),
    lambda inner: (
        st.builds(call, st.sampled_from([*calc.FUNCTIONS]), st.lists(inner, min_size=1, max_size=3))
        | st.builds("({} {} {})".format, inner, st.sampled_from("+-*/"), inner)
    ),
    max_leaves=5,
)
numbers = st.sampled_from(EDGES) | sums.map("calc({})".format)
shares = st.sampled_from(["0", "1", ".5", "1e-320", "1e-37", "0.9999999999999999"])
stops = numbers | st.builds("{} {}%".format, numbers, st.sampled_from(EDGES))
functions = (
    st.builds("cubic-bezier({}, {}, {}, {})".format, shares, numbers, shares, numbers)
    | st.builds("steps({}, jump-both)".format, numbers)
    | st.builds(call, st.just("linear"), st.lists(stops, min_size=2, max_size=4))
)


@settings(max_examples=100 * ROUNDS, derandomize=True, deadline=None)
@given(functions | st.text())
def test_text_made_by_the_grammar_or_at_random(text):
    reads(text)


def test_good_text_that_has_been_mangled():
    chance, read = random.Random(3), 0
    scraps = [*"(),%/*\\+-.e \n\0\ud83d٣", "", "calc(", *WORDS]
    for _ in range(2000 * ROUNDS):
        text = chance.choice(SEEDS)
        for _ in range(chance.randint(0, 3)):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice(scraps) + text[at + chance.randint(0, 2) :]
        read += reads(text)
    assert 400 * ROUNDS < read < 1600 * ROUNDS


@pytest.mark.parametrize(
    ("start", "piece", "end", "good"),
    [
        ("steps(", "9", ")", True),
        ("steps(calc(1", " * 9", "))", True),
        ("linear(", "0, 1, ", "1)", True),
        ("steps(calc(", "(", "", False),
        ("steps(", "min(1, ", "", False),
        ("steps(1", "e", "", False),
    ],
)
def test_text_of_great_length_or_depth(start, piece, end, good):
    assert reads(start + piece * 2000 + end) == good
