"""The stage: a part of the page with particles, forces and colliders on it."""

import functools
from collections.abc import Callable, Sequence
from math import cos, radians, sin
from time import perf_counter
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast
from weakref import WeakSet

from mizzle import checks
from mizzle.browser import page
from mizzle.browser.page import Target
from mizzle.browser.surface import check_opaque
from mizzle.browser.text import LETTERS
from mizzle.checks import T
from mizzle.physics import MAX_PARTICLES, Field, Gravity, Link, Particles, Rule, Walls, World
from mizzle.physics.forces import Acceleration
from mizzle.physics.limits import friction_check
from mizzle.physics.outlines import Point
from mizzle.region import Depth, Region, Seed, Touch
from mizzle.render.sniffer import Path, Sniffer, Transform
from mizzle.runtime.loop import loop
from mizzle.runtime.preference import ReducedMotion
from mizzle.settings import Setting, Tunable
from mizzle.stage.bodies import Bodies, Body, Form, TextBody, Traits, checked_state
from mizzle.stage.joining import StageJoints
from mizzle.stage.swarm import Swarm
from mizzle.stage.umbrella import Umbrella

if TYPE_CHECKING:
    from mizzle.stage.cloth import Cloth
    from mizzle.stage.impacts import Contact, Hit
    from mizzle.stage.obstacles import Obstacles
    from mizzle.stage.solids.contacts import Contacts
    from mizzle.stage.solids.grab import Grab
    from mizzle.stage.solids.rigid import Rigid
    from mizzle.stage.threads import Threads

R = TypeVar("R", bound=Rule)
A = TypeVar("A", bound=Acceleration)

STEP_BUDGET = 0.016
"""Seconds of work. While a frame's steps cost less, it catches up past the world's limit."""


class Stage(Region, StageJoints):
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
        self._z_index_behind = -2 if background else -1  # A background lies under the rest.
        self._cost = 1.0  # Seconds of work for each one simulated, of late.
        self._umbrellas: list[Umbrella] = []
        self._solids: Rigid | None = None
        self._walls: WeakSet[Walls] = WeakSet()
        self._followed: WeakSet[Tunable] = WeakSet()
        self._springy: WeakSet[Any] = WeakSet()
        """The walls and obstacles that were given a bounce, which solid bodies then respect."""
        super().__init__(target, seed=seed, layer=layer, touch=touch, reduced_motion=reduced_motion)
        with self.starting():
            if self.background:
                check_opaque(self.surface.root, self.background)
        self.stage = self
        self._sniffer = Sniffer(transform, opaque=bool(background))
        self._gravity = Gravity()
        self._pull()
        self.world.forces.append(self._gravity)
        self.changed.connect(self._pull)
        self.changed.connect(self.wake)
        self.on_resize(self._refit)
        self.undo.callback(self._unfollow)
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
        shape: Form = None,
        bounce: float | None = None,
        friction: float | None = None,
        rotate: bool = True,
        sensor: bool = False,
        group: int | str | None = None,
    ) -> TextBody:
        """Add one piece of text as a body, in the middle unless `x` and `y` are given."""
        x, y = self._or_middle(x, y)
        state = checked_state(mass, pinned, x=x, y=y, vx=vx, vy=vy, angle=angle, spin=spin)
        traits = Traits(shape, bounce, friction, rotate, sensor, group)
        return self._bodies.add(text, size, color, state, traits)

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
        shape: Form = None,
        bounce: float | None = None,
        friction: float | None = None,
        rotate: bool = True,
        sensor: bool = False,
        group: int | str | None = None,
    ) -> Body:
        """Make a body of the first match, shaped as it looks. It stays where it is in the DOM."""
        self.check_alive()
        state = checked_state(mass, pinned, x=0, y=0, vx=vx, vy=vy, spin=spin)
        traits = Traits(shape, bounce, friction, rotate, sensor, group)
        return self._bodies.adopt([page.find_one("element", element)], state, traits)[0]

    @checks.options
    def adopt_all(
        self,
        elements: Target,
        *,
        vx: float = 0,
        vy: float = 0,
        spin: float = 0,
        mass: float = 1,
        pinned: bool = False,
        shape: Form = None,
        bounce: float | None = None,
        friction: float | None = None,
        rotate: bool = True,
        sensor: bool = False,
        group: int | str | None = None,
    ) -> list[Body]:
        """Make a solid body of every match."""
        state = checked_state(mass, pinned, x=0, y=0, vx=vx, vy=vy, spin=spin)
        traits = Traits(shape, bounce, friction, rotate, sensor, group).checked()
        found = page.find_distinct("elements", elements, MAX_PARTICLES)
        self._rigid()
        return self._bodies.adopt(found, state, traits)

    @checks.options
    def spawn(
        self,
        template: Target,
        x: float | None = None,
        y: float | None = None,
        *,
        angle: float = 0,
        vx: float = 0,
        vy: float = 0,
        spin: float = 0,
        mass: float = 1,
        pinned: bool = False,
        shape: Form = None,
        bounce: float | None = None,
        friction: float | None = None,
        rotate: bool = True,
        sensor: bool = False,
        group: int | str | None = None,
    ) -> Body:
        """Make a solid body of a clone of an element or a <template>. It goes with its body."""
        x, y = self._or_middle(x, y)
        state = checked_state(mass, pinned, x=x, y=y, vx=vx, vy=vy, angle=angle, spin=spin)
        return self._rigid().spawn(
            template, state, Traits(shape, bounce, friction, rotate, sensor, group)
        )

    @property
    def bodies(self) -> list[Body]:
        """Every body, the oldest first."""
        return (
            list(self._bodies.all.values()) if "_bodies" in vars(self) and not self.stopped else []
        )

    def body_at(self, x: float, y: float) -> Body | None:
        """The body under a point, if there is one."""
        return self._rigid().body_at(checks.real("x", x), checks.real("y", y))

    def ray(self, x1: float, y1: float, x2: float, y2: float) -> "Hit | None":
        """What a line meets first. It passes through sensors, and out of what it starts in."""
        ends = map(checks.real, ("x1", "y1", "x2", "y2"), (x1, y1, x2, y2))
        return self._rigid().ray(*ends)

    def on_collide(
        self, callback: Callable[[Body, Any, "Contact"], T]
    ) -> Callable[[Body, Any, "Contact"], T]:
        """Call `callback(a, b, contact)` when a body hits a body, a wall or an obstacle."""
        self._rigid().listen("collide", None, checks.function("on_collide's callback", callback))
        return callback

    def on_separate(self, callback: Callable[[Body, Any], T]) -> Callable[[Body, Any], T]:
        """Call `callback(a, b)` when two that had collided part."""
        self._rigid().listen("separate", None, checks.function("on_separate's callback", callback))
        return callback

    def off(self, callback: Callable[..., object]) -> None:
        """Stop calling a callback of the stage or of a body, if it is being called."""
        super().off(callback)
        if self._solids:
            self._solids.forget(callback)

    @checks.options
    def grab(
        self,
        bodies: Body | Sequence[Body] | None = None,
        *,
        on_grab: Callable[[Body], object] | None = None,
        on_drop: Callable[[Body], object] | None = None,
    ) -> "Grab":
        """Let the mouse, fingers and arrow keys throw these bodies, or any that is not pinned."""
        given = [bodies] if isinstance(bodies, Body) else bodies
        only = (
            None
            if given is None
            else [self._own_body("bodies", each) for each in checks.listed("bodies", given)]
        )
        return self._rigid().grab(only, on_grab, on_drop)

    @checks.options
    def link(self, a: Body, b: Body, length: float | None = None, stiffness: float = 1) -> Link:
        """Hold two bodies `length` apart, or as far apart as they are now."""
        self.check_alive()
        ends = self._own_body("a", a).index, self._own_body("b", b).index
        return self._follow(self._bodies.links.add(*ends, length, stiffness))

    @checks.options
    def threads(self, color: str | None = None, width: float = 1) -> "Threads":
        """Draw the links between the bodies."""
        from mizzle.stage.threads import LinkPath, Threads

        self.check_alive()
        return Threads(
            self, LinkPath(self.world, self._bodies.particles, self._bodies.links), color, width
        )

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
        """Accelerate every particle by `function(x, y, vx, vy)`, which returns `(ax, ay)`.

        If it has a parameter named `body`, it is called for bodies alone, and is given each.
        """
        field = Field(function)
        code = getattr(function, "__code__", None)
        if code and "body" in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
            field.only = self._bodies.particles, self._bodies.all
        self.apply(field)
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
        for particles in self.world.sets:
            if particles.solver and particles.solver is rule:
                cast("Contacts", rule).detach()
        if isinstance(rule, Umbrella) and rule in self._umbrellas:
            rule.radius = 0
        for rules in (self.world.forces, self.world.constraints):
            rules[:] = [r for r in rules if rule not in (r, getattr(r, "function", r))]
        self.wake()

    @checks.options
    def walls(
        self, *, bounce: float | None = None, friction: float = 0.05, top: bool = True
    ) -> Walls:
        """Keep particles inside the stage, whatever its size. They bounce by 0.5 unless told."""
        walls = Walls(
            self.width,
            self.height,
            bounce=0.5 if bounce is None else bounce,
            friction=friction,
            top=top,
        )
        self._walls.add(walls)
        return self._scenery(walls, bounce)

    @checks.options
    def obstacles(
        self, onto: Target, *, bounce: float | None = None, friction: float = 0.05
    ) -> "Obstacles":
        """Make every match solid, and follow them as the page scrolls and changes."""
        from mizzle.stage.obstacles import Obstacles  # Only a page with obstacles loads this.

        self.check_alive()
        return self._scenery(
            Obstacles(self, onto, bounce=0.3 if bounce is None else bounce, friction=friction),
            bounce,
        )

    @checks.options
    def contacts(
        self, swarm: Swarm | Particles | None = None, *, friction: float = 0.6, bounce: float = 0.1
    ) -> "Contacts":
        """Make the stage's bodies, or a swarm's particles, solid to each other."""
        from mizzle.stage.solids.contacts import Contacts

        self.check_alive()
        friction, bounce = friction_check("friction", friction), checks.fraction("bounce", bounce)
        particles = swarm.particles if isinstance(swarm, Swarm) else swarm
        if particles is None:
            contacts = self._rigid().contacts
            contacts.scenery.springy = set()
        elif isinstance(particles, Particles) and particles in self.world.sets:
            contacts = cast("Contacts", particles.solver) or Contacts(self, particles, {})
        else:
            raise checks.refusal(TypeError, "swarm", "a swarm of this stage, or None", swarm)
        contacts.friction, contacts.bounce = friction, bounce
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
        super()._step(seconds)

    def _advance(self, seconds: float) -> None:
        if not loop.driven:
            plain = self.path.plain
            self._sniffer.frame(seconds, sum(each.count for each in self.world.sets))
            if self.path.plain != plain:
                self.surface.root.classList.toggle("mizzle-plain", not plain)
        affordable = self.longest_frame if loop.driven else STEP_BUDGET / max(self._cost, 1e-3)
        seconds = min(seconds, self.longest_frame, max(self.world.catch_up, affordable))
        super()._advance(seconds)
        if self.running and not loop.driven:
            self.world.keep_pace(seconds)
        began = perf_counter()
        if self.running and (steps := self.world.advance(seconds, most=seconds)):
            self._cost += ((perf_counter() - began) / (steps * self.world.dt) - self._cost) / 4

    @functools.cached_property
    def _bodies(self) -> Bodies:
        return Bodies(self, self._rigid)

    def _rigid(self) -> "Rigid":
        """Make the bodies solid, if they are not."""
        from mizzle.stage.solids.rigid import Rigid

        self.check_alive()
        if not (self._solids and self._solids.contacts.active):
            self._solids = Rigid(self, self._bodies)
            self._solids.contacts.scenery.springy = self._springy
        return self._solids

    def _scenery(self, collider: R, bounce: float | None) -> R:
        if bounce is not None:
            self._springy.add(collider)
        return self.constrain(collider)

    def _or_middle(self, x: float | None, y: float | None) -> Point:
        self.check_alive()
        return self.width / 2 if x is None else x, self.height / 2 if y is None else y

    def _own_body(self, name: str, body: object) -> Body:
        if not isinstance(body, Body) or body.particles not in self.world.sets:
            raise checks.refusal(TypeError, name, "a body of this stage", body)
        if body.removed:
            raise ValueError(f"{name} must be a body of this stage, and has been removed")
        return body

    def _pull(self, _changed: str = "") -> None:
        lean = radians(self.lean)
        self._gravity.x, self._gravity.y = self.gravity * sin(lean), self.gravity * cos(lean)

    def _follow(self, part: T) -> T:
        if isinstance(part, Tunable) and part not in self._followed:
            self._followed.add(part)
            part.changed.connect(self.wake)
        self.wake()
        return part

    def _unfollow(self) -> None:
        for part in self._followed:
            part.changed.disconnect(self.wake)

    def _refit(self, *_before: float) -> None:
        for walls in self._walls:
            walls.width, walls.height = self.width, self.height
        self.wake()


def _rule_check(name: str, rule: R) -> R:
    if isinstance(rule, type):
        raise TypeError(f"{name} must be made from its class first, as in {rule.__name__}(...)")
    return checks.function(name, rule)
