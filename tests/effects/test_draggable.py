import pytest

from support.touch import Fingers

PAGE = """<style>.card { position: absolute; left: 50px; top: 50px; width: 80px; height: 80px }
    #table { position: relative; width: 340px; height: 300px; border: 10px solid }</style>
    <div id=table><div id=a class=card onclick="window.clicks++">Some words</div>
    <div id=b class=card style="left: 200px"><input id=field size=3><br>
    <a id=link href="#gone">a link</a></div></div><div style="height: 2000px"></div>"""


def start(lab, options="inertia=False", extra=""):
    lab.html(PAGE + extra)
    lab.js("window.clicks = 0")
    found = lab.traces()
    lab.py(f"log = []; drag = mizzle.draggable('.card', {options})")
    return found


def at(lab, name="a"):
    return lab.js(
        f"(({{x, y}}) => [x, y])(document.getElementById('{name}').getBoundingClientRect())"
    )


def pull(lab, begin, end, *, drop=True):
    mouse = lab.page.mouse
    mouse.move(*begin)
    mouse.down()
    mouse.move(*end, steps=2)
    if drop:
        mouse.up()


def throw(lab, speed):
    """Scripted, so that the events' times are exact."""
    lab.js(
        """speed => ['down', 'move', 'move', 'move', 'up'].forEach((kind, i) => {
          const t = Math.min(i, 3) * 20;
          const event = new PointerEvent('pointer' + kind,
            {bubbles: true, clientX: 100 + speed * t / 1000, clientY: 100});
          a.dispatchEvent(Object.defineProperty(event, 'timeStamp', {value: t}));
        })""",
        speed,
    )


def test_a_drag_moves_it_a_tap_clicks_it_and_stop_leaves_nothing(lab):
    found = start(lab, "inertia=False, on_drop=lambda card: log.append((card.rest_x, card.y))")
    pull(lab, (65, 68), (125, 168))
    assert (at(lab), lab.py("log")) == ([120, 160], [[60, 100]])
    assert lab.js("[clicks, String(getSelection())]") == [0, ""]
    pull(lab, (150, 200), (151, 200))
    assert (at(lab), lab.js("clicks")) == ([120, 160], 1)
    pull(lab, (150, 200), (170, 220), drop=False)
    lab.py("drag.stop()")
    lab.page.mouse.up()
    assert lab.traces() == found


@pytest.mark.parametrize("transform", ["scale(0.5)", "rotate(20deg)"])
def test_it_stays_under_the_pointer_in_a_transformed_parent_and_as_the_page_scrolls(lab, transform):
    start(lab, extra=f"<style>#table {{ transform: {transform} }}</style>")
    x, y = at(lab)
    pull(lab, (x + 30, y + 30), (x + 70, y + 90), drop=False)
    lab.js("scrollBy(0, 35)")
    lab.settle()
    assert at(lab) == pytest.approx([x + 40, y + 60], abs=0.1)
    lab.page.mouse.up()


def test_bounds_stretch_then_hold_inside_scaled_borders_and_follow_a_resize(lab):
    scaled = "<style>#table { transform: scale(1.5); transform-origin: 0 0 }</style>"
    start(lab, "bounds='#table', inertia=False", scaled)
    pull(lab, (100, 100), (800, 100), drop=False)
    edge = (350 - 80) * 1.5
    assert edge + 20 < at(lab)[0] < edge + 200
    lab.page.mouse.up()
    lab.advance(2, 10)
    assert at(lab) == pytest.approx([edge, 90], abs=0.1)
    lab.js("table.style.width = '240px'")
    lab.settle()
    lab.advance(2, 10)
    assert at(lab)[0] == pytest.approx(edge - 150, abs=0.1)


@pytest.mark.parametrize(
    ("options", "rest"),
    [("", 385), ("snap=100", 400), ("snap=[(0, 0), (300, 0)]", 300), ("bounds='#table'", 210)],
)
def test_a_throw_keeps_its_speed_and_lands(lab, options, rest):
    start(lab, options)
    throw(lab, 1000)
    lab.advance(0.01)
    assert at(lab)[0] == pytest.approx(60 + 60 + 10, abs=0.5)
    lab.advance(5, 5)
    assert at(lab) == pytest.approx([60 + rest, 60], abs=0.1)


def test_animate_takes_over_a_throw_and_a_press_catches_one(lab):
    start(lab, "on_drop=lambda card: mizzle.animate(card.element, x=0, ease=mizzle.Spring(1))")
    throw(lab, 1000)
    lab.advance(0.01)
    assert at(lab)[0] == pytest.approx(130, abs=1.5)
    lab.advance(4, 5)
    lab.py("drag.on_drop = None")
    throw(lab, 500)
    lab.advance(0.1)
    x, y = at(lab)
    pull(lab, (x + 9, y + 60), (x + 9, y + 60))
    lab.advance(1, 5)
    assert at(lab) == pytest.approx([x, y], abs=0.1)


def test_under_reduced_motion_it_drags_and_lands_at_once(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    start(lab, "snap=100")
    throw(lab, 1000)
    assert at(lab) == [460, 60]


def test_fields_work_links_drag_the_card_and_only_a_handle_grips(lab):
    start(lab)
    x, y = at(lab, "field")
    pull(lab, (x + 5, y + 5), (x + 30, y + 5))
    lab.page.keyboard.type("hi")
    lab.page.keyboard.press("ArrowLeft")
    lab.advance(1, 5)
    assert (lab.js("field.value"), at(lab, "b")) == ("hi", [210, 60])
    lab.py("drag.stop(); mizzle.draggable('.card', handle='a', inertia=False)")
    pull(lab, (280, 130), (280, 200))
    x, y = at(lab, "link")
    pull(lab, (x + 5, y + 5), (x + 5, y + 105))
    assert (at(lab, "b"), lab.js("location.hash")) == ([210, 160], "")


def test_arrow_keys_add_up_within_the_bounds(lab):
    start(lab, "bounds=(0, 0, 65, 500), on_drop=log.append")
    lab.page.focus("#a")
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowRight", "ArrowDown"):
        lab.page.keyboard.press(key)
    lab.advance(2, 5)
    assert (at(lab), lab.js("scrollY"), lab.py("len(log)")) == ([125, 70], 0, 4)


def test_an_exception_in_a_callback_is_shown_once_and_stops_it(lab):
    found = start(lab, "on_drag=lambda card: 1 / 0")
    pull(lab, (100, 120), (200, 200))
    assert ["ZeroDivisionError" in each for each in lab.errors()] == [True]
    assert lab.traces() == found


def test_two_fingers_drag_two_cards_and_a_cancel_lets_go(phone):
    start(phone, "on_drop=log.append")
    fingers = Fingers(phone.page)
    fingers.down((100, 130), (280, 130))
    fingers.move((100, 230), (280, 180))
    phone.settle()
    fingers._send("touchCancel", [])
    phone.settle()
    phone.advance(2, 5)
    assert (at(phone), at(phone, "b")) == ([60, 160], [210, 110])
    assert phone.py("len(log), drag.grabbed") == [2, False]


def test_the_other_axis_still_scrolls(phone):
    start(phone, "axis='x', on_grab=log.append")
    fingers = Fingers(phone.page)
    fingers.down((100, 135))
    for y in (110, 80, 50, 49, 49):
        fingers.move((102, y))
        phone.settle(2)
    fingers._send("touchCancel", [])
    assert phone.js("scrollY") > 20
    assert (at(phone)[0], phone.py("log")) == (60, [])


def test_a_shattered_card_can_be_dragged_out_of_the_heap(lab):
    found = start(lab)
    lab.py("wreck = mizzle.shatter('#table', by='.card', wave=0, seed=1)")
    lab.advance(2, 30)
    x, y = (lab.shown("#a")[0][each] for each in "xy")
    pull(lab, (x, y), (x + 20, y - 200), drop=False)
    lab.advance(0.2)
    lab.page.mouse.up()
    lab.advance(1, 30)
    assert [lab.shown("#a")[0][each] for each in "xy"] == pytest.approx([x + 20, y - 200], abs=0.1)
    lab.py("wreck.stop(); drag.stop()")
    assert lab.traces() == found
