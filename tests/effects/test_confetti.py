"""Confetti: where it starts, what it is made of, and how it ends."""

from statistics import mean

import pytest

from support.lab import PythonError

PIECE = ".mizzle-confetti"
FORM = """<form id=order onsubmit="return false"
    style="position: absolute; inset: 300px auto auto 600px">
    <input id=field style="display: block; margin-bottom: 100px">
    <button id=buy style="width: 100px; height: 40px; position: absolute; top: 100px">Buy</button>
    </form><div style="height: 3000px"></div>"""
BADGE = """<style>.shelf .badge { padding: 6px; background: rgb(0, 128, 0); font-size: 30px }
    .badge div { display: inline-block; width: 20px; height: 9px; border: 2px solid red }</style>"""
INSIDE = "<div></div><input type=radio name=pick id=dot checked>"


def centre(lab):
    lab.settle()
    pieces = lab.shown(PIECE)
    return mean(each["x"] for each in pieces), mean(each["y"] for each in pieces)


def near(x, y):
    return pytest.approx((x, y), abs=8)


@pytest.mark.parametrize("source", ["'#buy'", "js.buy", "(650, 420)", "[650.0, 420]"])
def test_it_starts_from_an_element_or_a_point(lab, source):
    lab.html(FORM)
    lab.py(f"mizzle.confetti({source})")
    assert centre(lab) == near(650, 420)


@pytest.mark.parametrize(
    ("kind", "act", "expected"),
    [
        ("click", lambda page: page.mouse.click(610, 405), (610, 405)),
        ("click", lambda page: page.press("#buy", "Enter"), (650, 420)),
        ("submit", lambda page: page.press("#field", "Enter"), (650, 420)),
        ("keydown", lambda page: page.press("#buy", "a"), (650, 420)),
    ],
)
def test_it_starts_from_an_event_even_after_that_is_over(lab, kind, act, expected):
    lab.html(FORM)
    lab.js(f"order.addEventListener('{kind}', event => window.heard = event)")
    act(lab.page)
    lab.py("mizzle.confetti(js.heard)")
    assert centre(lab) == near(*expected)


def test_it_starts_from_a_touch(phone):
    phone.html("<p id=pad style='height: 500px' ontouchend='window.heard = event'></p>")
    phone.page.touchscreen.tap(100, 200)
    phone.py("mizzle.confetti(js.heard)")
    assert centre(phone) == near(100, 200)


def test_with_no_source_it_fills_the_screen_that_the_visitor_sees(lab):
    lab.html(FORM)
    lab.js("scrollTo(0, 1500)")
    lab.py("mizzle.confetti(seed=1)")
    lab.advance(1)
    seen = [p for p in lab.shown(PIECE) if 0 < p["x"] < 1000 and 0 < p["y"] < 600]
    assert len(seen) > 220
    assert len({p["x"] // 100 for p in seen}) == 10
    assert lab.js("document.documentElement.scrollHeight") == 3000


def test_it_shows_above_a_dialog_and_survives_its_removal(lab):
    lab.html("<dialog id=ask style='width: 400px; height: 300px; background: #fff'></dialog>")
    lab.js("ask.showModal()")
    lab.py("burst = mizzle.confetti('#ask', color='#f00', speed=0)")
    lab.advance(0.1)
    assert sum(n for n, color in lab.picture().getcolors(99999) if color == (255, 0, 0)) > 500
    lab.js("ask.remove()")
    lab.settle()
    lab.advance(0.1)
    assert len(lab.shown(PIECE)) == 140


def test_pieces_tumble_and_fade_and_then_all_is_as_it_was(lab):
    before = lab.traces()
    lab.py("burst = mizzle.confetti((500, 300), pieces=1, duration=2, seed=1)")
    looks, look = [], f"(s => [s.transform, s.color])(document.querySelector('{PIECE}').style)"
    while not lab.py("burst.stopped"):
        lab.settle(1)
        looks.append(lab.js(look))
        lab.advance(0.05)
    assert 1.25 < len(looks) * 0.05 < 2.1
    assert len({transform.split("rotate")[1].split()[0] for transform, _ in looks}) > 3
    assert {transform.rsplit(",")[-1].strip()[0] == "-" for transform, _ in looks} == {True, False}
    assert "17%" in looks[-1][1]
    assert lab.py("await burst; burst.count") == 0
    assert lab.traces() == before


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("'👩🏽‍🚀 🇳🇴<'", {"👩🏽‍🚀", "🇳🇴", "<"}),
        ("['well done', '<b>مرحبا']", {"well done", "<b>مرحبا"}),
    ],
)
def test_text_is_graphemes_or_whole_strings_and_never_markup(lab, text, expected):
    lab.py(f"mizzle.confetti((500, 300), text={text})")
    lab.settle()
    assert {each["text"] for each in lab.shown(PIECE)} == expected


@pytest.mark.parametrize(
    "markup",
    [
        f"<div class=badge id=model>{INSIDE}</div>",
        f"<div class=badge id=model hidden>{INSIDE}</div>",
        f"<template id=model><div class=badge>{INSIDE}</div></template><p>{INSIDE}",
    ],
)
def test_clones_keep_their_look_and_take_no_id_name_or_radio_group(lab, markup):
    lab.html(f"{BADGE}<div class=shelf>{markup}</div>")
    before = lab.traces()
    lab.py("burst = mizzle.confetti((500, 300), template='#model', pieces=5)")
    lab.advance(0.2)
    looks = lab.js("""[...document.querySelectorAll('.mizzle-confetti .badge')].map(badge => {
        const [own, part] = [badge, badge.firstChild].map(each => getComputedStyle(each));
        return [own.backgroundColor, own.padding, own.fontSize, own.visibility,
                part.width, part.borderTop, part.position].join('; ') })""")
    look = "rgb(0, 128, 0); 6px; 30px; visible; 20px; 2px solid rgb(255, 0, 0); static"
    assert looks == [look] * 5
    assert lab.js("document.querySelectorAll('.mizzle-stage :is([id], [name])').length") == 0
    assert lab.js("dot.checked")
    lab.py("burst.stop()")
    assert lab.traces() == before


def test_a_cloned_drawing_keeps_its_gradient(lab):
    lab.html("""<template><svg width=40 height=40><linearGradient id=g><stop stop-color="#00f"/>
        </linearGradient><rect width=40 height=40 fill="url(#g)"/></svg></template>""")
    lab.py("mizzle.confetti((500, 300), template='template', pieces=9, seed=1)")
    lab.advance(0.3)
    assert sum(n for n, color in lab.picture().getcolors(99999) if color == (0, 0, 255)) > 3000
    ids = lab.js("[...document.querySelectorAll('[id]')].map(each => each.id)")
    assert len(ids) == len(set(ids))


def test_the_await_ends_under_reduced_motion_with_nothing_drawn(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    before = lab.traces()
    assert lab.py("burst = mizzle.confetti(); await burst; burst.stage.time") == 0
    assert lab.traces() == before
    assert any("reduced_motion" in text for _, text in lab.console)
    lab.py("burst = mizzle.confetti(reduced_motion='ignore')")
    lab.advance(0.5)
    assert lab.shown(PIECE)


def test_the_await_ends_in_a_hidden_tab_and_on_stop(lab):
    lab.py("early = mizzle.confetti(); stopped = mizzle.confetti(); stopped.stop(); await stopped")
    lab.js("""Object.defineProperty(document, 'hidden', {value: true, configurable: true});
        document.dispatchEvent(new Event('visibilitychange'))""")
    try:
        lab.py("await asyncio.wait_for(asyncio.gather(early, mizzle.confetti()), 5)")
    finally:
        lab.js("delete document.hidden")
    assert lab.js("document.querySelectorAll('.mizzle-stage').length") == 0


def test_each_of_many_bursts_is_paused_and_stopped_alone(lab):
    lab.py("a, b, c = (mizzle.confetti((500, 300), pieces=10) for _ in 'abc'); a.pause(); b.stop()")
    lab.advance(0.5)
    assert len(lab.shown(PIECE)) == 20
    lab.advance(4)
    assert lab.py("a.stopped, c.stopped") == [False, True]
    assert centre(lab) == near(500, 300)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("7", "TypeError: source must be .* an event"),
        ("(1, 2, 3)", "ValueError: source must be a point"),
        ("'#nothing'", "ValueError: source .* matches nothing"),
        ("pieces=20_001", "ValueError: pieces"),
        ("shapes='blob'", "ValueError: shapes must be 'strip'"),
        ("text=[]", "ValueError: text"),
        ("text='a', shapes='star'", "only one of"),
        ("color=['red', 'rouge']", "ValueError: color"),
        ("template='template'", "ValueError: template must have something"),
        ("template='p', pieces=10_001", "ValueError: pieces, with this template"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(lab, bad, message):
    lab.html("<template></template><p><b>x</b></p>")
    before = lab.traces()
    with pytest.raises(PythonError, match=message):
        lab.py(f"mizzle.confetti({bad})")
    assert lab.traces() == before


def test_starting_and_stopping_200_times_leaves_nothing(lab):
    before = lab.traces()
    lab.py("""
        import gc
        async def cycle(times):
            for _ in range(times):
                burst = mizzle.confetti(pieces=10)
                js.mizzleClock.advance(0.03)
                burst.stop()
            await asyncio.sleep(0.01)
            gc.collect()
            return len(gc.get_objects())""")
    objects = lab.py("await cycle(5)")
    assert lab.py("await cycle(200)") - objects < 100
    assert lab.traces() == before
