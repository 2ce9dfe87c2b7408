"""Reading the address, on CPython."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gallery.controls import Choice, Range, Seed, Text, Toggle, read_query

DROPS = Range("drops", 600, 0, 20_000, whole=True, curve=3, on_phone=220)
WIND = Range("wind", 0, -1000, 1000, step=10, unit="px/s")
PITCH = Range("pitch", 0.3, 0, 1, step=0.1)
TEXT = Text("text", "abc")
PATH = Choice("transform", None, options=["2d", "3d"])
LINKS = Toggle("links", True)
SEED = Seed()
ALL = [DROPS, WIND, PITCH, TEXT, PATH, LINKS, SEED]


@pytest.mark.parametrize(
    ("control", "spelling", "value"),
    [
        *[(DROPS, spelling, 3000) for spelling in ["3000", " 3000 ", "3,000", "3e3", "3000.0"]],
        (DROPS, "0", 0),
        (DROPS, "20000", 20_000),
        (WIND, "−12.5", -12.5),
        (WIND, "-1,000", -1000),
        (TEXT, "<b>héllo</b> 👋🏽", "<b>héllo</b> 👋🏽"),
        (TEXT, "👩🏽‍❤️‍💋‍👨🏿 क्षत्रिय " * 9, "👩🏽‍❤️‍💋‍👨🏿 क्षत्रिय " * 9),
        (PATH, " 2D", "2d"),
        (LINKS, "Off", False),
        (LINKS, "1", True),
        (SEED, "20270102104100123456", 20270102104100123456),
    ],
)
def test_values_are_read_as_people_type_them(control, spelling, value):
    values, complaints = read_query([control], {control.name: [spelling]})
    assert (values, complaints) == ({control.name: value}, [])
    assert type(values[control.name]) is type(value)


@pytest.mark.parametrize(
    ("control", "spelling"),
    [
        *[(DROPS, bad) for bad in ["abc", "", "NaN", "inf", "-1", "20001", "1.5", "1,5", "1e999"]],
        *[(TEXT, bad) for bad in ["", " \t", "\u200b"]],
        (PATH, "4d"),
        (LINKS, "maybe"),
        (SEED, "1.5"),
    ],
)
def test_a_bad_value_is_named_and_the_default_is_used(control, spelling):
    values, [complaint] = read_query([control], {control.name: [spelling]})
    assert values == {control.name: control.default(phone=False)}
    assert f"{control.name}={spelling}" in complaint
    assert control.accepts in complaint


def test_a_long_bad_value_is_quoted_briefly():
    _, [complaint] = read_query([TEXT], {"text": ["x" * 10_001]})
    assert "10,000" in complaint
    assert len(complaint) < 200


@pytest.mark.parametrize("tail", ["\u0301", "\u200d👨", "🏽"])
def test_a_letter_with_a_pile_of_marks_is_refused(tail):
    values, [complaint] = read_query([TEXT], {"text": ["👨" + tail * 31]})
    assert (values, "up to 30 marks" in complaint) == ({"text": "abc"}, True)


def test_of_a_repeated_parameter_the_first_counts_and_another_is_named():
    assert read_query([DROPS], {"drops": ["5", "5"]}) == ({"drops": 5}, [])
    values, [complaint] = read_query([DROPS], {"drops": ["5", "abc", "7"]})
    assert (values, "drops=abc" in complaint) == ({"drops": 5}, True)


def test_a_phone_has_its_own_default_but_obeys_the_address():
    assert read_query([DROPS], {"utm_source": ["x"]}, phone=True) == ({"drops": 220}, [])
    assert read_query([DROPS], {"drops": ["600"]}, phone=True) == ({"drops": 600}, [])


@settings(derandomize=True, database=None, deadline=None)
@given(st.text() | st.floats().map(str))
def test_any_spelling_gives_a_value_that_survives_the_address(spelling):
    values, _ = read_query(ALL, {control.name: [spelling] for control in ALL})
    for control in ALL:
        if (value := values[control.name]) is not None:
            assert control.parse(control.format(value)) == value


@pytest.mark.parametrize("control", [DROPS, WIND, PITCH])
def test_a_slider_stops_at_both_ends_and_at_its_defaults(control):
    stops = control.stops()
    assert (stops[0], stops[-1]) == (control.low, control.high)
    assert {control.default(phone=False), control.default(phone=True)} <= set(stops)
    assert [control.parse(control.format(stop)) for stop in stops] == stops


def test_stops_are_round_numbers_and_a_curve_favours_the_low_end():
    assert [PITCH.describe(stop) for stop in PITCH.stops()[:4]] == ["0", "0.1", "0.2", "0.3"]
    stops = DROPS.stops()
    assert stops[len(stops) // 2] < 4000
    assert all(len(str(stop).rstrip("0")) <= 2 for stop in stops)
