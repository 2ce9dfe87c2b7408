"""`split`, judged by the browser's rectangles, by pixels and by its accessibility tree."""

import base64
from pathlib import Path

import pytest

from support.lab import PythonError, differing
from support.prose import BOXES, TEXTS, WORDS, furthest, text

UNITS = pytest.mark.parametrize("by", ["letter", "word", "line"])
CORNER = {"x": 0, "y": 0, "width": 720, "height": 320}
MONO = Path("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf")


def texts(lab):
    return lab.py("[piece.textContent.strip() for piece in pieces]")


def heard(lab):
    """The roles and names in Chromium's own accessibility tree, in order."""
    session = lab.page.context.new_cdp_session(lab.page)
    nodes = {node["nodeId"]: node for node in session.send("Accessibility.getFullAXTree")["nodes"]}
    session.detach()

    def walk(node):
        role, name = (node.get(key, {}).get("value") for key in ("role", "name"))
        if name and not node["ignored"] and role != "InlineTextBox":
            yield role, name
        for child in node.get("childIds", ()):
            yield from walk(nodes[child]) if child in nodes else ()

    return list(walk(next(iter(nodes.values()))))


@pytest.mark.parametrize("name", TEXTS)
def test_nothing_shifts(lab, name):
    lab.html(TEXTS[name])
    picture, boxes, before = lab.picture(clip=CORNER), lab.js(BOXES), lab.traces()
    for by in ("letter", "word", "line"):
        lab.py(f"pieces = mizzle.split('#text', by={by!r})")
        assert furthest(boxes, lab.js(BOXES))[0] < 0.05, by
        # Letters on their sides are placed by whole pixels.
        assert differing(picture, lab.picture(clip=CORNER), 80) <= 60 * (name == "vertical"), by
    lab.py("pieces.stop()")
    assert lab.traces() == before


@UNITS
def test_the_pieces_are_all_that_shows(lab, by):
    blank = lab.picture(clip=CORNER)
    lab.html(text("Some <a href=#far>linked <b>words</b></a> 👍", "text-shadow: 2px 2px red"))
    lab.py(f"mizzle.animate(mizzle.split('#text', by={by!r}), y=400, duration=0)")
    assert differing(blank, lab.picture(clip=CORNER)) == 0


def test_a_drop_capital_leaves_with_its_piece_and_is_heard_as_before(lab):
    blank = lab.picture(clip=CORNER)
    lab.html(TEXTS["drop capital"])
    before = heard(lab)
    lab.py("mizzle.animate(mizzle.split('#text'), y=400, duration=0)")
    assert (differing(blank, lab.picture(clip=CORNER)), heard(lab)) == (0, before)


@UNITS
def test_a_screen_reader_hears_what_it_heard_before(lab, by):
    lab.html(text("<h1>Soft <i>rain</i></h1><p>Read <a href=#far>the forecast</a> first.</p>"))
    before, written = heard(lab), lab.js("text.textContent")
    assert ("link", "the forecast") in before
    lab.py(f"mizzle.split('#text', by={by!r})")
    assert heard(lab) == before
    assert lab.js("text.textContent") == written


@UNITS
def test_a_link_takes_clicks_and_hovers_and_stop_gives_back_the_same_nodes(lab, by):
    lab.html(text("Read <a href=#>the forecast</a> first.", rules="a:hover { color: #f00 }"))
    lab.js("""() => { window.nodes = [...text.childNodes, text.children[0].firstChild];
        window.clicks = 0; nodes[1].onclick = (event) => { clicks++; event.preventDefault() } }""")
    lab.py(f"pieces = mizzle.split('#text', by={by!r})")
    lab.page.mouse.click(130, 35)
    assert lab.js("clicks") == 1
    assert (255, 0, 0) in {color for _, color in lab.picture(clip=CORNER).getcolors(99_999)}
    lab.page.mouse.move(900, 500)
    assert lab.py("pieces.stop(), pieces.stop(), len(pieces)")[2] == 0
    assert lab.js(
        "[...text.childNodes, text.children[0].firstChild].every((n, i) => n === nodes[i])"
    )


def test_graphemes_stay_whole_and_markup_stays_text(lab):
    lab.html(text("👨‍👩‍👧 e\u0301🇳🇿 &lt;b&gt;<script>0</script><textarea>no</textarea>"))
    lab.py("pieces = mizzle.split('#text')")
    assert texts(lab) == ["👨‍👩‍👧", "e\u0301", "🇳🇿", "<", "b", ">"]
    lab.py("letters, pieces = pieces, mizzle.split('#text', 'word')")
    assert texts(lab) == ["👨‍👩‍👧", "e\u0301🇳🇿", "<b>"]
    assert lab.py("letters.stopped")


def test_a_selection_copies_the_text_once(lab):
    lab.html(text("Read <a href=#>the forecast</a> first."))
    lab.py("mizzle.split('#text')")
    lab.js("getSelection().selectAllChildren(text)")
    assert lab.js("getSelection().toString()").strip() == "Read the forecast first."


def test_lines_follow_a_resize_and_letters_stay_the_same_elements(lab):
    lab.html(text("one two three four five six", "font-family: monospace; width: 30ch"))
    lab.py(
        "told = []\npieces = mizzle.split('#text', 'line', on_change=lambda p: told.append(len(p)))"
    )
    lab.settle()
    lab.js("text.style.width = '14ch'")
    lab.settle()
    assert (texts(lab), lab.py("told")) == (["one two three", "four five six"], [2])
    boxes = lab.js(BOXES)
    lab.py("pieces.stop()")
    lab.js("text.style.width = '30ch'")
    lab.py("pieces = mizzle.split('#text', on_change=told.append)\nfirst = list(pieces)")
    lab.js("text.style.width = '14ch'")
    lab.settle()
    assert furthest(boxes, lab.js(BOXES))[0] < 0.1
    assert lab.py("list(pieces) == first, told") == [True, [2]]


@pytest.mark.skipif(not MONO.exists(), reason="needs Debian's fonts-dejavu-core")
def test_pieces_follow_a_font_that_comes_late_and_unannounced(lab):
    lab.html(text(WORDS, "font-family: Late, serif; height: 200px"))
    lab.py("pieces = mizzle.split('#text', 'line')")
    lab.settle()
    before = texts(lab)
    lab.js(
        "data => { document.fonts.add(new FontFace('Late', Uint8Array.fromBase64(data))) }",
        base64.b64encode(MONO.read_bytes()).decode(),
    )
    lab.settle()
    assert texts(lab) != before
    boxes = lab.js(BOXES)
    lab.py("pieces.stop()")
    assert furthest(boxes, lab.js(BOXES))[0] < 0.1
    lab.js("document.fonts.clear()")


@UNITS
def test_text_that_is_hidden_or_turned_at_first_is_right_later(lab, by):
    lab.html(text(WORDS))
    boxes = lab.js(BOXES)
    for style in ("display: none", "rotate: 45deg; transform: scale(0)"):
        lab.js("style => { text.style.cssText = style }", style)
        lab.py(f"pieces = mizzle.split('#text', by={by!r})")
        lab.settle()
        lab.js("text.style.cssText = ''")
        lab.settle()
        assert furthest(boxes, lab.js(BOXES))[0] < 0.1


@pytest.mark.parametrize("change", ["text.textContent = 'New'", "node.data = 'New'"])
def test_it_stops_when_the_page_rewrites_the_text(lab, change):
    lab.html(text("Old"))
    lab.js("window.node = text.firstChild, null")
    lab.py("pieces = mizzle.split('#text')")
    lab.js(change)
    assert lab.py("pieces.stopped")
    assert lab.js("text.innerHTML") == "New"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("'#text', by='chars'", "by must be 'letter' or"), ("'#text'", "at most 20,000 letters")],
)
def test_a_refusal_changes_nothing(lab, arguments, message):
    lab.html(text("word " * 5001))
    before = lab.traces()
    with pytest.raises(PythonError, match=message):
        lab.py(f"mizzle.split({arguments})")
    assert lab.traces() == before
    assert lab.py("len(nothing := mizzle.split([])), nothing.stopped") == [0, True]


@UNITS
def test_an_inline_target_is_split_alone(lab, by):
    lab.html(text(f"Before <a href=#far>{WORDS}</a> after", "text-decoration-skip-ink: none"))
    picture = lab.picture(clip=CORNER)
    lab.py(f"pieces = mizzle.split('a', by={by!r})")
    assert "".join(texts(lab)).replace(" ", "") == WORDS.replace(" ", "")
    assert differing(picture, lab.picture(clip=CORNER), 80) == 0


def test_a_piece_keeps_its_animation_through_a_resize_and_a_scope_undoes_both(lab):
    lab.html(text("one two three"))
    before = lab.traces()
    lab.py("""
        scope = mizzle.Scope()
        pieces = mizzle.split('#text', 'word')
        mizzle.animate(pieces[2], x=100, color='red', duration=0)""")
    lab.js("text.style.width = '70px'")
    lab.settle()
    assert lab.py("pieces[2].getBoundingClientRect().x, pieces[2].style.color") == [120, "red"]
    lab.js("text.setAttribute('style', '')")
    lab.py("scope.stop()")
    assert lab.traces() == before


def test_one_target_may_be_rewritten_while_the_others_go_on(lab):
    lab.html(text("<p id=one>One <b>two</b></p><p>three four</p>"))
    lab.py("pieces = mizzle.split('p', 'line')")
    lab.js("one.textContent = 'New', text.style.width = '60px'")
    lab.settle()
    assert texts(lab) == ["three", "four"]


def test_a_ligature_is_one_piece_for_as_long_as_the_font_has_it(lab):
    lab.html(text("fit a waffle"))
    lab.py("pieces = mizzle.split('#text')\nfirst = list(pieces)")
    assert texts(lab) == ["fi", "", "t", "a", "w", "a", "ffl", "", "", "e"]
    lab.js("text.style.fontVariantLigatures = 'none'")
    lab.settle()
    assert (texts(lab), lab.py("list(pieces) == first")) == (list("fitawaffle"), True)


@pytest.mark.parametrize(
    "style", ["font-size: 2em; background: navy; color: #fff; padding: 4px", "initial-letter: 2"]
)
def test_a_first_letter_keeps_its_background_and_its_size(lab, style):
    lab.html(text(WORDS, rules=f"#text::first-letter {{ {style} }}"))
    picture = lab.picture(clip=CORNER)
    lab.py("mizzle.split('#text')")
    assert differing(picture, lab.picture(clip=CORNER), 80) < 150  # Its edges, to a pixel.


def test_pieces_are_animated_with_no_question_to_the_page_about_each(lab):
    lab.html(text(WORDS))
    assert not lab.py("""
        from unittest.mock import patch
        pieces = mizzle.split('#text')
        with patch('mizzle.browser.page.is_a', wraps=mizzle.browser.page.is_a) as asked:
            mizzle.animate(pieces, y=9)
        asked.call_count""")
