"""The docs leave nothing out, and their links land on headings."""

import re
from importlib import import_module

import pytest

from support.server import ROOT

PAGES = sorted((ROOT / "docs").glob("*.md"))


@pytest.mark.parametrize("package", ["mizzle", "mizzle.physics", "mizzle.motion", "mizzle.space"])
def test_the_reference_has_every_public_name_and_no_other(package):
    text = (ROOT / "docs/reference.md").read_text("utf-8")
    section = text.split(f"## `{package}`\n")[1].split("\n## ")[0]
    first_cells = " ".join(re.findall(r"(?m)^\| (.*?) \|", section))
    assert sorted(re.findall(r"`(\w+)[^`]*`", first_cells)) == sorted(
        import_module(package).__all__
    )


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_links_land_on_headings(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text("utf-8")):
        text = (page.parent / (name or page.name)).read_text("utf-8")
        headings = re.findall(r"(?m)^#+ (.*)", text.lower())
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings], name
