"""The stage: a part of the page with particles, forces and colliders on it."""

import functools
from collections.abc import Sequence
from math import cos, radians, sin
from typing import TYPE_CHECKING, Literal, TypeVar

from mizzle import checks
from mizzle.browser import page
from mizzle.browser.page import Target
from mizzle.browser.surface import check_opaque
from mizzle.browser.text import LETTERS
from mizzle.physics import Field, Link, Particles, Rule, Walls, World
from mizzle.physics.forces import Acceleration
from mizzle.region import Depth, Region, Seed, Touch
from mizzle.render.sniffer import Path, Sniffer, Transform
from mizzle.runtime.loop import loop
from mizzle.runtime.preference import ReducedMotion
from mizzle.settings import Setting, Tunable
from mizzle.stage.bodies import Bodies, Body, TextBody, check_looks, checked_state
from mizzle.stage.swarm import Swarm
from mizzle.stage.umbrella import Umbrella

if TYPE_CHECKING:
    from mizzle.physics import Contacts
    from mizzle.stage.cloth import Cloth
    from mizzle.stage.obstacles import Obstacles
    from mizzle.stage.threads import Threads

R = TypeVar("R", bound=Rule)
A = TypeVar("A", bound=Acceleration)


class Stage(Region):
    """A region with a `world` in it, stepped `rate` times a second. `gravity` is in px/s²."""

    gravity = Setting(checks.real)
    lean = Setting(checks.real)
    """Degrees by which gravity is turned from straight down, towards the right."""
    world: World
    background: str | None

    @checks.options
    def __init__(
        self,
        target: Target = None,
        *,
        gravity: float = 0,
        rate: int = 60,
        seed: Seed = None,
        layer: Depth = "over",
        background: str | None = None,
        touch: Touch = "scroll",
        transform: Transform | None = None,
        reduced_motion: ReducedMotion = "respect",
    ) -> None:
        self.gravity, self.lean, self.world = gravity, 0, World(rate)
        transform = checks.one_of(None, "2d", "3d")("transform", transform)
        self.background = page.optional_color("background", background)
        if background and layer == "over":
            raise ValueError("background needs layer='behind': over content it would hide it")
        self._behind = -2 if background else -1  # What paints a background lies under the rest.
        self._umbrellas: list[Umbrella] = []
        self._contacts: list[Contacts] = []
        super().__init__(target, seed=seed, layer=layer, touch=touch, reduced_motion=reduced_motion)
        with self.starting():
            if self.background:
                check_opaque(self.surface.root, self.background)
        self.stage = self
        self._sniffer = Sniffer(transform, opaque=bool(background))
        self.world.forces.append(self._fall)
        self.changed.connect(self.wake)
        self.on_resize(lambda *_: self.wake())
        self.undo.callback(self.world.sets.clear)  # A force may stop it with steps still to go.

    @property
    def time(self) -> float:
        """Seconds simulated so far."""
        return self.world.time

    @property
    def path(self) -> Path:
        """How it is being drawn."""
        return self._sniffer.path

    def skip(self, seconds: float) -> None:
        """Simulate up to a minute at once, and draw only the end."""
        self.world.run(round(checks.number(0, 60)("seconds", seconds) / self.world.dt))
        self.redraw()

    def wake(self, _changed: str = "") -> None:
        """Step again, if the stage has come to rest. Mizzle's own settings do this themselves."""
        self.world.wake()
        self.redraw()

    @checks.options
    def add(
        self,
        text: str,
        x: float | None = None,
        y: float | None = None,
        *,
        vx: float = 0,
        vy: float = 0,
        size: float = 32,
        color: str | None = None,
        angle: float = 0,
        spin: float = 0,
        mass: float = 1,
        pinned: bool = False,
    ) -> TextBody:
        """Add one piece of text as a body, in the middle unless `x` and `y` are given."""
        self.check_alive()
        checks.flag("pinned", pinned)
        x = self.width / 2 if x is None else x
        y = self.height / 2 if y is None else y
        check_looks(text, size, color)
        state = checked_state(x=x, y=y, vx=vx, vy=vy, angle=angle, spin=spin, mass=mass)
        body = self._bodies.add(text, size, color, state)
        body.pinned = pinned
        return body

    @checks.options
    def adopt(
        self,
        element: Target,
        *,
        vx: float = 0,
        vy: float = 0,
        spin: float = 0,
        mass: float = 1,
        pinned: bool = False,
    ) -> Body:
        """Make a body of the first element that matches. It stays where it is in the DOM."""
        self.check_alive()
        checks.flag("pinned", pinned)
        found = page.find_one("element", element)
        if found.contains(self.surface.root):
            raise ValueError("element must not be the stage's own target, or contain it")
        state = checked_state(x=0, y=0, vx=vx, vy=vy, spin=spin, mass=mass)
        body = self._bodies.adopt(found, state)
        body.pinned = pinned
        return body

    @checks.options
    def link(self, a: Body, b: Body, length: float | None = None, stiffness: float = 1) -> Link:
        """Hold two bodies `length` apart, or as far apart as they are now."""
        self.check_alive()
        for name, body in (("a", a), ("b", b)):
            if not isinstance(body, Body) or body.particles not in self.world.sets:
                raise checks.refusal(TypeError, name, "a body of this stage", body)
            if body.removed:
                raise ValueError(f"{name} must be a body of this stage, and has been removed")
        return self._follow(self._bodies.links.add(a.index, b.index, length, stiffness))

    @checks.options
    def threads(self, color: str | None = None, width: float = 1) -> "Threads":
        """Draw the links between the bodies."""
        from mizzle.stage.threads import Threads

        self.check_alive()
        return Threads(self, self._bodies.particles, self._bodies.links, color, width)

    @checks.options
    def cloth(
        self,
        text: str = LETTERS,
        *,
        columns: int = 15,
        rows: int = 10,
        show: Literal["both", "points", "links"] = "both",
        color: str | None = None,
        link_color: str | None = None,
        pin_color: str | None = None,
    ) -> "Cloth":
        """Hang a net of the letters of `text` from three pins. It keeps to the stage's size."""
        from mizzle.stage.cloth import Cloth

        self.check_alive()
        return Cloth(self, text, columns, rows, show, (color, link_color, pin_color))

    @checks.options
    def swarm(
        self,
        text: str = LETTERS,
        *,
        count: int = 500,
        size: float = 16,
        color: str | Sequence[str] | None = None,
        scale: float | Sequence[float] = 1,
        opacity: float | Sequence[float] = 1,
        class_name: str = "mizzle-particle",
    ) -> Swarm:
        """Make room for `count` particles, drawn as pooled glyphs of `text`.

        A list for `color`, `scale` or `opacity` is passed through over each particle's life.
        """
        self.check_alive()
        return Swarm(self, text, count, size, color, scale, opacity, class_name)

    def force(self, function: A) -> A:
        """Accelerate every particle by `function(x, y, vx, vy)`, which returns `(ax, ay)`."""
        self.apply(Field(function))
        return function

    def apply(self, force: R) -> R:
        """Add a force that takes a whole set at once: `force(particles, dt)`."""
        self.world.forces.append(_rule_check("force", force))
        return self._follow(force)

    def constrain(self, constraint: R) -> R:
        """Add a collider, or any `constraint(particles, dt)` that corrects positions."""
        self.world.constraints.append(_rule_check("constraint", constraint))
        return self._follow(constraint)

    def discard(self, rule: object) -> None:
        """Take away a force or collider, if it is there."""
        if rule in self._contacts:
            self._contacts.pop(self._contacts.index(rule)).detach()
        elif isinstance(rule, Umbrella) and rule in self._umbrellas:
            rule.radius = 0
        for rules in (self.world.forces, self.world.constraints):
            rules[:] = [r for r in rules if rule not in (r, getattr(r, "function", r))]
        self.wake()

    @checks.options
    def walls(self, *, bounce: float = 0.5, friction: float = 0.05, top: bool = True) -> Walls:
        """Keep particles inside the stage, whatever its size."""
        walls = Walls(self.width, self.height, bounce=bounce, friction=friction, top=top)

        @self.on_resize
        def fit(*_: float) -> None:
            walls.width, walls.height = self.width, self.height

        return self.constrain(walls)

    @checks.options
    def obstacles(
        self, onto: Target, *, bounce: float = 0.3, friction: float = 0.05
    ) -> "Obstacles":
        """Make every match solid, and follow them as the page scrolls and changes."""
        from mizzle.stage.obstacles import Obstacles  # Only a page with obstacles loads this.

        self.check_alive()
        return self.constrain(Obstacles(self, onto, bounce=bounce, friction=friction))

    @checks.options
    def contacts(
        self, swarm: Swarm | None = None, *, friction: float = 0.6, bounce: float = 0.1
    ) -> "Contacts":
        """Make the stage's bodies, or a swarm's particles, solid to each other."""
        from mizzle.physics import Contacts

        self.check_alive()
        if not (swarm is None or (isinstance(swarm, Swarm) and swarm.particles in self.world.sets)):
            raise checks.refusal(TypeError, "swarm", "a swarm of this stage, or None", swarm)
        particles = (swarm or self._bodies).particles
        contacts = self._follow(Contacts(particles, friction=friction, bounce=bounce))
        self._contacts.append(contacts)
        return contacts

    @checks.options
    def umbrella(
        self, radius: float = 48, *, bounce: float = 0.5, color: str | None = None
    ) -> Umbrella:
        """Make the mouse and each finger a visible circle that particles cannot enter."""
        self.check_alive()
        umbrella = Umbrella(self, radius, bounce, color)
        self._umbrellas.append(umbrella)
        return umbrella

    @property
    def _busy(self) -> bool:
        return not self.world.resting or super()._busy

    def _step(self, seconds: float) -> None:
        for umbrella in self._umbrellas:
            umbrella.follow()
        for solver in self._contacts:
            solver.take_over(self.world.constraints)
        super()._step(seconds)

    def _advance(self, seconds: float) -> None:
        if not loop.driven:
            plain = self.path.plain
            self._sniffer.frame(seconds, sum(each.count for each in self.world.sets))
            if self.path.plain != plain:
                self.surface.root.classList.toggle("mizzle-plain", not plain)
        seconds = min(seconds, self.world.catch_up)
        super()._advance(seconds)
        if self.running:
            self.world.advance(seconds)

    @functools.cached_property
    def _bodies(self) -> Bodies:
        return Bodies(self)

    def _fall(self, particles: Particles, _dt: float) -> None:
        lean = radians(self.lean)
        particles.accelerate(self.gravity * sin(lean), self.gravity * cos(lean))

    def _follow(self, part: "checks.T") -> "checks.T":
        if isinstance(part, Tunable):
            part.changed.connect(self.wake, self.undo)
        self.wake()
        return part


def _rule_check(name: str, rule: R) -> R:
    if isinstance(rule, type):
        raise TypeError(f"{name} must be made from its class first, as in {rule.__name__}(...)")
    return checks.function(name, rule)
