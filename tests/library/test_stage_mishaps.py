"""Stages with no size, hidden or removed, stopped from within, or sharing an element."""

from itertools import combinations_with_replacement

import pytest

PAGE = """
<header style="position: sticky; top: 0">Top</header>
<div id="box" style="width:300px;height:200px"><h1>Hi</h1><p>there</p></div><b>out</b>
"""

SETUP = """
from math import isfinite
from mizzle.physics import Attractor, Breeze, Liquid

def furnished():
    stage = mizzle.Stage("#box", gravity=900, touch="capture", seed=1)
    stage.walls(), stage.obstacles("p"), stage.contacts(), stage.umbrella(), stage.threads()
    stage.apply(Breeze(40)), stage.apply(Attractor(9, 9))
    stage.link(stage.add("one"), stage.adopt("h1"))
    stage.cloth(columns=3, rows=3)
    swarm = stage.swarm(count=9)
    swarm.particles.forces.append(Liquid())
    swarm.emit("p", 60)
    return stage

MAKERS = {
    "rain": lambda: mizzle.rain("#box", drops=40, onto="p", touch="capture"),
    "rain behind": lambda: mizzle.rain("#box", drops=40, layer="behind", background="#fff"),
    "cloud": lambda: mizzle.cloud("#box"),
    "snow": lambda: mizzle.snow("#box", flakes=20, onto="p"),
    "waterfall": lambda: mizzle.waterfall("#box", text="ab cd ef", onto="p"),
    "confetti": lambda: mizzle.confetti("#box", pieces=4),
    "stage": furnished,
}

def stage_of(handle):
    return getattr(handle, "stage", handle)

def sound(handle):
    sets = stage_of(handle).world.sets
    return not handle.stopped and all(isfinite(s.x[i] + s.y[i]) for s in sets for i in s.live)
"""
KINDS = ["rain", "rain behind", "cloud", "snow", "waterfall", "confetti", "stage"]
IN_BOX = [kind for kind in KINDS if kind != "confetti"]
GLYPHS = ".mizzle-drop, .mizzle-flake, .mizzle-letter, .mizzle-knot, .mizzle-cloud"


@pytest.fixture
def box(lab):
    lab.html(PAGE)
    lab.py(SETUP)
    return lab


def restyle(lab, style):
    lab.js("style => document.getElementById('box').style.cssText += style", style)
    lab.settle()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.parametrize("style", ["display: none", "height: 0", "width: 0", "height: 1px"])
def test_with_no_room_each_waits_and_plays_once_it_has_some(box, style, motion):
    box.page.emulate_media(reduced_motion=motion)
    restyle(box, style)
    box.py(f"made = [MAKERS[kind]() for kind in {IN_BOX}]")
    for _ in range(2):  # First from the start, and then in mid-play.
        box.advance(0.1)
        box.py("[stage_of(each).skip(0.1) for each in made]")
        restyle(box, "display: block; width: 300px; height: 200px")
        box.advance(0.3)
        assert box.py("[sound(each) for each in made]") == [True] * len(IN_BOX)
        roots = "[stage_of(each).surface.root for each in made]"
        assert all(box.py(f"[bool(root.querySelector('{GLYPHS}')) for root in {roots}]"))
        assert all(box.py("[each.count for each in made if hasattr(each, 'count')]"))
        restyle(box, style)


def test_what_is_set_while_hidden_takes_effect_when_it_shows(box):
    box.py("shower, fall = mizzle.rain('#box', drops=0), mizzle.waterfall('#box', letters=0)")
    restyle(box, "display: none")
    box.py("shower.drops = fall.letters = 30")
    restyle(box, "display: block")
    box.advance(0.5)
    assert min(box.py("shower.count, fall.count")) > 5


@pytest.mark.parametrize("phase", ["on_frame", "on_draw", "force"])
def test_removing_the_element_in_mid_frame_stops_all_that_is_in_it(box, phase):
    before = box.traces()
    box.py(f"""
        element = document.getElementById("box")
        made = [MAKERS[kind]() for kind in {IN_BOX}]
        made[0].stage.{phase}(lambda *_: element.remove())
    """)
    box.advance(0.1)
    box.settle()
    assert box.py("all(each.stopped for each in made)")
    box.py("document.querySelector('b').before(element)")
    assert box.traces() == before


CALLBACKS = [
    *("on_frame", "until_still", "on_draw", "force", "apply", "constrain", "on_stop"),
    *("on_point", "on_tap", "on_press", "on_drag", "on_release", "on_key", "on_key_up"),
    *("on_resize", "on_hold", "on_away"),
]


def test_the_table_has_every_kind_of_callback(lab):
    offered = lab.py("[name for name in dir(mizzle.Stage) if name.startswith('on_')]")
    assert set(offered) - set(CALLBACKS) == {"on_collide", "on_separate"}  # tests/solids has these.


@pytest.mark.parametrize("kind", ["rain", "snow", "waterfall", "stage"])
def test_stopping_from_inside_any_callback_leaves_the_page_as_found(box, kind):
    before = box.traces()
    box.py(f"""
        made, late = {{}}, []
        for name in {CALLBACKS}:
            handle = made[name] = MAKERS["{kind}"]()
            stage = stage_of(handle)
            getattr(stage, name)(lambda *_, handle=handle: handle.stop())
            stage.on_draw(lambda name=name, stage=stage: stage.stopped and late.append(name))
    """)
    box.advance(0.1)
    mouse = box.page.mouse
    mouse.move(200, 150), mouse.down(), mouse.move(203, 150), mouse.up()
    box.page.keyboard.press("a")
    restyle(box, "width: 280px")
    box.page.emulate_media(reduced_motion="reduce")
    box.settle()
    restyle(box, "display: none")
    box.py("made['on_stop'].stop()")
    assert box.py("[name for name, each in made.items() if not each.stopped], late") == [[], []]
    box.js("document.getElementById('box').setAttribute('style', 'width:300px;height:200px')")
    assert box.traces() == before


def test_a_stage_stopped_as_it_draws_leaves_an_adopted_element_alone(box):
    before = box.traces()
    box.py("""
        stage = mizzle.Stage("#box", gravity=900)
        stage.on_draw(lambda: stage.time > 0.05 and stage.stop())
        stage.adopt("h1")
    """)
    box.advance(0.2)
    assert box.traces() == before


def test_any_two_on_one_element_may_stop_in_either_order(box):
    before = box.traces()
    for pair in combinations_with_replacement(KINDS, 2):
        for first in (0, 1):
            box.py(f"""
                made = [MAKERS[kind]() for kind in {pair}]
                js.mizzleClock.advance(0.02)
                made.pop({first}).stop()
                js.mizzleClock.advance(0.02)
                assert sound(made[0])
                made[0].stop()
            """)
            assert box.traces() == before, (pair, first)


def test_settings_may_be_set_as_an_effect_stops_and_after(box):
    before = box.traces()
    box.py("""
        for make in (mizzle.rain, mizzle.snow, mizzle.waterfall):
            effect = make("#box")
            effect.stage.on_stop(lambda: setattr(effect, "onto", "p"))
            effect.stage.stop()
            effect.onto, effect.size = "h1", 20
    """)
    assert box.traces() == before


def test_a_scope_ends_an_effect_that_starts_again_whenever_it_stops(box):
    before = box.traces()
    box.py("""
        def replay():
            mizzle.confetti(pieces=2).on_stop(replay)
        scope = mizzle.Scope()
        replay()
        scope.stop()
    """)
    assert box.traces() == before


@pytest.mark.parametrize("on_error", ["scope.stop()", "1 / 0"])
def test_a_scopes_error_handler_may_stop_it_or_fail_and_others_play_on(box, on_error):
    box.py(f"""
        other = furnished()
        scope = mizzle.Scope(on_error=lambda error: {on_error})
        mizzle.Stage().on_frame(lambda seconds: [][0])
    """)
    box.advance(0.5)
    assert box.py("scope.stop(); other.time") == pytest.approx(0.5)
    assert len(box.errors()) == (on_error == "1 / 0")


@pytest.mark.parametrize("first", [0, 1])
def test_two_tilts_give_a_stage_its_own_lean_back_in_either_order(box, first):
    box.py(f"""
        stage = mizzle.Stage()
        stage.lean = 5
        def tip(gamma):
            event = js.DeviceOrientationEvent.new("deviceorientation", beta=9, gamma=gamma)
            js.dispatchEvent(event)
        tilts = [mizzle.Tilt(stage)]
        tip(30)
        tilts.append(mizzle.Tilt(stage))
        tip(-30)
        assert stage.lean < 0
        tilts[{first}].on_state(tilts[{first}].stop)
        tilts[1 - {first}].stop()
    """)
    assert box.py("stage.lean") == 5


def test_off_and_discard_take_away_all_that_can_be_added(box):
    box.py("""
        stage, drawn = mizzle.Stage("#box"), []
        stage.off(stage.on_draw(lambda: drawn.append(1)))
        a, b = stage.add("a", 100, 100), stage.add("b", 105, 100)
        stage.discard(stage.contacts())
        stage.discard(stage.umbrella())
        stage.pointer.place(102, 100)
    """)
    box.advance(0.2)
    assert box.py("[a.x, b.x, drawn]") == [100, 105, []]


def test_a_colour_is_whole_or_refused_and_inherit_is_the_texts(box):
    assert box.py("mizzle.cloud(color=' Inherit').color") == "currentcolor"
    assert box.py("mizzle.cloud(color='var(--ink, red)').color") == "var(--ink, red)"
    for color in ("rgb(0 0 0", "red /*", "initial"):
        with pytest.raises(Exception, match="ValueError: color must be"):
            box.py(f"mizzle.rain(color={color!r})")


def test_a_waterfall_repeats_a_text_of_mostly_blanks_at_once(box):
    box.py("fall = mizzle.waterfall(text='a' + ' ' * 9999, letters=2000)")
    assert box.js("document.querySelectorAll('.mizzle-letter').length") == 2000
