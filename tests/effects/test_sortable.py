"""`sortable`, by a real mouse, fingers and keys."""

import pytest

from support.lab import PythonError
from support.touch import Fingers

STYLE = """<style>#todo { margin: 0; padding: 0; width: 300px } li { display: block; height: 40px;
    background: #fc6 } .grip { display: inline-block; width: 40px; height: 100%;
    vertical-align: top }</style>"""
START = """
    sorts = []
    def save(order):
        names = ''.join(row.id for row in order)
        sorts.append([names, order.row.id, order.old_index, order.new_index])
    sort = mizzle.sortable('#todo', on_sort=save, %s)"""


def start(lab, heights=(40, 40, 40, 40), style="", options="", names="abcdefghijklmnopqrstuvwxyz"):
    rows = "".join(
        f"<li id={name} style='height: {height}px'><i class=grip></i>{name.upper()}</li>"
        for name, height in zip(names, heights, strict=False)
    )
    lab.html(f"{STYLE}<ul id=todo style='{style}'>{rows}</ul>")
    box(lab, "todo")  # Playwright starts an observer of its own.
    before = lab.traces()
    lab.py(START % options)
    return before


def order(lab):
    return lab.js("[...todo.children].map(row => row.id).join('')")


def box(lab, name):
    return lab.page.locator(f"#{name}").bounding_box()


def carry(lab, *points):
    mouse = lab.page.mouse
    mouse.move(*points[0])
    mouse.down()
    for point in points[1:]:
        mouse.move(*point, steps=4)


def spoken(lab):
    return lab.page.get_by_role("status").text_content()


def test_a_row_follows_the_mouse_on_top_of_the_others_and_lands(lab):
    before = start(lab)
    carry(lab, (100, 20), (120, 110))
    assert (box(lab, "a")["x"], box(lab, "a")["y"]) == (0, 90)
    lab.advance(1)
    assert [box(lab, name)["y"] for name in "bcd"] == [0, 40, 120]
    assert lab.js("document.elementFromPoint(100, 125).id") == "a"
    assert lab.py("sorts, sort.grabbed") == [[], True]
    assert not lab.asks_for_frames()
    lab.page.mouse.up()
    assert box(lab, "a")["y"] == 90
    assert lab.py("sorts") == [["bcad", "a", 0, 2]]
    assert spoken(lab) == "A, position 3 of 4"
    lab.advance(2)
    assert box(lab, "a")["y"] == 80
    assert lab.py("len(sort.children)") == 0
    lab.py("sort.stop()\ndocument.getElementById('todo').prepend(document.getElementById('a'))")
    assert lab.traces() == before


def test_rows_of_any_height_change_places_once_and_do_not_flicker(lab):
    start(lab, (20, 200, 30, 90))
    carry(lab, (100, 10))
    seen = []
    for y in range(20, 340, 10):
        lab.page.mouse.move(100, y)
        seen.append(order(lab).index("a"))
    lab.page.mouse.up()
    assert seen == sorted(seen)
    assert set(seen) == {0, 1, 2, 3}


def test_a_grid_sorts_by_mouse_and_by_keys(lab):
    start(lab, [40] * 9, "display: grid; grid-template-columns: repeat(3, 1fr)")
    carry(lab, (50, 20), (240, 65))
    assert (box(lab, "a")["x"], box(lab, "a")["y"]) == (190, 45)
    lab.page.mouse.up()
    assert order(lab) == "bcdefaghi"
    lab.page.focus("#a")
    for key, index in (("ArrowUp", 2), ("ArrowUp", 2), ("ArrowRight", 3), ("ArrowDown", 6)):
        lab.page.keyboard.press(key)
        assert order(lab).index("a") == index


@pytest.mark.parametrize(
    "style",
    [
        "display: flex",
        "display: flex; direction: rtl",
        "display: flex; flex-direction: column-reverse",
        "display: flex; flex-wrap: wrap; width: 130px",
        "transform: translate(200px, 100px) scale(1.5) rotate(20deg)",
    ],
)
def test_a_row_lands_where_it_is_carried_in_any_layout(lab, style):
    def centre(name):
        found = box(lab, name)
        return found["x"] + found["width"] / 2, found["y"] + found["height"] / 2

    start(lab, style=style)
    lab.js("b.style.paddingRight = '15px'")
    carry(lab, centre("a"), centre("c"))
    lab.page.mouse.up()
    assert order(lab) == "bcad"


@pytest.mark.parametrize("atomic", [True, False])
def test_keys_move_a_row_that_keeps_the_focus(lab, atomic):
    start(lab, options="handle='.grip'")
    if not atomic:
        lab.js("todo.moveBefore = undefined")
    keys = lab.page.keyboard
    lab.page.focus("#a .grip")
    keys.press("ArrowDown")
    assert (order(lab), spoken(lab), box(lab, "a")["y"]) == ("bacd", "A, position 2 of 4", 0)
    for key in ("Space", "End", "ArrowUp"):
        keys.press(key)
    assert (order(lab), spoken(lab)) == ("bcad", "A, position 3 of 4")
    keys.press("Escape")
    assert order(lab) == "bacd"
    for key in ("Space", "Home", "Space"):
        keys.press(key)
    assert lab.py("sorts") == [["bacd", "a", 0, 1], ["abcd", "a", 1, 0]]
    assert lab.js("document.activeElement.parentNode.id") == "a"
    lab.advance(2)
    assert lab.js("a.getAttribute('style')") == "height: 40px"


@pytest.mark.parametrize("how", ["Escape", "sort.stop()", "sort.pause()"])
def test_a_drag_that_is_given_up_leaves_the_order(lab, how):
    start(lab)
    carry(lab, (100, 20), (100, 110))
    lab.page.keyboard.press(how) if how == "Escape" else lab.py(how)
    lab.page.mouse.move(100, 150)
    lab.page.mouse.up()
    lab.py("sort.resume()")
    lab.advance(2)
    assert (order(lab), lab.py("sorts")) == ("abcd", [])
    assert [box(lab, name)["y"] for name in "abcd"] == [0, 40, 80, 120]
    assert lab.js("a.getAttribute('style')") == "height: 40px"


@pytest.mark.parametrize(("style", "edge"), [("height: 200px; overflow: auto", 195), ("", 595)])
def test_it_scrolls_near_an_edge_as_far_as_the_end_and_no_further(lab, style, edge):
    start(lab, [40] * 26, style)
    carry(lab, (100, 20), (100, edge))
    lab.advance(0.2, fps=20)
    assert 100 < lab.js("todo.scrollTop + scrollY") < 200
    assert box(lab, "a")["y"] == pytest.approx(edge - 20, abs=1)
    lab.advance(2, fps=10)
    assert lab.js("todo.scrollTop + scrollY") == 26 * 40 - (edge + 5)
    lab.page.mouse.up()
    assert order(lab).endswith("za")


def test_rows_added_later_sort_and_one_removed_in_the_hand_is_let_go(lab):
    start(lab, options="handle='.grip'")
    lab.js("todo.insertAdjacentHTML('beforeend', '<li id=z><i class=grip></i></li>')")
    carry(lab, (100, 180), (100, 20))  # Not by its handle.
    lab.page.mouse.up()
    lab.js("getSelection().empty()")
    assert order(lab) == "abcdz"
    carry(lab, (20, 180), (20, 20))
    assert order(lab) == "zabcd"
    lab.js("z.remove()")
    lab.page.mouse.move(20, 90)
    lab.page.mouse.up()
    assert lab.py("sorts, sort.grabbed, sort.stopped") == [[], False, False]


def test_a_click_is_still_a_click_and_a_row_can_be_caught_as_it_lands(lab):
    start(lab)
    lab.js("window.clicks = 0, todo.onclick = () => clicks++, null")
    lab.page.mouse.click(100, 20)
    carry(lab, (100, 20), (100, 75))
    lab.page.mouse.up()
    lab.advance(0.05)
    carry(lab, (100, 70), (100, 150))
    lab.advance(1)
    assert lab.js("a.style.zIndex")
    lab.page.mouse.up()
    lab.advance(2)
    assert (order(lab), lab.js("clicks"), box(lab, "a")["y"]) == ("bcda", 1, 120)
    assert lab.js("a.getAttribute('style')") == "height: 40px"


def test_under_reduced_motion_it_sorts_and_lands_at_once(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    start(lab)
    carry(lab, (100, 20), (100, 70))
    assert box(lab, "b")["y"] == 0
    lab.page.mouse.up()
    assert box(lab, "a")["y"] == 40


@pytest.mark.parametrize(
    ("options", "rest", "sorts"), [("", 0, False), ("", 0.4, True), ("handle='.grip'", 0, True)]
)
def test_a_finger_scrolls_unless_it_has_rested_or_has_a_handle(phone, options, rest, sorts):
    start(phone, [40] * 26, options=options)
    fingers = Fingers(phone.page)
    fingers.down((20, 300))
    phone.advance(rest)
    for y in range(280, 160, -20):
        fingers.move((20, y))
    phone.settle()
    assert (phone.js("scrollY") == 0) == sorts
    fingers.up() if sorts else fingers.cancel()
    assert order(phone).index("h") == (4 if sorts else 7)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("handle='.girp'", "handle must be something inside the rows"),
        ("handle='['", "handle must be a CSS selector"),
        ("on_sort=3", "on_sort must be a function"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(lab, options, message):
    lab.html("<ul id=todo><li>A</ul>")
    before = lab.traces()
    with pytest.raises(PythonError, match=message):
        lab.py(f"mizzle.sortable('#todo', {options})")
    assert lab.traces() == before


@pytest.mark.parametrize("moment", [0, 0.05])
def test_a_scope_that_stops_as_a_row_lands_leaves_no_offset(lab, moment):
    lab.html("")
    lab.py("scope = mizzle.Scope()")
    start(lab)
    carry(lab, (100, 20), (100, 90))
    lab.advance(moment)
    lab.page.mouse.up()
    lab.advance(moment)
    lab.py("scope.stop()")
    assert lab.js("[...todo.children].map(row => row.style.cssText)") == ["height: 40px;"] * 4
