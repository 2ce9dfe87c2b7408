"""The page, for effects: finding elements, styling them in ways that can be undone, and text."""

from mizzle.browser.page import (
    Element,
    Target,
    color,
    document,
    ffi,
    find_all,
    find_one,
    is_a,
    listen,
    observer,
    optional_color,
    optional_targets,
    window,
)
from mizzle.browser.styles import borrow, css, make, new_sheet, use_sheet
from mizzle.browser.text import GLYPH_CORNER, MAX_TEXT, glyphs, graphemes, has_ink, visible

__all__ = [
    *("Element", "Target", "document", "ffi", "is_a", "listen", "observer", "window"),
    *("color", "find_all", "find_one", "optional_color", "optional_targets", "visible"),
    *("borrow", "css", "make", "new_sheet", "use_sheet"),
    *("GLYPH_CORNER", "MAX_TEXT", "glyphs", "graphemes", "has_ink"),
]
