"""The device scene, its benchmark, and the gallery's Tilt button."""

import pytest
from playwright.sync_api import expect

from gallery.scenes.device.benchmark import CAPACITY, plan_trials
from support import sensor
from support.touch import Fingers


def surveyed(rate, has_3d=True):
    report = {}
    loads = plan_trials(report, has_3d=has_3d)
    try:
        load = next(loads)
        while True:
            load = loads.send(rate(load))
    except StopIteration:
        return report


@pytest.mark.parametrize("screen", [30, 60, 120])
@pytest.mark.parametrize("limit", [250, 500, 3333, 19_000])
def test_the_survey_finds_the_most_drops_that_hold_the_screens_rate(screen, limit):
    report = surveyed(lambda load: screen if load.drops <= limit else screen * 0.8)
    most, _, rate = report[CAPACITY].partition(" at ")
    assert limit / 1.15 <= int(most.replace(",", "")) <= limit
    assert rate == f"{screen} fps"


def test_the_survey_ends_at_both_extremes_and_forgives_a_hiccup():
    assert surveyed(lambda load: 5 if load.drops else 60)[CAPACITY] == "Under 30 at 60 fps"
    rates = iter([60, 50, 40, 20])
    report = surveyed(lambda _: next(rates, 60), has_3d=False)
    assert report[CAPACITY] == "20,000 at 60 fps, the limit"
    assert report["2D, mask"] == "40 fps with 1,000 drops"
    assert report["3D, mask"] == "Not in this browser"


def test_a_phone_is_measured_felt_and_tilted(visit, handset):
    page = visit("?scene=device", on=handset)

    def row(name):
        return page.locator(f"tr:has(th:text-is('{name}')) td")

    fingers = Fingers(page)
    fingers.down((100, 40), (200, 40))
    expect(row("Touch")).to_contain_text("2 felt")
    fingers.up()
    expect(row("Start-up")).to_contain_text("s to the first frame")
    expect(row("Sniffer")).to_have_text("3D works; drawing 2D, gradient")

    page.tap("button:text('Measure')")
    page.evaluate("mizzleClock.advance(1.45, 20), mizzleClock.advance(30, 2)")
    expect(row("Most drops")).to_have_text("Under 30 at 20 fps")
    expect(row("3D, mask")).to_have_text("2 fps with 1,000 drops")

    tilt = page.locator("button:text-is('Tilt')")
    tilt.tap()
    page.evaluate(sensor.TIP)
    expect(row("Tilt")).to_have_text("Gravity leans 30°")
    page.context.grant_permissions(["clipboard-read"])
    page.tap("button:text('Copy')")
    expect(page.locator("button:text('Copied')")).to_be_visible()
    assert "Screen rate\t20 fps" in page.evaluate("navigator.clipboard.readText()")

    page.evaluate("history.pushState(null, '', '?scene=rain&seed=1')")
    page.evaluate("dispatchEvent(new PopStateEvent('popstate')), window.answer = 'denied'")
    page.tap("#fold")
    tilt.tap()
    expect(page.locator("#notice")).to_contain_text("Tilt was refused")
    expect(tilt).to_have_attribute("aria-pressed", "false")
    page.evaluate("window.answer = 'granted'")
    tilt.tap()
    expect(page.locator("#notice")).to_be_hidden()
    expect(tilt).to_have_attribute("aria-pressed", "true")


def test_a_desktop_is_not_offered_tilt(visit, page):
    visit()
    expect(page.locator("#controls input").first).to_be_visible()
    expect(page.locator("button:text-is('Tilt')")).to_have_count(0)
