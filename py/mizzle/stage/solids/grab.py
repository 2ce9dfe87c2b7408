"""Lets visitors pick bodies up and throw them."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from mizzle import checks
from mizzle.browser import page, styles
from mizzle.input.keys import ARROWS, is_for_page, is_shortcut
from mizzle.input.tracker import FIELDS, tracker
from mizzle.runtime.handle import Handle
from mizzle.settings import Setting
from mizzle.stage.bodies import Bodies, Body, TextBody
from mizzle.stage.hands import Hands
from mizzle.stage.solids.contacts import Contacts
from mizzle.stage.solids.grip import Grip

Callback = Callable[[Body], object] | None

TOSS, HARD_TOSS = 420.0, 900.0
"""Pixels a second that an arrow key gives, and with Shift."""
callback_check: checks.Check[Any] = checks.optional(checks.function)


class Grab(Handle):
    """The handle of a stage's `grab`. While it is paused, nothing can be picked up."""

    on_grab: Setting[Callback] = Setting(callback_check)
    on_drop: Setting[Callback] = Setting(callback_check)

    def _begin(
        self, stage: Any, contacts: Contacts, bodies: Bodies, only: list[Body] | None
    ) -> None:
        self.stage, self._contacts, self._bodies, self._only = stage, contacts, bodies.all, only
        self._grips: dict[Grip, Body] = {}
        self._equipped: dict[Body, ExitStack] = {}
        self._chosen: Body | None = None
        self._ring = self.undo.enter_context(ExitStack())
        self._hands = Hands(stage, self._pick, self.undo)
        self.undo.callback(self._unequip, self._equipped)
        for body in bodies.all.values():
            self._equip(body)
        bodies.changed.connect(self._equip, self.undo)
        contacts.detached.connect(self.stop, self.undo)
        page.listen(self.undo, page.window(), "keydown", self._key, passive=False, capture=False)

    @property
    def bodies(self) -> list[Body]:
        """Those that are being held."""
        return list(self._grips.values())

    def _takes(self, body: Body) -> bool:
        allowed = self._only is None or body in self._only
        return allowed and not (body.removed or body.pinned or body.sensor)

    def _equip(self, body: Body, _changed: str = "") -> None:
        """Give the keyboard a way to reach a body that can be thrown, and to none that cannot."""
        if not self._takes(body):
            self._unequip([body])
        elif body not in self._equipped:
            self._equipped[body] = undo = ExitStack()
            if isinstance(body, TextBody):  # These cannot take the focus, so the stage does.
                if self.stage.surface.target:
                    styles.default_attributes(self.undo, self.stage.surface.target, tabindex="0")
                return
            element = body.element
            styles.make_holdable(undo, element)
            if element.tabIndex < 0:
                styles.default_attributes(undo, element, tabindex="0")
                styles.borrow(undo, element, cursor="grab")

    def _unequip(self, bodies: Any) -> None:
        for body in [each for each in bodies if each in self._equipped]:
            self._equipped.pop(body).close()

    def _pick(self, x: float, y: float, reach: float) -> Grip | None:
        pressed = list(tracker.presses.values())[-1]
        target = self.stage.surface.target
        covered = pressed.on_control or (target and not page.contains(target, pressed.target))
        for body in [self._bodies[i] for i in self._contacts.near(x, y, reach)]:
            free = not covered or page.contains(body.element, pressed.target)
            if self.running and free and self._takes(body):
                self._grips[grip := self._contacts.grab(body.index, x, y)] = body
                grip.released.connect(
                    lambda grip=grip: self._tell(self.on_drop, self._grips.pop(grip))
                )
                self._tell(self.on_grab, body)
                if self.running:
                    return grip
                grip.release()
                break
        return None

    def _key(self, event: Any) -> None:
        if event.defaultPrevented or not (self.running and self.stage.running):
            return
        focus, body = event.composedPath()[0], None
        if focus == (self.stage.surface.target or page.document().body) and not is_for_page(event):
            if event.key in ("Enter", "Escape"):
                self._choose(again=event.key == "Enter")
            body = self._chosen
        elif event.key in ARROWS and not is_shortcut(event):
            focused = (each for each in self._equipped if each.element == focus)
            body = next((each for each in focused if not page.matches(focus, FIELDS)), None)
        if body and event.key in ARROWS and self._takes(body):
            event.preventDefault()
            self._tell(self.on_grab, body)
            if not body.removed:
                across, down = ARROWS[event.key]
                speed = HARD_TOSS if event.shiftKey else TOSS
                body.vx, body.vy = across * speed or body.vx, down * speed or body.vy
                self._tell(self.on_drop, body)

    def _choose(self, *, again: bool) -> None:
        """Enter goes round the bodies of text, and Escape leaves them."""
        texts: list[Body] = [each for each in self._equipped if isinstance(each, TextBody)]
        after = texts.index(self._chosen) + 1 if self._chosen in texts else 0
        self._chosen = texts[after % len(texts)] if again and texts else None
        self._ring.close()
        if self._chosen:
            styles.css(self._chosen.element, outline="2px solid")
            self._ring.callback(styles.css, self._chosen.element, outline=None)

    def _tell(self, callback: Callback, body: Body) -> None:
        if callback and not (self.stopped or self.stage.stopped or body.removed):
            self.guard(callback, body)

    def _follow_state(self) -> None:
        if self.paused and "_hands" in vars(self):
            self._hands.let_go()
