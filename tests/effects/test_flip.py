"""`flip`, judged by the browser's rectangles and by pixels."""

import pytest

from support.lab import PythonError, differing

LIST = """<style>#todo { margin: 20px; padding: 0; width: 300px; font: 20px sans-serif }
    #todo > li { display: flex; gap: 8px; height: 40px; background: #fc6; border-radius: 9px }
    #todo > li::before { content: "•"; color: red } #todo > .off { display: none }</style>
    <ul id=todo><li id=a>Wash<li id=b><input type=checkbox checked><b>Dry</b><li id=c>Fold</ul>"""
NAMES = "todo, a, b, c = map(document.getElementById, ['todo', 'a', 'b', 'c'])"


@pytest.fixture
def todo(lab):
    lab.html(LIST)
    lab.py(NAMES)
    return lab


def corner(lab, name):
    box = lab.js("id => document.getElementById(id).getBoundingClientRect().toJSON()", name)
    return pytest.approx((box["x"], box["y"]), abs=0.1)


def top(lab, name):
    return corner(lab, name).expected[1]


def test_rows_start_where_they_were_and_end_where_the_page_puts_them(todo):
    picture, before = todo.picture(), todo.traces()
    todo.py("with mizzle.flip('#todo > li', duration=1, ease='linear') as moves: todo.append(a)")
    assert differing(picture, todo.picture()) == 0
    todo.advance(0.25)
    assert [top(todo, each) for each in "abc"] == pytest.approx([40, 50, 90], abs=0.1)
    todo.advance(1)
    assert [top(todo, each) for each in "abc"] == [100, 20, 60]
    todo.py("await moves\ntodo.prepend(a)")
    assert todo.traces() == before


@pytest.mark.parametrize("change", ["b.remove()", "b.className = 'off'"])
def test_a_row_that_leaves_fades_as_a_copy_that_the_page_cannot_find(todo, change):
    picture = todo.picture()
    todo.py(f"with mizzle.flip('#todo > li'): {change}")
    assert differing(picture, todo.picture()) == 0
    assert todo.js("document.querySelectorAll('li:not(.off)').length") == 2
    assert "Dry" not in todo.page.locator("body").aria_snapshot()
    todo.advance(2)
    assert top(todo, "c") == 60
    assert todo.js("document.querySelector('.mizzle-stage')") is None


def test_a_copy_is_cut_off_by_the_scroller_that_it_was_in(todo):
    todo.py("todo.style.cssText = 'height: 60px; overflow: hidden'")
    picture = todo.picture()
    todo.py("with mizzle.flip('#todo > li'): b.remove(), c.remove()")
    assert differing(picture, todo.picture()) == 0


def test_the_first_row_of_an_empty_list_fades_in_to_its_own_opacity(todo):
    todo.py("""
        todo.replaceChildren()
        with mizzle.flip('#todo > li'): pass
        a.style.opacity = 0.5
        with mizzle.flip('#todo > li', duration=1, ease='linear', enter={'opacity': 0, 'x': -40}):
            todo.append(a)""")
    todo.advance(0.5)
    assert todo.js("+getComputedStyle(a).opacity") == pytest.approx(0.25, abs=0.01)
    assert corner(todo, "a") == (0, 20)
    todo.advance(1)
    assert todo.js("a.getAttribute('style')") == "opacity: 0.5;"


def test_a_second_flip_keeps_the_place_and_the_speed(todo):
    todo.py("with mizzle.flip('#todo > li'): todo.append(a)")
    todo.advance(0.08, fps=1000)
    earlier = top(todo, "a")
    todo.advance(0.002, fps=1000)
    at = top(todo, "a")
    todo.py("with mizzle.flip('#todo > li'): todo.prepend(a)")
    assert top(todo, "a") == pytest.approx(at, abs=0.1)
    todo.advance(0.002, fps=1000)
    assert top(todo, "a") - at == pytest.approx(at - earlier, rel=0.2)
    todo.advance(2)
    assert top(todo, "a") == 20


@pytest.mark.parametrize(
    "style", ["transform: rotate(30deg) scale(.5)", "zoom: 1.5", "rotate: 90deg; scale: 2 1"]
)
def test_nothing_jumps_in_a_turned_or_scaled_parent(todo, style):
    todo.py(f"todo.style.cssText = {style!r}")
    before = [corner(todo, each).expected for each in "abc"]
    todo.py("with mizzle.flip('#todo > li'): todo.append(a)")
    assert [corner(todo, each) for each in "abc"] == before


@pytest.mark.parametrize("origin", ["center", "0 100%"])
def test_a_row_that_changes_size_grows_from_its_old_box(todo, origin):
    def box():
        return todo.page.locator("#b").bounding_box()

    todo.py(f"b.style.transformOrigin = {origin!r}")
    before = box()
    todo.py("""
        with mizzle.flip('li', duration=1, ease='linear'):
            b.style.cssText += 'width: 100px; height: 120px; margin-left: 30px'""")
    assert box() == pytest.approx(before, abs=0.1)
    todo.advance(0.5)
    assert box() == pytest.approx({"x": 35, "y": 60, "width": 200, "height": 80}, abs=0.1)
    todo.advance(1)
    todo.py("with mizzle.flip('li', resize=False): b.style.cssText = ''")
    assert box() == pytest.approx(before | {"x": 50}, abs=0.1)


@pytest.mark.parametrize(
    "markup",
    [
        "<ol start=4><li class=row>One<li class=row id=b>Two<li class=row>Three</ol>",
        "<table><tr class=row><td>A cell<td>1<tr class=row id=b><td>B<td bgcolor=red>2",
        "<p class=row id=b>Split <svg width=20 height=20><circle r=9 /></svg><button>Go</button>",
    ],
)
def test_a_copy_looks_like_what_has_left(lab, markup):
    lab.html(markup)
    lab.py("mizzle.split('p') if document.querySelector('p') else None")
    picture = lab.picture()
    lab.py("with mizzle.flip('.row'): js.b.remove()")
    assert differing(picture, lab.picture(), 80) < 60  # A number after it has changed.


def test_a_match_inside_a_match_is_not_moved_twice(todo):
    picture = todo.picture()
    todo.py("with mizzle.flip('li, li b'): todo.prepend(b)")
    assert differing(picture, todo.picture()) == 0


def test_rows_that_are_made_afresh_are_known_by_their_ids(todo):
    todo.py("with mizzle.flip('#todo > li'): todo.innerHTML = '<li id=c>Fold<li id=a>Wash'")
    assert (top(todo, "c"), top(todo, "a")) == (100, 20)
    assert todo.js("getComputedStyle(c).opacity") == "1"


def test_a_row_keeps_the_offset_that_animate_gave_it(todo):
    todo.py("""
        mizzle.animate(a, y=7, duration=0)
        with mizzle.flip([a, b, c]): todo.append(a)""")
    assert top(todo, "a") == 27
    todo.advance(2)
    assert top(todo, "a") == 107


@pytest.mark.parametrize("how", ["stop", "reduced", "error"])
def test_the_new_layout_shows_at_once_with_nothing_left_over(todo, how):
    if how == "reduced":
        todo.page.emulate_media(reduced_motion="reduce")
    todo.py(f"""
        from contextlib import suppress
        with suppress(KeyError), mizzle.flip('#todo > li') as moves:
            a.remove()
            if {how == "error"}: raise KeyError
        if {how == "stop"}: moves.stop()
        await moves""")
    assert top(todo, "b") == 20
    assert todo.js("document.querySelector('[style], .mizzle-stage')") is None


def test_of_thousands_of_rows_only_those_that_move_are_animated(lab):
    lab.html("<div id=all>" + "<p>x</p>" * 3000 + "</div>")
    lab.py("""
        rows = document.getElementById('all')
        with mizzle.flip('#all > p'): rows.append(rows.children[2998])""")
    assert lab.js("document.getAnimations().length") == 2


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("with mizzle.flip('#tood > li'): pass", "matches nothing"),
        ("mizzle.flip('li[')", "target must be a CSS selector"),
        ("mizzle.flip('li', enter={'colour': 1})", "enter must be .* not 'colour'"),
        ("mizzle.flip('li', leave={'opacity': 2})", "leave's opacity must be"),
        ("await mizzle.flip('li')", "after its block"),
        ("with (once := mizzle.flip('li')), once: pass", "plays once"),
    ],
)
def test_a_slip_is_named(todo, code, message):
    with pytest.raises(PythonError, match=message):
        todo.py(code)


def test_a_scope_that_is_cleared_between_flips_leaves_no_offset(todo):
    todo.py("scope = mizzle.Scope()")
    for _ in range(3):
        todo.py("with mizzle.flip('li'): todo.append(todo.firstElementChild)")
        todo.advance(0.05)
    todo.py("scope.clear()")
    assert todo.js("document.querySelector('[style]')") is None


def test_by_the_real_clock_its_await_ends(todo):
    todo.real_time()
    todo.py("""
        with mizzle.flip('li', duration=0.05, ease='linear') as moves: a.remove()
        await asyncio.wait_for(moves, 20)""")
    assert todo.js("document.querySelector('[style], .mizzle-stage')") is None


def test_no_ghost_is_kept_after_its_flip(lab):
    lab.html("<ul><li id=a>Wash<li>Dry</ul>")
    lab.py("from mizzle.render import pose\nwith mizzle.flip('li'): js.a.remove()")
    assert lab.py("len(pose._poses)") == 3
    lab.advance(2, fps=2)
    assert lab.py("len(pose._poses)") == 0
