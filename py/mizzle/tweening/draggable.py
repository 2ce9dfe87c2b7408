"""Elements that follow the mouse, a finger or the arrow keys, and can be thrown."""

from collections.abc import Callable
from functools import partial
from math import inf
from numbers import Real
from typing import Any, Literal

from mizzle import checks
from mizzle.browser import page, styles
from mizzle.browser.page import Element, Target
from mizzle.input.keys import ARROWS, is_shortcut
from mizzle.input.tracker import FIELDS, tracker
from mizzle.motion.landing import snap_check
from mizzle.render.painter import painter
from mizzle.runtime.handle import Handle
from mizzle.runtime.loop import Ticker, loop
from mizzle.runtime.preference import ReducedMotion
from mizzle.settings import Setting
from mizzle.tweening.card import Card

Callback = Callable[[Card], object] | None

MAX_ELEMENTS = 2000
STEP, STRIDE = 10, 50
TOUCH_ACTIONS = {None: "none", "x": "pan-y", "y": "pan-x"}
callback_check: checks.Check[Any] = checks.optional(checks.function)


def _bounds_check(name: str, value: Any) -> Any:
    if not (isinstance(value, (tuple, list)) and any(isinstance(each, Real) for each in value)):
        return None if value is None else page.find_one(name, value)
    edges = tuple(each if each in (inf, -inf) else checks.real(name, each) for each in value)
    spans = zip(edges[:2], edges[2:], strict=False)
    if len(edges) != 4 or not all(high - low >= 0 for low, high in spans):  # Not NaN, either.
        raise checks.refusal(ValueError, name, "an element or (left, top, right, bottom)", value)
    return edges


@checks.options
def draggable(
    target: Target,
    *,
    bounds: Target = None,
    handle: Target = None,
    axis: Literal["x", "y"] | None = None,
    snap: Any = None,
    inertia: bool = True,
    on_grab: Callback = None,
    on_drag: Callback = None,
    on_drop: Callback = None,
    reduced_motion: ReducedMotion = "respect",
) -> "Draggable":
    """Let every match be dragged and thrown, by its `handle` if one is given."""
    elements = page.find_distinct("target", target, MAX_ELEMENTS)
    axis = checks.one_of(None, "x", "y")("axis", axis)
    drag = Draggable(reduced_motion=reduced_motion)
    with drag.starting(elements):
        drag.snap, drag.inertia = snap, inertia
        drag.on_grab, drag.on_drag, drag.on_drop = on_grab, on_drag, on_drop
        drag._begin(elements, _bounds_check("bounds", bounds), handle if elements else None, axis)
    return drag


class Draggable(Handle):
    """The handle of `draggable`. While it is paused, nothing can be dragged."""

    snap: Setting[Any] = Setting(snap_check)
    inertia = Setting(checks.flag)
    on_grab: Setting[Callback] = Setting(callback_check)
    on_drag: Setting[Callback] = Setting(callback_check)
    on_drop: Setting[Callback] = Setting(callback_check)

    def _begin(
        self, elements: list[Element], bounds: Any, handle: Target, axis: str | None
    ) -> None:
        self._cards = [Card(self, element) for element in elements]
        self._bounds, self._axis = bounds, axis
        grips, undo = _grips(self._cards, handle), self.undo
        Ticker(self)  # Its cards go by the loop's clock.
        tracker.use(undo)
        undo.callback(self._give_back)
        for card, grip in grips:
            self._equip(card, grip)
        page.watch_nodes(undo, self._prune)
        page.listen(undo, page.window(), "scroll resize", self._follow)
        if bounds is not None and not isinstance(bounds, tuple):
            resizes = page.observer(undo, "Resize", self._refit)
            for each in (bounds, *elements):
                resizes.observe(each)
            page.listen(undo, page.window(), "resize", self._refit)

    @property
    def bounds(self) -> Any:
        """The element or the offsets that it stays inside, or None."""
        return self._bounds

    @property
    def grabbed(self) -> bool:
        """Whether the mouse or a finger is dragging something."""
        return any(card.press and card.press.dragging for card in self._cards)

    def allows(self, axis: int) -> bool:
        """Whether cards may move across (0) or down (1)."""
        return self._axis in (None, "xy"[axis])

    def tell(self, event: str, card: Card) -> None:
        """Call the callback of that name, if there is one."""
        if (callback := getattr(self, event)) and not self.stopped:
            self.guard(callback, card)

    def _equip(self, card: Card, grip: Element) -> None:
        undo = self.undo
        styles.make_holdable(undo, grip)
        styles.borrow(undo, grip, touch_action=TOUCH_ACTIONS[self._axis])
        if page.window().getComputedStyle(grip).cursor == "auto":
            styles.borrow(undo, grip, cursor="grab")
        if grip.tabIndex < 0:
            styles.default_attributes(undo, grip, tabindex="0")
        for event, hear in (("pointerdown", self._press), ("keydown", self._key)):
            heard = partial(self.guard, hear, card, grip)
            page.listen(undo, grip, event, heard, capture=False, passive=False)

    def _press(self, card: Card, grip: Element, event: Any) -> None:
        press = tracker.presses.get(event.pointerId)
        # An inner card has claimed its press already.
        free = press and not (isinstance(press.claimed, Card) or press.in_field or self.paused)
        if press and free and (event.isPrimary or not card.press):
            card.begin(press, grip)

    def _key(self, card: Card, grip: Element, event: Any) -> None:
        if self.paused or card.press or event.key not in ARROWS or event.defaultPrevented:
            return
        across, down = ARROWS[event.key]
        axis, sign = abs(down), across + down
        ours = event.composedPath()[0] == grip and not page.matches(grip, FIELDS)
        if ours and self.allows(axis) and not is_shortcut(event):
            event.preventDefault()
            card.nudge(axis, sign * (STRIDE if event.shiftKey else STEP))

    def _follow(self, _event: object) -> None:
        for card in self._cards:
            if card.press:
                self.guard(card.follow)

    def _refit(self, _cause: object) -> None:
        for card in self._cards:
            self.guard(card.refit)

    def _prune(self) -> None:
        gone = [card for card in self._cards if not card.element.isConnected]
        for card in gone:
            card.release()
        if len(gone) == len(self._cards):
            self.stop()

    def _follow_state(self) -> None:
        for card in self._cards if self.paused else ():
            self.guard(card.release)

    def _give_back(self) -> None:
        for card in self._cards:
            card.release()
            card.give_back()
        painter().flush(loop.now)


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
