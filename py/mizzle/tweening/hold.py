"""One row of a sortable list, from being picked up until it has landed."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from mizzle.browser import page, styles
from mizzle.browser.page import Element
from mizzle.input.tracker import Press
from mizzle.motion.timing import Curve
from mizzle.runtime.handle import Handle
from mizzle.runtime.loop import Ticker
from mizzle.signals import Signal
from mizzle.tweening.card import Card
from mizzle.tweening.edges import Edges
from mizzle.tweening.flip import Flip
from mizzle.tweening.places import Places

LONG_PRESS = 0.3
"""Seconds for which a finger must rest on a row with no handle. A quicker one scrolls."""
LAYER = 1000

_raised: dict[int, "Hold"] = {}


class Hold(Handle):
    """It moves the row in the document as it goes, so the page's own layout makes the room."""

    row: Element
    index: int
    """Its position among the rows that show."""
    count: int
    places: Places
    lifted: bool
    ended: Signal
    """Emits once: the index that the row began at among all the children, or None if stopped."""

    snap, inertia = [(0.0, 0.0)], False

    def __init__(self, owner: Handle, rows: Any, row: Element, curve: Curve) -> None:
        """`rows` is the list's rows.js."""
        super().__init__()
        owner.own(self)
        self.row, self.lifted, self.ended = row, False, Signal()
        self._rows, self._curve, self._list = rows, curve, rows.list
        self._card: Card | None = None
        self._edges: Edges | None = None
        self._moves: Flip | None = None
        self._wait, self._scrolling, self._over = 0.0, False, False
        self._held = self.undo.enter_context(ExitStack())
        self._lower = self.undo.enter_context(ExitStack())
        self._first = self.child_index
        self.undo.callback(self._abandon)

    @property
    def child_index(self) -> int:
        return int(page.window().Array.from_(self._list.children).indexOf(self.row))

    @property
    def by_pointer(self) -> bool:
        return self._card is not None

    def press(self, press: Press, grip: Element, *, wait: bool) -> None:
        """Follow a press, which lifts the row once it drags, or has rested if it must `wait`."""
        self._press, self._grip = press, grip
        self._card = Card(self, self.row)
        self._wait = LONG_PRESS if wait else 0.0
        self._ticker = Ticker(self, lambda: self._wait > 0 or self._scrolling, step=self._step)
        press.moved.connect(self._stir, self.undo)
        if not wait:
            self._card.begin(press, grip)
        press.ended.connect(self._let_go, self.undo)

    def lift(self) -> None:
        """Raise the row above the others."""
        row, undo = self.row, self.undo
        if earlier := _raised.get(row.js_id):  # It has not landed yet.
            earlier._lower.close()
        lower = self._lower
        _raised[row.js_id] = self
        lower.callback(_raised.pop, row.js_id)
        style = page.window().getComputedStyle(row)
        if style.position == "static":
            styles.borrow(lower, row, position="relative")
        styles.borrow(lower, row, z_index=str(LAYER))
        styles.borrow(undo, self._list, overflow_anchor="none")
        styles.default_attributes(self._held, row, data_held="")
        self.lifted = True
        self._survey()
        self._watcher = page.observer(self._held, "Mutation", lambda _: self.guard(self._survey))
        self._watcher.observe(self._list, childList=True)
        page.listen(self._held, page.window(), "resize", lambda _: self.guard(self._survey))

    def move(self, index: int) -> None:
        """Take that position, while the rows between make way."""

        def change() -> None:
            self._take(index)
            self.row.scrollIntoView(block="nearest", inline="nearest", behavior="instant")

        if index != self.index:
            self._rearrange(change)

    def drop(self, *, cancelled: bool = False) -> None:
        """Leave the row where it is, or put it back, and end once it has landed."""
        if self._over:
            return
        self._over = True
        if cancelled and self.lifted:
            self._rearrange(self._put_back)
        if self._card:
            self._card.release()
        self._wait, self._scrolling, self.lifted = 0.0, False, False
        self._held.close()
        self.ended.emit(self._first)
        self._land()

    # What a `Card` asks of its owner.

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        if not self.lifted:
            return 0, 0, 0, 0
        x, y = self.places.corners[self.index]
        left, top, right, bottom = self.places.extent()
        return left - x, top - y, right - x, bottom - y

    def allows(self, axis: int) -> bool:
        return not self.lifted or self.places.axis in (None, axis)

    def tell(self, event: str, card: Card) -> None:
        if event == "on_grab":
            self.lift()
            self._edges = Edges(self._list, self.row, self._press.start)
            page.listen(self._held, page.window(), "scroll", lambda _: self.guard(card.follow))
        elif event == "on_drop":
            self.drop(cancelled=not self._press.lifted)
        elif not self._over:
            self._scrolling = True
            self._ticker.request()
            x, y = self.places.corners[self.index]
            at = (x + card.x, y + card.y)
            if self.places.nearest(at, self.index) != self.index:
                self._rearrange(lambda: self._approach(at))
                card.follow()

    def _stir(self) -> None:
        if self._wait and self._press.dragging:  # It is a scroll.
            self.stop()

    def _let_go(self) -> None:
        if not (self.lifted or self._over):  # It was a tap.
            self.stop()

    def _step(self, seconds: float) -> None:
        card, press = self._card, self._press
        if card and self._wait:
            self._wait = max(0.0, self._wait - seconds)
            if not self._wait and not press.claimed:
                press.dragging = True
                card.begin(press, self._grip)
                card.follow()
        elif card and self._edges and self.lifted:
            if scrolling := self._edges.scroll(press.at, seconds, self.places.axis):
                card.follow()
            self._scrolling = scrolling

    def _survey(self) -> None:
        shown, boxes = self._rows.survey()
        self._shown, self.count, self.index = shown, shown.length, shown.indexOf(self.row)
        if self.index < 0:
            self.stop()
            return
        rtl = page.window().getComputedStyle(self._list).direction == "rtl"
        self.places = Places(json.loads(boxes), self.index, rtl=rtl)

    def _rearrange(self, change: Callable[[], object]) -> None:
        # The list's owner has it, so that rows go on sliding once this one has landed.
        self._moves = moves = (self.parent or self).own(Flip(self._list.children, self._curve))
        with moves:
            change()
        self._watcher.takeRecords()

    def _approach(self, at: tuple[float, float]) -> None:
        for _ in range(self.count):
            if (index := self.places.nearest(at, self.index)) == self.index:
                return
            self._take(index)

    def _take(self, index: int) -> None:
        row, shown = self.row, self._shown
        self._rows.move(row, shown[index], index > self.index)
        shown.splice(self.index, 1)
        shown.splice(index, 0, row)
        self.index, self.places.corners[index] = index, (row.offsetLeft, row.offsetTop)

    def _put_back(self) -> None:
        children, now = self._list.children, self.child_index
        first = min(self._first, children.length - 1)
        if now >= 0 and first != now:
            self._rows.move(self.row, children[first], first > now)
            self._survey()

    def _land(self) -> None:
        moving = [each for each in (*self.children, self._moves) if each and not each.stopped]
        if moving and not self.stopped:
            moving[0].on_stop(self._land)
        else:
            self.stop()

    def _abandon(self) -> None:
        """Stopped in mid-air, it leaves the list as it found it."""
        was_over, self._over = self._over, True
        if self._card:
            self._card.release()
        if not was_over:
            if self._card and self.lifted:
                self._card.go_home()
            if self.lifted:
                self._put_back()
            self.lifted = False
            self.ended.emit(None)
