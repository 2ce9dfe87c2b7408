"""Motion: a workbench for `mizzle.motion`. Python works each curve out once; CSS plays it."""

from collections.abc import Callable, Iterable
from itertools import islice, pairwise
from math import ceil, cos, tau

import mizzle
from gallery import page
from gallery.controls import Range, Text
from gallery.scene import Scene
from gallery.scenes.motion.plots import SECONDS, STYLE, Plot, panel
from mizzle.browser import Element
from mizzle.motion import EASINGS, integrate, snap, towards, wave
from mizzle.physics import Drag

PAGE_WIDTH = 140
CUSTOM_EASING = "cubic-bezier(.7, -.5, .2, 1.5)"
CONTROLS = [
    Range("duration", 0.8, 0.2, 2, step=0.05, unit="s"),
    Range("bounce", 0.7, 0, 0.9, step=0.05),
    Range("step", 50, 5, 200, step=5, unit="ms"),
    Text("easing", CUSTOM_EASING, prompt=CUSTOM_EASING, longest=2000, check=mizzle.easing),
]


def start(scene: Scene) -> None:
    scene.style(STYLE)
    sheet = page.add(scene.element, "div", class_="sheet", tabindex=0, data_keys="")
    scene.keep_clear(sheet)
    panels = page.add(sheet, "div", class_="panels")
    own_easing(scene, panels)
    springs(scene, panels)
    waves(panels)
    integrators(scene, panels)
    tether(scene, panels)
    lists(panels)
    easings(sheet)
    mizzle.Playback(sheet)


def watch(scene: Scene, plot: Plot, draw: Callable[..., None], *names: str) -> None:
    """Call `draw` with these controls' values: now, and whenever one of them moves."""

    @scene.on_change
    def adjust(name: str, _value: object) -> None:
        if name in names:
            draw(*(scene.values[each] for each in names))
            plot.reveal()

    draw(*(scene.values[each] for each in names))


def own_easing(scene: Scene, parent: Element) -> None:
    plot = Plot(panel(parent, "Your easing", {"lamp": "type it in the controls"}))

    def draw(spec: str) -> None:
        plot.draw("lamp", spec)
        plot.fit(spec)

    watch(scene, plot, draw, "easing")


def springs(scene: Scene, parent: Element) -> None:
    plot = Plot(panel(parent, "Springs", {"lamp": "under", "ink": "critical", "rain": "over"}))

    def trace(color: str, spring: mizzle.Spring) -> None:
        motion = spring.motion(0, 0.6, precision=0.001)
        plot.draw(color, lambda t: motion.at(t * SECONDS)[0])

    def draw(duration: float, bounce: float) -> None:
        trace("rain", mizzle.Spring(duration, bounce=-0.6))
        trace("ink", mizzle.Spring(duration))
        trace("lamp", mizzle.Spring(duration, bounce))

    watch(scene, plot, draw, "duration", "bounce")


def waves(parent: Element) -> None:
    plot = Plot(panel(parent, "Waves", {"rain": "sine", "rose": "heartbeat", "lamp": "towards"}))
    sine, heart, target = wave("sine", 1), wave("heartbeat", 1), wave("square", 1.5)

    def chase(seconds: float) -> float:
        """Ease from the square wave's previous level towards its present one."""
        return towards(-target(seconds), target(seconds), half_life=0.09, seconds=seconds % 0.75)

    plot.draw("rain", lambda t: 0.87 + 0.13 * sine(t * SECONDS))
    plot.draw("rose", lambda t: 0.37 + 0.26 * heart(t * SECONDS))
    plot.draw("faint", lambda t: 0.13 + 0.13 * target(t * SECONDS))
    plot.draw("lamp", lambda t: 0.13 + 0.13 * chase(t * SECONDS))


def integrators(scene: Scene, parent: Element) -> None:
    """A weight on a spring with no friction should swing for ever, and no further each time."""
    legend = {"rose": "Euler", "rain": "semi-implicit", "lamp": "Verlet", "faint": "exact"}
    plot = Plot(panel(parent, "Integrators", legend))
    frequency, swing = 0.7 * tau, 0.2

    def trace(color: str, method: str, step: float) -> None:
        states = integrate(lambda x: -(frequency**2) * x, swing, step=step, method=method)
        count = ceil(SECONDS / step) + 1
        stops = (
            f"{0.5 + min(max(x, -2), 2)} {k * step / SECONDS:%}"
            for k, (x, _) in enumerate(islice(states, count))
        )
        plot.draw(color, f"linear({', '.join(stops)})")

    def draw(milliseconds: float) -> None:
        for color, method in (("rose", "euler"), ("rain", "semi-implicit"), ("lamp", "verlet")):
            trace(color, method, milliseconds / 1000)

    plot.draw("faint", lambda t: 0.5 + swing * cos(frequency * t * SECONDS))
    watch(scene, plot, draw, "step")


def tether(scene: Scene, parent: Element) -> None:
    frame = panel(parent, "Tether", {"lamp": "drag the ring"})
    ring = page.add(frame, "div", class_="ring", role="group", aria_label="The tether's ring")
    stage = mizzle.Stage(frame, gravity=900, rate=180)
    stage.apply(Drag(2))
    stage.walls(bounce=0.2)
    beads = [
        stage.add(letter, stage.width * (0.2 + k / 30), 24, size=14)
        for k, letter in enumerate("•at·the·end·of·my·•")
    ]
    for a, b in pairwise(beads):
        stage.link(a, b, 10.5)
    peg, end = beads[0], beads[-1]
    peg.particles.iterations = 5  # Short steps keep a rope taut better than many passes do.
    peg.pinned = end.pinned = True
    peg.color = end.color = "#e9c37f"

    card: mizzle.Card | None = None

    def tie(*_: float) -> None:
        """Put the rope's ends at the peg and the ring, which a resize may have pushed inside."""
        dx, dy = (card.rest_x, card.rest_y) if card else (0, 0)
        peg.x, end.x, end.y = 0.2 * stage.width, 0.8 * stage.width + dx, 24 + dy
        if not scene.playing:  # It is redrawn where it would hang.
            stage.skip(0.25)

    def pull(drag: mizzle.Card) -> None:
        nonlocal card
        card = drag
        tie()

    stage.on_resize(tie)
    stage.on_hold(lambda: stage.skip(3))
    mizzle.draggable(ring, bounds=frame, inertia=False, on_drag=pull, on_drop=pull)


def lists(parent: Element) -> None:
    frame = panel(parent, "Lists", {"rain": "flick to coast", "lamp": "or to turn a page"})
    frame.classList.add("lanes")

    def strip(color: str, label: str, items: Iterable[str], width: int) -> Element:
        lane = page.add(frame, "div", class_="lane")
        row = page.add(lane, "div", class_=f"strip {color}", role="group", aria_label=label)
        for item in items:
            page.add(row, "span", item, style=f"width: {width - 4}px")
        return row

    letters = strip("rain", "A list that coasts", "abcdefghijklmnopqrstuvwxyz", 44)
    # The rail bounds the drag: the strip may move by its own length, either way.
    room = f"inset: 0 calc(100% - {26 * 44}px)"
    rail = page.add(letters.parentElement, "div", class_="rail", style=room)
    mizzle.draggable(letters, axis="x", bounds=rail)

    words = strip(
        "lamp", "A list of pages", ["mist", "mizzle", "drizzle", "shower", "rain"], PAGE_WIDTH
    )

    def one_page_at_most(drag: mizzle.Card) -> None:
        pager.snap = [snap(drag.x, PAGE_WIDTH) + turn * PAGE_WIDTH for turn in (-1, 0, 1)]

    pager = mizzle.draggable(
        words, axis="x", bounds=(-4 * PAGE_WIDTH, 0, 0, 0), on_grab=one_page_at_most
    )


def easings(parent: Element) -> None:
    grid = page.add(parent, "div", class_="easings")
    for name in ("steps(5)", *EASINGS):
        figure = page.add(grid, "figure")
        Plot(figure).draw("rain", name)
        page.add(figure, "figcaption", name)
