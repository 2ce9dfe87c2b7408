"""Three scenes on a `View`. They share one page, and change as the gallery's menu changes them."""

import pytest
from playwright.sync_api import expect

from gallery.scenes.model.knot import knot
from support import rays

DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files)
        dataTransfer.items.add(new File([text.length ? text : new Uint8Array(text)], name));
    const drop = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
    return !document.querySelector("#title").dispatchEvent(drop) }"""
# Wound clockwise, so that it shows only if back faces are drawn.
TRIANGLE = "v 100 0 0\nv 100 1 0\nv 101 0 0\nf 1 2 3\n"


def after(page, seconds=0, fps=20):
    """What is drawn once this much time has passed."""
    page.evaluate("([seconds, fps]) => mizzleClock.advance(seconds, fps)", [seconds, fps])
    page.evaluate("realFrames(2)")
    return page.inner_html(".scene .mizzle-stage")


def text(page):
    return "\n".join(page.locator(".scene pre").all_text_contents())


def crest(page):
    """The middle column of the wave's first crest."""
    top = next(line for line in text(page).split("\n") if line.strip())
    return top.index("9") + len(top.split()[0]) / 2


@pytest.mark.parametrize("scene", ["wave", "cube", "model"])
def test_a_scene_moves_pauses_and_stands_still_under_reduced_motion(show, scene):
    page = show(scene)
    assert after(page, 0.1) != after(page, 0.2)
    page.keyboard.press("p")
    assert after(page, 0.1) == after(page, 0.2)
    show(scene, motion="reduce")
    assert after(page, 0.1) == after(page, 0.2)
    assert len("".join(text(page).split())) + page.locator(".scene polygon").count() > 300


@pytest.mark.parametrize("still", ["wave&speed=0", "cube&heading=0&pitch=0&bank=0", "model&spin=0"])
def test_a_scene_at_rest_asks_for_no_frames_and_answers_keys_and_drags(show, still):
    page = show(still)
    seen = [after(page, 1)]
    frames = page.evaluate("probes.frames")
    page.evaluate("realFrames(3)")
    assert page.evaluate("probes.frames") == frames
    page.keyboard.press("ArrowRight")
    seen.append(after(page, 0.2))
    page.mouse.move(400, 200)
    page.mouse.down()
    page.mouse.move(470, 220, steps=2)
    seen.append(after(page, 0.1))
    page.mouse.up()
    assert len(set(seen)) == 3


@pytest.mark.parametrize("fps", [30, 144])
def test_the_wave_travels_at_its_speed_on_any_screen(show, fps):
    page = show("wave&echoes=0&speed=20&length=100")
    after(page, 0.1)
    before = crest(page)
    after(page, 0.5, fps)
    assert crest(page) - before == pytest.approx(10, abs=1)
    assert set("".join(text(page).split())) == set("0123456789")


def test_the_cube_is_shaded_or_a_wireframe(show):
    page = show("cube")
    after(page)
    shaded = "".join(text(page).split())
    page.select_option("[name=look]", "wireframe")
    after(page)
    wires = "".join(text(page).split())
    assert set(wires) <= set("-|/\\")
    assert 50 < len(wires) < len(shaded) / 2


def test_the_cube_turns_at_its_three_rates(show):
    page = show("cube&heading=10&pitch=20&bank=-30")
    after(page, 1)
    expect(page.locator("#readout")).to_have_text("heading 45° · pitch 20° · bank 330°")


def test_the_knot_is_closed():
    mesh = knot()
    assert len(mesh.vertices) - len(mesh.edges) + len(mesh.faces) == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_chosen_file_is_shown_by_either_painter(show, encoding):
    page = show("model&spin=0")
    with page.expect_file_chooser() as asked:
        page.click(".open")
    file = {"name": "<b>.obj", "mimeType": "model/obj", "buffer": TRIANGLE.encode(encoding)}
    asked.value.set_files(file)
    expect(page.locator("#readout")).to_have_text("<b>.obj · 3 vertices · 1 face")
    expect(page.locator(".scene polygon:visible")).to_have_count(1)
    page.select_option("[name=painter]", "ascii")
    expect(page.locator(".scene polygon:visible")).to_have_count(0)
    assert len("".join(text(page).split())) > 200


def test_a_large_file_opens_between_frames_with_progress_and_says_why_it_does_not_spin(show):
    page = show("model&painter=ascii")
    page.evaluate("""() => { window.shares = new Set();
      (function look() { shares.add(document.querySelector('.scene progress')?.value);
        if (window.shares.size < 99) setTimeout(look, 20) })() }""")
    page.evaluate(DROP, [["ring.obj", rays.obj_text(rays.torus(150, 140))]])
    expect(page.locator(".scene .word:visible")).to_contain_text("Spin is off", timeout=60_000)
    assert page.evaluate("shares.size") > 5
    page.evaluate("window.shares = {add() {}, size: 99}")
    page.evaluate(DROP, [["ring.obj", rays.obj_text(rays.torus(150, 140))]])
    page.wait_for_selector(".scene progress")
    page.evaluate(DROP, [["newest.obj", TRIANGLE]])
    expect(page.locator("#readout")).to_contain_text("newest.obj")
    expect(page.locator(".scene .word:visible")).to_have_count(0)


@pytest.mark.parametrize(
    "still", ["cube&heading=0&pitch=0&bank=0&look=wireframe", "model&spin=0&painter=ascii"]
)
def test_zooming_in_never_blanks_the_picture_and_reset_goes_back(show, still):
    page = show(still)
    after(page, 0.1)
    home = text(page)
    for _ in range(16):
        page.keyboard.press("+")
    after(page, 0.1)
    assert len("".join(text(page).split())) > len("".join(home.split())) / 2
    assert text(page) != home
    page.get_by_role("button", name="Reset view").click()
    after(page, 0.1)
    assert text(page).split() == home.split()


def test_a_bad_drop_is_explained_and_the_model_stays(show):
    page = show("model&spin=0")
    before, notice = after(page), page.locator("#notice-text")
    for content, reason in [
        (TRIANGLE + "f 1 2 <i>", "Could not open “a.obj”: line 5: '<i>' is not a corner"),
        ("v 0 0 0", "no faces"),
        ("v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3", "no area, so there is nothing to draw"),
        (32_000_001, "32,000,001 bytes, and the limit is 32 MB"),
    ]:
        assert page.evaluate(DROP, [["a.obj", content]])
        expect(notice).to_contain_text(reason)
        assert after(page) == before
    page.evaluate(DROP, [["a.mtl", "newmtl a"], ["A.OBJ", TRIANGLE]])
    expect(page.locator("#readout")).to_contain_text("A.OBJ")
    expect(notice).to_be_hidden()
    assert not show("wave").evaluate(DROP, [["a.obj", TRIANGLE]])


@pytest.mark.parametrize(
    ("stored", "look"),
    [
        ("cube&style=Wireframe", "wireframe"),
        ("cubefield&look=wire", "wireframe"),
        ("cubefield&look=shaded", "shaded"),
        ("model&wireframe=on", "wireframe"),
        ("model&wireframe=0", "shaded"),
    ],
)
def test_a_link_with_a_former_name_opens_and_is_rewritten_at_a_change(show, stored, look):
    page = show(stored, frames=0)
    assert page.input_value("[name=look]") == look
    page.select_option("[name=look]", "shaded")
    assert "wire" not in page.url.lower()
