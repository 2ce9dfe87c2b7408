"""The built gallery starts with its front page alone, and fetches each scene when it is chosen."""

import json
import re
import zipfile

from playwright.sync_api import expect

from gallery.scenes import SCENES, module_of
from support import tour


def test_the_first_archive_has_no_scene_or_effect(gallery_folder):
    (first,) = gallery_folder.glob("mizzle-runtime/python-*.zip")
    names = zipfile.ZipFile(first).namelist()
    modules = {step for name in names for step in name.partition(".")[0].split("/")}
    assert modules & {"rain", "stage", "snow", "confetti", "animate", "obj"} == set()
    scenes = {name for name in names if name.startswith("gallery/scenes/") and name.endswith(".py")}
    assert scenes == {"gallery/scenes/__init__.py"}


def held_by(folder, address):
    return zipfile.ZipFile(folder / "mizzle-runtime" / address.rpartition("/")[2]).namelist()


def test_each_scene_comes_with_no_other_and_no_file_comes_twice(gallery_folder):
    (first,) = gallery_folder.glob("mizzle-runtime/python-*.zip")
    index = json.loads(zipfile.ZipFile(first).read("mizzle/later.json"))
    for scene in SCENES:
        _, archives = index[module_of(scene)]
        names = [name for archive in archives for name in held_by(gallery_folder, archive)]
        found = {name.split("/")[2] for name in names if name.startswith("gallery/scenes/")}
        assert found - {"__pycache__"} in ({scene}, {f"{scene}.py"})
    archives = {archive for scene in SCENES for archive in index[module_of(scene)][1]}
    names = [name for archive in archives for name in held_by(gallery_folder, archive)]
    assert len(names) == len(set(names))


def test_a_deep_link_fetches_its_scene_beside_python_and_no_rain(page, visit, gallery_folder):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script("addEventListener('py:ready', () => fetch('css/icon.svg?ready'), true)")
    visit("?scene=cube")
    archives = [url for url in asked if re.search(r"/(later|python)-\w+\.zip", url)]
    ready = next(k for k, url in enumerate(asked) if url.endswith("?ready"))
    assert set(archives) <= set(asked[:ready])
    assert len(archives) == len(set(archives))
    names = [name for url in archives for name in held_by(gallery_folder, url)]
    assert "gallery/scenes/cube.py" in names
    assert not [name for name in names if re.search("rain|cloud|Box2D", name)]


def test_no_scene_makes_the_page_stand_still_for_a_download(page, visit):
    blocking = []
    page.on("request", lambda r: r.resource_type == "xhr" and blocking.append(r.url))
    page.add_init_script(tour.WATCH)
    visit()
    for name in SCENES:
        page.evaluate(tour.SHOW, name)
        page.evaluate(tour.RUN, 0.1)
        assert (name, blocking, page.evaluate(tour.FAULTS)) == (name, [], [])


def test_the_old_scene_plays_on_while_a_new_one_is_slow_or_lost(page, visit):
    def choose(title):
        page.click("#open-menu")
        page.locator("#scenes").get_by_text(title, exact=True).click()

    visit("?drops=20")
    page.route("**/later-*.zip", lambda route: route.abort())
    choose("Wave")
    expect(page.locator("#notice")).to_contain_text("could not be downloaded")
    expect(page.locator("h1")).to_have_text("Rain")

    held = []
    page.route("**/later-*.zip", lambda route: held.extend([route]))
    with page.expect_request("**/later-*.zip"):
        choose("Cloth")
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "true")
    assert page.locator(".mizzle-drop").count() == 20
    page.route("**/later-*.zip", lambda route: route.continue_())
    choose("Wave")
    expect(page.locator("h1")).to_have_text("Wave")
    with page.expect_event("requestfinished", lambda request: "later-" in request.url):
        for route in held:
            route.continue_()
    page.evaluate(tour.RUN, 0.1)
    expect(page.locator("h1")).to_have_text("Wave")
    expect(page.locator("#notice")).to_be_hidden()


def test_a_link_to_a_scene_that_cannot_be_fetched_says_so(page, gallery_url):
    page.route("**/later-*.zip", lambda route: route.fulfill(status=404))
    page.goto(gallery_url + "?scene=cloth")
    expect(page.locator("#failure")).to_contain_text("could not be downloaded", timeout=60_000)
