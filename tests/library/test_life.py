"""When a stage runs, rests and ends."""

import pytest

from support.lab import PythonError

HIDE = """hidden => {
  if (hidden) Object.defineProperty(document, 'hidden', {value: true, configurable: true});
  else delete document.hidden;
  document.dispatchEvent(new Event('visibilitychange'));
}"""
HERO = "<div id=hero style='height:300px'><h1>Hello</h1></div><div style='height:3000px'></div>"


@pytest.mark.parametrize(
    "call",
    [
        "rain()",
        "rain(layer='behind', background='#fff', touch='capture')",
        "rain('#hero', layer='behind', touch='capture')",
        "rain(document.querySelector('h1'))",
        "cloud('#hero')",
        "Stage('#hero')",
    ],
)
def test_stop_leaves_the_document_exactly_as_it_was(lab, call):
    lab.html(HERO)
    before = lab.traces()
    lab.py(f"effect = mizzle.{call}")
    lab.page.mouse.move(100, 100)
    lab.advance(1)
    assert lab.traces()["listeners"] > before["listeners"]
    assert lab.traces()["proxies"] > before["proxies"]
    lab.py("effect.stop(); effect.stop(); effect.pause(); effect.resume()")
    assert lab.traces() == before
    assert not lab.asks_for_frames()


def test_effects_on_one_element_may_stop_in_any_order_and_keep_the_apps_changes(lab):
    lab.html(HERO)
    before = lab.traces()
    lab.py("a, b = (each('#hero', layer='behind') for each in (mizzle.rain, mizzle.cloud))")
    lab.py("a.stop()")
    assert lab.js("getComputedStyle(hero).isolation") == "isolate"
    lab.py("b.stop()")
    assert lab.traces() == before
    lab.py("a = mizzle.rain('#hero'); js.hero.style.height = '9px'; a.stop()")
    assert lab.js("hero.getAttribute('style')") == "height: 9px;"


@pytest.mark.parametrize("removal", ["hero.remove()", "hero.innerHTML = ''"])
def test_nothing_outlives_its_element_even_while_paused(lab, removal):
    lab.html(HERO)
    before = lab.traces()
    lab.py("shower = mizzle.rain('#hero'); shower.pause()")
    lab.js(removal)
    assert lab.py("await shower; shower.stopped")
    assert {**lab.traces(), "markup": ""} == {**before, "markup": ""}


def test_an_await_ends_when_the_effect_is_stopped(lab):
    assert lab.py("""
        shower = mizzle.rain()
        asyncio.get_event_loop().call_soon(shower.stop)
        await shower
        await shower
        isinstance(shower, mizzle.Handle) and shower.stopped""")


@pytest.mark.parametrize(
    ("halt", "go"),
    [
        ("shower.pause()", "shower.resume()"),
        ("js.scrollTo(0, 1000)", "js.scrollTo(0, 0)"),
        ("js.hero.hidden = True", "js.hero.hidden = False"),
    ],
)
def test_paused_off_screen_or_hidden_it_asks_for_no_frames(lab, halt, go):
    lab.html(HERO)
    lab.real_time()
    lab.py("shower = mizzle.rain('#hero')")
    assert lab.asks_for_frames()
    lab.py(halt)
    assert not lab.asks_for_frames()
    lab.py(go)
    assert lab.asks_for_frames()


def test_a_hidden_tab_gets_no_frames_and_coming_back_does_not_undo_a_pause(lab):
    lab.real_time()
    lab.py("shower = mizzle.rain()")
    lab.settle()
    lab.js(HIDE, True)
    assert not lab.asks_for_frames()
    lab.js(HIDE, False)
    assert lab.asks_for_frames()
    lab.py("shower.pause()")
    lab.js(HIDE, True)
    lab.js(HIDE, False)
    assert not lab.asks_for_frames()


def test_a_long_gap_between_frames_causes_no_jump_or_burst(lab):
    lab.py("shower = mizzle.rain(drops=300, seed=1)")
    lab.advance(0.5)
    count, time = lab.py("shower.count, shower.stage.time")
    lab.advance(600, fps=1 / 600)
    assert lab.py("shower.stage.time") - time < 0.11
    assert lab.py("shower.count") - count < 25


def test_one_frame_loop_serves_every_stage(lab):
    lab.real_time()
    lab.py("showers = [mizzle.rain(drops=20, cloud=False) for _ in range(4)]")
    asked = lab.js(
        "async () => { const n = probes.frames; await realFrames(5); return probes.frames - n }"
    )
    assert 4 <= asked <= 11


def test_reduced_motion_shows_a_full_still_frame_and_says_so(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    lab.real_time()
    lab.py("shower = mizzle.rain(drops=200)")
    assert not lab.asks_for_frames()
    assert len(lab.shown()) > 180
    assert sum("reduced_motion" in text for _, text in lab.console) == 1
    lab.py("shower.drops = 400")
    assert not lab.asks_for_frames()
    assert len(lab.shown()) > 360
    lab.py("shower.reduced_motion = 'ignore'")
    assert lab.asks_for_frames()


def test_the_preference_is_followed_when_it_changes(lab):
    lab.real_time()
    lab.py("shower = mizzle.rain()")
    lab.page.emulate_media(reduced_motion="reduce")
    assert not lab.asks_for_frames()
    lab.page.emulate_media(reduced_motion="no-preference")
    assert lab.asks_for_frames()


@pytest.mark.parametrize(
    "hook",
    [
        "@stage.on_frame\ndef oops(dt):\n    1 / 0",
        "@stage.on_frame\nasync def oops(dt):\n    stage.pause() or 1 / 0",
        "@stage.force\ndef oops(x, y, vx, vy):\n    1 / 0",
    ],
)
def test_an_exception_in_a_callback_is_shown_once_and_stops_that_stage_alone(lab, hook):
    lab.py("shower = mizzle.rain(); stage = mizzle.Stage(); stage.add('a')")
    lab.py(hook)
    lab.advance(0.5)
    lab.settle()
    (error,) = lab.errors()
    assert "line 3, in oops" in error
    assert "ZeroDivisionError" in error
    assert lab.py("stage.stopped, shower.stopped, shower.stage.time > 0.4") == [True, False, True]


def test_a_stage_may_stop_itself_in_a_callback(lab):
    before = lab.traces()
    lab.py("stage = mizzle.Stage(); stage.add('a'); stage.on_frame(lambda dt: stage.stop())")
    lab.advance(0.1)
    assert lab.traces() == before
    with pytest.raises(PythonError, match="has been stopped"):
        lab.py("stage.add('b')")


def test_memory_stays_flat_and_layout_is_not_read_while_it_runs(lab):
    lab.py("import gc, sys; mizzle.rain(drops=100)")
    lab.advance(5)
    lab.settle()
    blocks = "gc.collect(); len(gc.get_objects())"
    references = "sys.getrefcount(shower._swarm._layer._numbers)"
    lab.py("shower = mizzle.rain(drops=100)")
    lab.advance(3)
    lab.settle()
    before, held, reads = lab.py(blocks), lab.py(references), lab.js("probes.reads")
    heap = lab.js("python._module.HEAP8.length")
    lab.advance(30)
    assert lab.py(blocks) - before < 100
    assert lab.py(references) == held
    assert lab.js("python._module.HEAP8.length") == heap
    assert lab.js("probes.reads") == reads
