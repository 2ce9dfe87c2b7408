"""What a `Timeline` does alike in every engine. The rest is in engines/test_animating.py."""

import pytest

from support.lab import PythonError

PAGE = "<style>i { display: block; width: 10px; height: 1px }</style><i id=a></i><i id=b></i>"
PLACES = "[...document.querySelectorAll('i')].map(each => each.getBoundingClientRect().x)"


@pytest.fixture
def page(lab):
    lab.html(PAGE)
    lab.py("even = dict(duration=1, ease='linear')")
    return lab


def seek(lab, moment):
    lab.py(f"show.time = {moment!r}")
    return pytest.approx(lab.js(PLACES), abs=0.01)


@pytest.mark.parametrize(
    ("at", "begin"),
    [(None, 3), (0.5, 0.5), ("<", 1), (">", 2), ("-=0.5", 2.5), ("<+=0.25", 1.25), ("on-=1", 2)],
)
def test_at_says_when(page, at, begin):
    page.py(f"""show = mizzle.Timeline(paused=True).add('#a', y=9, duration=3).label('on')
show.add('#a', x=9, at=1, **even).add('#b', x=100, at={at!r}, **even)""")
    page.py(f"show.time = {begin + 0.25}")
    assert page.js(PLACES)[1] == pytest.approx(25)
    assert page.py("show.duration") == max(3, begin + 1)


def test_a_move_starts_where_the_one_before_it_in_time_leaves_off(page):
    page.py("""show = mizzle.Timeline(paused=True)
show.add('#a', x=0, at=2, **even).label('end').add('#a', x=100, at=0, **even)
show.add('#b', x=100, at=0, **even).add('#b', x=0, at=0.5, **even)""")
    assert [seek(page, 0.5), seek(page, 2.5), seek(page, "end")] == [[50, 50], [50, 0], [0, 0]]
    page.py("show.time = 0.501")
    assert page.js(PLACES)[1] == pytest.approx(50.1, abs=0.01)


def test_a_nested_timeline_carries_on_from_the_outer_and_may_be_added_twice(page):
    found = page.traces()
    page.py("""inner = mizzle.Timeline().add('#a', x=100, **even).add('#b', x=(10, 50), **even)
show = mizzle.Timeline(paused=True).add('#a', x=60, **even).add(inner).add(inner, delay=1)""")
    assert [seek(page, at) for at in (0, 1.5, 2.5, 3.5, 5.5)] == [
        [0, 10],
        [80, 10],
        [100, 30],
        [100, 50],
        [100, 30],
    ]
    page.py("show.stop()")
    assert page.traces() == found


def test_hundreds_of_staggered_elements_are_written_as_they_are_sought(page):
    page.html("<style>i { display: block; height: 1px }</style>" + "<i></i>" * 400)
    page.py("""show = mizzle.Timeline(repeat=2).add('i', x=100, stagger=0.001)
show.add('i', x=(150, 20), stagger=0.001, at='-=0.2', ease=mizzle.Spring(0.2, 0.3))""")
    for code in ("", "", "", "", "", "", "show.reverse()", "", "", "", ""):
        page.py(code)
        page.advance(0.31, 9)
        written = page.js(PLACES)
        page.py("show.time = show.time")
        assert written == pytest.approx(page.js(PLACES), abs=0.1)
    assert len(set(written)) > 100


def test_it_holds_nothing_after_its_end_and_takes_its_elements_back_when_played_again(page):
    found = page.traces()
    page.py("placed = mizzle.animate('#a', x=100, duration=0); None")
    resting = page.traces()  # An element that is away from home is watched for renders.
    page.py("placed.stop(); show = mizzle.Timeline().add('#a', x=100, **even)")
    page.advance(1.1, 5)
    assert page.py("await show; [show.stopped, show.progress]") == [True, 1]
    assert page.traces() == resting
    page.py("other = mizzle.animate('#a', x=500, duration=0); show.reverse(); None")
    page.advance(0.25, 4)
    assert (page.js(PLACES), page.py("show.stopped")) == ([75, 0], False)
    page.py("show.stop(); other.stop(); show.play(); None")
    assert page.traces() == found


def test_a_scope_stops_it_for_good(page):
    found = page.traces()
    page.py("scope = mizzle.Scope(); show = mizzle.Timeline().add('#a', x=9); show.finish()")
    page.py("scope.stop(); show.time = 0.2")
    assert page.traces() == found


def test_in_real_time_the_browser_plays_it_both_ways_and_every_await_ends(page):
    page.real_time()
    page.py("await mizzle.Timeline()")
    page.py("show = mizzle.Timeline(rate=9).add('#a', x=50).add('#b', x=70); await show")
    assert page.js(PLACES) == [50, 70]
    page.py("show.rate = 0.01; show.reverse(); None")
    assert not page.asks_for_frames()
    assert page.js("b.getAnimations()[0].playbackRate") == -0.01
    page.py("show.rate = -9; await show")
    assert page.js(PLACES) == [0, 0]
    page.py("show.pause(); show.time = 0.1; js.a.remove(); js.b.remove(); await show")


@pytest.mark.parametrize("options", ["", "repeat=1e999", "scroll=True"])
def test_under_reduced_motion_nothing_stays_hidden(page, options):
    page.html(f"{PAGE}<p style='height: 9000px'>")
    page.page.emulate_media(reduced_motion="reduce")
    page.py(f"mizzle.Timeline({options}).add('#a', x=(-99, 5)).add('#b', x=(-99, 7)); None")
    page.advance(0.1)
    assert page.js(PLACES) == pytest.approx([5, 7], abs=0.01)


def test_a_page_too_short_to_scroll_shows_the_end_and_a_removed_subject_ends_it(page):
    page.py("run = mizzle.animate('#a', x=(0, 30), scroll='#b')")
    assert page.js(PLACES) == [30, 0]
    page.py("js.b.remove(); await run")


def test_a_scroll_across_may_run_right_to_left(page):
    page.html(f"""{PAGE}<p id=s dir=rtl style="overflow: auto; width: 99px">
        <b style="display: block; width: 499px">.""")
    page.py("run = mizzle.animate('#a', x=100, ease='linear', scroll='#s', scroll_axis='x')")
    for code, offset, place in (
        ("", -100, 25),
        ("run.pause()", -200, 25),
        ("run.resume()", -300, 75),
    ):
        page.py(code)
        page.js(f"s.scrollLeft = {offset}")
        page.settle()
        assert page.js(PLACES)[0] == pytest.approx(place, abs=0.1)


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("show.label('intro').add('#a', x=1, at='intor')", "Did you mean 'intro'"),
        ("show.add('#a', x=1, colr='red')", "Did you mean 'color'"),
        ("show.add(show)", "another timeline"),
        ("show.tiem = 1", "Did you mean 'time'"),
        ("show.progress = 2", "progress must"),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(page, code, named):
    page.py("show = mizzle.Timeline(paused=True)")
    found = page.traces()
    with pytest.raises(PythonError, match=named):
        page.py(code)
    assert (page.traces(), page.py("show.duration")) == (found, 0)


MUDDLE = """
import random
from mizzle.render import painter
usual = painter.Painter._play
rng, made, seen = random.Random({seed}), [], []
if {written}:
    painter.Painter._play = lambda *_: None

def anything():
    name = rng.choice(["x", "y", "scale_x", "width", "--n"])
    to = [rng.randint(1, 99) / (50 if name == "scale_x" else 1) for _ in range(rng.randint(1, 3))]
    return dict(
        target=rng.choice(["#a", "#b", "i"]), properties={{name: to if to[1:] else to[0]}},
        duration=rng.choice([0, 0.3, 0.7]), delay=rng.choice([0, 0, 0.2]), stagger=0.1,
        ease=rng.choice(["ease", "out-back", mizzle.Spring(0.3, 0.3)]),
        repeat=rng.choice([0, 0, 1]), alternate=rng.random() < 0.5)

def timeline(depth=1):
    show = mizzle.Timeline(repeat=rng.randint(0, 1), alternate=rng.random() < 0.5)
    for _ in range(3):
        what = {{"target": timeline(0)}} if depth and rng.random() < 0.2 else anything()
        show.add(**what, at=rng.choice([None, 0, "<", "-=0.1"]))
    return show

try:
    for _ in range(60):
        one, act = made and rng.choice(made[-3:]), rng.randrange(9)
        if act < 2 or not one:
            made.append(timeline() if act else mizzle.animate(**anything()))
        elif act < 6:
            (one.pause, one.resume, one.finish, one.stop)[act - 2]()
        elif isinstance(one, mizzle.Timeline):
            setattr(one, "progress", rng.random()) if act == 6 else one.reverse()
        js.mizzleClock.advance(0.1371, 20)
        for each in (js.a, js.b):
            box, n = each.getBoundingClientRect(), js.getComputedStyle(each).getPropertyValue("--n")
            seen += [box.x, box.y, box.width, float(n or 0)]
finally:
    painter.Painter._play = usual
    for each in rng.sample(made, len(made)):
        each.stop()
seen
"""


@pytest.mark.parametrize("seed", [0, 2, 9])
def test_in_any_muddle_what_is_played_is_what_is_written_and_all_is_undone(page, seed):
    found = page.traces()
    played, written = (page.py(MUDDLE.format(seed=seed, written=each)) for each in (False, True))
    assert played == pytest.approx(written, abs=0.5)
    assert page.traces() == found


@pytest.mark.parametrize(("count", "played"), [(2, 2), (200, 0)])
def test_a_mix_of_many_keyframes_is_played_for_a_few_and_written_for_a_crowd(page, count, played):
    page.html(PAGE + "<i></i>" * (count - 2))
    page.py("show = mizzle.Timeline().add('i', x=200, duration=1, ease='ease-in-out')")
    page.py("show.add('i', y=300, at=0.3, duration=1, ease='ease-in-out'); None")
    page.advance(0.5)
    assert page.js("document.getAnimations().length") == played
    assert page.js(PLACES) == pytest.approx([100] * count, abs=0.5)


def test_a_nested_timeline_is_told_its_own_progress(page):
    page.py("""told, outer = [], []
inner = mizzle.Timeline(rate=2, repeat=1, alternate=True, on_update=told.append)
inner.add('#a', x=100, duration=2)
middle = mizzle.Timeline().add('#b', x=9, **even).add(inner)
show = mizzle.Timeline(paused=True, on_update=outer.append).add(middle).add(middle)
for show.time in (0.5, 1.25, 2.5, 3.5, 4.75, 1.5): pass
show.stop()""")
    assert page.py("told") == pytest.approx([0.25, 0.5, 0, 0.75, 0.5])
    assert len(page.py("outer")) == 6


def test_a_nested_on_update_is_called_in_each_frame_up_to_its_end(page):
    page.py("""told = []
inner = mizzle.Timeline(on_update=told.append).add('#a', x=100, **even)
show = mizzle.Timeline().add(inner).add('#b', x=9, repeat=1e999)""")
    page.advance(2, fps=4)
    assert page.py("told") == pytest.approx([0.25, 0.5, 0.75, 1])


def test_no_frames_are_made_for_a_crowd_that_is_over_the_budget(page):
    page.html(PAGE + "<i></i>" * 198)
    assert not page.py("""
        from unittest.mock import patch
        with patch('mizzle.motion.plans.Planner._keep') as kept:
            mizzle.animate('i', x=lambda i: i + 1, ease=mizzle.Spring(bounce=0.4))
        kept.call_count""")
