"""What a stage can do once its bodies are solid."""

from collections.abc import Callable
from math import dist, hypot
from typing import Any, TypeVar

from mizzle import checks
from mizzle.browser import page, snapshots
from mizzle.browser.page import Element, Target
from mizzle.physics.outlines import Point, turned
from mizzle.signals import Signal
from mizzle.stage.bodies import Bodies, Body, Traits
from mizzle.stage.impacts import Contact, Hit
from mizzle.stage.solids.contacts import Contacts
from mizzle.stage.solids.grab import Callback, Grab
from mizzle.stage.solids.joints import Joint, anchors

J = TypeVar("J", bound=Joint)

MOST_STAMPS = 32


class Rigid:
    def __init__(self, stage: Any, bodies: Bodies) -> None:
        self._stage, self._bodies = stage, bodies
        self.contacts = contacts = Contacts(stage, bodies.particles, bodies.all)
        self._listeners: dict[str, dict[Body | None, Signal]] = {"collide": {}, "separate": {}}
        self._stamps: dict[tuple[int, str], Element] = {}
        """By a template's `js_id` and markup, the newest last."""
        bodies.changed.connect(self._follow)
        contacts.detached.connect(lambda: bodies.changed.disconnect(self._follow))

    def listen(self, event: str, body: Body | None, callback: Callable[..., object]) -> None:
        """Hear of one body's collisions or partings, or with None of everyone's."""
        if body and body.removed:
            return
        collisions = self.contacts.collisions
        signal = collisions.collided if event == "collide" else collisions.separated
        if not signal:
            signal.connect(self._collided if event == "collide" else self._separated)
        self._listeners[event].setdefault(body, Signal(self._stage._call)).connect(callback)

    def forget(self, callback: object) -> None:
        for listeners in self._listeners.values():
            for signal in listeners.values():
                signal.disconnect(callback)

    def touching(self, body: Body) -> list[Any]:
        return self.contacts.collisions.touching(body)

    def strike(self, body: Body, impulse: Point, at: Point) -> None:
        dx, dy = turned(at, body.angle)
        self.contacts.strike(body.index, impulse, (body.x + dx, body.y + dy))
        self._stage.wake()

    def body_at(self, x: float, y: float) -> Body | None:
        found = [self._bodies.all[i] for i in self.contacts.near(x, y)]
        return min(found, key=lambda body: body.sensor, default=None)

    def ray(self, x1: float, y1: float, x2: float, y2: float) -> Hit | None:
        self.contacts.flush()
        dx, dy = x2 - x1, y2 - y1
        if not (found := (dx or dy) and self.contacts.engine.ray(x1, y1, dx, dy)):
            return None
        shape, share, normal = found
        met = self.contacts.collisions.owners[shape]
        return Hit(met, share * hypot(dx, dy), x1 + share * dx, y1 + share * dy, *normal)

    def spawn(self, template: Target, state: dict[str, Any], traits: Traits) -> Body:
        from mizzle.browser import likeness

        traits.checked()
        stage, (x, y) = self._stage, (state["x"], state["y"])
        source, parent = page.find_one("template", template), stage.surface.target
        if page.contains(source, stage.surface.root):
            raise ValueError("template must not be the stage's own target, or contain it")
        key = (source.js_id, source.outerHTML)
        if not (model := self._stamps.pop(key, None)):
            node, place = likeness.originals("template", source)[0]
            model = likeness.stamp(node, place, parent or page.document().body)
            model.classList.add("mizzle-spawned")
            if parent is None:
                page.inline_style(model).setProperty("position", "fixed", "important")
        self._stamps[key] = model
        if len(self._stamps) > MOST_STAMPS:
            del self._stamps[next(iter(self._stamps))]
        clone = model.cloneNode(True)
        (parent or page.document().body).append(clone)
        try:
            (body,) = self._bodies.adopt([clone], state, traits)
        except BaseException:
            clone.remove()
            raise
        undo = self._bodies.layer.adopted[body.index].undo
        undo.callback(clone.remove)
        snapshots.leave_out(undo, clone)
        body.x, body.y = x, y
        return body

    def join(self, joint: J, ends: tuple[Any, Any, Any, Any], **settings: object) -> J:
        """`ends` are `a`, `b`, `at` and `to`. A `length` of None is how far apart they are now."""
        a, b = (
            self._stage._own_body(name, end) if isinstance(end, Body) else checks.point(name, end)
            for name, end in zip("ab", ends, strict=False)
        )
        pair = anchors(a, b, *ends[2:], meet="length" not in settings)
        if settings.get("length", 0) is None:
            settings["length"] = dist(pair[0].place(), pair[1].place())
        for name, value in settings.items():
            setattr(joint, name, value)
        joint.attach(self._stage, self.contacts, pair)
        return joint

    def grab(self, only: list[Body] | None, on_grab: Callback, on_drop: Callback) -> Grab:
        grab: Grab = self._stage.own(Grab())
        with grab.starting():
            grab.on_grab, grab.on_drop = on_grab, on_drop
            grab._begin(self._stage, self.contacts, self._bodies, only)
        return grab

    def _follow(self, body: Body, name: str) -> None:
        if body.removed:
            for listeners in self._listeners.values():
                listeners.pop(body, None)
        elif name in Traits._fields or name == "size":
            self.contacts.rebuild(body.index)

    def _collided(self, a: Body, b: Any, contact: Contact) -> None:
        """Those who listened as it happened all hear, even if the first removes a body."""
        mine, theirs, everyones = map(self._listeners["collide"].get, (a, b, None))
        if mine is not None:
            mine.emit(b, contact)
        if theirs is not None:
            theirs.emit(a, contact._replace(nx=-contact.nx, ny=-contact.ny))
        if everyones is not None:
            everyones.emit(a, b, contact)

    def _separated(self, a: Body, b: Any) -> None:
        signals = list(map(self._listeners["separate"].get, (a, b, None)))
        for signal, args in zip(signals, ((b,), (a,), (a, b)), strict=True):
            if signal:
                signal.emit(*args)
