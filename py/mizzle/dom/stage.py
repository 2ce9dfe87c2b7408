"""The stage: a part of the page with particles, forces and colliders on it."""

import functools
from collections.abc import Mapping, Sequence
from math import cos, radians, sin
from typing import TYPE_CHECKING, Any, TypeVar

from mizzle import checks
from mizzle.dom import page, styles
from mizzle.dom.bodies import Bodies, Body, TextBody, check_looks, checked_state
from mizzle.dom.handle import F
from mizzle.dom.listener import Listener
from mizzle.dom.page import Element, Target
from mizzle.dom.sprites import Sprites, turn_step
from mizzle.dom.swarm import Swarm
from mizzle.dom.text import LETTERS
from mizzle.dom.umbrella import Umbrella
from mizzle.physics import Circle, Field, Link, Particles, Rule, Walls
from mizzle.physics.colliders import drawn_clear
from mizzle.physics.forces import Acceleration
from mizzle.settings import Setting, Tunable

if TYPE_CHECKING:
    from mizzle.dom.cloth import Cloth
    from mizzle.dom.obstacles import Obstacles
    from mizzle.dom.threads import Threads
    from mizzle.physics import Contacts

R = TypeVar("R", bound=Rule)
A = TypeVar("A", bound=Acceleration)


class Stage(Listener):
    """Covers the viewport, or the first element that `target` matches.

    `gravity` is in pixels a second squared, downwards. The other options are `seed`, `layer`,
    `background`, `touch`, `transform`, `reduced_motion` and `rate`.
    """

    gravity = Setting(checks.real)
    lean = Setting(checks.real)
    """Degrees by which gravity is turned from straight down, towards the right."""

    def __init__(self, target: Target = None, *, gravity: float = 0, **options: Any) -> None:
        self.gravity, self.lean = gravity, 0
        self._umbrellas: list[Umbrella] = []
        self._contacts: list[Contacts] = []
        super().__init__(target, **options)
        self.world.forces.append(self._fall)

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
        self._check_alive()
        checks.flag("pinned", pinned)
        x = self.width / 2 if x is None else x
        y = self.height / 2 if y is None else y
        check_looks(text, size, color)
        state = checked_state(x=x, y=y, vx=vx, vy=vy, angle=angle, spin=spin, mass=mass)
        body = self._bodies.add(text, size, color, state)
        body.pinned = pinned
        return body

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
        self._check_alive()
        checks.flag("pinned", pinned)
        found = page.find_all("element", element)[0]
        if found.contains(self.surface.root):
            raise ValueError("element must not be the stage's own target, or contain it")
        state = checked_state(x=0, y=0, vx=vx, vy=vy, spin=spin, mass=mass)
        body = self._bodies.adopt(found, state)
        body.pinned = pinned
        return body

    def link(self, a: Body, b: Body, length: float | None = None, stiffness: float = 1) -> Link:
        """Hold two bodies `length` apart, or as far apart as they are now."""
        self._check_alive()
        for name, body in (("a", a), ("b", b)):
            if not isinstance(body, Body) or body.particles not in self.world.sets:
                raise checks.refusal(TypeError, name, "a body of this stage", body)
            if body.removed:
                raise ValueError(f"{name} must be a body of this stage, and has been removed")
        return self._follow(self._bodies.links.add(a.index, b.index, length, stiffness))

    def threads(self, color: str | None = None, width: float = 1) -> "Threads":
        """Draw the links between the bodies."""
        from mizzle.dom.threads import Threads

        self._check_alive()
        threads = Threads(self, self._bodies.particles, self._bodies.links, color, width)
        self.on_draw(threads.draw)
        return threads

    def cloth(self, text: str = LETTERS, **options: Any) -> "Cloth":
        """Hang a net of the letters of `text` from three pins. It keeps to the stage's size.

        The options are `columns`, `rows`, `show`, `color`, `link_color` and `pin_color`.
        """
        from mizzle.dom.cloth import Cloth

        self._check_alive()
        cloth = Cloth(self, text, **options)
        self.on_draw(cloth.draw)
        return cloth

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
        self._check_alive()
        swarm = Swarm(
            self,
            text,
            count=count,
            size=size,
            color=color,
            scale=scale,
            opacity=opacity,
            class_name=class_name,
        )
        self.on_draw(swarm.draw)
        return swarm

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

    def walls(self, *, bounce: float = 0.5, friction: float = 0.05, top: bool = True) -> Walls:
        """Keep particles inside the stage, whatever its size."""
        walls = Walls(self.width, self.height, bounce=bounce, friction=friction, top=top)

        @self.on_resize
        def fit(*_: float) -> None:
            walls.width, walls.height = self.width, self.height

        return self.constrain(walls)

    def obstacles(
        self, onto: Target, *, bounce: float = 0.3, friction: float = 0.05
    ) -> "Obstacles":
        """Make every match solid, and follow them as the page scrolls and changes."""
        from mizzle.dom.obstacles import Obstacles  # Only a page with obstacles loads this.

        self._check_alive()
        return self.constrain(Obstacles(self, onto, bounce=bounce, friction=friction))

    def contacts(
        self, swarm: Swarm | None = None, *, friction: float = 0.6, bounce: float = 0.1
    ) -> "Contacts":
        """Make the stage's bodies, or a swarm's particles, solid to each other."""
        from mizzle.physics import Contacts

        self._check_alive()
        if not (swarm is None or (isinstance(swarm, Swarm) and swarm.particles in self.world.sets)):
            raise checks.refusal(TypeError, "swarm", "a swarm of this stage, or None", swarm)
        particles = (swarm or self._bodies).particles
        contacts = self._follow(Contacts(particles, friction=friction, bounce=bounce))
        self._contacts.append(contacts)
        return contacts

    def umbrella(
        self, radius: float = 48, *, bounce: float = 0.5, color: str | None = None
    ) -> Umbrella:
        """Make the mouse and each finger a visible circle that particles cannot enter."""
        self._check_alive()
        umbrella = Umbrella(self, radius, bounce, color)
        self._umbrellas.append(umbrella)
        self.on_draw(umbrella.draw)
        return umbrella

    def on_draw(self, callback: F) -> F:
        """Call `callback()` in each frame's write phase."""
        return self._on("draw", callback)

    def layer(self) -> Element:
        """A new empty div that fills the stage, above the earlier ones."""
        element = styles.make("mizzle-layer")
        self.surface.root.append(element)
        return element

    def paint(
        self, sprites: Sprites, columns: Mapping[str, Sequence[float]], reach: float, **options: Any
    ) -> None:
        """For a painter: write this frame, for elements that `reach` so far from their centres."""
        deep = self.path.transform == "3d"
        sprites.write(columns, blend=self.world.blend, turn=turn_step(reach), deep=deep, **options)

    def drawn_clear(self, particles: Particles) -> dict[int, tuple[float, float]]:
        """For a painter: other places for the particles that would show inside a circle."""
        circles = [each for each in self.world.constraints if isinstance(each, Circle)]
        return drawn_clear(particles, circles, self.world.blend)

    def step(self, seconds: float) -> None:
        for umbrella in self._umbrellas:
            umbrella.follow()
        for solver in self._contacts:
            solver.take_over(self.world.constraints)
        super().step(seconds)

    def write(self) -> None:
        self._call("draw")

    @functools.cached_property
    def _bodies(self) -> Bodies:
        bodies = Bodies(self)
        self.on_draw(bodies.draw)
        return bodies

    def _fall(self, particles: Particles, _dt: float) -> None:
        lean = radians(self.lean)
        particles.accelerate(self.gravity * sin(lean), self.gravity * cos(lean))

    def _follow(self, part: "checks.T") -> "checks.T":
        if isinstance(part, Tunable):
            part.on_change = self.wake
        self.wake()
        return part


def _rule_check(name: str, rule: R) -> R:
    if isinstance(rule, type):
        raise TypeError(f"{name} must be made from its class first, as in {rule.__name__}(...)")
    return checks.function(name, rule)
