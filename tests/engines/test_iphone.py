"""Every scene of the registry in Chromium as an iPhone, on plain HTTP as under `serve --lan`."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest

from gallery.scenes import SCENES
from mizzle.cli.kinds import content_type
from support import tour
from support.server import ROOT
from support.touch import Fingers

# Loopback counts as secure. This host does not, and its requests never leave the browser.
SITE = "http://laptop.test/"
AXE = ROOT / "tests/node_modules/axe-core/axe.min.js"
EDGES = ("top", "right", "bottom", "left")
# Width, height, then what the notch and the home indicator take from each edge.
UPRIGHT = (390, 664, 0, 0, 0, 0)
NO_TOOLBAR = (390, 844, 47, 0, 34, 0)
SIDEWAYS = (844, 340, 0, 47, 21, 47)


class Phone:
    def __init__(self, page):
        self.page, self.fingers = page, Fingers(page)
        self.session = page.context.new_cdp_session(page)

    def hold(self, width, height, *insets):
        self.safe = dict(zip(EDGES, insets, strict=True))
        self.session.send("Emulation.setSafeAreaInsetsOverride", {"insets": self.safe})
        self.page.set_viewport_size({"width": width, "height": height})
        self.run(0.05)

    def run(self, seconds):
        self.page.evaluate(tour.RUN, seconds)

    def unfold(self, wanted):
        if self.page.is_visible("#fold") and self.page.is_visible("#controls") != wanted:
            self.page.dispatch_event("#fold", "click")
            self.run(0.05)

    def awkward(self):
        return self.page.evaluate("safe => phone.awkward(safe)", self.safe)

    def spread(self, x, y, gaps=(20, 50, 90)):
        self.fingers.down((x - gaps[0], y), (x + gaps[0], y))
        for gap in gaps[1:]:
            self.fingers.move((x - gap, y), (x + gap, y))
        self.fingers.up()

    def serious(self):
        if not AXE.exists():
            pytest.skip("axe-core is absent: run `make browsers`")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        return self.page.evaluate("phone.serious()")


@pytest.fixture(scope="module")
def iphone(browser, playwright, gallery_folder):
    def answer(route):
        name = urlsplit(route.request.url).path.lstrip("/") or "index.html"
        route.fulfill(path=gallery_folder / name, content_type=content_type(name))

    with browser.new_context(**playwright.devices["iPhone 13"]) as context:
        page = context.new_page()
        page.route("**/*", answer)
        page.add_init_script(tour.WATCH)
        page.add_init_script(path=Path(__file__).with_name("phone.js"))
        page.goto(SITE)
        page.wait_for_selector("html[data-mizzle=running]", state="attached", timeout=60_000)
        page.wait_for_selector("#loading", state="hidden")
        assert page.evaluate("isSecureContext") is False
        yield Phone(page)


@pytest.fixture(scope="module", params=SCENES)
def shown(iphone, request):
    iphone.page.evaluate(tour.SHOW, request.param)
    iphone.run(0.5)
    assert iphone.page.title().startswith(SCENES[request.param][0])
    return iphone


@pytest.fixture
def scene(shown):
    yield shown
    assert shown.page.evaluate(tour.FAULTS) == []


def test_axe_finds_nothing_serious(scene):
    scene.unfold(True)
    assert scene.serious() == []


def test_every_control_suits_a_finger_however_the_phone_is_held(scene):
    faults = []
    for pose, unfolded in [(SIDEWAYS, True), (NO_TOOLBAR, True), (UPRIGHT, False)]:
        scene.unfold(unfolded)
        scene.hold(*pose)
        faults += [f"{pose[:2]} {fault}" for fault in scene.awkward()]
        size = "['scrollWidth', 'scrollHeight'].map(key => document.documentElement[key])"
        assert scene.page.evaluate(size) == list(pose[:2])
    assert faults == []


def test_play_neither_zooms_nor_selects(scene):
    scene.unfold(False)
    scene.spread(195, 200)
    scene.fingers.down((120, 180))
    scene.fingers.move((220, 240))
    scene.run(0.1)
    scene.fingers.up()
    for _ in range(2):
        scene.page.touchscreen.tap(195, 200)
    scene.run(0.1)
    assert scene.page.evaluate("[visualViewport.scale, visualViewport.pageTop]") == [1, 0]
    assert scene.page.evaluate("phone.selectable()") == []


def test_tab_reaches_every_control_and_keys_work_it(scene):
    page = scene.page
    scene.unfold(True)
    # A stepper's buttons repeat its slider's arrow keys.
    count = page.evaluate("""() => {
      window.unreached = new Set(phone.controls().filter(c => !c.matches('.stepper button')));
      document.addEventListener('focusin', window.reach ??= e => unreached.delete(e.target));
      document.querySelector('#stage').focus();
      return unreached.size + document.querySelectorAll('#stage [tabindex="0"]').length;
    }""")
    for _ in range(count + 10):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.isContentEditable"):
            page.keyboard.press("Escape")  # An editor keeps Tab for indenting until then.
        if not page.evaluate("unreached.size"):
            break
    assert page.evaluate("[...unreached].map(phone.name)") == []

    state = "control => [control.value, control.checked]"
    for control in page.query_selector_all("#controls :is(input, select)"):
        before = control.evaluate(state)
        keys = ["ArrowDown", "ArrowUp", "Space", "x"] if control.is_visible() else []
        for key in keys:
            control.press(key)
            if control.evaluate(state) != before:
                break
        assert not keys or control.evaluate(state) != before, control.get_attribute("name")
    scene.run(0.05)


def test_the_menu_suits_fingers_keys_and_axe(iphone):
    page = iphone.page
    page.evaluate(tour.SHOW, "wave")
    iphone.hold(*UPRIGHT)
    page.press("#open-menu", "Enter")
    assert min(link.bounding_box()["height"] for link in page.locator("#menu a").all()) >= 44
    page.keyboard.press("Tab")
    title = page.inner_text("#menu a:focus i")
    page.keyboard.press("Enter")
    assert page.inner_text("#title") == title != "Wave"
    page.tap("#open-menu")
    assert iphone.serious() == []


def test_a_pinch_enlarges_the_menu_and_one_on_the_scene_undoes_it(iphone):
    iphone.page.evaluate(tour.SHOW, "weather")
    iphone.page.evaluate("document.querySelector('#menu').open || window['open-menu'].click()")
    iphone.hold(*UPRIGHT)
    iphone.spread(195, 200)
    iphone.page.wait_for_function("visualViewport.scale > 1")
    iphone.page.keyboard.press("Escape")
    iphone.run(0.05)
    iphone.spread(130, 150, gaps=(110, 80, 50, 20))
    iphone.page.wait_for_function("visualViewport.scale === 1")
