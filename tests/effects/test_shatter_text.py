"""Words and letters: what falls, how it looks, and what is left behind."""

import pytest

from support.lab import PythonError, differing

PROSE = "<p id=p>Nothing holds a wall up, <b>but falling</b> (slowly).</p>"
STYLES = {
    "fonts": "<h1 style='font: italic 41px serif; letter-spacing: .7px'>AVATAR Wave</h1>"
    "<p style='font: 15.5px/1.37 sans-serif; margin: 10.3px; color: teal'>Some <b>bold</b>, "
    "<small>small</small> and <code>x<sup>2</sup></code> 👋🏽 text",
    "case": "<p style='text-transform: capitalize'>one two"
    "<p style='text-transform: uppercase'>three<p style='font-variant: small-caps'>Four five",
    "faded": "<div style='opacity: .5'><p style='text-shadow: 2px 2px red'>Half there</div>",
    "broken": "<p style='width: 70px; overflow-wrap: anywhere'>Antidisestablishment well-known "
    "super&shy;cali&shy;fragile",
    "hebrew": "<p dir=rtl>שלום, (עולם) 2024 hello, world. ל-15!<p>He said שלום עולם, twice",
    "arabic": "<p dir=rtl lang=ar style='font-size: 28px; width: 350px'>"
    "مرحبا بالعالم، السلام عليكم",
    "chinese": "<p lang=zh style='width: 200px'>今天天气很好，我们去「公园」散步。然后回家吃饭。",
    "initial": "<style>p::first-letter { font-size: 50px; float: left; color: red }</style>"
    "<p>Drop capital",
    "gradient": "<h1 style='background: linear-gradient(90deg, red, blue); width: fit-content; "
    "background-clip: text; color: transparent'>Two colours</h1>",
    "underlined": "<p><a href=#>a <b>long</b> <i>link</i> here</a> and <s>struck out</s>",
    "scaled": "<div style='transform: scale(2); transform-origin: 0 0; width: 300px'>Twice as big",
    "reset": "<style>* { margin: 0; font: 20px/2 monospace !important } div { padding: 9px; "
    "border: 1px solid; color: red }</style><p>Under a reset",
}


def texts(lab):
    return [piece["text"] for piece in lab.shown(".mizzle-piece")]


@pytest.mark.parametrize("by", ["word", "letter"])
@pytest.mark.parametrize("name", STYLES)
def test_the_first_frame_is_the_page_and_the_originals_do_not_show(lab, name, by):
    lab.html(f"<main style='padding: 12px'>{STYLES[name]}</main>")
    clip = {"x": 0, "y": 0, "width": 400, "height": 220}
    before = lab.picture(clip=clip)
    lab.py(f"wreck = mizzle.shatter('main', by={by!r})")
    first = lab.picture(clip=clip)
    lab.js("document.querySelector('.mizzle-stage').style.opacity = 0")
    bare = lab.picture(clip=clip)
    ink = differing(before, bare, 60)
    assert ink > 100
    assert differing(before, first, 60) <= 0.03 * ink
    assert len(bare.getcolors()) == 1


def test_a_heap_of_words_prints_as_the_page(lab):
    looks = [STYLES[name] for name in ("faded", "broken", "gradient", "underlined")]
    lab.html(f"""<style>@media print {{ h2 {{ text-shadow: 3px 3px blue }} }}</style><main>
        <h2 style='-webkit-text-stroke: 2px red'>Outlined</h2>{"".join(looks)}</main>""")
    lab.page.emulate_media(media="print")
    try:
        page = lab.picture()
        lab.page.emulate_media(media="screen")
        lab.py("wreck = mizzle.shatter('main'); wreck.stage.skip(2)")
        lab.page.emulate_media(media="print")
        assert differing(page, lab.picture(), 70) == 0
    finally:
        lab.page.emulate_media(media="null")


def test_a_shadow_stays_off_until_the_last_text_of_its_element_is_back(lab):
    lab.html("<p id=p style='text-shadow: 2px 2px red'>One<br>Two</p><p>Three</p>")
    lab.py("wreck = mizzle.shatter('p')")
    shadows = []
    for node in ("firstChild", "lastChild"):
        lab.js(f"p.{node}.data = 'New'")
        shadows.append(lab.js("getComputedStyle(p).textShadow"))
    assert shadows == ["none", "rgb(255, 0, 0) 2px 2px 0px"]


@pytest.mark.parametrize(
    ("text", "by", "expected"),
    [
        ("“Well,” she said—twice.", "word", ["“Well,”", "she", "said—", "twice."]),
        ("今天天气，「公园」散步。", "word", ["今天", "天气，", "「公园」", "散步。"]),
        ("a👨‍👩‍👧 🇯🇵e\u0301", "letter", ["a", "👨‍👩‍👧", "🇯🇵", "e\u0301"]),
        ("سلام بدر", "letter", ["س\u200d", "\u200dلا", "م", "ب\u200d", "\u200dد", "ر"]),
        ("&lt;b&gt;x&lt;/b&gt;", "word", ["<b>x</b>"]),
    ],
)
def test_text_breaks_where_a_reader_would_break_it(lab, text, by, expected):
    lab.html(f"<p>{text}</p>")
    lab.py(f"mizzle.shatter('p', {by!r})")
    assert texts(lab) == expected


def test_only_what_can_be_seen_falls(lab):
    lab.html("""<p>seen <span hidden>a</span><span style='visibility: hidden'>b</span>
        <span style='opacity: 0'>c</span><textarea>d</textarea>
        <span style='position: absolute; clip: rect(0 0 0 0)'>e</span></p>
        <details><summary>summary</summary>f</details>
        <div style='height: 20px; line-height: 20px; overflow: auto'>inside<br>g</div>
        <p style='rotate: 2deg'>h</p><p id=host><span>slotted</span></p>
        <p style='position: absolute; top: 300px'>i</p>
        <div style='position: fixed; top: 290px; height: 80px; background: #eee'>cover</div>
        <div style='height: 900px'></div><p>j<b style='position: fixed; top: 500px'>fixed</b>""")
    lab.js("host.attachShadow({mode: 'open'}).innerHTML = 'shadow <slot></slot>', null")
    lab.py("mizzle.shatter()")
    assert texts(lab) == ["seen", "summary", "inside", "shadow", "slotted", "cover", "fixed"]


@pytest.mark.parametrize("line", ["<div>word {}</div>", "word {}<br>", "word {}\n"])
def test_a_long_page_is_not_searched_and_stays_put(lab, line):
    lines = "".join(map(line.format, range(4000)))
    lab.html(f"<main style='line-height: 20px; white-space: pre'>{lines}</main>")
    lab.js("scrollTo(0, 40010), probes.reads = 0")
    lab.py("mizzle.shatter('main')")
    assert lab.js("probes.reads") < 150
    assert texts(lab)[1::2] == [str(n) for n in range(2000, 2031)]
    hidden = lab.js("[...CSS.highlights.get('mizzle-hidden')].join(' ')")
    assert hidden.split() == texts(lab)


def test_a_screen_reader_hears_the_text_once_and_no_node_is_split(lab):
    lab.html(PROSE)
    heard, markup = lab.page.locator("body").aria_snapshot(), lab.js("p.outerHTML")
    lab.py("mizzle.shatter('p', 'letter')")
    assert lab.page.locator("body").aria_snapshot() == heard
    assert lab.js("[p.outerHTML, p.childNodes.length]") == [markup, 3]


def test_text_that_the_app_changes_shows_at_once_and_is_kept(lab):
    lab.html(PROSE)
    lab.py("wreck = mizzle.shatter('p')")
    lab.advance(0.5)
    lab.js("p.firstChild.data = 'New ', p.lastChild.remove()")
    lab.advance(0.1)
    assert texts(lab) == ["but", "falling"]
    assert lab.js("[...CSS.highlights.get('mizzle-hidden')].join()") == "but falling"
    lab.js("p.textContent = 'Gone'")
    assert lab.py("await wreck; wreck.count") == 0
    assert lab.js("[p.textContent, CSS.highlights.size]") == ["Gone", 0]


def test_a_text_may_be_shortened_just_before_the_flight_home(lab):
    lab.html("<p id=p>Several long words</p><p>More</p>")
    lab.py("wreck = mizzle.shatter('p'); js.p.firstChild.data = 'X'; wreck.restore(0.2)")
    lab.advance(0.3)
    assert lab.py("wreck.stopped")
    assert lab.js("p.outerHTML") == '<p id="p">X</p>'


def test_a_second_shatter_takes_over_the_text_that_they_share(lab):
    lab.html(PROSE)
    before = lab.traces()
    lab.py("first = mizzle.shatter('p'); second = mizzle.shatter('b')")
    assert lab.py("first.count, second.count") == [6, 2]
    lab.py("third = mizzle.shatter(['p', 'b'])")
    assert lab.py("first.stopped, second.stopped, third.count") == [True, True, 8]
    lab.py("third.stop()")
    assert lab.traces() == before


def test_more_pieces_than_the_limit_are_refused_and_nothing_changes(lab):
    lab.html(f"<p style='font: 6px/6px monospace'>{'abcdefghijklmnopqrs ' * 600}")
    before = lab.traces()
    with pytest.raises(PythonError, match="at most 10,000 pieces"):
        lab.py("mizzle.shatter('p', 'letter')")
    assert lab.traces() == before
