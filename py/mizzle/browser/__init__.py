"""The page, for effects: finding elements, styling them in ways that can be undone, and text."""

from mizzle.browser import segments
from mizzle.browser.layout import STAGE, clipping_ancestors
from mizzle.browser.page import (
    Element,
    Fonts,
    Target,
    color,
    document,
    ffi,
    find_all,
    find_one,
    is_a,
    listen,
    matches,
    observer,
    optional_color,
    optional_targets,
    window,
)
from mizzle.browser.styles import borrow, css, make, make_holdable, new_sheet, use_sheet
from mizzle.browser.text import GLYPH_CORNER, MAX_TEXT, glyphs, graphemes, has_ink, visible

__all__ = [
    "GLYPH_CORNER",
    "MAX_TEXT",
    "STAGE",
    "Element",
    "Fonts",
    "Target",
    "borrow",
    "clipping_ancestors",
    "color",
    "css",
    "document",
    "ffi",
    "find_all",
    "find_one",
    "glyphs",
    "graphemes",
    "has_ink",
    "is_a",
    "likeness",
    "listen",
    "make",
    "make_holdable",
    "matches",
    "new_sheet",
    "observer",
    "optional_color",
    "optional_targets",
    "segments",
    "use_sheet",
    "visible",
    "window",
]
