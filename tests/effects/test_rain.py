"""What rain is made of, and how it falls."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from support.lab import PythonError

INTEGER = r"translate\(-?\d+px, -?\d+px\)"


@pytest.mark.parametrize("drops", [200, 1500])
def test_drops_are_divs_at_whole_pixels(lab, drops):
    lab.py(f"mizzle.rain(drops={drops}, seed=1)")
    lab.advance(2.51, fps=47)
    shown = lab.js("""[...document.querySelectorAll('.mizzle-drop')]
        .filter(drop => !drop.style.visibility && drop.getBoundingClientRect().width)
        .map(drop => [drop.tagName, drop.style.transform])""")
    assert len(shown) >= 0.92 * drops
    for tag, transform in shown:
        assert tag == "DIV"
        assert re.fullmatch(INTEGER + r" rotate\(-?\d+deg\)", transform)
    for drop in lab.shown():
        assert drop["x"] == pytest.approx(round(drop["x"]), abs=0.01)
        assert drop["y"] == pytest.approx(round(drop["y"]), abs=0.01)


@pytest.mark.parametrize(("drops", "slack"), [(200, 0.51), (2000, 1.0)])
def test_each_drop_is_drawn_where_the_physics_puts_it(lab, drops, slack):
    lab.py(f"shower = mizzle.rain(drops={drops}, seed=1, wind=120)")
    lab.page.mouse.move(500, 300)
    lab.advance(3.01, fps=50)
    lab.page.mouse.move(-50, -50)
    lab.advance(0.02)
    true = lab.py("""
        world = shower.stage.world
        {i: world.sets[0].drawn(i, world.blend) for i in world.sets[0].live}""")
    shown = lab.shown()
    assert len(shown) == len(true)
    for drop in shown:
        assert (drop["x"], drop["y"]) == pytest.approx(true[str(drop["i"])], abs=slack)


def test_the_first_frame_has_a_drop_and_marks_the_page(lab):
    lab.py("mizzle.rain(drops=5)")
    lab.settle()
    assert lab.shown()
    assert lab.js("document.documentElement.dataset.mizzle") == "running"


def test_a_spent_drop_is_hidden_reset_and_shown_again_with_no_node_added_or_removed(lab):
    lab.py("mizzle.rain(drops=60, seed=1)")
    lab.advance(3)
    lab.js("recordMutations()")
    lab.page.mouse.move(20, 590)
    frames = lab.js("""Array.from({length: 300}, () => {
        mizzleClock.advance(1 / 60);
        return shown('.mizzle-drop').find(drop => drop.i === 7)?.y ?? null;
    })""")
    assert lab.js("mutations().length") == 0
    hidden = next(k for k in range(1, 300) if frames[k] is None and frames[k - 1])
    assert frames[hidden - 1] > 580
    assert next(y for y in frames[hidden:] if y is not None) < 140
    # It never streaks back up the page.
    assert all(b >= a for a, b in pairwise(frames) if a and b)


def test_raising_and_lowering_the_count_reuses_the_pool(lab):
    lab.py("shower = mizzle.rain(drops=400, seed=1)")
    lab.advance(3)
    lab.js("recordMutations()")
    lab.py("shower.drops = 100")
    lab.advance(1 / 60)
    heights = [drop["y"] for drop in lab.shown()]
    assert 90 <= len(heights) <= 100
    assert min(heights) < 150 < 500 < max(heights)
    lab.py("shower.drops = 400")
    lab.advance(4)
    assert 368 <= len(lab.shown()) <= 400
    assert lab.js("mutations().length") == 0

    lab.py("shower.drops = 500")
    lab.advance(4)
    assert lab.page.locator(".mizzle-drop").count() == 500
    assert len(lab.shown()) >= 460
    lab.py("shower.drops = 0")
    lab.advance(1 / 60)
    assert lab.shown() == []


def rain_after(lab, seconds, fps=60, seed=1):
    lab.py(f"shower = mizzle.rain(drops=150, seed={seed!r})")
    lab.advance(seconds, fps)
    drops = lab.shown()
    lab.py("shower.stop()")
    return drops


def test_the_same_seed_gives_the_same_rain(lab):
    assert rain_after(lab, 3) == rain_after(lab, 3)
    assert rain_after(lab, 3) != rain_after(lab, 3, seed="another")


@pytest.mark.parametrize("fps", [30, 120, 144])
def test_speed_and_emission_are_the_same_at_any_frame_rate(lab, fps):
    for seconds in (1, 3):
        for ours, usual in zip(
            rain_after(lab, seconds, fps), rain_after(lab, seconds), strict=True
        ):
            assert ours == pytest.approx(usual, abs=1.01)


@pytest.mark.parametrize("fps", [30, 60, 120, 144])
def test_motion_is_smooth_at_any_frame_rate(lab, fps):
    lab.py("mizzle.rain(drops=1, seed=1)")
    lab.advance(1)
    ys = lab.js(
        """fps => Array.from({length: 12}, () =>
            (mizzleClock.advance(1 / fps, fps), shown('.mizzle-drop')[0].y))""",
        fps,
    )
    moves = [b - a for a, b in pairwise(ys)]
    assert min(moves) > 1
    assert all(abs(b - a) <= 1.4 for a, b in pairwise(moves))


def test_wind_carries_the_rain_without_thinning_it(lab):
    lab.py("shower = mizzle.rain(drops=400, seed=1); shower.wind = 600")
    lab.advance(4)
    before = {drop["i"]: drop["x"] for drop in lab.shown()}
    lab.advance(0.05)
    after = lab.shown()
    assert sum(drop["x"] - before.get(drop["i"], 1e9) > 25 for drop in after) > 330
    assert min(Counter(min(3, max(0, drop["x"] // 250)) for drop in after).values()) > 70


def test_text_splits_at_graphemes_and_stays_text(lab):
    lab.py("""shower = mizzle.rain(text="e\\u0301 👋🏽\\n🇳🇴👨‍👩‍👧 <b>", drops=200, seed=1)""")
    lab.advance(2)
    expected = {"e\u0301", "👋🏽", "🇳🇴", "👨‍👩‍👧", "<", "b", ">"}
    assert {drop["text"] for drop in lab.shown()} == expected
    assert {letter["text"] for letter in lab.shown(".mizzle-cloud div")} == expected
    lab.py("shower.text = 'שלום'")
    assert {drop["text"] for drop in lab.shown(".mizzle-drop, .mizzle-cloud div")} == set("שלום")


def test_colour_follows_the_page_unless_given(lab):
    lab.html("<style>body { color: rgb(1, 2, 3) }</style>")
    lab.py("shower = mizzle.rain()")
    style = "getComputedStyle(document.querySelector('.mizzle-drop'))"
    assert lab.js(f"{style}.color") == "rgb(1, 2, 3)"
    lab.py("shower.color = '#9cf'; shower.size = 30")
    assert lab.js(f"[{style}.color, {style}.fontSize]") == ["rgb(153, 204, 255)", "30px"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("'#nothing'", "ValueError: target .*'#nothing' matches nothing"),
        ("'##'", "ValueError: target must be a CSS selector or an element"),
        ("7", "TypeError: target must be a CSS selector or an element, not 7"),
        ("document.querySelector('#nothing')", "TypeError: target must be"),
        ("document.createElement('div')", "ValueError: target .* in the page"),
        ("'img'", "ValueError: target .* not <img>"),
        ("drops=20_001", "ValueError: drops must be a whole number from 0 to 20,000"),
        ("drops=1.5", "ValueError: drops"),
        ("drops='9'", "TypeError: drops"),
        ("size=float('nan')", "ValueError: size must be a number from 6 to 96"),
        ("text=' \\n'", "ValueError: text .* visible"),
        ("text=None", "TypeError: text"),
        ("color='red; position: fixed'", "ValueError: color must be a CSS colour"),
        ("layer='under'", "ValueError: layer must be 'over' or 'behind'"),
        ("background='#000'", "ValueError: background needs layer='behind'"),
        ("layer='behind', background='#0008'", "ValueError: background must be an opaque"),
        ("cloud='no'", "TypeError: cloud must be True or False"),
        ("seed=[1]", "TypeError: seed"),
        ("transform='4d'", "ValueError: transform"),
        ("reduced_motion=True", "TypeError: reduced_motion"),
        ("dorps=3", "TypeError: .*dorps"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(lab, arguments, message):
    lab.html("<img alt=''>")
    before = lab.traces()
    with pytest.raises(PythonError, match=message):
        lab.py(f"mizzle.rain({arguments})")
    assert lab.traces() == before


def test_a_bad_setting_is_refused_and_the_old_value_kept(lab):
    lab.py("shower = mizzle.rain(drops=50); shower.stage.add('x')")
    for value in (-1, 20_000):
        with pytest.raises(PythonError, match=r"ValueError: .*20,000"):
            lab.py(f"shower.drops = {value}")
        assert lab.py("shower.drops") == 50
    with pytest.raises(PythonError, match=r"'dorps'. Did you mean 'drops'"):
        lab.py("shower.dorps = 3")
