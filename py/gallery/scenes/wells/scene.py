"""Wells: attractors hold sentences and dust in orbit, until a visitor adds one more."""

from math import dist

import mizzle
from gallery import page
from gallery.controls import Choice, Seed, Toggle
from gallery.scene import Scene
from gallery.scenes.wells.orbits import SKIES, Point, Well, predict_path
from gallery.scenes.wells.sky import Sky

CONTROLS = [
    Choice("sky", "orrery", options=list(SKIES)),
    Toggle("drag", default=False),
    Toggle("collide", default=False),
    Seed(),
]

STYLE = """
.scene-wells .room { overflow: hidden; cursor: crosshair; }
.well { position: absolute; width: 6em; height: 6em; margin: -3em;
        background: radial-gradient(closest-side, #04070f calc(1em - 2px), #fff3d6 calc(1em - 1px),
          #e9c37f 1em, #e9b36f80 calc(1em + 2px), #d9925f38 1.3em, #8a6a9f1c 1.9em, #35436b00); }
.guide { position: absolute; width: 100%; height: 100%; z-index: 1; fill: none;
         stroke: var(--lamp); stroke-linecap: round; }
.course { stroke: var(--ink); stroke-width: 2; stroke-dasharray: 0 7; }
"""
GUIDE = '<svg class="guide" aria-hidden="true"><path class="course"/><path class="aim"/></svg>'

STRIDE = 16
TAP_DISTANCE = 10
"""A press that moves no further than this is a tap. One this near a well hits it."""


class Launcher:
    """What a press, a drag and a tap do, whether they come from a pointer or from the keys."""

    def __init__(self, sky: Sky) -> None:
        self.sky = sky
        self.course, self.aim = sky.room.querySelectorAll(".guide path")
        self.cursor = sky.stage.cursor(stride=STRIDE)
        self.cursor.place(sky.stage.width / 4, sky.stage.height / 2)
        self.cursor.on_move(lambda *_: self.follow())
        self.cursor.on_hide(self.cancel)
        self.start: Point | None = None
        self.well: Well | None = None
        self.dragged = False

    @property
    def at(self) -> Point:
        return self.cursor.x, self.cursor.y

    def press(self, x: float, y: float) -> None:
        self.cursor.place(x, y)
        self.start, self.well, self.dragged = (x, y), self.well_at(x, y), False
        self.draw()

    def move(self, dx: float, dy: float) -> None:
        self.cursor.place(self.cursor.x + dx, self.cursor.y + dy)
        self.follow()

    def follow(self) -> None:
        if self.start:
            self.dragged = self.dragged or dist(self.start, self.at) > TAP_DISTANCE
            if self.dragged and (well := self.well) and well in self.sky.wells:
                self.sky.place_well(well, well.x, well.y, well.distance(*self.at))
        self.draw()

    def release(self) -> None:
        if launch := self.launch():
            self.sky.launch(*launch)
        self.cancel()

    def cancel(self) -> None:
        self.start = None
        self.draw()

    def tap(self, x: float, y: float) -> None:
        if self.dragged:  # A drag that came back to where it began.
            return
        if well := self.well_at(x, y):
            self.sky.remove_well(well)
        else:
            self.sky.add_well(Well(x, y))

    def well_at(self, x: float, y: float) -> Well | None:
        well = self.sky.nearest(x, y)
        return well if well and well.distance(x, y) <= well.size + TAP_DISTANCE else None

    def launch(self) -> tuple[Point, Point] | None:
        """The place and velocity being aimed: the drag is one second's flight."""
        if self.start and self.dragged and not self.well:
            return self.start, (self.at[0] - self.start[0], self.at[1] - self.start[1])
        return None

    def draw(self) -> None:
        x, y = self.at
        aim = f"M{x - 9} {y}h18m-9 -9v18" if self.cursor.shown else ""
        course = ""
        if self.start and not self.well:
            aim += f"M{self.start[0]} {self.start[1]}m-4 0a4 4 0 1 0 0 -0.01m4 0L{x} {y}"
        if launch := self.launch():
            path = predict_path(
                self.sky.forces, self.sky.surfaces, *launch, self.sky.comets.size / 2
            )
            course = "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in path)
        self.aim.setAttribute("d", aim)
        self.course.setAttribute("d", course)


def start(scene: Scene) -> None:
    scene.style(STYLE)
    label = "Letters and dust in orbit. Arrow keys move a cursor; Enter presses and lets go."
    room = scene.room(role="img", aria_label=label)
    room.innerHTML = GUIDE
    stage = mizzle.Stage(room, touch="capture", seed=scene.values["seed"])
    sky = Sky(stage, room, scene.values)
    sky.reset()
    launcher = Launcher(sky)
    added = False

    @scene.action("Add 200")
    def add_many() -> None:
        nonlocal added
        added = True
        sky.scatter(200)

    scene.action("Start again")(sky.reset)
    stage.on_drag(lambda gesture: launcher.move(gesture.dx, gesture.dy))
    stage.on_release(lambda gesture: launcher.cancel() if gesture.cancelled else launcher.release())
    stage.on_tap(launcher.tap)

    @stage.on_press
    def press(gesture: mizzle.Gesture) -> None:
        launcher.cursor.shown = False
        launcher.press(gesture.x, gesture.y)

    @stage.on_key
    def use_keys(key: str) -> bool:
        if key != "Enter":
            return False
        launcher.cursor.shown = True
        if launcher.start:
            launcher.release()
            launcher.tap(*launcher.at)
        else:
            launcher.press(*launcher.at)
        return True

    @stage.on_resize
    def refit(old_width: float, old_height: float) -> None:
        # The room finds its size only as the caption is laid out, in the first frames.
        if stage.time < 0.3 and sky.wells and not added:
            sky.reset()
        elif old_width and old_height:
            sky.refit(old_width, old_height)
        launcher.draw()

    @scene.on_change
    def adjust(name: str, _value: object) -> None:
        if name == "sky":
            sky.reset()
        sky.update_forces()

    @scene.readout
    def status() -> str:
        counts = page.plural(sky.count, "particle"), page.plural(len(sky.wells), "well")
        return " · ".join([*counts, scene.frame_rate(stage)])
