"""The weather scene."""


def test_snow_and_rain_land_on_the_page_and_each_button_throws_confetti(visit):
    page = visit("?scene=weather&seed=1&amount=200")
    page.evaluate("mizzleClock.advance(3, 20)")
    assert page.locator(".mizzle-cap:visible").count() >= 4
    for button in page.locator("[data-burst]").all():
        button.press("Enter")
        page.evaluate("mizzleClock.advance(0.2)")
        assert page.locator(".mizzle-confetti:visible").count() >= 24
        page.evaluate("mizzleClock.advance(4, 10)")
        assert page.locator(".mizzle-confetti").count() == 0
    page.get_by_label("Sky").select_option("rain")
    page.evaluate("mizzleClock.advance(2, 20)")
    assert page.locator(".mizzle-flake").count() == 0
    assert page.locator(".mizzle-drop:visible").count() > 100
    inn, chrome = (page.locator(each).bounding_box() for each in (".inn", "#chrome"))
    assert inn["y"] + inn["height"] <= chrome["y"]
