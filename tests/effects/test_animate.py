import pytest

from support.lab import PythonError

PAGE = """<style>.b { position: absolute; left: 100px; top: 100px; width: 40px; height: 20px }
    </style><div id=a class=b style="COLOR:red"></div><div id=b class=b></div>"""
HIDE = """hidden => {
  if (hidden) Object.defineProperty(document, 'hidden', {value: true, configurable: true});
  else delete document.hidden;
  document.dispatchEvent(new Event('visibilitychange'));
}"""


@pytest.fixture
def page(lab):
    lab.html(PAGE)
    return lab


@pytest.fixture(params=["played", "written"])
def either(page, request):
    page.py("from mizzle.render import painter")
    page.py("usual = painter.Painter._play")
    if request.param == "written":
        page.py("painter.Painter._play = lambda *_: None")
    yield page
    page.py("painter.Painter._play = usual")


def box(lab, name="a"):
    return lab.js(f"document.getElementById('{name}').getBoundingClientRect().toJSON()")


def x(lab, name="a"):
    found = box(lab, name)
    return found["x"] + found["width"] / 2 - 120


def speed(lab):
    before = x(lab)
    lab.advance(0.004)
    return (x(lab) - before) / 0.004


@pytest.mark.parametrize("ease", ["'ease-in'", "'out-bounce'", "'steps(4)'", "lambda t: t * t"])
def test_it_follows_its_easing_unrounded_and_stays_at_the_target(either, ease):
    either.py(f"ease = {ease}; run = mizzle.animate('#a', x=100.5, duration=1, ease=ease)")
    for k, fps in enumerate((30, 60, 144), 1):
        either.advance(0.3, fps)
        assert x(either) == pytest.approx(
            100.5 * either.py(f"mizzle.easing(ease)({k * 0.3})"), abs=0.15
        )
    either.advance(0.1)
    assert (x(either), either.py("await run; run.stopped")) == (pytest.approx(100.5), True)
    assert either.traces()["animations"] == 0


@pytest.mark.parametrize("how", ["duration=1", "ease=mizzle.Spring(1, 0.3)", "delay=0.2"])
def test_a_new_target_keeps_position_and_velocity(either, how):
    either.py("first = mizzle.animate('#a', x=400, duration=1, ease='linear')")
    either.advance(0.5)
    assert either.py(f"mizzle.animate('#a', x=0, {how}); await first; first.stopped")
    assert (x(either), speed(either)) == (pytest.approx(200, abs=0.1), pytest.approx(400, rel=0.15))
    either.advance(4, 10)
    assert x(either) == 0


def test_each_property_has_its_own_course_and_pause(either):
    either.py("run = mizzle.animate('#a', x=100, duration=1, ease='linear')")
    either.advance(0.25)
    either.py("mizzle.animate('#a', opacity=0, y=50, duration=0.5, ease='linear')")
    either.advance(0.25)
    assert x(either) == pytest.approx(50, abs=0.1)
    assert float(either.js("getComputedStyle(a).opacity")) == pytest.approx(0.5, abs=0.01)
    either.py("run.pause()")
    either.advance(1, 10)
    assert (x(either), box(either)["y"]) == (pytest.approx(50, abs=0.1), 150)
    either.py("run.resume()")
    either.advance(0.25)
    assert x(either) == pytest.approx(75, abs=0.1)


def test_delay_stagger_and_repeat(either):
    either.py("""run = mizzle.animate('.b', x=(20, 120), duration=1, ease='linear', delay=0.5,
                     stagger=0.25, repeat=1, alternate=True)""")
    for seconds, places in ((0.25, [20, 20]), (0.75, [70, 45]), (1, [70, 95]), (0.75, [20, 20])):
        either.advance(seconds, 8)
        assert [x(either), x(either, "b")] == pytest.approx(places, abs=0.1)
    assert either.py("run.stopped")


@pytest.mark.parametrize(
    "own",
    [
        "transform: translate(-50%, -50%)",
        "transform: rotate(90deg) scale(2); transition: all 5s",
        "translate: 50% 3px; rotate: 90deg; scale: 2",
        "animation: in 0s forwards } @keyframes in { to { transform: translateX(7px) }",
    ],
)
def test_an_elements_own_transform_is_kept(either, own):
    either.html(f"{PAGE}<style>#a {{ {own} }}</style>")
    found, before, home = either.traces(), box(either), x(either)
    either.py("run = mizzle.animate('#a', x=100, rotate=180, scale=2, duration=1, ease='linear')")
    for moved in (50, 100):
        either.advance(0.5, 10)
        assert x(either) == pytest.approx(home + moved, abs=0.1)
    assert box(either)["width"] == pytest.approx(2 * before["width"])
    either.py("run.stop()")
    assert (either.traces(), box(either)) == (found, before)


def test_percentages_follow_the_size_and_other_transitions_still_play(page):
    page.html(f"{PAGE}<style>#a {{ transform: translateX(-50%); transition: all 5s }}</style>")
    page.py("mizzle.animate('#a', x=10, duration=0)")
    page.js("a.style.width = '200px'")
    assert page.js("a.getAnimations().map(each => (each.finish(), each.transitionProperty))") == [
        "width"
    ]
    assert box(page)["x"] == 10


def test_stop_puts_back_what_it_found_in_any_order(page):
    found = page.traces()
    page.py("one = mizzle.animate('#a', x=50, opacity=0.5, duration=0)")
    page.py("two = mizzle.animate('#a', x=90, duration=0); three = mizzle.animate('#a', x=200)")
    page.advance(0.2)
    for code, place in (("three.stop()", 90), ("one.stop()", 90), ("two.stop(); two.stop()", 0)):
        page.py(code)
        assert x(page) == place
    assert page.traces() == found


def test_a_style_that_the_page_sets_afterwards_is_the_next_start(page):
    page.py("mizzle.animate('#a', opacity=0.8, duration=0); js.a.style.opacity = '0'")
    page.py("mizzle.animate('#a', opacity=1, duration=1, ease='linear')")
    page.advance(0.5)
    assert float(page.js("getComputedStyle(a).opacity")) == pytest.approx(0.5, abs=0.01)


def test_nothing_is_left_after_200_runs(either):
    found = either.traces()
    either.py("""
        for i in range(200):
            mizzle.animate('.b', x=i, opacity=0.5, duration=0.02)
            js.mizzleClock.advance(0.015 * (i % 3))
        mizzle.animate('.b', x=0, opacity=1)""")
    either.advance(1, 5)
    assert either.traces() == found


def test_awaits_end_on_removal_in_a_hidden_tab_and_under_reduced_motion(page):
    assert page.py("run = mizzle.animate('#b', x=9, repeat=1e999); js.b.remove(); await run; 1")
    page.py("run = mizzle.animate('#a', x=70, duration=60)")
    page.js(HIDE, True)
    page.js(HIDE, False)
    assert (page.py("run.stopped"), x(page)) == (True, 70)
    page.page.emulate_media(reduced_motion="reduce")
    page.py("await mizzle.animate('#a', x=30, delay=9)")
    page.py("loop = mizzle.animate('#a', x=90, repeat=1e999)")
    page.advance(0.3)
    assert (x(page), page.py("loop.held")) == (30, True)
    assert any("reduced motion" in text for _, text in page.console)


def test_in_real_time_it_ends_by_itself_and_only_writing_needs_frames(either):
    either.real_time()
    either.py("await mizzle.animate('#a', x=5000, duration=0.05)")
    assert x(either) == 5000
    either.py("run = mizzle.animate('#b', x=50, ease=mizzle.Spring(), repeat=1e999)")
    assert either.asks_for_frames() == either.py("painter.Painter._play is not usual")
    assert "linear(" not in either.js("b.getAnimations()[0]?.effect.getTiming().easing ?? ''")
    either.js("document.body.style.translate = '0 -9000px'")
    either.settle()
    assert not either.asks_for_frames()


def test_a_stage_and_animate_hand_over_place_and_speed(page):
    found = page.traces()
    page.py("one = mizzle.animate('#a', x=400, duration=1, ease='linear')")
    page.advance(0.25)
    assert page.py("stage = mizzle.Stage(gravity=0); stage.adopt('#a').vx") == pytest.approx(400)
    page.advance(0.25)
    place = x(page)
    assert place == pytest.approx(200, abs=10)
    page.py("two = mizzle.animate('#a', x=0, duration=1)")
    assert (x(page), speed(page)) == (pytest.approx(place, abs=0.1), pytest.approx(400, rel=0.15))
    page.py("wreck = mizzle.shatter('body', by='#a')")
    page.advance(0.2)
    assert x(page) > place + 40
    page.py("wreck.stop(); stage.stop(); two.stop(); one.stop()")
    assert page.traces() == found


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("", "something to change"),
        ("x='9deg'", "x must"),
        ("opacity=2", "opacity must"),
        ("x=1, ease='wobble'", "ease must"),
        ("x=1, repeat=-1", "math.inf"),
        ("x=1, ease=lambda t: 1 / 0", "ZeroDivision"),
    ],
)
def test_bad_input_is_refused_at_the_call(page, arguments, named):
    found = page.traces()
    with pytest.raises(PythonError, match=named):
        page.py(f"mizzle.animate('#a', {arguments})")
    assert page.traces() == found


def test_a_named_easing_starts_with_no_text_read_and_no_curve_worked_out_ahead(page):
    calls = page.py("""
        import sys
        from mizzle.motion import easings, timing
        from mizzle.tweening import request
        animate, calls = mizzle.animate, []
        easings._read.cache_clear(), timing._memoized.cache_clear(), request._eased.cache_clear()
        sys.setprofile(lambda frame, *_: calls.append(frame.f_code.co_filename))
        try:
            animate("#a", x=100)
        finally:
            sys.setprofile(None)
        calls
        """)
    assert any(name.endswith("tracks.py") for name in calls)
    assert not any(name.endswith(("tokens.py", "sampling.py")) for name in calls)


def test_a_removed_element_is_let_go_when_an_animation_ends_unless_it_is_back(page):
    page.py("""
        from mizzle.render import pose
        a, b = js.a, js.b
        mizzle.animate('.b', x=50, opacity=0.5, duration=0)""")
    page.py("""
        a.remove(), b.remove()
        mizzle.tween(0, 1, duration=0)
        document.body.append(b)""")
    assert page.py("[each.element.id for each in pose._poses.values()]") == ["b", "b"]
    assert (page.py("a.getAttribute('style')"), x(page, "b")) == ("COLOR:red", 50)
