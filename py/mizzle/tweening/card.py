"""One element that can be dragged."""

from contextlib import suppress
from typing import Any

from mizzle.browser import page
from mizzle.browser.page import Element
from mizzle.input.tracker import Press
from mizzle.motion import Velocity, landing
from mizzle.motion.curves import Point
from mizzle.motion.tracks import Leg, Rest, Track
from mizzle.render import pose
from mizzle.render.adopted import Adopted, lenders
from mizzle.render.painter import painter
from mizzle.runtime.loop import loop
from mizzle.tweening.animation import Animation
from mizzle.tweening.room import PROBE, Limits, Room, centre

STILL = (0.0, 0.0)


class Card:
    """What `draggable` gives its callbacks. Places are offsets from home, as in `animate`."""

    def __init__(self, owner: Any, element: Element) -> None:
        """`owner` is its `Draggable`."""
        self.element = element
        self.x = self.y = self.vx = self.vy = 0.0
        self.rest_x = self.rest_y = 0.0
        """Where it will come to rest, once it has been dropped."""
        self.press: Press | None = None
        self.moved: pose.Pose | None = None
        self._owner = owner
        self._room: Room
        self._glide: Animation | None = None
        self._grip: Point | None = None
        self._grabbed_at = STILL
        self._body: Adopted | None = None
        self._trail, self._caught = Velocity(), False

    @property
    def gliding(self) -> bool:
        return self._glide is not None and not self._glide.stopped

    @property
    def _shows(self) -> bool:
        return bool(self.element.getClientRects().length)

    def begin(self, press: Press, grip: Element) -> None:
        """Follow a press on one of its handles."""
        self.release()
        self.press, self._trail, self._caught, press.claimed = press, Velocity(), self.gliding, self
        self._trail.add(press.time, *press.at)
        guard = self._owner.guard
        press.moved.connect(lambda: press is self.press and guard(self._move, press, grip))
        press.ended.connect(lambda: press is self.press and guard(self.release))
        if self._caught:
            self.catch()

    def _move(self, press: Press, grip: Element) -> None:
        self._trail.add(press.time, *press.at)
        if press.dragging and self._grip is None:
            dx, dy = (abs(now - then) for now, then in zip(press.at, press.start, strict=True))
            if press.touch and not self._owner.allows(int(dy > dx)):  # It is a scroll.
                self.release()
                return
            with suppress(page.ffi().JsException):  # A scripted pointer cannot be captured.
                grip.setPointerCapture(press.id)
        self.follow()

    def catch(self) -> None:
        """Stop it where it is, and take its bearings."""
        owner, self._body = self._owner, lenders.get(self.element.js_id)
        if self._body:
            self._body.lend()
        x, y = at = self._look()
        seen = []
        for probe in ((x + PROBE, y), (x, y + PROBE), at):
            self._put(probe)
            seen.append(centre(self.element))
        bounds = None if isinstance(owner.bounds, tuple) else owner.bounds
        self._room = Room(self.element, bounds, seen[2], seen[0], seen[1])
        self._grabbed_at = at

    def follow(self) -> None:
        """Keep the point that was pressed under the pointer, wherever home has gone since."""
        press = self.press
        if press and press.dragging and self._grip is None:
            self.catch()
            x, y = centre(self.element)
            self._grip = (press.start[0] - x, press.start[1] - y)
            self._owner.tell("on_grab", self)
        if not (press and press is self.press and self._grip):
            return
        at, (x, y) = self._look(), centre(self.element)
        step = self._room.own(press.at[0] - self._grip[0] - x, press.at[1] - self._grip[1] - y)
        place = []
        for k, (low, high) in enumerate(self._limits(at)):
            caught = self._grabbed_at[k]  # Caught past a limit, it must not jump.
            stretched = landing.stretch(at[k] + step[k], (min(low, caught), max(high, caught)))
            place.append(stretched if self._owner.allows(k) else at[k])
        self.vx, self.vy = self._own_velocity(press)
        self._put((place[0], place[1]), (self.vx, self.vy))
        self._owner.tell("on_drag", self)

    def release(self) -> None:
        """End its press, and let it glide to rest."""
        press, self.press, grip, self._grip = self.press, None, self._grip, None
        if press:
            press.claimed = None
        if not press or self._owner.stopped or not self.element.isConnected:
            return
        if grip is None:
            if self.moved and self._caught:
                self.settle()
            return
        self.vx, self.vy = self._own_velocity(press) if press.lifted else STILL
        self.settle((self.vx, self.vy) if self._owner.inertia else STILL)
        self._owner.tell("on_drop", self)

    def nudge(self, axis: int, step: float) -> None:
        """An arrow key is a whole small drag. Quick presses add up."""
        aim = (self.rest_x, self.rest_y) if self.gliding else None
        velocity = self._velocity()
        self.catch()
        self._owner.tell("on_grab", self)
        if self._owner.stopped:
            return
        at = self._look()
        limits = self._limits(at)
        end = landing.next_place(aim or at, axis, step, limits, self._owner.snap)
        self._go(at, velocity, end, limits, coasts=False)
        (self.x, self.y), (self.vx, self.vy) = end, STILL
        self._owner.tell("on_drag", self)
        self._owner.tell("on_drop", self)

    def settle(self, velocity: Point = STILL) -> None:
        """Glide to where a throw at this velocity lands."""
        at = self._look()
        limits, reach = self._limits(at), landing.COAST.time_constant
        if max(map(abs, velocity)) < landing.SLOW:
            velocity = STILL
        aim = (at[0] + velocity[0] * reach, at[1] + velocity[1] * reach)
        self._go(at, velocity, landing.resting_place(aim, limits, self._owner.snap), limits)

    def go_home(self) -> None:
        """Be back at its own place at once."""
        if self.moved and not self.moved.released:
            for k in (pose.X, pose.Y):
                self.moved.put(k, Rest(0.0))
            painter().flush(loop.now)

    def refit(self) -> None:
        """Come back inside bounds that have changed, unless another effect has moved it since."""
        moved = self.moved
        if self.press or not moved or moved.released or moved.lent or not self._shows:
            return
        aim = (moved.tracks[pose.X].end, moved.tracks[pose.Y].end)
        if aim != (self.rest_x, self.rest_y):
            return
        if not self.gliding:
            self.catch()
        at, velocity = self._look(), self._velocity()
        limits = self._limits(at)
        if any(abs(landing.clamp(aim[k], limits[k]) - aim[k]) > landing.NEAR for k in (0, 1)):
            self._go(at, velocity, landing.resting_place(aim, limits, self._owner.snap), limits)
        painter().flush(loop.now)

    def _pose(self) -> pose.Pose:
        self.moved = pose.take(self._owner, [self.element], "transform", loop.now)[0]
        return self.moved

    def _look(self) -> Point:
        tracks, now = self._pose().tracks, loop.now
        self.x, self.y = tracks[pose.X].value(now), tracks[pose.Y].value(now)
        return self.x, self.y

    def _velocity(self) -> Point:
        tracks, now = self._pose().tracks, loop.now
        return tracks[pose.X].velocity(now), tracks[pose.Y].velocity(now)

    def _own_velocity(self, press: Press) -> Point:
        vx, vy = self._room.own(*self._trail.at(press.time))
        return vx * self._owner.allows(0), vy * self._owner.allows(1)

    def _limits(self, at: Point) -> Limits:
        bounds = self._owner.bounds
        x, y = (bounds[::2], bounds[1::2]) if isinstance(bounds, tuple) else self._room.limits(at)
        return (
            (x[0], x[1]) if self._owner.allows(0) else (at[0], at[0]),
            (y[0], y[1]) if self._owner.allows(1) else (at[1], at[1]),
        )

    def _put(self, at: Point, velocity: Point = STILL) -> None:
        moved, now = self._pose(), loop.now
        for k in filter(self._owner.allows, (pose.X, pose.Y)):
            moved.move(self._owner, k, Rest(at[k], velocity[k], now), now)
        self.x, self.y = self.rest_x, self.rest_y = at
        painter().flush(now)
        if self._body:
            self._body.follow()

    def give_back(self, velocity: Point = STILL) -> None:
        """Put the element home. If it is a stage's body, that carries on from where it was."""
        if self.moved:
            self.moved.take_back(self._owner)
        if body := self._body:
            self._body = self.moved = None
            painter().flush(loop.now)
            body.take_back(*velocity)

    def _go(
        self, at: Point, velocity: Point, end: Point, limits: Limits, *, coasts: bool = True
    ) -> None:
        owner = self._owner
        if self._body:
            if not coasts:
                self._put(end)
            self.give_back(velocity if coasts else STILL)
            return
        self._glide = glide = Animation(on_behalf_of=owner)
        moved, clock = self._pose(), glide.clock
        for k in filter(owner.allows, (pose.X, pose.Y)):
            curve = landing.glide(at[k], velocity[k], end[k], limits[k], coasts)
            glide.bind([moved], k, [Track(clock, (Leg(0, (at[k], end[k]), curve, velocity[k]),))])
        self.rest_x, self.rest_y = end
        glide.start()
