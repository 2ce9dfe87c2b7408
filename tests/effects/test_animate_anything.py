"""What `animate` and `tween` do alike in every engine. The rest is in engines/test_animating.py."""

import pytest

from support.lab import PythonError

PAGE = """<style>i { display: block; width: 10px; height: 1px; color: #000 }</style>
    <i id=a style="COLOR:red"></i><svg><polygon id=g points="0,0 9,0 0,9" /></svg>"""
PLACES = "[...document.querySelectorAll('i')].map(each => each.getBoundingClientRect().x)"


def row(lab, count):
    lab.html("<style>i { display: block; height: 1px }</style>" + "<i></i>" * count)


@pytest.mark.parametrize(
    ("options", "turns"),
    [
        ("stagger_from='center'", [2, 1, 0, 0, 1, 2]),
        ("stagger_from='edges'", [0, 1, 2, 2, 1, 0]),
        ("stagger_from='last'", [5, 4, 3, 2, 1, 0]),
        ("stagger_from=1", [1, 0, 1, 2, 3, 4]),
        ("grid=3", [0, 1, 2, 1, 2**0.5, 5**0.5]),
    ],
)
def test_a_stagger_spreads_from_its_origin(lab, options, turns):
    row(lab, 6)
    lab.py(f"mizzle.animate('i', x=100, duration=1, ease='linear', stagger=0.1, {options})")
    lab.advance(0.5, 2)
    assert lab.js(PLACES) == pytest.approx([50 - 10 * turn for turn in turns], abs=0.01)


@pytest.mark.parametrize("plays", [(0, False), (2, False), (1, True)])
def test_a_long_stagger_is_written_as_the_browser_would_play_it(lab, plays):
    row(lab, 400)
    repeat, alternate = plays
    lab.py(f"""mizzle.animate('i', x=lambda i: (i % 7, 100 + i), duration=0.5, stagger=0.002,
                   repeat={repeat}, alternate={alternate})""")
    assert lab.js("document.getAnimations().length") == 0
    twins = """([repeat, alternate, time]) => [...document.querySelectorAll('i')].map((each, i) => {
      const twin = each.animate({left: [i % 7 + 'px', 100 + i + 'px']}, {
        duration: 500, delay: 2 * i, easing: 'ease', fill: 'both', iterations: repeat + 1,
        direction: alternate ? 'alternate' : 'normal'});
      twin.currentTime = time;
      const left = parseFloat(getComputedStyle(each).left);
      return twin.cancel(), left;
    })"""
    for k in range(1, 8):
        lab.advance(0.3331, 6)
        assert lab.js(PLACES) == pytest.approx(lab.js(twins, [*plays, 333.1 * k]), abs=0.15)


def test_a_shorthand_and_its_part_take_turns_and_are_put_back(lab):
    lab.html(f"{PAGE}<style>#a {{ transition: padding 9s, color 9s }}</style>")
    found = lab.traces()
    lab.py("one = mizzle.animate('#a', padding=40, color='blue', duration=1, ease='linear')")
    lab.advance(0.5, 2)
    lab.py("two = mizzle.animate('#a', padding_left=0, duration=0)")
    lab.advance(0.5, 2)
    look = "[getComputedStyle(a).padding, getComputedStyle(a).color]"
    assert lab.js(look) == ["40px 40px 40px 0px", "rgb(0, 0, 255)"]
    lab.py("one.stop(); two.stop()")
    assert (lab.js(look), lab.traces()) == (["0px", "rgb(255, 0, 0)"], found)


def test_an_inline_shorthand_with_a_variable_is_put_back(lab):
    lab.html('<p id=a style="--gap:7px;padding:var(--gap)">a')
    found = lab.traces()
    lab.py(
        "one, two = (mizzle.animate('#a', {side: 30}) for side in ('padding-top', 'padding-left'))"
    )
    lab.advance(1, 2)
    lab.py("one.stop()")
    assert lab.js("getComputedStyle(a).padding") == "7px 7px 7px 30px"
    lab.py("two.stop()")
    assert lab.traces() == found


def test_a_default_that_css_would_not_blend_is_blended(lab):
    lab.html(PAGE)
    lab.py("mizzle.animate('#a', gap=8, clip_path='inset(20%)', duration=1, ease='linear')")
    lab.advance(0.25, 4)
    assert lab.js("[getComputedStyle(a).gap, getComputedStyle(a).clipPath]") == ["2px", "inset(5%)"]


@pytest.mark.parametrize("way", [(0, 1), (1, 0)])
def test_an_endless_fade_stands_still_where_it_shows(lab, way):
    lab.html(PAGE)
    lab.page.emulate_media(reduced_motion="reduce")
    lab.py(f"run = mizzle.animate('#a', opacity={way}, repeat=1e999)")
    lab.advance(0.3)
    assert float(lab.js("getComputedStyle(a).opacity")) == pytest.approx(1, abs=1e-3)


def test_pixels_replace_a_percentage(lab):
    lab.html(PAGE)
    lab.py("mizzle.animate('#a', x='200%', duration=0)")
    lab.js("a.style.width = '50px'")
    assert lab.js(PLACES) == [100]
    lab.py("mizzle.animate('#a', x=10, duration=1, ease='linear')")
    lab.advance(0.5, 2)
    assert lab.js(PLACES) == [55]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("'#a', backgroud_color='red'", "TypeError.*Did you mean 'background_color'"),
        ("'#a', x=1, duratoin=1", "TypeError.*Did you mean 'duration'"),
        ("[], colour='red'", "Did you mean 'color'"),
        ("'#a', x=9, color='rde'", "ValueError: color must"),
        ("'#a', color='red; display: none'", "ValueError: color must"),
        ("'#a', width=lambda i: 'wide'", "ValueError: width must"),
        ("'#a', width=[1]", "width must"),
        ("'#a', x='1px) scale(2'", "x must"),
        ("'#a', rotate='9px'", "rotate must"),
        ("'#a', transform='scale(2)'", "Use x, y"),
        ("'#a', points='0,0'", "no SVG attribute"),
        ("'#a', draw=1", "SVG shape"),
        ("'#g', points='0,0 1,1'", "points must be like"),
        ("'#a', x=1, scroll=True, repeat=1e999", "scroll needs"),
    ],
)
def test_a_mistake_is_refused_at_the_call(lab, arguments, named):
    lab.html(PAGE)
    found = lab.traces()
    with pytest.raises(PythonError, match=named):
        lab.py(f"mizzle.animate({arguments})")
    assert lab.traces() == found


def test_no_targets_is_nothing_to_do(lab):
    assert lab.py("mizzle.animate([], x='1em', color='red', points='0,0', draw=1).stopped")


def test_on_update_hears_each_frame_and_the_end(lab):
    lab.html(PAGE)
    lab.py("seen = []; mizzle.animate('#a', color='blue', duration=1, on_update=seen.append)")
    lab.advance(1.5, 4)
    assert lab.py("seen") == pytest.approx([0, 0.25, 0.5, 0.75, 1])


def test_a_tween_counts_is_taken_over_at_its_speed_and_is_undone(lab):
    found = lab.traces()
    lab.py(
        "seen = []; one = mizzle.tween(0, 100, duration=1, ease='linear', on_update=seen.append)"
    )
    lab.advance(0.5, 4)
    assert lab.py("seen") == pytest.approx([0, 25, 50])
    lab.py("two = mizzle.tween(one, 7, ease=mizzle.Spring(), on_update=seen.append); await one")
    assert lab.py("[two.value, two.velocity]") == pytest.approx([50, 100])
    lab.advance(3, 4)
    assert lab.py("await two; seen[-1]") == 7
    assert lab.py("two.stop(); two.stop(); seen[-2:]") == pytest.approx([7, 50])
    assert lab.traces() == found


def test_a_tween_runs_in_real_time_and_jumps_under_reduced_motion(lab):
    lab.real_time()
    seen = lab.py("seen = []; await mizzle.tween(0, 9, duration=0.3, on_update=seen.append); seen")
    assert (seen[0], seen[-1], seen == sorted(seen), lab.asks_for_frames()) == (0, 9, True, False)
    lab.page.emulate_media(reduced_motion="reduce")
    assert lab.py("seen = []; mizzle.tween(0, 9, delay=9, on_update=seen.append); seen") == [9]


def test_a_callback_that_raises_is_shown_once_and_stops_its_own_animation(lab):
    lab.py("run = mizzle.tween(0, 9, on_update=lambda value: value and 1 / 0)")
    lab.advance(0.2)
    assert (len(lab.errors()), lab.py("run.stopped")) == (1, True)
