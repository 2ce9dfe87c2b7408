"""`animate`, `draggable`, `shatter`, `Playback` and `View`, used as nobody meant them to be."""

from itertools import product

import pytest

from support import abuse
from support.lab import PythonError

PAGE = """<style>
  #room { position: relative; width: 400px; height: 300px }
  #a { position: absolute; left: 100px; top: 40px; width: 80px; height: 40px; transition: all 1s }
  i { animation: blink 1s infinite } @keyframes blink { to { opacity: 0 } }
  </style><div id=room><div id=a class="box  x" style="COLOR:red">two <i>words</i></div></div>"""

PRELUDE = """
import abuse, math
from mizzle import Playback, Spring, View, animate, draggable, shatter
from mizzle.space import Shape, box

def point(kind, x, y):
    event = js.PointerEvent.new(
        f"pointer{kind}", bubbles=True, clientX=x, clientY=y, isPrimary=True, buttons=1
    )
    (document.querySelector("#a") or document).dispatchEvent(event)

def throw():
    for step in (("down", 120, 60), ("move", 150, 70), ("move", 190, 90), ("up", 190, 90)):
        point(*step)

def arrow():
    event = js.KeyboardEvent.new("keydown", key="ArrowRight", bubbles=True)
    (document.querySelector("#a") or document).dispatchEvent(event)

class Handling(abuse.PageAbuse):
    def play(self, result):
        super().play(result)
        if isinstance(result, mizzle.Draggable):
            throw(), arrow()
            super().play(result)

async def ends(handle):
    await asyncio.wait_for(asyncio.ensure_future(handle), 5)
"""

CALLS = {
    "animate": "animate, dict(target='#a', x=50)",
    "a sprung animate": "animate, dict(target='#a', x=50, ease=Spring(0.1, 0.2))",
    "an endless animate": "animate, dict(target='#a, i', x=50, ease='out-back', repeat=math.inf)",
    "a colour": "animate, dict(target='#a', color='blue', width=9)",
    "tween": "mizzle.tween, dict(start=0, end=9)",
    "Timeline": "mizzle.Timeline, dict()",
    "Timeline.add": "mizzle.Timeline(paused=True).add, dict(target='#a', x=50)",
    "in_view": "mizzle.in_view, dict(target='#a', on_enter=id)",
    "draggable": "draggable, dict(target='#a')",
    "shatter": "shatter, dict(target='#room')",
    "Playback": "Playback, dict(element='#room')",
    "View": "View, dict(target='#room', shapes=box(), spin=30)",
    "a View in ASCII": "View, dict(target='#room', shapes=box(), painter='ascii')",
}
MORE = """{
    "no end of numbers": range(10**18),
    "edges at infinity": (math.inf,) * 4,
    "edges with NaN": (0, 0, math.nan, 9),
    "a far pair": (-1e6, 1e6),
    "a steep curve": "cubic-bezier(1e-320, 1e38, 1, -1e38)",
    "a buzzing spring": Spring(stiffness=1e9, damping=1),
}"""


@pytest.fixture
def page(lab):
    lab.html(PAGE)
    abuse.load(lab)
    lab.py(PRELUDE)
    return lab


def faults(page, code):
    page.py(f"runner = Handling(abuse.VALUES | {MORE})\n{code}\nrunner.close()")
    return page.py("runner.faults")


@pytest.mark.parametrize("name", CALLS)
def test_an_argument_is_refused_by_name_or_plays(page, name):
    assert faults(page, f"runner.arguments({name!r}, lambda: ({CALLS[name]}))") == []


@pytest.mark.parametrize(
    "name", ["animate", "Timeline", "draggable", "shatter", "Playback", "View"]
)
def test_so_is_a_setting_or_the_argument_of_a_method(page, name):
    code = f"""
function, good = {CALLS[name]}
make = lambda: function(**good)
runner.settings({name!r}, make)
kind = type(make())
skip = [each for each in dir(kind) if each not in vars(kind)] + ["allows", "tell", "save", "take"]
skip += ["bind", "start"] * (kind is mizzle.Animation)
skip += ["add"] * (kind is mizzle.Timeline)
needed = dict(name="a", mesh=box(), shape=Shape(box()), point=(0, 0, 0), callback=print)
runner.methods({name!r}, make, needed, skip)"""
    assert faults(page, code) == []


@pytest.mark.parametrize("code", ["animate('#a', x=1).x = 5", "draggable('#a').axis = 'x'"])
def test_what_is_not_live_cannot_be_set(page, code):
    with pytest.raises(PythonError, match="has no attribute"):
        page.py(code)


def test_any_spring_takes_a_duration_and_one_without_its_brackets_is_refused(page):
    page.py("animate('#a', x=9, duration=0.5, ease=Spring(stiffness=1e4, damping=0.1)).stop()")
    with pytest.raises(PythonError, match="TypeError: ease must be a string, a Spring or"):
        page.py("animate('#a', x=9, ease=Spring)")


@pytest.mark.parametrize("rate", [1, -1, 1e-320])
def test_playback_gets_along_with_animations_of_every_kind(page, rate):
    page.real_time()
    page.html(f"""{PAGE}<style>
        #room {{ overflow: auto; padding-bottom: 900px; max-height: 0 }} body {{ height: 200vh }}
        #a {{ animation: blink 0s infinite, blink linear; animation-timeline: auto, scroll(root) }}
        </style>""")
    page.js("void a.animate({opacity: 0}, Infinity)")
    page.py(f"playing = Playback('#room', rate={rate}); playing.time = -3")
    page.settle()
    assert page.py("playing.stop(); playing.time") <= -1


EFFECTS = {
    "animate": "animate('#a', x=90, rotate=40, opacity=0.5, duration=1)",
    "Timeline": "mizzle.Timeline().add('#a', x=9, width=9, color='blue').add('#a', scale_x=2)",
    "draggable": "draggable('#a', bounds='#room')",
    "shatter words": "shatter('#a', wave=0)",
    "shatter whole": "shatter('#room', by='#a', wave=0)",
    "rain": "mizzle.rain('#a', drops=5, cloud=False)",
    "rain onto": "mizzle.rain('#room', drops=5, onto='#a')",
    "View": "View('#a', box(), spin=30, label='A box')",
    "Playback": "Playback('#a')",
}


@pytest.mark.parametrize("first", EFFECTS)
def test_two_effects_on_one_element_leave_it_as_found_whichever_stops_first(page, first):
    found = page.traces()
    for second, order in product(EFFECTS, (1, -1)):
        page.py(f"""
            both = []
            for start in (lambda: {EFFECTS[first]}, lambda: {EFFECTS[second]}):
                both.append(start())
                throw()
                js.mizzleClock.advance(0.05)
            for each in both[::{order}]:
                each.stop()
                throw()
                js.mizzleClock.advance(0.05)
            """)
        assert (page.errors(), page.traces()) == ([], found), (second, order)


TARGETS = {
    "animate": "animate('#a', x=90, duration=0.1)",
    "an endless animate": "animate('#a', x=90, ease='linear(0, 1)', repeat=math.inf, duration=30)",
    "a scroll": "animate('#a', x='9%', height='auto', scroll='#room')",
    "in_view": "mizzle.in_view('#a', id, once=False)",
    "draggable": "draggable('#a', bounds='#room', snap=20)",
    "shatter words": "shatter('#a', bounds='#room')",
    "shatter whole": "shatter('#room', by='#a')",
    "View": "View('#a', box(), spin=30)",
    "a View in ASCII": "View('#a', box(), spin=30, painter='ascii', columns=20)",
    "Playback": "Playback('#a')",
}
MISHAPS = {
    "no size": "room.style.cssText = a.style.cssText = 'width: 0; height: 0; overflow: hidden'",
    "no scale": "room.style.transform = 'scale(0)'",
    "hidden": "room.hidden = true",
    "removed": "room.remove()",
}


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_may_have_no_size_be_hidden_or_go_in_the_middle_of_a_frame(page, name):
    for (mishap, script), early in product(MISHAPS.items(), (True, False)):
        if early and mishap == "removed":
            continue
        page.html(PAGE)
        found = page.traces()
        page.py(f"""
            strike = js.Function({script!r})
            {early} and strike()
            stage = mizzle.Stage()
            handle = {TARGETS[name]}
            point("down", 120, 60), point("move", 150, 70)
            js.mizzleClock.advance(0.04)
            {early} or stage.on_frame(lambda _: (strike(), stage.stop()))
            js.mizzleClock.advance(0.04)
            point("move", 170, 70), point("up", 170, 70), throw(), arrow()
            await js.realFrames(2)
            ending = isinstance(handle, mizzle.Shatter) and handle.restore(0.1)
            js.mizzleClock.advance(0.2)
            if ending or {name == "animate" or mishap == "removed"}:
                await ends(handle)
            assert "NaN" not in document.body.outerHTML
            handle.stop(), stage.stop()
            """)
        left = page.traces() | {key: found[key] for key in ("markup", "animations")}
        assert (page.errors(), left) == ([], found), (mishap, early)


DRAG = "handle = draggable('#a', bounds='#room', {}=act)"
VIEW = "handle = View('#a', box(), spin=9, painter={!r}); handle.{}(act)"
CALLBACKS = [
    *(DRAG.format(name) for name in ("on_grab", "on_drag", "on_drop")),
    *(VIEW.format("svg", f"on_{name}") for name in ("paint", "frame", "press", "drag", "key")),
    VIEW.format("ascii", "on_paint"),
    "handle = animate('#a', x=9, duration=0.05); handle.on_stop(act)",
    "handle = mizzle.Timeline(on_update=act).add('#a', color='blue')",
    "handle = shatter('#a').restore(0.05); handle.on_stop(act)",
    "handle = shatter('#a'); handle.stage.on_frame(act)",
    "handle = shatter('#room', '#a').restore(); handle.stage.on_draw(act)",
]
ACTS = [
    "handle.stop()",
    "handle.pause()",
    "others.append(animate('#a', y=5)), handle.stop()",
    "others.append(shatter('#room', '#a'))",
]


@pytest.mark.parametrize("start", CALLBACKS)
def test_any_callback_may_stop_its_own_effect_or_start_another(page, start):
    found = page.traces()
    for act, gesture in product(ACTS, ("throw(), arrow()", "arrow(), throw()")):
        calls = page.py(f"""
            calls, others = [], []
            def act(*_):
                calls.append(1)
                if len(calls) == 1:
                    {act}
            {start}
            js.mizzleClock.advance(0.02)
            {gesture}
            js.mizzleClock.advance(0.1)
            for each in (handle, *others):
                each.stop()
                await ends(each)
            len(calls)
            """)
        assert calls
        assert (page.errors(), page.traces()) == ([], found), (act, gesture)
