"""`animate`, `Timeline` and scrolling in all three engines, against their own animations."""

import re

import pytest

from support.driven_lab import DrivenLab
from support.lab import write_site

PAGE = """<style>
  .b { position: absolute; left: 100px; top: 100px; width: 80px; font: 16px/20px serif;
       color: #00f; background: #0f0; padding: 4px; --size: 10px }
  </style><div id=a class=b>a<br>a</div><div id=b class=b>b<br>b</div>
  <svg width=400 height=300><rect id=r x=100 y=50 width=40 height=20 /><circle id=c r=10 />
  <rect id=t width=40 height=20 transform="translate(200 100) scale(2)" />
  <path id=p d="M0 0L100 0" stroke=red /><polygon id=g points="0,0 10,0 0,10" /></svg>"""


@pytest.fixture(scope="module", params=["chromium", "webkit", "firefox"])
def shared(request, serve, tmp_path_factory):
    if request.param == "chromium":
        return request.getfixturevalue("desktop_lab")
    url = serve(write_site(tmp_path_factory.mktemp("lab")))
    return DrivenLab(request.getfixturevalue(request.param), url)


@pytest.fixture
def engine(shared):
    shared.reset()
    shared.html(PAGE)
    yield shared
    assert shared.errors() == []
    shared.reset()


@pytest.fixture(params=["played", "written"])
def either(engine, request):
    engine.py("from mizzle.render import painter")
    engine.py("usual = painter.Painter._play")
    if request.param == "written":
        engine.py("painter.Painter._play = lambda *_: None")
    yield engine
    engine.py("painter.Painter._play = usual")


def style(lab, name, element="a"):
    return lab.js(f"getComputedStyle({element}).getPropertyValue('{name}')")


def numbers(text):
    return [float(each) for each in re.findall(r"(?<![a-z])-?\d+\.?\d*(?:e-?\d+)?", text)]


def number(lab, name, element="a"):
    return numbers(style(lab, name, element))[0]


def box(lab, element):
    return lab.js(
        f"(({{x, y, width, height}}) => [x, y, width, height])({element}.getBoundingClientRect())"
    )


def same(lab, name, within):
    """Whether #a, which Mizzle moves, is as #b, which the browser does."""
    return numbers(style(lab, name)) == pytest.approx(numbers(style(lab, name, "b")), abs=within)


CASES = [
    ("background_color='tomato'", "background-color", ["#0f0", "tomato"], 1),
    ("color=['red', '#0f08', 'white']", "color", ["red", "#0f08", "white"], 1),
    ("width='50%'", "width", ["80px", "50%"], 0.1),
    ("padding='1em 30px'", "padding-left", ["4px", "30px"], 0.1),
    ("padding='var(--size)'", "padding-top", ["4px", "10px"], 0.1),
    ("border_radius=20", "border-top-left-radius", ["0px", "20px"], 0.1),
    ("height=(0, 'auto')", "height", ["0px", "40px"], 0.1),
    (
        "filter='blur(4px) hue-rotate(90deg)'",
        "filter",
        ["none", "blur(4px) hue-rotate(90deg)"],
        0.1,
    ),
    ("clip_path=('circle(0%)', 'circle(70%)')", "clip-path", ["circle(0%)", "circle(70%)"], 0.1),
    ("box_shadow='0 9px 20px red'", "box-shadow", ["none", "0 9px 20px red"], 0.1),
    ("x=[0, 50, 9]", "transform", [f"translateX({x}px)" for x in (0, 50, 9)], 0.01),
    ("x='50%', y='2em'", "transform", ["none", "translate(50%, 2em)"], 0.01),
    ("x='calc(50% - 9px)'", "transform", ["none", "translateX(calc(50% - 9px))"], 0.01),
    ("rotate='1.25turn'", "transform", ["rotate(0deg)", "rotate(450deg)"], 0.01),
    ("scale_x=2, scale_y=0.5", "transform", ["none", "scale(2, 0.5)"], 0.01),
    ("skew_x=20, skew_y=9", "transform", ["none", "skewX(20deg) skewY(9deg)"], 0.01),
    (
        "z=9, rotate_x=40, rotate_y=200",
        "transform",
        [f"translateZ({9 * k}px) rotateX({40 * k}deg) rotateY({200 * k}deg)" for k in (0, 1)],
        0.01,
    ),
]
BACK = "cubic-bezier(.3, -.4, .5, 1.5)"


def test_every_kind_of_style_goes_as_the_browser_would_take_it(either):
    found, faults = either.traces(), []
    for arguments, name, values, within in CASES:
        either.py(f"run = mizzle.animate('#a', {arguments}, duration=1, ease={BACK!r})")
        either.js(
            """([name, values, easing]) => {
              const key = name.replace(/-(.)/g, (_, c) => c.toUpperCase());
              window.twin = b.animate({[key]: values, easing}, {duration: 1000, fill: "both"});
              twin.pause();
            }""",
            [name, values, BACK],
        )
        for k in range(1, 6):
            either.js(f"mizzleClock.advance(0.21, 5), twin.currentTime = {210 * k}")
            if not same(either, name, within):
                faults.append((arguments, k, style(either, name), style(either, name, "b")))
        either.js("twin.cancel()")
        either.py("run.stop()")
        assert either.traces() == found, arguments
    assert faults == []


def test_a_custom_property_needs_no_registering(either):
    found = either.traces()
    either.py("""run = mizzle.animate('#a', {'--glow': 1, '--size': '30px', '--turn': '90deg',
                     '--ink': ('red', 'blue')}, duration=1, ease='linear')""")
    either.advance(0.25, 4)
    assert [number(either, name) for name in ("--glow", "--size", "--turn")] == [0.25, 15, 22.5]
    assert numbers(style(either, "--ink")) == pytest.approx([191, 0, 64], abs=1)
    either.advance(1, 4)
    assert (style(either, "--glow"), style(either, "--ink")) == ("1", "blue")
    either.py("run.stop()")
    assert either.traces() == found


def test_a_spring_overshoots_a_size_and_ends_at_auto(either):
    either.py("spring = mizzle.Spring(0.5, 0.5); mizzle.animate('#a', height=0, duration=0)")
    either.py("mizzle.animate('#a', height='auto', ease=spring)")
    either.advance(0.3, 10)
    assert number(either, "height") == pytest.approx(
        either.py("spring.motion(0, 40).at(0.3)[0]"), abs=0.1
    )
    assert number(either, "height") > 45
    either.advance(4, 2)
    either.js("a.append(document.createElement('br'), 'a')")
    assert number(either, "height") == 60
    either.py("mizzle.animate('#a', height=0, duration=1, ease='linear')")
    either.advance(0.5, 2)
    assert number(either, "height") == pytest.approx(30, abs=0.1)


@pytest.mark.parametrize("how", ["duration=1", "ease=mizzle.Spring(1)"])
def test_text_that_is_retargeted_keeps_its_value_and_velocity(either, how):
    either.py("mizzle.animate('#a', {'--n': 400}, width=480, duration=1, ease='linear')")
    either.py("mizzle.animate('#c', r=410, duration=1, ease='linear')")

    def look():
        return [
            number(either, "width") - 80,
            number(either, "--n"),
            either.js("c.r.baseVal.value") - 10,
        ]

    def speeds():
        before = look()
        either.advance(0.004)
        return [(b - a) / 0.004 for a, b in zip(before, look(), strict=True)]

    for goal in (0, 300):
        either.advance(0.25, 4)
        had, places = speeds(), look()
        either.py(f"mizzle.animate('#a', {{'--n': {goal}}}, width={80 + goal}, {how})")
        either.py(f"mizzle.animate('#c', r={10 + goal}, {how})")
        assert look() == pytest.approx(places, abs=0.05)
        assert speeds() == pytest.approx(had, abs=45)
        assert min(map(abs, had)) > 100
    either.advance(4, 2)
    assert look() == [300, 300, 300]


def test_svg_shapes_turn_about_their_centres_and_are_drawn_and_reshaped(either):
    found = either.traces()
    (x, y, *_), (tx, ty, *_) = (
        either.js(f"[{e}.getScreenCTM().e, {e}.getScreenCTM().f]") for e in "rt"
    )
    either.py("""runs = [mizzle.animate(target, duration=1, ease='linear', **to) for target, to in (
        ('#r, #t', dict(rotate=180)), ('#p', dict(draw=(0, 1))),
        ('#g', dict(points='0,0 30,0 0,50')), ('#c', dict(cx=80, fill='red')))]""")
    either.advance(0.5, 2)
    assert box(either, "r") == pytest.approx([x + 110, y + 40, 20, 40], abs=0.1)
    assert box(either, "t") == pytest.approx([tx + 20, ty - 20, 40, 80], abs=0.1)
    assert [number(either, f"stroke-dash{name}", "p") for name in ("array", "offset")] == [100, 50]
    assert box(either, "g")[2:] == pytest.approx([20, 30])
    assert either.js("c.cx.baseVal.value") == 40
    assert numbers(style(either, "fill", "c")) == pytest.approx([128, 0, 0], abs=1)
    either.py("for run in runs: run.stop()")
    assert either.traces() == found


SHOW = """
show = mizzle.Timeline({})
show.add('#a', x=100, color='red', duration=1)
show.label('late').add('#a', x=40, duration=0.5, ease='ease-in', at='late+=0.25')
show.add('#a', opacity=(0.2, 0.8), duration=1, ease='linear', at='-=0.75')
"""
TWIN = """timing => {
  const at = (seconds, frame) => ({offset: seconds / 2, ...frame});
  const x = px => ({transform: `translateX(${px}px)`});
  window.twins = [
    [at(0, {...x(0), easing: 'ease'}), at(1, x(100)), at(1.25, {...x(100), easing: 'ease-in'}),
     at(1.75, x(40)), at(2, x(40))],
    [at(0, {color: 'blue', easing: 'ease'}), at(1, {color: 'red'}), at(2, {color: 'red'})],
    [at(0, {opacity: 0.2}), at(1, {opacity: 0.2}), at(2, {opacity: 0.8})],
  ].map(frames => b.animate(frames, {duration: 2000, fill: 'both', ...timing}));
  twins.forEach(each => each.pause());
}"""


def assert_as_twin(lab, seconds):
    lab.js(f"twins.forEach(each => each.currentTime = {1000 * seconds})")
    assert box(lab, "a")[0] == pytest.approx(box(lab, "b")[0], abs=0.1), seconds
    assert (same(lab, "color", 1), same(lab, "opacity", 0.002)) == (True, True), seconds


def test_a_timeline_is_sought_played_and_reversed_as_the_browsers_own(either):
    found = either.traces()
    either.js(TWIN, {})
    assert either.py(SHOW.format("paused=True") + "show.duration") == 2
    for seconds in (1.6, 0.3, 2, 1.1, 0):
        either.py(f"show.time = {seconds}")
        assert_as_twin(either, seconds)
    for code, times in (
        ("show.rate = 2; show.play()", (0.8, 1.6, 2)),
        ("await show; show.reverse()", (1.2, 0.4)),
        ("show.rate = 0.5", (0.6,)),
        ("show.rate = -1", (0.2, 0)),
    ):
        either.py(code)
        for seconds in times:
            either.advance(0.4, 5)
            assert_as_twin(either, seconds)
    either.js("twins.forEach(each => each.cancel())")
    either.py("await show; show.stop()")
    assert either.traces() == found


def test_by_its_own_clock_the_browser_plays_a_timeline_backwards(engine):
    engine.real_time()
    engine.js(TWIN, {})
    engine.py(SHOW.format("") + "show.time = 1.5; show.rate = -1e-5")
    assert not engine.asks_for_frames()
    assert_as_twin(engine, 1.5)
    engine.py("show.rate = -20; await show")
    assert_as_twin(engine, 0)


@pytest.mark.parametrize("nested", [False, True])
def test_a_timeline_repeats_by_itself_or_inside_another(either, nested):
    either.js(TWIN, {"iterations": 3, "direction": "alternate"})
    either.py(SHOW.format("repeat=2, alternate=True, rate=2"))
    if nested:
        assert either.py("show = mizzle.Timeline().add(show); show.duration") == 3
    for k in range(1, 10):
        either.advance(0.35, 6)
        assert_as_twin(either, 0.7 * k)
    assert either.py("show.stopped")


LONG = """<div id=s style="position: relative; overflow: {}"><div style="height: 1000px"></div>
  <div id=part style="height: {}px"></div><div style="height: 1000px"></div></div>"""


@pytest.mark.parametrize("scroller", ["document.scrollingElement", "s"])
def test_progress_follows_a_scroll(either, scroller):
    inner = scroller == "s"
    either.html(
        PAGE + LONG.format("auto; height: 300px; border: 7px solid" if inner else "visible", 900)
    )
    found, view = either.traces(), either.js(f"{scroller}.clientHeight")
    top = either.js("part.offsetTop" + ("" if inner else " + s.offsetTop"))
    either.py(f"""
        by = '#s' if {inner} else True
        whole = mizzle.animate('#b', opacity=(0, 1), ease='linear', scroll=by)
        seen = []
        show = mizzle.Timeline(scroll='#part', on_update=seen.append)
        show.add('#a', width=180, ease='linear').add('#a', opacity=0, ease='linear')
        entry = mizzle.animate('#c', r=(0, 100), ease='linear', scroll='#part',
                               scroll_range='entry')
        """)
    native = either.js("'ScrollTimeline' in window") and either.py("painter.Painter._play is usual")
    either.settle()
    assert (
        either.js("b.getAnimations().some(each => each.timeline !== document.timeline)") == native
    )
    for height, share in ((900, 0.25), (900, 0.75), (1300, 0.75), (1300, -0.5), (1300, 1.5)):
        either.js(f"part.style.height = '{height}px'")
        either.js(f"{scroller}.scrollTop = {top + share * (height - view)}")
        either.settle()
        at, most = either.js(f"[{scroller}.scrollTop, {scroller}.scrollHeight - {view}]")
        progress = min(max((at - top) / (height - view), 0), 1)
        assert number(either, "opacity", "b") == pytest.approx(at / most, abs=0.002)
        assert number(either, "width") == pytest.approx(min(80 + 200 * progress, 180), abs=0.3)
        assert number(either, "opacity") == pytest.approx(min(2 - 2 * progress, 1), abs=0.005)
        assert either.js("c.r.baseVal.value") == pytest.approx(
            min(max(100 * (at - top + view) / view, 0), 100), abs=0.1
        )
        assert either.py("[show.progress, seen[-1]]") == pytest.approx([progress] * 2, abs=0.002)
    either.py("show.stop(); whole.stop(); entry.stop()")
    assert either.traces() == found | {"markup": found["markup"].replace("900px", "1300px;")}


@pytest.mark.parametrize("scroller", ["document.scrollingElement", "s"])
def test_in_view_hears_elements_come_and_go(engine, scroller):
    engine.html(LONG.format("auto; height: 300px" if scroller == "s" else "visible", 4000))
    found, view = engine.traces(), engine.js(f"{scroller}.clientHeight")
    engine.py("""
        heard = []
        first = mizzle.in_view('#part', lambda element: heard.append(element.id))
        half = mizzle.in_view('#part', lambda _: heard.append('in'), amount=0.5,
                              on_leave=lambda _: heard.append('out'))""")
    for offset, expected in (
        (0, []),
        (1010 - view, ["part"]),
        (1000, ["in"]),
        (0, ["out"]),
        (1000, ["in"]),
    ):
        engine.js(f"{scroller}.scrollTop = {offset}")
        engine.settle()
        assert engine.py("last, heard[:] = heard[:], []; last") == expected
    engine.py("await first; half.stop()")
    assert engine.traces() == found
