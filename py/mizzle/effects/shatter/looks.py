"""How a page's text is drawn, as CSS for a copy of it, and where its ink lies."""

import unicodedata
from typing import Any

from mizzle import browser
from mizzle.effects.shatter import sight
from mizzle.effects.shatter.sight import Place, Rect

COPIED = """
    font-family font-size font-style font-weight font-stretch font-kerning font-size-adjust
    font-optical-sizing font-feature-settings font-variation-settings font-synthesis font-palette
    font-variant-caps font-variant-numeric font-variant-ligatures font-variant-east-asian
    font-variant-position font-variant-alternates font-variant-emoji letter-spacing word-spacing
    text-rendering text-shadow text-transform text-orientation writing-mode paint-order
    text-underline-offset text-underline-position text-decoration-skip-ink -webkit-font-smoothing
    -webkit-text-stroke-width -webkit-text-stroke-color -webkit-text-security
"""
LINE = ("line", "style", "color", "thickness")
TELLING = ("fontSize", "fontWeight", "fontStyle", "fontFamily", "fontVariantCaps", "color")

BASELINE = 0.8
"""How far down its line most typefaces put the baseline."""

SHORT = frozenset("acegmnopqrsuvwxyz.,:;-–—")
DEEP = frozenset("gjpqyQJ,;()[]{}/|@")


class Look:
    """The text directly in one element, or in its `::first-letter` or `::first-line`."""

    def __init__(self, place: Place, style: Any) -> None:
        self.place = place
        self.size = float(style.fontSize.removesuffix("px"))
        self.vertical = style.writingMode != "horizontal-tb"
        self.italic = style.fontStyle != "normal"
        self.capitals = style.textTransform != "none"
        self.capitalized = style.textTransform == "capitalize"
        self.shadowed = style.textShadow != "none"
        self.outlined = style.webkitTextStrokeWidth != "0px"
        fill = style.webkitTextFillColor
        self.shows = style.visibility == "visible" and (
            bool(place.painter) or self.shadowed or self.outlined or not sight.is_clear(fill)
        )
        values = {name: style.getPropertyValue(name) for name in COPIED.split()}
        if place.underliner:
            line = browser.window().getComputedStyle(place.underliner)
            for name in (f"text-decoration-{part}" for part in LINE):
                values[name] = line.getPropertyValue(name)
        values["color"] = fill
        if self.capitalized:
            values["text-transform"] = "none"
        if place.opacity < 1 and (self.shadowed or self.outlined or place.painter):
            values["opacity"] = str(place.opacity)
        elif place.opacity < 1:  # An opacity on each piece is slow in WebKit.
            for name in {"color", "text-decoration-color"} & values.keys():
                values[name] = f"color-mix(in srgb, {values[name]} {place.opacity:.2%}, #0000)"
        self.css = {name: value for name, value in values.items() if value}

    @classmethod
    def of_pseudo(cls, place: Place, pseudo: str) -> "Look | None":
        """None unless the page styles that part in a way of its own."""
        style = browser.window().getComputedStyle(place.element, pseudo)
        same = all(getattr(style, name) == getattr(place.style, name) for name in TELLING)
        return None if same else cls(place, style)

    def ink(self, text: str, line: Rect) -> Rect:
        """The part of a text's rectangle that its letters about fill, so that a heap lies close."""
        if self.vertical:
            return line
        zoom = self.place.zoom
        height = line.height / zoom
        if any(c > "\u052f" and unicodedata.category(c)[0] != "P" for c in text):
            rise, drop = 0.86, 0.2
        else:
            rise = 0.54 if SHORT.issuperset(text) and not self.capitals else 0.74
            deep = self.place.underliner or not DEEP.isdisjoint(text)
            drop = 0.22 if deep or (self.italic and "f" in text) else 0.04
        # Whole pixels, or the browser's rounding of the leading would move the baseline.
        above = max(0, min(int(height / 2), round(BASELINE * height - rise * self.size)))
        below = max(0, round((1 - BASELINE) * height - drop * self.size))
        return line._replace(top=line.top + above * zoom, bottom=line.bottom - below * zoom)

    def backdrop(self, box: Rect) -> dict[str, str]:
        """For text that is cut out of a background, the part of it that lies behind `box`."""
        painter, zoom = self.place.painter, self.place.zoom
        if not painter:
            return {}
        style = browser.window().getComputedStyle(painter)
        whole = Rect.of(painter.getBoundingClientRect())
        left, top = (whole.left - box.left) / zoom, (whole.top - box.top) / zoom
        return {
            "background-color": style.backgroundColor,
            "background-image": style.backgroundImage,
            "background-position": f"{left}px {top}px",
            "background-size": f"{whole.width / zoom}px {whole.height / zoom}px",
            "-webkit-background-clip": "text",
        }
