"""Every scene under aimless use, and with every sort of value in its address and its controls.

`MIZZLE_ROUNDS=3 make test ARGS=tests/gallery/test_abuse.py` runs the long form, with three seeds.
"""

import os
import sys
from importlib import import_module
from unittest.mock import MagicMock
from urllib.parse import urlencode

import pytest

from gallery.controls import LONGEST_QUOTE, Choice, Range, Seed, Text, Toggle, read_query
from gallery.scenes import SCENES, module_of, scene_parameter
from support.monkey import Monkey
from support.visitor import Visitor

ROUNDS = int(os.environ.get("MIZZLE_ROUNDS", "1"))
LONG = ROUNDS > 1
DEVICES = {
    "desktop": ((1280, 720) if LONG else (800, 500), {}),
    "phone": ((390, 844), {"is_mobile": True}),
}

MARKUP = "<img id=planted src=x onerror=faults.push(1)>"
HOSTILE = [
    *(MARKUP, "0", "-1", "-1e9", "NaN", "Infinity", "-inf", "1e999", "9" * 30, "9" * 5000),
    *("1e-320", "0.5", "", " ", "abc", "true", "[1]", "null", "\0", "%", "__class__", "../page"),
    *('"; } * { display: none } /*', "👋🏽", "\u0301", "\u200b", "\u2800", "\u3164", "\u202eabc"),
    *("a\nb", "W" * 10_000, "a" + "\u0301" * 1999, "a" + "\u0301" * 30, "x" * 10_001),
    "linear(0, 1e308, -1e308)",
]
TYPE = """([name, text]) => {
  const field = document.querySelector(`#controls [name=${name}]`);
  field.value = text;
  for (const kind of ['input', 'change']) field.dispatchEvent(new Event(kind, {bubbles: true}));
}"""
SLIDE = """most => document.querySelectorAll('#controls [type=range]').forEach(slider => {
  slider.value = most ? slider.max : 0;
  slider.dispatchEvent(new Event('input', {bubbles: true}));
})"""
# Shatter uses its values only once it is asked to.
RUN = """seconds => {
  [...document.querySelectorAll('#controls button')].find(b => b.innerText === 'Shatter')?.click();
  mizzleClock.advance(seconds, 20);
  return [...faults.splice(0), ...document.querySelectorAll('#planted')].map(String);
}"""


def declared():
    """Each scene's controls. A scene is imported here with a stand-in for the browser."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "js", MagicMock())
        patch.setattr(sys, "monitoring", MagicMock(), raising=False)
        return {name: import_module(module_of(name)).CONTROLS for name in SCENES}


CONTROLS = declared()
CONTROLLED = [name for name in SCENES if CONTROLS[name]]


@pytest.fixture(scope="module", params=list(DEVICES)[: 2 if LONG else 1])
def device(request):
    return DEVICES[request.param]


@pytest.fixture(scope="module")
def visitor(browser, gallery_url, device):
    with browser.new_context(has_touch=True, **device[1]) as context:
        page = context.new_page()
        page.on("filechooser", lambda _: None)
        yield Visitor(page, gallery_url, watchful=True)


@pytest.fixture
def run(visitor, device):
    """`run(name, pairs)` opens an address and lets time pass. It gives the notice."""

    def run(name, pairs, size=device[0]):
        visitor.show(f"{name}&{urlencode(pairs)}", size=size, frames=int(LONG))
        assert visitor.page.evaluate(RUN, 0.2 if LONG else 0.05) == [], ascii(pairs)[:300]
        assert visitor.page.title().startswith(SCENES[name][0])
        return visitor.notice()

    return run


def refuses(control, spelling):
    return bool(read_query([control], {control.name: [spelling]})[1])


def quoted(control, spelling):
    return f"{control.name}={spelling[:LONGEST_QUOTE]}"


def ends(control):
    """The least and the greatest that a control takes."""
    if isinstance(control, Range):
        return control.low, control.high
    if isinstance(control, Choice):
        return control.options[0], control.options[-1]
    if isinstance(control, Text) and not refuses(control, "."):
        return ".", "W" * control.longest
    usual = control.default(phone=False)
    return {Toggle: ("off", "on"), Seed: (-1, 10**30)}.get(type(control), (usual, usual))


@pytest.mark.parametrize("seed", range(1, ROUNDS + 1))
@pytest.mark.parametrize("name", SCENES)
def test_aimless_use_raises_no_error_and_writes_no_nan(visitor, device, name, seed):
    visitor.show(f"{name}&seed=1", size=device[0], frames=0)
    plan = Monkey.plan(f"{seed} {name} {device[0]}", rounds=5 if LONG else 1, heavy=LONG)
    faults, steps = Monkey(visitor).play(plan)
    assert not faults, "\n".join(map(str, [*faults, f"Seed {seed}. Steps, and waits:", *steps]))


def test_the_watch_sees_a_nan_in_a_style(visitor):
    visitor.page.evaluate("document.createElement('p').style.translate = '1px nanpx'")
    assert visitor.faults() == ["translate: 1px nanpx"]


def test_every_parameter_takes_a_hostile_value_or_names_it():
    for control in [scene_parameter(), *(each for own in CONTROLS.values() for each in own)]:
        for spelling in HOSTILE:
            values, complaints = read_query([control], {control.name: [spelling]})
            value = values[control.name]
            if complaints:
                assert value == control.default(phone=False)
                assert quoted(control, spelling) in complaints[0]
                assert len(complaints[0]) < 400
            else:
                assert control.parse(control.format(value)) == value
                assert not isinstance(control, Range) or control.low <= value <= control.high


@pytest.mark.parametrize("name", CONTROLLED)
def test_a_scene_runs_on_hostile_values_and_names_the_bad_ones(run, name):
    """A refused value never reaches the scene, so beyond markup only the others are tried."""
    controls = CONTROLS[name]
    for spelling in HOSTILE if LONG else [MARKUP]:
        bad = [each for each in controls if refuses(each, spelling)]
        if spelling == MARKUP or bad != controls:
            notice = run(name, [(each.name, spelling) for each in controls] * 2)
            assert [each.name for each in bad if quoted(each, spelling) not in notice] == []
            assert bad or not notice


def test_a_bad_scene_is_named_and_the_front_page_shows(visitor, device):
    for spelling in HOSTILE if LONG else [MARKUP]:
        page = visitor.show(urlencode({"": spelling})[1:] + "&drops=9", size=device[0], frames=0)
        assert quoted(scene_parameter(), spelling) in visitor.notice()
        assert (page.evaluate(RUN, 0.05), page.title()) == ([], "Rain · Mizzle")


@pytest.mark.parametrize("name", [n for n in SCENES if Text in map(type, CONTROLS[n])])
def test_hostile_text_can_be_typed(visitor, run, name):
    run(name, [])
    for control in (each for each in CONTROLS[name] if isinstance(each, Text)):
        for text in HOSTILE if LONG else [MARKUP, "\u200b", "\u0301", ""]:
            visitor.page.evaluate(TYPE, [control.name, text])
            assert visitor.page.evaluate(RUN, 0.05) == [], ascii(text[:40])
            held = text.replace("\n", "")  # A field holds one line.
            bad = bool(held.strip()) and refuses(control, held)
            assert quoted(control, held) in visitor.notice() if bad else not visitor.notice()


@pytest.mark.parametrize("name", CONTROLLED if LONG else ["cloth", "building"])
def test_a_scene_runs_at_the_ends_of_its_ranges(visitor, run, name):
    both = {each.name: ends(each) for each in CONTROLS[name]}
    for end in (1, 0):
        assert run(name, [(key, pair[end]) for key, pair in both.items()]) == ""
        visitor.page.evaluate(SLIDE, not end)
        assert (visitor.page.evaluate(RUN, 0.05), visitor.notice()) == ([], "")
    for key, pair in both.items() if LONG else ():
        for value in pair:
            assert run(name, [(key, value)]) == ""


@pytest.mark.parametrize("name", SCENES if LONG else ["arm", "cloth", "wells"])
def test_a_scene_that_starts_with_no_room_runs_once_it_has_some(visitor, run, device, name):
    assert run(name, [], size=(1, 1)) == ""
    visitor.page.keyboard.press("ArrowLeft")
    visitor.resize(*device[0])
    visitor.page.evaluate("realFrames(2)")
    assert (visitor.page.evaluate(RUN, 0.1), visitor.notice()) == ([], "")
