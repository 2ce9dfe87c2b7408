"""What the docs promise of every handle, and the mistakes that must not be silent."""

import pytest

from support.lab import PythonError

PAGE = """<div id=box style="height: 300px"><h1>Some words</h1><p>here</p></div>"""
CALLS = {
    **{
        name: f"mizzle.{name}({{}})"
        for name in ("rain", "cloud", "snow", "confetti", "waterfall", "shatter", "draggable")
    },
    "animate": "mizzle.animate({}, x=99)",
    "pile": "mizzle.pile({})",
}
CLASSES = [
    "Stage('#box')",
    "Region('#box')",
    "View('#box')",
    "Playback('#box')",
    "Scope()",
    "Tilt()",
]
MAKERS = [*(call.format("'h1'") for call in CALLS.values()), *(f"mizzle.{c}" for c in CLASSES)]


@pytest.mark.parametrize("make", MAKERS)
def test_every_handle_pauses_stops_is_awaited_and_has_a_stage_or_none(lab, make):
    lab.html(PAGE)
    before = lab.traces()
    lab.py(f"""
        scope, ends = mizzle.Scope(), []
        handle = {make}
        handle.on_stop(lambda: ends.append(1))
        waiting = asyncio.ensure_future(handle)
        assert handle.stage is None or isinstance(handle.stage, mizzle.Stage)
        assert (handle.held, handle.paused, scope.children) == (False, False, (handle,))
        scope.pause()""")
    assert (lab.py("handle.paused"), lab.asks_for_frames()) == (True, False)
    lab.py("scope.resume(); handle.reduced_motion = 'ignore'; handle.stop(); handle.stop()")
    assert lab.py("await waiting; scope.stop(); handle.stopped, ends") == [True, [1]]
    assert lab.traces() == before


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_an_empty_list_of_targets_does_nothing(lab, call):
    lab.html(PAGE)
    before = lab.traces()
    for empty in ("[]", "document.querySelectorAll('nav')"):
        assert lab.py(f"handle = {call.format(empty)}; await handle; handle.stopped")
    assert lab.traces() == before


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("stage.add('o').yv = 3", "Did you mean 'vy'"),
        ("stage.gravty = 3", "Did you mean 'gravity'"),
        ("stage.gravty", "Did you mean 'gravity'"),
        ("stage.add('o').points = 3", "Keep your own values in `data`"),
        ("stage.walls = True", "is a method"),
        ("mizzle.rain(colour='red')", "Did you mean 'color'.*drops"),
        ("mizzle.Stage(gravty=3)", "It accepts: target, gravity, rate"),
    ],
)
def test_a_misspelling_raises_and_suggests_the_right_name(lab, code, message):
    with pytest.raises(PythonError, match=message):
        lab.py(f"stage = mizzle.Stage(); {code}")


def test_a_region_has_frames_and_a_cursor_and_no_world(lab):
    lab.html(PAGE)
    lab.py("""
        region, seen = mizzle.Region("#box"), []
        region.on_frame(seen.append)
        cursor = region.cursor(stride=10)""")
    lab.advance(0.5)
    lab.page.keyboard.press("ArrowRight")
    assert lab.py("len(seen), cursor.x, cursor.shown, hasattr(region, 'world')") == [
        30,
        510,
        True,
        False,
    ]
