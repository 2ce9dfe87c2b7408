"""What the commands say about a planned site."""

import re

import click

from mizzle.cli.site import Site

PYSCRIPT = "0.7.31"  # the version in package.json
PINNED = re.compile(r"(?:@|/releases/|/snapshots/)([\d^~][\w.-]*)")


def replaced_versions(site: Site) -> list[str]:
    """One line for each PyScript or Pyodide that a page asks for, and does not get."""
    pages: dict[str, list[str]] = {}
    for name, page in site.pages.items():
        versions = {found[1] for url in page.pins if (found := PINNED.search(url))} - {PYSCRIPT}
        for version in versions:
            pages.setdefault(version, []).append(name)
    return [
        f"{names[0]}{f' (and {len(names) - 1} more)' * (len(names) > 1)} asks for PyScript "
        f"{version}, and gets Mizzle's copy, @pyscript/core {PYSCRIPT}."
        for version, names in sorted(pages.items())
    ]


def listing(site: Site) -> list[str]:
    lines = []
    for title, reasons in {
        "Left out:": site.left_out(),
        "Published, besides pages, styles and media:": site.published,
        "Used, but kept out:": site.kept_out,
    }.items():
        if reasons:
            width = min(40, max(map(len, reasons)))
            lines += [title, *(f"  {name:{width}}  {reasons[name]}" for name in sorted(reasons))]
    return [*map(click.format_filename, lines), *replaced_versions(site)]
