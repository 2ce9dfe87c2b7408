"""Elements that follow the mouse, a finger or the arrow keys, and can be thrown."""

from collections.abc import Callable
from functools import partial
from math import inf
from numbers import Real
from typing import Any

from mizzle import checks
from mizzle.dom import page, styles
from mizzle.dom.drag.hands import FIELDS, refuse_click_after
from mizzle.dom.drag.press import Press, is_free
from mizzle.dom.loop import Actor, frame_loop
from mizzle.dom.page import Element, Target
from mizzle.dom.poses.painter import painter
from mizzle.dom.preference import reduced_motion_check
from mizzle.effects.card import Card
from mizzle.motion.landing import snap_check
from mizzle.settings import Sealed, Setting

Callback = Callable[[Card], object] | None

MAX_ELEMENTS = 2000
ARROWS = {"ArrowLeft": (0, -1), "ArrowRight": (0, 1), "ArrowUp": (1, -1), "ArrowDown": (1, 1)}
STEP, STRIDE = 10, 50
TOUCH_ACTIONS = {None: "none", "x": "pan-y", "y": "pan-x"}
callback_check: checks.Check[Any] = checks.optional(checks.function)


def _bounds_check(name: str, value: Any) -> Any:
    if not (isinstance(value, (tuple, list)) and any(isinstance(each, Real) for each in value)):
        return None if value is None else page.find_all(name, value)[0]
    edges = tuple(each if each in (inf, -inf) else checks.real(name, each) for each in value)
    spans = zip(edges[:2], edges[2:], strict=False)
    if len(edges) != 4 or not all(high - low >= 0 for low, high in spans):  # Not NaN, either.
        raise checks.refusal(ValueError, name, "an element or (left, top, right, bottom)", value)
    return edges


class Draggable(Sealed, Actor):
    snap = Setting(snap_check)
    inertia = Setting(checks.flag)
    reduced_motion = Setting(reduced_motion_check)
    on_grab = Setting(callback_check)
    on_drag = Setting(callback_check)
    on_drop = Setting(callback_check)

    def __init__(
        self,
        target: Target,
        *,
        bounds: Target = None,
        handle: Target = None,
        axis: str | None = None,
        snap: Any = None,
        inertia: bool = True,
        on_grab: Callback = None,
        on_drag: Callback = None,
        on_drop: Callback = None,
        reduced_motion: str = "respect",
    ) -> None:
        """Let every match be dragged, by its `handle` if one is given."""
        super().__init__()
        self.snap = snap
        self.inertia, self.reduced_motion = inertia, reduced_motion
        self.on_grab, self.on_drag, self.on_drop = on_grab, on_drag, on_drop
        self._axis = checks.one_of(None, "x", "y")("axis", axis)
        self._cards = [Card(self, e) for e in page.find_distinct("target", target, MAX_ELEMENTS)]
        self._bounds = _bounds_check("bounds", bounds)
        grips = _grips(self._cards, handle)
        self._dropped_at = -inf

        undo, window = self.undo, page.window()
        frame_loop().join(self)
        undo.callback(self._give_back)
        for card, grip in grips:
            self._equip(card, grip)
        page.listen(undo, window, "click", self._click, passive=False)
        page.listen(undo, window, "pointerdown", self._forget_drop)
        changes = page.observer(undo, "Mutation", self._prune)
        changes.observe(page.document(), childList=True, subtree=True)
        if bounds is not None and not isinstance(self._bounds, tuple):
            resizes = page.observer(undo, "Resize", self._refit)
            for each in (self._bounds, *(card.element for card in self._cards)):
                resizes.observe(each)
            page.listen(undo, window, "resize", self._refit)
        self.on_change = self._update

    @property
    def bounds(self) -> Any:
        return self._bounds

    @property
    def moving(self) -> bool:
        return False

    @property
    def grabbed(self) -> bool:
        """Whether the mouse or a finger is dragging something."""
        return any(card.press and card.press.dragging for card in self._cards)

    def pause(self) -> None:
        super().pause()
        self._let_go()
        self._update()

    def resume(self) -> None:
        super().resume()
        self._update()

    def allows(self, axis: int) -> bool:
        return self._axis in (None, "xy"[axis])

    def tell(self, event: str, card: Card) -> None:
        if (callback := getattr(self, event)) and not self.stopped:
            self.guard(callback, card)

    def _equip(self, card: Card, grip: Element) -> None:
        undo = self.undo
        styles.borrow(undo, grip, touch_action=TOUCH_ACTIONS[self._axis])
        if page.window().getComputedStyle(grip).cursor == "auto":
            styles.borrow(undo, grip, cursor="grab")
        if grip.tabIndex < 0:
            styles.default_attributes(undo, grip, tabindex="0")
        for event, hear in (("pointerdown", self._press), ("keydown", self._key)):
            heard = partial(self.guard, hear, card, grip)
            page.listen(undo, grip, event, heard, capture=False, passive=False)

    def _press(self, card: Card, grip: Element, event: Any) -> None:
        if self.paused or not is_free(event) or (card.press and not event.isPrimary):
            return
        if card.press:
            card.press.end()
        move, end = partial(self.guard, card.follow), partial(self.guard, self._release, card)
        card.press = Press(event, grip, self._axis, move, end)
        if card.gliding:
            card.press.caught = True
            card.catch()

    def _release(self, card: Card, lifted: bool) -> None:
        if lifted and card.press and card.press.dragging:
            self._dropped_at = card.press.time
        card.release()

    def _key(self, card: Card, grip: Element, event: Any) -> None:
        if self.paused or card.press or event.key not in ARROWS or event.defaultPrevented:
            return
        axis, sign = ARROWS[event.key]
        ours = event.composedPath()[0] == grip and not grip.matches(FIELDS)
        if ours and self.allows(axis) and not (event.altKey or event.ctrlKey or event.metaKey):
            event.preventDefault()
            card.nudge(axis, sign * (STRIDE if event.shiftKey else STEP))

    def _click(self, event: Any) -> None:
        refuse_click_after(self._dropped_at, event)

    def _forget_drop(self, _event: object) -> None:
        self._dropped_at = -inf

    def _refit(self, _cause: object) -> None:
        for card in self._cards:
            self.guard(card.refit)

    def _prune(self, _changes: object) -> None:
        gone = [card for card in self._cards if not card.element.isConnected]
        for card in gone:
            if card.press:
                card.press.end()
        if len(gone) == len(self._cards):
            self.stop()

    def _update(self, _changed: str = "") -> None:
        for card in self._cards:
            card.update()

    def _let_go(self) -> None:
        for card in self._cards:
            if card.press:
                card.press.end()

    def _give_back(self) -> None:
        self._let_go()
        for card in self._cards:
            if card.moved:
                card.moved.take_back(self)
        painter().flush(frame_loop().now)


def _grips(cards: list[Card], handle: Target) -> list[tuple[Card, Element]]:
    """Each handle belongs to the nearest card around it."""
    if handle is None:
        return [(card, card.element) for card in cards]
    owners, grips = {card.element.js_id: card for card in cards}, []
    for grip in page.find_all("handle", handle):
        node = grip
        while node and node.js_id not in owners:
            node = node.parentElement
        if node:
            grips.append((owners[node.js_id], grip))
    if not grips:
        raise checks.refusal(ValueError, "handle", "something inside the target", handle)
    return grips


draggable = Draggable
