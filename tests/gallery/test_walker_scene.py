"""The walker as the browser draws it. One page serves every test."""

import pytest
from playwright.sync_api import expect

from support.server import ROOT

CYCLE, FRAMES = 1.75, 70

# Each side's heel, ball and tip, a spot on the road, and each part's transform.
LOOK = """() => {
    const at = (part, x, y) => {
        const svg = document.querySelector(`${part} > svg`);
        const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [point.x, point.y];
    };
    const side = (name) => ({
        sole: [at(`.body .foot.${name}`, -5.5, 7.5), at(`.body .toes.${name}`, 0, 0),
               at(`.body .toes.${name}`, 7, 0)],
        turns: [...document.querySelectorAll(`.body .${name}`)]
            .sort((a, b) => a.className.localeCompare(b.className))
            .map((part) => new DOMMatrix(getComputedStyle(part).transform).b),
    });
    return {left: side('left'), right: side('right'), road: at('.road', 0, 0),
            layers: ['.horizon', '.fields', '.signs', '.road'].map((name) => at(name, 0, 0)[0])};
}"""
TIMES = "document.getAnimations().filter(a => a.animationName).map(a => a.currentTime)"


def running(page):
    page.wait_for_selector("html[data-mizzle=running] .body", state="attached", timeout=60_000)


@pytest.fixture(scope="module")
def walker(browser, gallery_url):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(path=ROOT / "tests/support/probes.js")
    page.goto(gallery_url + "?scene=walker#borders")
    running(page)
    yield page
    page.close()


@pytest.fixture(scope="module")
def frames(walker):
    """One cycle, most of whose frames fall between keyframes."""
    return walker.evaluate(f"""Array.from({{length: {FRAMES}}}, () => {{
        const seen = ({LOOK})();
        mizzleClock.advance({CYCLE / FRAMES});
        return seen;
    }})""")


def expect_borders(page, shown):
    expect(page.locator(".body .shin.right")).to_have_css(
        "outline-style", "solid" if shown else "none"
    )


@pytest.mark.parametrize(("side", "strike"), [("right", 0), ("left", FRAMES // 2)])
def test_a_planted_foot_moves_with_the_road(frames, side, strike):
    for point, lands, lifts in [(0, 0, 0.3), (1, 0.1, 0.55), (2, 0.1, 0.6)]:
        down = frames[strike + round(lands * FRAMES) : strike + int(lifts * FRAMES) + 1]
        along = [frame[side]["sole"][point][0] - frame["road"][0] for frame in down]
        assert max(along) - min(along) < 1
        assert all(abs(frame[side]["sole"][point][1] - frame["road"][1]) < 1 for frame in down)


def test_a_foot_is_always_on_the_road_and_never_in_it(frames):
    for frame in frames:
        lowest = max(y for side in ("left", "right") for _, y in frame[side]["sole"])
        assert lowest == pytest.approx(frame["road"][1], abs=1)


def test_left_and_right_are_half_a_cycle_apart(frames):
    for now, later in zip(frames, frames[FRAMES // 2 :], strict=False):
        assert now["left"]["turns"] == pytest.approx(later["right"]["turns"], abs=0.002)
    assert frames[0]["left"]["turns"] != pytest.approx(frames[0]["right"]["turns"], abs=0.1)


def test_nearer_things_pass_faster(frames):
    moved = [a - b for a, b in zip(frames[0]["layers"], frames[-1]["layers"], strict=True)]
    assert 0 < moved[0] < moved[1] < moved[2] < moved[3]


def test_borders_follow_the_fragment_and_back_without_restarting_the_scene(walker):
    expect_borders(walker, True)
    walker.evaluate("window.first = document.querySelector('.body')")
    walker.click("text=Hide borders")
    expect_borders(walker, False)
    walker.keyboard.press("Enter")
    expect_borders(walker, True)
    walker.go_back()
    expect_borders(walker, False)
    walker.go_forward()
    expect_borders(walker, True)
    walker.locator("[name=speed]").press("End")
    expect(walker.locator("#readout")).to_contain_text("137 steps")
    assert walker.url.endswith("?scene=walker&speed=2#borders")
    walker.click("text=Hide borders")
    expect_borders(walker, False)
    walker.go_back()
    assert walker.evaluate("first.isConnected")

    walker.click("#open-menu")
    walker.click("a[href='?scene=shatter']")
    expect(walker.locator("h1")).to_have_text("Shatter")
    assert walker.evaluate(TIMES) == []
    walker.go_back()
    expect_borders(walker, True)
    walker.go_forward()
    expect(walker).to_have_title("Shatter · Mizzle")


def test_it_stands_under_reduced_motion_then_walks_on_play_and_asks_for_no_frames(walker):
    walker.emulate_media(reduced_motion="reduce")
    walker.evaluate("delete window.mizzleClock")
    walker.click("#open-menu")
    walker.click("a[href='?scene=walker']")
    walker.evaluate("realFrames(3)")
    still = walker.evaluate(LOOK)
    walker.evaluate("realFrames(3)")
    assert walker.evaluate(LOOK) == still
    assert still["right"]["sole"][0][1] == pytest.approx(still["road"][1], abs=1)

    walker.click("#pause:text('Play')")
    walker.evaluate("realFrames(3)")
    asked, before = walker.evaluate(f"[probes.frames, {TIMES}]")
    walker.evaluate("realFrames(10)")
    asked_since, after = walker.evaluate(f"[probes.frames, {TIMES}]")
    assert asked_since == asked
    assert min(after) > max(before)
    assert max(after) - min(after) < 1
