"""The two scenes that turn. They share one page, and change as the gallery's menu changes them."""

import io
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from gallery.scenes.zoetrope.drum import FRAMES
from gallery.scenes.zoetrope.strips import STRIPS
from support.lab import differing

ANGLE = """selector => {
    const m = new DOMMatrix(getComputedStyle(document.querySelector(selector)).transform);
    return (Math.atan2(m.m12 - m.m13, m.m11) * 180 / Math.PI + 360) % 360 }"""


def turned(page, seconds, selector=".drum", fps=60):
    """By how many degrees something turns, if by less than half a turn."""
    before = page.evaluate(ANGLE, selector)
    page.evaluate("([seconds, fps]) => mizzleClock.advance(seconds, fps)", [seconds, fps])
    return round((page.evaluate(ANGLE, selector) - before + 180) % 360 - 180, 1)


@pytest.mark.parametrize("strip", STRIPS)
def test_a_strip_is_24_different_drawings(strip):
    drawings = [ElementTree.XML(f"<g>{STRIPS[strip](k / FRAMES)}</g>") for k in range(FRAMES)]
    assert len(set(map(ElementTree.tostring, drawings))) == 24


def test_the_frames_close_the_ring(show):
    edges = show("zoetrope").evaluate("""[...document.querySelectorAll('.frame')].map(frame => {
        const {transform, width} = getComputedStyle(frame), m = new DOMMatrix(transform);
        return [-0.5, 0.5].map(side => m.transformPoint({x: side * parseFloat(width)}))
            .map(point => [point.x, point.z]) })""")
    assert len(edges) == 24
    for (left, _), (_, right) in pairwise([*edges, edges[0]]):
        assert left == pytest.approx(right, abs=0.05)


def test_the_slits_stand_still_on_any_screen_while_the_picture_in_them_moves(show):
    page = show("zoetrope")
    for fps in (30, 60, 144):
        steps = [turned(page, 1 / fps, fps=fps) for _ in range(6)]
        assert set(steps) - {0} == {15}
    toy = page.locator(".toy").bounding_box()
    em = toy["width"]
    slit = (toy["x"] + 0.2 * em, toy["y"] - 0.7 * em, toy["x"] + 0.8 * em, toy["y"] + 0.3 * em)
    views = []
    for _ in range(3):
        views.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB").crop(slit))
        turned(page, 0.4)
    paper = sum(views[0].convert("L").histogram()[200:])
    assert paper > 0.2 * em * em
    assert differing(views[0], views[1]) > 0.05 * em * em > 10 * differing(views[0], views[2])


@pytest.mark.parametrize("tilt", [0, 4, 9, 14, 17, 45])
def test_the_whole_height_of_a_picture_shows_at_every_tilt(show, tilt):
    page = show(f"zoetrope&tilt={tilt}&speed=0")
    # The far frame's picture becomes flat green, and a mark of the same size says where it lies.
    box = page.evaluate("""() => {
        document.querySelector('.drum').getAnimations()[0].currentTime = 0;
        const frame = document.querySelectorAll('.frame')[12], mark = document.createElement('div');
        frame.style.setProperty('--picture', 'linear-gradient(#0f0, #0f0)');
        mark.style.cssText = 'top: 1.12em; width: 1em; height: 1.3em';
        return frame.appendChild(mark).getBoundingClientRect().toJSON() }""")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    rows = range(round(box["top"]) + 2, round(box["bottom"]) - 2)
    column = [picture.getpixel((box["x"] + box["width"] / 2, y)) for y in rows]
    assert column
    assert all(green > 200 and red < 60 for red, green, _ in column)


def test_a_drag_winds_the_drum_and_a_flick_coasts_to_rest(show):
    page = show("zoetrope&speed=0&strobe=off")
    before = page.evaluate(ANGLE, ".drum")
    # Sent from the page, so that a busy machine cannot make the hand seem to hesitate.
    page.evaluate("""["down", "move", "move", "move", "up"].forEach((kind, k) => {
        const event = new PointerEvent("pointer" + kind,
            {bubbles: true, buttons: 1, clientX: 400 + 20 * Math.min(k, 3), clientY: 200});
        Object.defineProperty(event, "timeStamp", {value: 1000 + 16 * Math.min(k, 3)});
        document.querySelector(".room").dispatchEvent(event) })""")
    assert 4 < page.evaluate(ANGLE, ".drum") - before < 15
    steps = [turned(page, 0.1) for _ in range(4)]
    assert steps[0] > steps[1] > steps[2] > steps[3] > 20
    turned(page, 10, fps=10)
    assert turned(page, 0.5) == 0
    page.keyboard.press("ArrowLeft")
    assert turned(page, 0.1) < -20


def test_a_freely_spinning_drum_asks_python_for_no_frames_and_can_be_paused(show):
    page = show("zoetrope", driven=False)
    page.evaluate("realFrames(3)")
    clock = "document.querySelector('.drum').getAnimations()[0].currentTime"
    frames, time = page.evaluate("probes.frames"), page.evaluate(clock)
    page.evaluate("realFrames(6)")
    assert page.evaluate("probes.frames") == frames
    assert page.evaluate(clock) > time
    page.keyboard.press("p")
    assert page.evaluate("document.getAnimations().map(each => each.playState)") == ["paused"] * 2


def test_without_3d_it_is_a_flip_book(show):
    page = show("zoetrope&transform=2d")
    showing = """[...document.querySelectorAll('.frame')].findIndex(frame => Math.abs(
        frame.getBoundingClientRect().x - frame.closest('.toy').getBoundingClientRect().x) < 1)"""
    assert page.evaluate(showing) == 0
    page.evaluate("mizzleClock.advance(0.1)")
    assert page.evaluate(showing) == 3


@pytest.mark.parametrize(("frames", "fps"), [(60, 60), (15, 60), (30, 144), (60, 30), (60, 4)])
def test_only_the_rings_that_follow_the_clock_keep_time(show, frames, fps):
    page = show(f"swirl&frames={frames}")
    assert page.locator("figure:first-child circle").count() > 300
    page.evaluate("fps => mizzleClock.advance(10, fps)", fps)
    timed, counted = (
        page.evaluate(ANGLE, f"figure:{which}-child .ring:last-child") / 6
        for which in ("first", "last")
    )
    assert timed == pytest.approx(10, abs=0.1)
    assert counted == pytest.approx(10 * min(frames, fps) / 60, abs=0.1)
    page.keyboard.press("Enter")
    assert page.locator("figcaption span").all_inner_texts() == ["10.0 s"] * 2


@pytest.mark.parametrize(("scene", "part"), [("zoetrope", ".drum"), ("swirl", ".ring")])
def test_reduced_motion_holds_a_still_frame_until_play(show, scene, part):
    page = show(scene, motion="reduce")
    assert turned(page, 0.2, part) == 0
    expect(page.locator("#pause")).to_have_text("Play")
    page.keyboard.press("p")
    assert turned(page, 0.2, part) > 5


def test_leaving_the_zoetrope_leaves_nothing_behind(show):
    traces = """[document.querySelectorAll('#stage *').length, document.getAnimations().length,
        document.adoptedStyleSheets.length, probes.observers.size]"""
    before = show("swirl").evaluate(traces)
    show("zoetrope").keyboard.press("ArrowRight")
    assert show("swirl").evaluate(traces) == before
