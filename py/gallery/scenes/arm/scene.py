"""Arm: each link is a div inside the one before, so a joint needs only its own angle."""

from math import remainder
from typing import Any

import mizzle
from gallery import page
from gallery.controls import MINUS, Range
from gallery.scene import Scene
from gallery.scenes.arm.kinematics import Arm
from mizzle.browser import Element

CONTROLS = [Range("links", 4, 2, 6, whole=True)]

REACH = 0.45
"""The arm's length, as a share of the room's shorter side."""

# Sizes are in em, and the arm is 10em long.
STYLE = f"""
.scene-arm .room {{ container-type: size; overflow: clip; cursor: crosshair }}
.scene-arm .base {{ position: absolute; left: 50%; top: 50%; font-size: {10 * REACH}cqmin }}
.scene-arm .base *, .scene-arm .link::before, .scene-arm .link::after {{
  position: absolute; box-sizing: border-box }}
.scene-arm .dial {{ inset: -10.5em; width: 21em; height: 21em; fill: none; stroke: #6577a8 }}
.scene-arm .link {{ left: 100%; top: 0; width: var(--length); transform-origin: 0 0 }}
.scene-arm .link::before {{ content: ""; inset: calc(var(--girth) / -2);
  border: .07em solid var(--ground); border-radius: var(--girth);
  background: linear-gradient(var(--ground) 0 0) center / calc(100% - 2.3 * var(--girth)) .07em
    no-repeat currentcolor }}
.scene-arm .link::after {{ content: ""; left: 0; top: 0; translate: -50% -50%; border-radius: 50%;
  width: calc(var(--girth) * .5); height: calc(var(--girth) * .5);
  border: calc(var(--girth) * .14) solid var(--ground); background: var(--lamp) }}
.scene-arm .last::before {{ right: .5em }}
.scene-arm .hand {{ left: calc(100% - 1em); top: -1em; width: 2em; height: 2em;
  fill: none; stroke: var(--ink); stroke-width: 2; stroke-linecap: round }}
.scene-arm .lamp {{ left: -.3em; top: -.3em; width: .6em; height: .6em; border-radius: 50%;
  background: var(--lamp); box-shadow: 0 0 1em .15em #e9c37f77 }}
"""

DIAL = """<svg class="dial" viewBox="-105 -105 210 210">
  <circle r="100" fill="#101933" stroke="#35436b" stroke-width=".4"/>
  <g stroke="#35436b" stroke-width=".3"><circle r="75"/><circle r="50"/><circle r="25"/>
    <path d="M-100 0H100M0-100V100"/></g>
  <circle r="101.2" stroke-width="2.4" pathLength="120" stroke-dasharray=".08 .92"
    stroke-dashoffset=".04"/>
  <circle r="102.4" stroke="#a3b1d4" stroke-width="4.8" pathLength="12"
    stroke-dasharray=".012 .988" stroke-dashoffset=".006"/>
  <circle r="13" fill="#1b2850" stroke-width=".5"/>
  <circle r="10.6" stroke-width="1.3" stroke-linecap="round" pathLength="12"
    stroke-dasharray="0 1"/>
</svg>"""
HAND = '<svg class="hand" viewBox="-10 -10 20 20"><path d="M3.4-4.7A5.8 5.8 0 1 0 3.4 4.7"/></svg>'
COLORS = ["#5a76b0", "#7394d2", "#8fb4f0", "#c5d7f7", "#dfe5ee", "#f3eee2"]


def build(parent: Element, links: int) -> list[Any]:
    """Nest the links, each thinner and paler than the last, and return their styles."""
    parent.replaceChildren()
    styles = []
    for k in range(links):
        along = k / (links - 1)
        color = COLORS[round(along * (len(COLORS) - 1))]
        look = f"--length: {10 / links}em; --girth: {1.45 - 0.75 * along:.2f}em; color: {color}"
        parent = page.add(parent, "div", class_="link", style=look)
        styles.append(parent.style)
    parent.classList.add("last")
    parent.innerHTML = HAND
    return styles


def start(scene: Scene) -> None:
    scene.style(STYLE)
    room = scene.room(gap=0, role="img", aria_label="A jointed arm reaches for a lamp.")
    base = page.add(room, "div", class_="base")
    base.innerHTML = DIAL
    shoulder, lamp = page.add(base, "div"), page.add(base, "div", class_="lamp")
    region = mizzle.Region(room, touch="capture")

    target = 0.68 - 0.3j
    arm, links = Arm(scene.values["links"], target), build(shoulder, scene.values["links"])

    def draw() -> None:
        lamp.style.transform = f"translate({10 * target.real:.3f}em, {10 * target.imag:.3f}em)"
        for style, angle in zip(links, arm.angles, strict=True):
            style.transform = f"rotate({angle:.3f}deg)"

    def move(seconds: float) -> bool:
        return arm.reach(target, seconds)

    def layout() -> tuple[complex, float]:
        """Where the shoulder is and how long the arm is, in pixels."""
        return complex(region.width, region.height) / 2, REACH * min(region.width, region.height)

    @region.on_point
    def aim(x: float, y: float) -> None:
        nonlocal target
        middle, length = layout()
        target = (complex(x, y) - middle) / length
        region.until_still(move)

    @region.on_resize
    def start_keys_at_lamp(*_: float) -> None:
        middle, length = layout()
        at = middle + target * length
        region.pointer.place(at.real, at.imag)

    @scene.on_change
    def adjust(_: str, count: int) -> None:
        nonlocal arm, links
        arm, links = Arm(count, target), build(shoulder, count)
        draw()

    region.on_key(region.pointer.steer)
    region.on_draw(draw)
    start_keys_at_lamp(0, 0)

    @scene.readout
    def status() -> str:
        first, elbow = (round(remainder(angle, 360)) for angle in arm.angles[:2])
        text = f"Shoulder {first}° · elbow{'s' if arm.links > 2 else ''} {abs(elbow)}°"
        return text.replace("-", MINUS) + (" · out of reach" if abs(target) > 1 else "")
