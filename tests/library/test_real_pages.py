"""Effects among modals, sticky headers, transforms, late fonts and forms."""

import base64
import subprocess
from math import radians, tan
from pathlib import Path

import pytest
from pytest import approx  # noqa: PT013

from support.lab import differing

MODAL = """<style>.modal { position: fixed; inset: 0; z-index: 1055; display: none }
  .backdrop { position: fixed; inset: 0; z-index: 1050; background: #0008 }</style>
  <div style="WRAP"><main style="height: 500px; background: linear-gradient(#036, #630)">
  <div class=modal tabindex=-1><button id=ok style="margin: 99px">OK</button></div></main></div>"""
OPEN = """() => {
  document.body.insertAdjacentHTML('beforeend', '<div class=backdrop></div>');
  const modal = ok.parentNode;
  modal.style.display = 'block', modal.ariaModal = 'true', modal.focus();
}"""


@pytest.mark.parametrize("wrap", ["", "background: pink"])
@pytest.mark.parametrize("layer", ["over", "behind"])
def test_a_modal_inside_the_target_stays_over_its_backdrop(lab, layer, wrap):
    lab.html(MODAL.replace("WRAP", wrap))
    dry = lab.picture()
    lab.py(f"flurry = mizzle.snow('main', layer={layer!r}, color='#fff', seed=1)")
    lab.advance(1)
    assert 1000 < differing(dry, lab.picture()) < 30_000
    lab.js(OPEN)
    assert lab.js("document.elementFromPoint(110, 108).id") == "ok"


def test_over_is_above_raised_content_and_changes_no_style_of_the_page(lab):
    lab.html("""<nav style="position: sticky; top: 0; height: 80px"></nav><main>
        <p style="position: relative; z-index: 5; height: 500px; background: #036"></p></main>""")
    dry = lab.picture()
    lab.py("mizzle.snow('main', color='#fff')")
    lab.advance(1)
    assert differing(dry, lab.picture()) > 1000
    assert lab.js("document.querySelectorAll('main[style], nav[style*=z-index]').length") == 0


CARD = "<p id=card style='position: absolute; margin: 0; left: 300px; top: 300px; width: 400px;"
CARD += " height: 60px; background: #036; EXTRA'></p>"
CAP = "document.querySelector('.mizzle-cap').getBoundingClientRect().toJSON()"


def test_a_cap_does_not_show_through_a_sticky_header(lab):
    lab.html(f"""<header style="position: sticky; top: 0; z-index: 9; height: 80px;
        background: #000"></header>{CARD}<div style="height: 3000px"></div>""")
    lab.py("flurry = mizzle.snow(onto='#card', color='red', flakes=900, seed=1)")
    lab.advance(6, fps=20)
    lab.py("flurry.flakes = 0")
    assert lab.py("flurry.settled") > 20
    for scroll in (215, 260):
        lab.js(f"scrollTo(0, {scroll})")
        lab.settle()
        lab.advance(0.1)
        assert lab.picture().crop((0, 0, 1000, 79)).getbbox() is None


@pytest.mark.parametrize("clock", ["driven", "real"])
def test_a_cap_rides_on_what_animate_moves(lab, clock):
    lab.html(CARD)
    if clock == "real":
        lab.real_time()
    lab.py("flurry = mizzle.snow(onto='#card', seed=1); flurry.stage.skip(5)")
    lab.settle()
    lab.py("mizzle.animate('#card', x=-200, duration=2, ease='linear')")
    if clock == "driven":
        lab.advance(1)
    lab.page.wait_for_function("card.getBoundingClientRect().x < 260")
    lab.settle()
    assert lab.js(f"{CAP}.x - card.getBoundingClientRect().x") == approx(0, abs=15)


SCROLLER = (
    """<main style="position: relative; height: 600px"><div id=s style="position: absolute;
  inset: 0; overflow: auto">"""
    + "<p style='margin: 99px 0; height: 200px; background: #036'>" * 4
)


def test_a_card_that_is_half_scrolled_away_is_no_roof(lab):
    lab.html(SCROLLER)
    lab.py("flurry = mizzle.snow('main', onto='p', color='red', seed=1)")
    lab.advance(5, fps=20)
    lab.js("s.scrollTop = 200")
    lab.settle()
    lab.advance(3, fps=20)
    assert lab.picture().crop((0, 8, 980, 90)).getcolors() == [(980 * 82, (0, 51, 102))]
    assert [each for each in lab.shown(".mizzle-settled") if each["y"] < 99] == []
    lab.py("flurry.stop(); mizzle.rain('main', onto='p', seed=1)")
    lab.advance(3, fps=20)
    assert len([each for each in lab.shown() if 100 < each["y"] < 198]) > 30


@pytest.mark.parametrize("turn", ["rotate: 15deg", "transform: rotate(195deg)"])
def test_a_rotated_obstacle_is_its_real_shape(lab, turn):
    lab.html(CARD.replace("EXTRA", turn))
    lab.py("""
        mizzle.snow(onto='#card', seed=1).stage.skip(6)
        stage = mizzle.Stage(gravity=900); stage.obstacles('#card'); stage.contacts()
        crate = stage.add('[]', 400, 200, shape='box')""")
    lab.advance(2)
    lying = lab.shown(".mizzle-settled")
    surface = [299 + (each["x"] - 500) * tan(radians(15)) for each in lying]
    assert len(lying) > 15
    assert [each["y"] for each in lying] == approx(surface, abs=7)
    assert lab.py("crate.angle % 90") == approx(15, abs=0.5)


@pytest.mark.parametrize("turn", ["rotate(30deg)", "rotate(-135deg) scale(0.8)"])
def test_the_pointer_is_right_under_a_rotated_target(lab, turn):
    lab.html(f"""<div style="transform: {turn}; margin: 150px 300px">
        <main style="position: relative; height: 250px; border: 9px solid">
        <i style="position: absolute; left: 70px; top: 40px"></i>""")
    lab.py("stage, taps = mizzle.Stage('main'), []; stage.on_tap(lambda *at: taps.append(at))")
    lab.py("stage.add('o', 70, 40)")
    lab.settle()
    at = lab.js("document.querySelector('i').getBoundingClientRect().toJSON()")
    lab.page.mouse.click(at["x"], at["y"])
    assert lab.py("taps") == [approx([70, 40], abs=1.5)]
    (ball,) = lab.shown(".mizzle-body")
    assert [ball["x"], ball["y"]] == approx([at["x"], at["y"]], abs=1.5)


def late_font(lab):
    """Make a web font, `late`, of the machine's own monospace."""
    found = subprocess.run(
        ["fc-match", "-f", "%{file}", "monospace"], capture_output=True, check=True
    )
    data = base64.b64encode(Path(found.stdout.decode()).read_bytes()).decode()
    lab.js(
        """data => {
        document.fonts.clear();
        window.late = new FontFace('Late', `url(data:font/ttf;base64,${data})`);
        }""",
        data,
    )


def test_a_heading_and_its_pieces_take_the_shape_of_a_late_font(lab):
    lab.html(
        "<h1 style='font: 40px/50px Late, serif'>illilli</h1><p style='font: 40px Late, serif'>lilt"
    )
    late_font(lab)
    lab.py("""
        stage = mizzle.Stage(); solid = stage.obstacles('h1'); stage.on_frame(lambda _: None)
        js.document.fonts.add(js.late); js.late.load()
        wreck = mizzle.shatter('p')""")
    lab.js("document.fonts.ready.then(() => {})")
    lab.settle()
    lab.advance(3)
    width = "s => { const r = new Range(); r.selectNodeContents(document.querySelector(s));"
    width += " return r.getBoundingClientRect().width }"
    assert lab.js(width, "h1") > 160
    assert lab.py("[box.right for box in solid.boxes.values()]") == [approx(lab.js(width, "h1"))]
    assert lab.js("document.querySelector('.mizzle-piece').offsetWidth") == approx(
        lab.js(width, "p"), abs=1
    )
    lab.js("document.fonts.clear()")


@pytest.mark.parametrize("by", ["word", "form"])
def test_a_forms_fields_may_be_named_as_its_methods_are(lab, by):
    fields = "".join(
        f"<input name={name}>" for name in ("matches", "closest", "contains", "children")
    )
    lab.html(f"<main><form style='padding: 20px'>Some words {fields}</form></main>")
    lab.py(f"mizzle.rain('form', onto='form, input'); wreck = mizzle.shatter('main', {by!r})")
    lab.page.mouse.click(5, 5)
    lab.advance(0.5)
    assert lab.py("wreck.count") == (2 if by == "word" else 1)


def test_what_can_be_held_cannot_be_selected_by_a_resting_finger(lab):
    lab.html("<p id=a>one</p><main><p id=b>two</p></main><p id=c>three</p>")
    lab.py("""
        mizzle.draggable('#a'); mizzle.shatter('main', 'p')
        stage = mizzle.Stage(); stage.adopt('#c'); stage.grab()""")
    assert lab.js("[a, b, c].map(each => getComputedStyle(each).webkitUserSelect)") == ["none"] * 3


@pytest.mark.parametrize("call", ["shatter('p')", "waterfall(text='a few letters')"])
def test_a_frame_that_is_dropped_at_30_hz_loses_no_time(lab, call):
    lab.html("<p>a few words</p>")
    lab.py(f"""
        from mizzle.runtime.loop import loop
        from mizzle.stage import stage
        effect = mizzle.{call}
        loop.driven, usual, ticks = False, stage.perf_counter, iter(range(999))
        stage.perf_counter = lambda: next(ticks) / 1000  # Each frame's steps take a millisecond.
        try:
            for seconds in [1 / 30] * 12 + [2 / 30]:
                loop.advance(seconds, 1 / seconds)
        finally:
            loop.driven, stage.perf_counter = True, usual""")
    assert lab.py("effect.stage.time") == approx(14 / 30)
