"""Emitters, and looks that change over a life."""

import pytest

from support.lab import PythonError

PARTICLES = ".mizzle-particle"
START = (
    "from mizzle.physics import Area, Line; stage = mizzle.Stage(seed=1); dots = stage.swarm('o')"
)


@pytest.mark.parametrize(
    ("at", "bounds"),
    [
        ("(50, 60)", (50, 60, 50, 60)),
        ("Line(100, 40, 300, 40)", (100, 40, 300, 40)),
        ("Area(100, 200, 300, 250)", (100, 200, 300, 250)),
        ("'#box'", (400, 0, 600, 80)),
    ],
)
def test_a_burst_fills_its_source(lab, at, bounds):
    lab.html("<div id=box style='margin-left: 400px; width: 200px; height: 80px'></div>")
    lab.py(f"{START}; dots.burst({at}, 300, speed=0)")
    lab.settle()
    xs, ys = zip(*((dot["x"], dot["y"]) for dot in lab.shown(PARTICLES)), strict=True)
    assert len(xs) == 300
    assert (min(xs), min(ys), max(xs), max(ys)) == pytest.approx(bounds, abs=5)


def test_an_emitter_keeps_its_rate_and_aim_follows_its_element_and_rests_when_done(lab):
    lab.html(
        "<div id=box style='margin-top: 300px; width: 9px; height: 1px'></div>"
        "<p style='height: 3000px'>"
    )
    lab.py(f"{START}; jet = dots.emit('#box', 40, speed=200, direction=0, spread=0, life=1)")
    lab.js("scrollTo(0, 100)")
    lab.settle()
    lab.advance(3)
    dots = lab.shown(PARTICLES)
    assert len(dots) == pytest.approx(40, abs=1)
    assert max(dot["x"] for dot in dots) == pytest.approx(200, abs=12)
    assert all(dot["y"] == pytest.approx(200, abs=1.5) for dot in dots)
    lab.py("jet.rate = 0")
    lab.advance(1.5)
    assert (lab.shown(PARTICLES), lab.py("stage.moving")) == ([], False)


def test_one_particle_is_launched_exactly_and_has_its_own_glyph_while_it_lives(lab):
    lab.py(f"{START}; dots.count = 1; dot = dots.add(100, 50, 60, 0, text='<'); dots.text = 'o'")
    lab.advance(1)
    (dot,) = lab.shown(PARTICLES)
    assert (dot["x"], dot["y"], dot["text"]) == (pytest.approx(160, abs=1.5), 50, "<")
    with pytest.raises(PythonError, match="ValueError: there is room for 1 "):
        lab.py("dots.add(0, 0)")
    lab.py("dot.vx = 0")
    lab.advance(1)
    assert not lab.asks_for_frames()
    lab.py("dot.remove()")
    lab.settle()
    assert lab.shown(PARTICLES) == []
    lab.py("dots.add(10, 10, life=0.5)")
    lab.advance(0.1)
    assert [dot["text"] for dot in lab.shown(PARTICLES)] == ["o"]
    lab.advance(0.5)
    assert lab.shown(PARTICLES) == []


def test_colour_size_and_fade_follow_a_life(lab):
    lab.py("""
        dots = mizzle.Stage().swarm(
            "█", size=40, color=["red", "blue"], scale=[1, 2], opacity=[1, 1, 0])
        dots.burst((100, 100), 1, speed=0, life=2)""")
    looks = []
    for seconds in (0.02, 1.5):
        lab.advance(seconds)
        width = lab.js(f"document.querySelector('{PARTICLES}').getBoundingClientRect().width")
        looks.append((width, *lab.picture().getpixel((100, 100))))
    assert looks[0] == pytest.approx((40, 255, 0, 0), abs=2)
    width, red, green, blue = looks[1]
    assert width == pytest.approx(71, abs=2)
    assert 130 < green < 200
    assert red < 200 < blue


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("dots.burst((1, 'a'), 5)", "TypeError: at"),
        ("dots.burst((1, 2), -5)", "ValueError: count"),
        ("dots.emit((1, 2), 5, life=0)", "ValueError: life"),
        ("dots.emit((1, 2), 5, speed=(1, 2, 3))", "ValueError: speed"),
        ("dots.color = ['red', 'nonsense']", "ValueError: color"),
        ("dots.add(1, 2, float('nan'))", "ValueError: vx"),
        ("dots.add(1, 2, text=' ')", "ValueError: text"),
        ("dots.opacity = []", "ValueError: opacity"),
    ],
)
def test_a_bad_value_is_named(lab, call, message):
    with pytest.raises(PythonError, match=message):
        lab.py(f"{START}; {call}")


def test_a_large_swarm_hides_only_what_is_wholly_outside_and_shows_it_when_it_is_back(lab):
    lab.py("""stage = mizzle.Stage(gravity=1000); swarm = stage.swarm(count=1000)
swarm.add(100, 50, vy=-1000, text='a'); swarm.add(-60, 0, text='a long word')""")
    lab.advance(0.5)
    assert [each["text"] for each in lab.shown(".mizzle-particle")] == ["a long word"]
    lab.advance(1.55)
    assert [each["text"] for each in lab.shown(".mizzle-particle")] == ["a"]


@pytest.mark.parametrize(("count", "shades"), [(100, 24), (2000, 12), (20_000, 7)])
def test_a_larger_swarm_passes_through_fewer_shades_from_the_first_to_the_last(lab, count, shades):
    table = lab.py(f"from mizzle.stage import ageing; list(ageing.shades({count})[: ageing.AGES])")
    assert (len(set(table)), table[0], table[-1]) == (shades, 0, 23)
    assert table == sorted(table)


def test_only_a_swarm_that_meets_nothing_may_take_long_steps(lab):
    lab.py("stage = mizzle.Stage(gravity=9); swarm = stage.swarm(); swarm.add(9, 9)")
    for change, free in [
        ("stage.apply(mizzle.physics.Drag())", True),
        ("walls = stage.walls()", False),
        ("stage.discard(walls)", True),
        ("stage.force(lambda *_: None)", False),
    ]:
        lab.py(change)
        lab.advance(0.05)
        assert bool(lab.py("swarm.particles.longest_step")) == free


def test_a_stage_keeps_nothing_of_discarded_walls_and_cut_links(lab):
    assert lab.py("""import gc, weakref
stage = mizzle.Stage(); a, b = stage.add('a'), stage.add('b', 9, 9)
walls, link = stage.walls(bounce=1), stage.link(a, b)
stage.discard(walls); link.cut()
gone = [weakref.ref(walls), weakref.ref(link)]
del walls, link; gc.collect()
[each() is None for each in gone]""") == [True, True]
