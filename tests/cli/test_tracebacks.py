"""What the panel of `mizzle serve` makes of a beginner's mistakes."""

from playwright.sync_api import expect


def panel_for(code, mizzle, started, page, folder):
    mizzle("new", folder)
    (folder / "main.py").write_text(code, "utf-8")
    page.goto(started("serve", folder))
    panel = page.locator("#mizzle-traceback")
    expect(panel).to_be_visible(timeout=60_000)
    return panel


def test_a_wrong_selector_shows_only_the_users_frame(mizzle, started, page, tmp_path):
    panel = panel_for(
        "import mizzle\nmizzle.rain('#hero')", mizzle, started, page, tmp_path / "new"
    )
    expect(panel).to_contain_text("'#hero' matches nothing")
    assert panel.inner_text().count('File "') == 1


def test_a_module_that_is_not_listed_says_where_to_list_it(mizzle, started, page, tmp_path):
    panel = panel_for("import helper", mizzle, started, page, tmp_path / "new")
    expect(panel).to_contain_text("No module named 'helper'")
    expect(panel).to_contain_text("under [files]")
