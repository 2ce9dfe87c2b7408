"""The heap: falling, resting, being thrown, and going home."""

from math import dist

import pytest

from support.lab import PythonError, differing
from support.touch import Fingers

PROSE = f"<main><h1>Walls</h1><p>{'Every stone is on its way to the ground. ' * 6}</p></main>"
TALL = "<div style='height: 3000px'></div>"
FORM = """<main style='padding: 20px' onclick='window.clicks++'>
    <p>Read <a href=#here style='padding: 6px' class=' x  y'>this link</a> first.</p>
    <button id=buy style='width:120px;height:50px'>Buy</button> <input id=field></main>"""
WHOLE = "a, button, input"
HIDE = """hidden => {
  Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
  document.dispatchEvent(new Event('visibilitychange'));
  if (!hidden) delete document.hidden;
}"""
BOXES = "[...document.querySelectorAll('.mizzle-piece')].map(e => e.getBoundingClientRect())"
# The deepest overlap of any two pieces as drawn, by separating axes.
OVERLAP = """() => {
  const boxes = [...document.querySelectorAll('.mizzle-piece')].map(piece => {
    const style = getComputedStyle(piece), {a, b} = new DOMMatrix(style.transform);
    const {x, y, width, height} = piece.getBoundingClientRect();
    const [w, h] = [style.width, style.height].map(size => parseFloat(size) / 2);
    const reach = ([u, v]) => w * Math.abs(a * u + b * v) + h * Math.abs(a * v - b * u);
    return {x: x + width / 2, y: y + height / 2, axes: [[a, b], [-b, a]], reach};
  });
  const depth = (p, q) => Math.min(...[...p.axes, ...q.axes].map(
    n => p.reach(n) + q.reach(n) - Math.abs((p.x - q.x) * n[0] + (p.y - q.y) * n[1])));
  return Math.max(...boxes.flatMap((p, i) => boxes.slice(0, i).map(q => depth(p, q))));
}"""
SCROLLS = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"


def places(lab, selector=".mizzle-piece"):
    return [(piece["x"], piece["y"]) for piece in lab.shown(selector)]


def fall(lab, arguments="'main'"):
    lab.py(f"wreck = mizzle.shatter({arguments}, seed=1)")
    lab.advance(6)


def assert_on_the_floor(lab, width, height):
    boxes = lab.js(BOXES)
    assert min(box["top"] for box in boxes) > height - 200
    assert max(box["bottom"] for box in boxes) == pytest.approx(height, abs=3)
    assert all(box["left"] > -3 and box["right"] < width + 3 for box in boxes)


def test_words_fall_into_a_heap_that_rests_and_asks_for_no_frames(lab):
    lab.html(PROSE)
    fall(lab)
    assert lab.py("wreck.count, wreck.resting, wreck.stage.moving") == [55, True, False]
    assert lab.js(OVERLAP) <= 2
    assert_on_the_floor(lab, 1000, 600)


def test_the_heap_stays_in_view_through_scrolling_and_resizing(lab):
    lab.html(PROSE + TALL)
    fall(lab)
    lab.js("scrollTo(0, 500)")
    lab.resize(600, 450)
    lab.advance(6)
    assert_on_the_floor(lab, 600, 450)


@pytest.mark.parametrize("by", ["word", "h1, p"])
def test_pieces_fly_to_where_home_is_now_and_leave_no_trace(lab, by):
    lab.html(PROSE + TALL)
    before = lab.traces()
    lab.py(f"wreck = mizzle.shatter('main', {by!r})")
    homes = places(lab)
    lab.advance(2)
    lab.py("wreck.pause(); waiting = asyncio.ensure_future(wreck.restore(1))")
    lab.advance(0.3)
    lab.js("scrollTo(0, 15)")
    lab.settle()
    lab.advance(0.68)
    assert max(map(dist, places(lab), [(x, y - 15) for x, y in homes])) < 2
    assert not lab.py("waiting.done()")
    lab.advance(0.1)
    lab.py("await waiting; await wreck.restore()")
    assert lab.traces() == before


def test_whole_elements_move_nothing_at_first_and_keep_their_state_and_the_apps_changes(lab):
    lab.html(FORM)
    lab.page.fill("#field", "typed")
    picture, before = lab.picture(), lab.traces()
    lab.py(f"wreck = mizzle.shatter('main', {WHOLE!r})")
    assert differing(picture, lab.picture()) < 10
    lab.advance(4)
    assert_on_the_floor(lab, 1000, 600)
    lab.py("wreck.stop()")
    assert lab.traces() == before
    fall(lab, f"'main', {WHOLE!r}")
    lab.js("buy.classList.add('paid'), buy.style.color = 'red'")
    lab.py("wreck.stop()")
    state = lab.js("[buy.className, buy.style.color, field.value, document.activeElement.id]")
    assert state == ["paid", "red", "typed", "field"]


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_whole_elements_add_no_scrollbar_and_clipped_ones_stay_in_their_box(lab, direction):
    lab.html(f"""<style>body {{ direction: {direction} }}</style>{PROSE}
        <div id=pen style='overflow: auto; height: 200px; width: 300px'><p>One<p>Two</div>""")
    lab.py("wreck = mizzle.shatter(by='h1, p', seed=1)")
    for _ in range(25):
        lab.advance(0.1)
        for scroller in ("html", "#pen"):
            assert lab.page.eval_on_selector(scroller, SCROLLS) == [0, 0]
    floor = lab.js("pen.getBoundingClientRect().bottom")
    assert all(floor - 45 < y < floor for _, y in places(lab, "#pen p"))


def test_an_element_that_is_removed_or_adopted_leaves_the_heap(lab):
    lab.html(FORM)
    fall(lab, f"'main', {WHOLE!r}")
    lab.py("link = document.querySelector('a'); link.remove(); mizzle.Stage().adopt('#buy')")
    lab.settle()
    assert lab.py("wreck.count, link.className, js.buy.className") == [1, " x  y", ""]


def test_a_piece_can_be_thrown_and_a_drag_is_no_click_but_a_click_is(lab):
    lab.html(FORM)
    lab.js("window.clicks = 0")
    fall(lab, "'main', 'button'")
    mouse, ((x, y),) = lab.page.mouse, places(lab)
    mouse.click(x, y)
    assert lab.js("clicks") == 1
    mouse.down()
    for k in range(1, 16):
        mouse.move(x + 10 * k, y - 15 * k)
        lab.advance(1 / 60)
    mouse.up()
    (held,) = places(lab)
    assert dist(held, (x + 150, y - 225)) < 80
    lab.advance(0.2)
    (thrown,) = places(lab)
    assert thrown[0] > held[0] + 50
    assert thrown[1] < held[1] - 50
    assert lab.js("[clicks, String(getSelection())]") == [1, ""]


def test_a_finger_drags_a_piece_taps_a_button_and_scrolls_anywhere_else(phone):
    phone.html(FORM + TALL)
    phone.js("window.clicks = 0")
    fall(phone, "'main', 'button'")
    fingers, ((x, y),) = Fingers(phone.page), places(phone)
    phone.page.touchscreen.tap(x, y)
    phone.page.wait_for_function("clicks === 1")

    def swipe(x, y):
        fingers.down((x, y))
        for k in range(1, 9):
            fingers.move((x, y - 25 * k))
            phone.settle(1)
            phone.advance(0.05)
        fingers.up()

    swipe(x, y)
    assert places(phone)[0][1] < y - 150
    assert phone.js("[scrollY, clicks]") == [0, 1]
    swipe(340, 330)
    assert phone.js("scrollY") > 100
    phone.page.touchscreen.tap(340, 330)  # Ends the fling, which would outlive the test.


def test_reduced_motion_jumps_to_the_heap_and_back(lab):
    lab.html(PROSE)
    lab.page.emulate_media(reduced_motion="reduce")
    lab.real_time()
    lab.py("wreck = mizzle.shatter('main')")
    assert not lab.asks_for_frames()
    assert_on_the_floor(lab, 1000, 600)
    assert lab.py("await wreck.restore(); wreck.stopped")


@pytest.mark.parametrize("end", ["stop", "hide", "reduce"])
def test_the_wait_for_a_flight_always_ends(lab, end):
    lab.html(PROSE)
    lab.py("wreck = mizzle.shatter('main'); wreck.restore(60)")
    if end == "stop":
        lab.py("wreck.stop()")
    elif end == "hide":
        lab.js(HIDE, True)
        lab.js(HIDE, False)
    else:
        lab.page.emulate_media(reduced_motion="reduce")
    assert lab.py("await asyncio.wait_for(wreck, 5); wreck.stopped")


def test_with_nothing_in_view_it_ends_at_once(lab):
    lab.html(TALL + PROSE)
    assert lab.py("wreck = mizzle.shatter('main'); await wreck; wreck.count") == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("'#absent'", "ValueError: target"),
        ("'main', by='words'", "ValueError: by must be 'word', 'letter' or"),
        ("'main', by='>>'", "ValueError: by"),
        ("'main', by=3", "TypeError: by"),
        ("'main', bounds='#absent'", "ValueError: bounds"),
        ("'main', gravity=0", "ValueError: gravity"),
        ("'main', wave=-1", "ValueError: wave"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(lab, arguments, message):
    lab.html(PROSE)
    before = lab.traces()
    with pytest.raises(PythonError, match=message):
        lab.py(f"mizzle.shatter({arguments})")
    assert lab.traces() == before


def test_two_hundred_shatters_leave_the_page_and_memory_flat(lab):
    lab.html(FORM)
    before = lab.traces()
    cycles = f"""
        import gc
        for by in ['word', {WHOLE!r}] * {{}}:
            mizzle.shatter('main', by).stop()
        await asyncio.sleep(0)
        gc.collect()
        len(gc.get_objects())"""
    objects = lab.py(cycles.format(2))
    assert lab.py(cycles.format(100)) - objects < 100
    assert lab.traces() == before
    assert lab.js("CSS.highlights.size") == 0
