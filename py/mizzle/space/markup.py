"""The frame of a standalone SVG file, which both painters write."""

import re
from html import escape

from mizzle.space import values
from mizzle.space.values import Color, packed
from mizzle.space.vectors import Vector

NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def svg_file(
    size: tuple[float, float],
    attributes: str,
    elements: list[str],
    background: Color | None,
    title: str | None,
) -> str:
    width, height = (f"{side:g}" for side in size)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" {attributes}>'
    ]
    if title is not None:
        parts.append(f"<title>{xml_text(values.text('title', title))}</title>")
    if background is not None:
        fill = css_color(values.rgb("background", background))
        parts.append(f'<rect width="{width}" height="{height}" fill="{fill}"/>')
    return "\n".join([*parts, *elements, "</svg>\n"])


def css_color(rgb: Vector) -> str:
    return f"#{packed(rgb):06x}"


def xml_text(text: str) -> str:
    return escape(NOT_XML.sub("\ufffd", text))
