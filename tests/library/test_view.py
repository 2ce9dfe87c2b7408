"""A 3D view on a page."""

from xml.etree import ElementTree

import pytest

from support.lab import PythonError, differing
from support.touch import Fingers

PAGE = """<div id=box style='width:380px;height:300px'></div><input>
    <div style='height:3000px'></div>"""
DRAWN = "[...document.querySelectorAll('polygon')].filter(each => each.points.length)"


def show(lab, options="", markup=PAGE):
    lab.html(markup)
    lab.py(f"from mizzle.space import *\nview = mizzle.View('#box', box(), {options})")
    lab.settle()


def pose(lab):
    return lab.py("view.camera.heading, view.camera.pitch, view.camera.distance")


def drag(lab, start, end):
    lab.page.mouse.move(*start)
    lab.page.mouse.down()
    lab.page.mouse.move(*end, steps=4)
    lab.page.mouse.up()


@pytest.mark.parametrize("painter", ["svg", "ascii"])
def test_a_still_view_asks_for_no_frames_and_stop_leaves_no_trace(lab, painter):
    lab.html(PAGE)
    lab.real_time()
    blank, before = lab.picture(), lab.traces()
    lab.py(f"""
        from mizzle.space import *
        cube = Shape(box())
        view = mizzle.View('#box', cube, painter='{painter}', label='A cube')
        view.on_paint(lambda _: setattr(document.querySelector('input'), 'textContent', 'x'))
    """)
    assert not lab.asks_for_frames()
    assert differing(blank, lab.picture()) > 1000
    lab.py("view.spin = 30")
    assert lab.asks_for_frames()
    lab.js("scrollTo(0, 2000)")
    assert not lab.asks_for_frames()
    lab.js("scrollTo(0, 0), document.querySelector('input').textContent = ''")
    assert lab.py("view.stop(); cube.changed.callbacks + view.camera.changed.callbacks") == []
    assert lab.traces() == before


def test_polygons_are_kept_and_never_moved_while_they_follow_the_depth_order(lab):
    show(lab, "spin=90")
    lab.py("view.add(box(), position=(1.2, 0, 0), color='#f00'); view.fit()")
    lab.advance(4, fps=20)
    proxies = lab.traces()["proxies"]
    lab.js("recordMutations()")
    for _ in range(4):
        lab.advance(1, fps=20)
        seen = lab.js(f"{DRAWN}.map(p => [p.points[0].x, getComputedStyle(p).fill])")
        xs = lab.py("[corners[0][0] for corners in view.drawing.polygons]")
        fills = lab.py("['rgb(%d, %d, %d)' % tuple(f.to_bytes(3)) for f in view.drawing.fills]")
        assert [x for x, _ in seen] == pytest.approx(xs, abs=0.06)
        assert [fill for _, fill in seen] == fills
    assert lab.js("mutations().length") == 0
    assert lab.traces()["proxies"] == proxies


@pytest.mark.parametrize("options", ["", "font_size=21", "columns=160, rows=60"])
def test_both_painters_put_the_model_in_the_same_place(lab, options):
    show(lab, f"painter='ascii', {options}")
    first, last, x, y = lab.py("""
        view.shapes[0].visible = False
        @view.on_paint
        def mark(grid):
            grid.write(*grid.locate((0.5, 0.5, 0.5)), '@')
        view.columns, view.rows, *view.locate((0.5, 0.5, 0.5))""")
    lab.settle()
    at = lab.js("""() => {
      const text = document.querySelector('pre').firstChild, range = new Range();
      range.setStart(text, text.data.indexOf('@')), range.setEnd(text, text.data.indexOf('@') + 1);
      return range.getBoundingClientRect().toJSON();
    }""")
    assert at["left"] - 1 <= x <= at["right"] + 1
    assert at["top"] - 1 <= y <= at["bottom"] + 1
    if first:
        assert lab.py("view.grid.columns, view.grid.rows") == [first, last]
    else:
        moved = lab.py("view.off(mark); view.painter = 'svg'; view.locate((0.5, 0.5, 0.5))")
        assert moved == pytest.approx([x, y], abs=8)
        assert lab.js("document.querySelectorAll('pre').length") == 0


@pytest.mark.parametrize("fps", [30, 144])
def test_spin_is_the_same_at_any_frame_rate_and_obeys_pause_and_reduced_motion(lab, fps):
    show(lab, "spin=40")
    start = pose(lab)[0]
    lab.advance(1, fps)
    lab.py("view.pause()")
    lab.advance(1)
    lab.page.emulate_media(reduced_motion="reduce")
    lab.settle()
    lab.py("view.resume()")
    lab.advance(1)
    assert pose(lab)[0] == pytest.approx(start - 40)
    assert lab.js(f"{DRAWN}.length") == 3


def test_a_drag_turns_it_even_when_paused_but_not_from_something_above_it(lab):
    show(lab, markup=PAGE + "<p style='position:fixed;inset:0 0 auto;height:50px;margin:0'>")
    lab.py("view.pause()")
    start = pose(lab)
    drag(lab, (100, 20), (160, 50))
    assert pose(lab) == start
    drag(lab, (100, 100), (160, 130))
    assert pose(lab) == pytest.approx([start[0] - 40, start[1] + 20, start[2]])


def test_the_page_keeps_the_wheel_and_keys_until_they_are_meant_for_the_view(lab):
    show(lab)
    start, keyboard = pose(lab), lab.page.keyboard
    keyboard.press("ArrowLeft")
    lab.page.mouse.move(100, 200)
    lab.page.mouse.wheel(0, 50)
    lab.page.wait_for_function("scrollY === 50")
    assert pose(lab) == start
    lab.page.focus("#box")
    keyboard.press("ArrowLeft")
    keyboard.press("+")
    assert pose(lab) == pytest.approx([start[0] + 10, start[1], start[2] / 1.2])
    keyboard.press("Home")
    assert pose(lab) == start
    keyboard.down("Control")
    lab.page.mouse.wheel(0, 50)
    keyboard.up("Control")
    lab.settle()
    assert pose(lab)[2] > start[2]


def test_a_capturing_view_takes_the_wheel_but_not_the_keys_of_a_field(lab):
    show(lab, "touch='capture'")
    start = pose(lab)
    lab.page.mouse.move(100, 200)
    lab.page.mouse.wheel(0, 50)
    lab.page.press("input", "ArrowLeft")
    lab.settle()
    assert (lab.js("scrollY"), pose(lab)[0]) == (0, start[0])
    assert pose(lab)[2] > start[2]


def test_a_pinch_zooms_and_a_swipe_up_still_scrolls(phone):
    show(phone)
    start, fingers = pose(phone), Fingers(phone.page)
    fingers.down((150, 150), (230, 150))
    for reach in (60, 70, 80):
        fingers.move((190 - reach, 150), (190 + reach, 150))
    fingers.up()
    phone.settle()
    assert pose(phone)[2] == pytest.approx(start[2] / 2)
    fingers.down((190, 280))
    for y in range(260, 100, -20):
        fingers.move((190, y))
    fingers.up()
    phone.page.wait_for_function("scrollY > 50")


def test_held_keys_are_let_go_when_the_window_loses_focus(lab):
    show(lab)
    lab.py("ups = []; view.on_key_up(ups.append)")
    lab.page.keyboard.down("A")
    assert lab.py("list(view.keys)") == ["a"]
    lab.js("dispatchEvent(new Event('blur'))")
    lab.page.keyboard.up("A")
    assert lab.py("list(view.keys), ups") == [[], ["A"]]


@pytest.mark.parametrize("painter", ["svg", "ascii"])
def test_the_pages_rules_do_not_disturb_it(lab, painter):
    show(lab, f"painter='{painter}'")
    plain = lab.picture()
    rules = """<style>svg { width: 1em; border: 2px solid } polygon { fill: red; stroke-width: 9 }
        pre { padding: 2em; background: gold; font: 30px serif }
        #box { word-spacing: 9px }</style>"""
    lab.py("view.stop()")
    show(lab, f"painter='{painter}'", PAGE + rules)
    assert differing(plain, lab.picture()) == 0


def test_an_empty_div_gets_a_height_and_its_removal_stops_the_view(lab):
    show(lab, markup="<div id=box></div>")
    assert lab.js(f"{DRAWN}.length") == 3
    lab.js("box.remove()")
    lab.settle()
    assert lab.py("view.stopped")


def test_save_downloads_what_is_shown_with_its_labels(lab):
    show(lab)
    lab.py("view.on_paint(lambda drawing: drawing.label(9, 9, '<i>'))")
    with lab.page.expect_download() as download:
        lab.py("view.save('cube.svg')")
    text = download.value.path().read_text()
    assert (text.count("<polygon"), text.count("&lt;i&gt;")) == (3, 1)


def test_an_ascii_view_saves_its_characters_in_the_pages_colour(lab):
    show(lab, "painter='ascii'")
    lab.page.evaluate("document.querySelector('.mizzle-view').style.color = '#fa0'")
    lab.py("view.on_paint(lambda grid: grid.write(0, 0, '<i>', '#00f'))")
    lab.advance(0.1)
    root = ElementTree.fromstring(lab.py("view.svg()"))
    assert ["".join(row.itertext()) for row in root] == lab.py("view.grid.lines()")
    assert {span.get("fill") for row in root for span in row} == {"#ffaa00", "#0000ff"}


def test_a_still_drawing_of_many_polygons_builds_up_over_frames_and_ends_whole(lab):
    lab.py("from mizzle.view import screens\nusual, screens.GROWTH = screens.GROWTH, 1")
    try:
        show(lab)
        lab.advance(0.2)
        lab.page.wait_for_function("document.querySelectorAll('polygon').length == 3")
    finally:
        lab.py("screens.GROWTH = usual")
    shown = lab.page.evaluate("[...document.querySelectorAll('polygon')].map(p => p.points[0].x)")
    assert shown == pytest.approx(lab.py("[each[0][0] for each in view.drawing.polygons]"), abs=0.1)


def test_an_error_in_a_callback_is_shown_once_and_a_bad_option_leaves_nothing(lab):
    show(lab, "spin=9")
    lab.py("view.on_paint(lambda _: 1 / 0)")
    lab.advance(1)
    assert ["ZeroDivisionError" in error for error in lab.errors()] == [True]
    before = lab.traces()
    with pytest.raises(PythonError, match="painter must be 'svg' or 'ascii'"):
        lab.py("mizzle.View('#box', box(), painter='canvas')")
    assert lab.traces() == before


def test_a_flick_coasts_to_a_halt(lab):
    show(lab)
    lab.js("""() => ['down', 'move', 'move', 'up'].forEach((kind, k) => {
      const event = new PointerEvent('pointer' + kind, {clientX: 30 * k, buttons: 1});
      Object.defineProperty(event, 'timeStamp', {value: 20 * k});
      box.dispatchEvent(event);
    })""")
    released = pose(lab)[0]
    lab.advance(4, fps=10)
    assert pose(lab)[0] == pytest.approx(released - 325, abs=1)
    assert not lab.py("view.moving")


def test_the_grid_follows_a_resize_and_ignores_a_scaled_parent(lab):
    show(lab, "painter='ascii'")
    columns, rows = lab.py("view.grid.columns, view.grid.rows")
    show(lab, "painter='ascii'", f"<div style='scale:0.5;transform-origin:0 0'>{PAGE}</div>")
    assert lab.py("view.grid.columns, view.grid.rows") == [columns, rows]
    lab.js("box.style.width = '760px'")
    lab.settle()
    assert lab.py("view.grid.columns, view.grid.rows") == pytest.approx([2 * columns, rows], abs=1)
