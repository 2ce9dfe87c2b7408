"""The page's elements as obstacles."""

import pytest

from support.lab import PythonError

CARD = """<div id=top></div><div style="height: 300px"></div>
    <div id=card class=card style="margin-left: 300px; width: 400px; height: 100px"></div>
    <div style="height: 4000px"></div>"""


def boxes(lab):
    lab.settle(4)
    return [box[:4] for box in lab.py("list(solid.boxes.values())")]


def test_drops_bounce_and_run_off_a_card_and_it_stays_dry_beneath(lab):
    lab.html(CARD)
    lab.py("shower = mizzle.rain(onto='.card', drops=500, seed=1)")
    lab.advance(3)
    running = 0
    for _ in range(20):
        lab.advance(0.37)
        drops = lab.shown()
        assert not [d for d in drops if 300 < d["x"] < 700 and 294 < d["y"] < 400]
        assert not [d for d in drops if 380 < d["x"] < 620 and 400 < d["y"] < 500]
        running += sum(300 < d["x"] < 700 and 280 < d["y"] < 300 for d in drops)
    assert 10 < running / 20 < 130
    assert sum(d["y"] < 250 for d in drops) > 80
    lab.py("shower.onto = None")
    lab.advance(1)
    assert [d for d in lab.shown() if 300 < d["x"] < 700 and 300 < d["y"] < 400]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("scrollTo(0, 120)", [[300, 180, 700, 280]]),
        ("card.style.width = '100px'", [[300, 300, 400, 400]]),
        ("card.style.translate = '10px 20px'", [[310, 320, 710, 420]]),
        ("document.querySelector('#top').style.height = '50px'", [[300, 350, 700, 450]]),
        ("card.remove()", []),
        ("card.className = ''", []),
        ("card.hidden = true", []),
        ("card.style.visibility = 'hidden'", []),
        ("scrollTo(0, 3000)", []),
        ("card.after(card.cloneNode())", [[300, 300, 700, 400], [300, 400, 700, 500]]),
    ],
)
def test_obstacles_follow_the_page(lab, change, expected):
    lab.html(CARD)
    lab.py("solid = mizzle.Stage().obstacles('.card')")
    assert boxes(lab) == [[300, 300, 700, 400]]
    lab.js(change)
    assert boxes(lab) == expected


def test_an_obstacle_is_followed_through_a_css_transition(lab):
    lab.html(CARD + "<style>#card { transition: translate 100s linear }</style>")
    lab.py("solid = mizzle.rain(onto='.card', drops=9).stage.world.constraints[0]")
    lab.settle()
    lab.js("card.style.translate = '0 200px'")
    lab.settle()
    lab.js("card.getAnimations()[0].currentTime = 50_000")
    lab.advance(1 / 60)
    assert boxes(lab)[0][1] == pytest.approx(400, abs=10)


def test_corners_lines_and_clipping_are_as_the_eye_sees_them(lab):
    lab.html("""<div style="scale: .5; transform-origin: 0 0">
        <div class=a style="width: 200px; height: 100px; border-radius: 20px 50% 0 999px"></div>
        </div>
        <p style="width: 30px"><span class=a>one two</span></p>
        <div style="height: 40px; overflow: auto"><div class=a style="height: 300px"></div>
        </div>""")
    lab.py("solid = mizzle.Stage().obstacles('.a')")
    rounded, first, second, clipped = lab.py("list(solid.boxes.values())")
    assert rounded == [0, 0, 100, 50, [10, 25, 0, 25], 0]
    assert second[1] > first[1]
    assert clipped[3] - clipped[1] == 40


def test_layout_is_not_read_while_the_page_is_still(lab):
    lab.html(CARD)
    lab.py("mizzle.rain(onto='div', drops=50); mizzle.rain(onto='.card', drops=50)")
    lab.settle(5)
    reads = lab.js("probes.reads")
    for k in range(10):
        lab.page.mouse.move(k, k)
        lab.advance(0.1)
        lab.settle(1)
    assert lab.js("probes.reads") == reads


def test_stop_leaves_no_observer_behind_and_a_bad_selector_changes_nothing(lab):
    lab.html(CARD)
    before = lab.traces()
    lab.py("shower = mizzle.rain(onto='.card'); shower.onto = js.card; shower.stop()")
    with pytest.raises(PythonError, match=r"ValueError: onto .* matches nothing"):
        lab.py("mizzle.rain(onto='.nothing')")
    assert lab.traces() == before


def test_a_plain_heading_is_its_words_and_a_table_leaves_out_its_caption(lab):
    lab.html("""<h1 style="text-align: center"><span id=words>Hello</span></h1>
        <h1 style="background: tan">Hello</h1>
        <table style="border-spacing: 0"><caption>Moons</caption><tr id=row><td>Io</table>""")
    lab.py("solid = mizzle.Stage().obstacles('h1, table')")
    plain, painted, table = boxes(lab)
    words, row = (lab.js(f"{name}.getBoundingClientRect().toJSON()") for name in ("words", "row"))
    assert plain[::2] == pytest.approx([words["left"], words["right"]])
    assert painted[::2] == [0, 1000]
    assert table[1] == pytest.approx(row["top"])
    lab.js("words.firstChild.data = 'Hello again'")
    assert boxes(lab)[0][0] < plain[0] - 20


def test_rain_keeps_falling_on_a_wide_obstacle_at_the_very_top_of_a_page(lab):
    lab.html("<div style='margin-top: 60px; height: 600px'></div>")
    lab.py("mizzle.rain(onto='body > div', seed=1)")
    lab.advance(3)
    for _ in range(8):
        lab.advance(0.5)
        assert sum(-10 < drop["y"] < 30 for drop in lab.shown()) > 10
