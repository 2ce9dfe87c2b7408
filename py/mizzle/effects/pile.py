"""The page's own elements drop into a box, and can be thrown about."""

from contextlib import ExitStack
from math import hypot, sqrt
from typing import Any

from mizzle import Body, Handle, ReducedMotion, Setting, Stage, browser, checks
from mizzle.browser import Element, Target
from mizzle.effects.refit import refit

LOOSENESS = 1.9
"""The room that a heap takes, as a multiple of its elements' own area."""

SEEN = "0px 0px -15% 0px"
"""They drop once the box is this far into the viewport, or else all in it."""

LONGEST_SETTLING = 12


@checks.options
def pile(
    target: Target,
    *,
    inside: Target = None,
    gravity: float = 1400,
    bounce: float = 0.2,
    friction: float = 0.5,
    grab: bool = True,
    seed: int | str | None = None,
    reduced_motion: ReducedMotion = "respect",
) -> "Pile":
    """Drop every match into a box as that comes into view: their parent, unless `inside` says."""
    elements = browser.find_all("target", target)
    heap = Pile(reduced_motion=reduced_motion)
    with heap.starting():
        heap.gravity, heap.bounce, heap.friction, heap.grab = gravity, bounce, friction, grab
        if elements:
            box = (
                elements[0].parentElement if inside is None else browser.find_one("inside", inside)
            )
            if not box or any(each.contains(box) for each in elements):
                raise ValueError("target must not be the box that it drops into, or contain it")
            heap._begin(Stage(box, seed=seed), elements)
        else:
            heap.stop()
    return heap


class Pile(Handle):
    """The handle of `pile`."""

    stage: Stage
    gravity = Setting(checks.number(20, 5000))
    bounce = Setting(checks.fraction)
    friction = Setting(checks.number(0, 10))
    grab = Setting(checks.flag)

    @property
    def bodies(self) -> list[Body]:
        """One for each element."""
        return self.stage.bodies if self.stage else []

    def _begin(self, stage: Stage, elements: list[Element]) -> None:
        self._walls = self.play_on(stage).walls(top=False)
        self._room = self.undo.enter_context(ExitStack())
        self._waiting = self.undo.enter_context(ExitStack())
        self._dropped = False
        self._planks: set[Body] = set()
        for body in stage.adopt_all(elements, pinned=True):
            body.mass = sqrt(max(1, _area(body)))  # So that a large one does not crush the rest.
        self.bodies[0].particles.removed.connect(self._lose, self.undo)
        self._hands = stage.grab()
        if box := stage.surface.target:
            if browser.window().getComputedStyle(box).overflow == "visible":
                browser.borrow(self.undo, box, overflow="clip")
                browser.print_with(self.undo, box, overflow="")
            browser.observer(self._waiting, "Intersection", self._crossed, rootMargin=SEEN).observe(
                box
            )
            browser.observer(self._waiting, "Intersection", self._whole, threshold=0.9).observe(box)
            browser.listen(self._waiting, box, "focusin", lambda _: self._drop())
        self._make_room()
        self._size = (stage.width, stage.height)
        self._walls.height = stage.height
        self._level_planks()
        self._line_up()
        self.changed.connect(self._changed)()
        stage.on_resize(self._resized)
        stage.on_hold(self._settle)
        if not box:
            self._drop()

    def _changed(self, _name: str = "") -> None:
        self.stage.gravity = self.gravity
        self.stage.contacts(friction=self.friction, bounce=self.bounce)
        (self._hands.resume if self.grab else self._hands.pause)()

    def _lose(self, _body: int) -> None:
        """The page, or another effect, has taken back an element."""
        if not self.bodies:
            self.stop()

    def _make_room(self) -> None:
        """A box that only just holds its elements in rows would cut the top off their heap."""
        stage, box = self.stage, self.stage.surface.target
        self._room.close()
        stage.surface.measure()
        if box and stage.surface.width:
            sides = [2 * _reach(body) for body in self.bodies]
            needed = (
                LOOSENESS * sum(map(_area, self.bodies)) / stage.surface.width
                + max(sides, default=0) / 2
            )
            if needed > stage.surface.height:
                own = browser.window().getComputedStyle(box).minHeight
                browser.print_with(self._room, box, min_height=own)
                browser.borrow(self._room, box, min_height=f"{needed:.0f}px")
                stage.surface.measure()

    def _level_planks(self) -> None:
        """What is long enough to wedge between the walls stays level, and slides down them."""
        planks = {body for body in self.bodies if _diagonal(body) > self.stage.width - 2 > 0}
        for body in self._planks.intersection(self.bodies) - planks:
            body.rotate, body.friction = True, None
        for body in planks - self._planks:
            body.rotate, body.friction, body.angle, body.spin = False, 0, 0, 0
        self._planks = planks

    def _line_up(self) -> None:
        """In loose rows above the box, so that they arrive one after another."""
        width, uniform = self.stage.width, self.stage.random.uniform
        bodies = self.bodies
        self.stage.random.shuffle(bodies)
        x, floor, tallest = 0.0, -4.0, 0.0
        for body in bodies:
            half = min(_reach(body), width / 2)
            gap = uniform(0, half)
            if x + gap + 2 * half > width:
                x, floor, tallest, gap = (
                    0.0,
                    floor - tallest,
                    0.0,
                    uniform(0, min(half, width - 2 * half)),
                )
            body.angle = 0 if body in self._planks else uniform(-20, 20)
            height = 2 * body.particles.reach(body.index, 0, 1)
            lift = uniform(0, height)
            body.x, body.y = x + gap + half, floor - lift - height / 2
            x, tallest = x + gap + 2 * half, max(tallest, height + lift)

    def _crossed(self, entries: Any) -> None:
        if entries[-1].isIntersecting:
            self._drop()

    def _whole(self, entries: Any) -> None:
        if entries[-1].intersectionRatio >= 0.9:
            self._drop()

    def _drop(self) -> None:
        self._waiting.close()
        if not self._dropped:
            self._dropped = True
            for body in self.bodies:
                body.pinned = False
                body.spin = 0 if body in self._planks else self.stage.random.uniform(-40, 40)

    def _settle(self) -> None:
        self._drop()
        self.stage.wake()
        for _ in range(2 * LONGEST_SETTLING):
            if not self.stage.world.resting:
                self.stage.skip(0.5)

    def _resized(self, *_: float) -> None:
        stage = self.stage
        old_width, old_height = self._size
        if stage.width != old_width:
            self._make_room()
            self._walls.height = stage.height
        self._level_planks()
        if not self._dropped or not old_width:
            self._line_up()
        elif self.bodies:
            refit(self.bodies[0].particles, (old_width, old_height), (stage.width, stage.height))
        self._size = (stage.width, stage.height)
        if self.held:
            self._settle()


def _reach(body: Body) -> float:
    return body.outline.radius + max(body.outline.half_width, body.outline.half_height)


def _diagonal(body: Body) -> float:
    return 2 * (body.outline.radius + hypot(body.outline.half_width, body.outline.half_height))


def _area(body: Body) -> float:
    radius, across, down, _, _ = body.outline
    return 4 * (across + radius) * (down + radius)
