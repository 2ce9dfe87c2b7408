"""Swirl: why motion should follow the clock, and never the count of frames."""

from math import ceil, cos, sin, tau

import mizzle
from gallery import page
from gallery.controls import Range
from gallery.scene import Scene
from mizzle.browser import Element

CONTROLS = [Range("frames", 60, 4, 60, whole=True, unit="a second")]

RINGS, CIRCLES, ARMS = 14, 24, 3
ASSUMED_FRAME = 1 / 60
"""What the second dial takes each frame to last. This is the mistake."""

STYLE = """
.scene-swirl .room { top: 52px; container-type: size }
.scene-swirl .pair { display: flex; height: 100%; align-items: center; justify-content: center;
  gap: 0 6cqw; --size: min(42cqw, 100cqh - 48px) }
@container (orientation: portrait) {
  .scene-swirl .pair { flex-direction: column; gap: 12px; --size: min(88cqw, 50cqh - 44px) }
}
.scene-swirl figure { margin: 0; color: var(--lamp) }
.scene-swirl figure + figure { color: #8fb4f0 }
.scene-swirl .dial { position: relative; width: var(--size); height: var(--size); margin: auto }
.scene-swirl .dial > * { position: absolute }
.scene-swirl .ring { will-change: transform }
.scene-swirl svg { display: block; width: 100%; height: 100%; fill: currentcolor }
.scene-swirl figcaption { margin-top: 8px; color: var(--ink); text-align: center;
  font-style: italic; white-space: nowrap }
.scene-swirl figcaption span { display: inline-block; min-width: 3.6em; color: var(--quiet);
  font-style: normal; font-variant-numeric: tabular-nums; text-align: right }
"""

TICKS = """<circle r="97" fill="none" stroke="#6577a8" stroke-width="2.4" pathLength="60"
  stroke-dasharray=".06 .94" stroke-dashoffset=".03"/>"""
HAND = '<circle cy="-97" r="2.4" fill="#f3eee2"/>'


def ring(k: int) -> str:
    """Circles that swell and brighten towards the head of each arm."""
    radius, circles = 10 + 78 * k / (RINGS - 1), ""
    largest = 0.75 + radius * 0.034
    for n in range(CIRCLES):
        angle, swell = tau * n / CIRCLES, (n % (CIRCLES // ARMS) + 1) * ARMS / CIRCLES
        size = largest * (0.2 + 0.8 * swell**1.5)
        paint = 'fill="#f3eee2"' if swell == 1 else f'fill-opacity="{0.3 + 0.8 * swell:.2f}"'
        x, y = radius * sin(angle), -radius * cos(angle)
        circles += f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{size:.2f}" {paint}/>'
    reach = ceil(radius + largest)
    return layer("ring", circles, reach, reach)


def layer(kind: str, shapes: str, across: int, down: int) -> str:
    """The dial's radius is 100. The browser composites a whole layer, so each is kept small."""
    place = f"inset: {50 - down / 2}% {50 - across / 2}%"
    box = f"{-across} {-down} {2 * across} {2 * down}"
    return f'<div class="{kind}" style="{place}"><svg viewBox="{box}">{shapes}</svg></div>'


class Dial:
    """Rings and a second hand, drawn at the dial's own `time`."""

    def __init__(self, parent: Element, title: str) -> None:
        figure = page.add(parent, "figure")
        face = page.add(figure, "div", class_="dial", aria_hidden="true")
        rings = "".join(map(ring, range(RINGS)))
        face.innerHTML = layer("ticks", TICKS, 100, 100) + rings + layer("ring", HAND, 3, 100)
        *self.rings, self.hand = (each.style for each in face.querySelectorAll(".ring"))
        self.label = page.LiveText(page.add(page.add(figure, "figcaption", title), "span"))
        self.time = 0.0

    def draw(self) -> None:
        for k, style in enumerate(self.rings):
            # Each ring is a little faster than the one outside it, so the arms wind and unwind.
            lead = RINGS - k
            style.transform = f"rotate({(14 * self.time + lead * (self.time - 9)) % 360:.2f}deg)"
        self.hand.transform = f"rotate({6 * self.time % 360:.2f}deg)"
        self.label.set(f"{self.time:.1f} s")


def start(scene: Scene) -> None:
    scene.style(STYLE)
    room = scene.room()
    pair = page.add(room, "div", class_="pair")
    by_clock, by_frame = Dial(pair, "By the clock"), Dial(pair, "By the frame")
    region = mizzle.Region(room)
    region.longest_frame = 60  # The clock counts a slow frame at its full length.
    elapsed = due = 0.0

    def draw() -> None:
        by_clock.draw()
        by_frame.draw()

    @region.on_frame
    def frame(seconds: float) -> None:
        # Imitate a slow machine, by skipping some of the screen's frames.
        nonlocal elapsed, due
        elapsed += seconds
        due += seconds * scene.values["frames"]
        if due < 0.75:
            return
        due = min(due - 1, 0.5)

        by_clock.time = elapsed
        by_frame.time += ASSUMED_FRAME
        draw()

    def line_up(*_: object) -> None:
        by_frame.time = by_clock.time
        draw()

    scene.action("Line up")(line_up)
    region.on_tap(line_up)
    region.on_key(lambda key: line_up() if key == "Enter" else None)
    draw()

    @scene.readout
    def status() -> str:
        late = by_clock.time - by_frame.time
        return "In step" if late < 0.05 else f"Counting frames has lost {late:.1f} s"
