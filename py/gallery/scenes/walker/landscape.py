"""The scrolling landscape. Needs no browser.

Each layer is a tile drawn twice, which slides by its own width and starts again. Drawings are in
centimetres, with y downward from the line that the feet tread.
"""

import math
import random

from gallery.scenes.walker.gait import SPEED

TILE = 1200  # The walker starts in the middle of it.

STYLE = f"""
.layer {{ position: absolute; left: {-TILE / 200}em; width: {TILE / 50}em;
          animation: pass linear infinite; }}
.layer svg {{ display: block; width: 100%; height: 100%; }}
.layer text {{ font-size: 9.5px; font-style: italic; text-anchor: middle; fill: var(--ink);
               text-rendering: geometricPrecision; }}
@keyframes pass {{ to {{ transform: translateX(-50%); }} }}
"""


def markup() -> str:
    """The layers, from far to near. Each scrolls at a share of the road's speed."""
    return "".join(
        [
            _layer("clouds", 0.06, -300, -130, _clouds()),
            _layer("horizon", 0.03, -130, 0, _hill(96, 17, 3, "#293a6b")),
            _layer("downs", 0.12, -110, 0, _hill(64, 12, 4, "#1e2d58") + _cottages()),
            _layer("fields", 0.35, -140, 0, _hill(34, 5, 5, "#141f42") + _poplars()),
            _layer("signs", 0.8, -140, -10, _signs()),
            _layer("road", 1, -24, 36, _verge()),
        ]
    )


def _layer(name: str, parallax: float, top: int, bottom: int, tile: str) -> str:
    seconds = TILE / (SPEED * parallax)
    style = f"top:{top / 100}em;height:{(bottom - top) / 100}em;animation-duration:{seconds}s"
    return (
        f'<div class="layer {name}" style="{style}">'
        f'<svg viewBox="0 {top} {2 * TILE} {bottom - top}" preserveAspectRatio="none">'
        f'{tile}<g transform="translate({TILE})">{tile}</g></svg></div>'
    )


def _ridge(x: float, height: float, swell: float, crests: int) -> float:
    angle = math.tau * x / TILE
    return -height - swell * (math.sin(crests * angle + 2) + 0.45 * math.sin(7 * angle + crests))


def _hill(height: float, swell: float, crests: int, color: str) -> str:
    # It runs a little past the tile's end, so that no seam shows.
    line = " ".join(f"{x} {_ridge(x, height, swell, crests):.1f}" for x in range(0, TILE + 9, 4))
    return f'<path fill="{color}" d="M0 -10 {line}V-10Z"/>'


def _cottages() -> str:
    return "".join(
        f'<g transform="translate({x} {_ridge(x, 64, 12, 4) + 3:.1f})">'
        '<path fill="#1e2d58" d="M-9 6V-10l4-6h7v-3h2.5v3H6l4 6V6Z"/>'
        '<path fill="var(--lamp)" d="M-5-8h2.4v3H-5ZM2-8h2.4v3H2Z"/></g>'
        for x in (170, 450, 676, 965)
    )


def _poplars() -> str:
    trees = [(70, 7), (96, 9), (270, 8), (296, 10), (320, 7), (500, 8), (523, 6), (820, 7)]
    trees += [(846, 10), (873, 8), (1060, 9)]
    return "".join(
        f'<path fill="#141f42" transform="translate({x} -26) scale({size / 10})" '
        'd="M-1.2 0V-20C-19-24-11-78 0-104 11-78 19-24 1.2-20V0Z"/>'
        for x, size in trees
    )


def _clouds() -> str:
    places = [(70, -185, 1), (240, -160, 0.6), (415, -180, 0.9), (545, -262, 0.8), (535, -168, 0.5)]
    places += [(818, -156, 0.7), (700, -238, 0.5), (960, -195, 0.7), (1110, -170, 1)]
    return "".join(
        f'<path fill="#2b3b69" transform="translate({x} {y}) scale({size})" d="M-52 0a5 5 0 0 1 '
        '0-10h10a12 12 0 0 1 17-9 18 18 0 0 1 34-1 12 12 0 0 1 19 10h20a5 5 0 0 1 0 10Z"/>'
        for x, y, size in places
    )


def _signs() -> str:
    fence = "".join(f"M{x} -10v-27h2.4v27Z" for x in range(20, TILE, 50))
    signs = [(96, "Downpour 12"), (396, "Drizzle 3"), (746, "Mizzle ½")]
    return f'<path fill="#2f4070" d="{fence}M0-31h{TILE}v.7H0ZM0-21h{TILE}v.7H0Z"/>' + "".join(
        f'<g transform="translate({x})"><path fill="#5f75ab" d="M-1.6-10V-122l1.6-3 1.6 3V-10Z"/>'
        '<path fill="var(--panel)" stroke="var(--quiet)" stroke-width=".7" '
        f'd="M-33-117H31l9 9-9 9H-33Z"/><text y="-104.8">{words}</text></g>'
        for x, words in signs
    )


def _verge() -> str:
    """Grass and pebbles, by which the eye sees that a planted foot stays put."""
    chance = random.Random(1)
    tufts = "".join(
        f"M{x + chance.randrange(50)} -10q-1-5-4-8 4 2 5.5 6 0-6 2-10 .5 5 .5 10 2-4 5-5-3 3-3 7Z"
        for x in range(10, TILE - 60, 70)
    )
    pebbles = "".join(
        f"M{x + chance.randrange(12)} {chance.uniform(-7, 22):.1f}h{chance.uniform(0.5, 5):.1f}"
        for x in range(2, TILE - 18, 13)
    )
    return (
        f'<path fill="#46598f" d="{tufts}"/>'
        f'<path stroke="#46598f" stroke-linecap="round" d="{pebbles}"/>'
    )
