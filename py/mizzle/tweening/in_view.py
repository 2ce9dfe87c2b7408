"""Calls a function when elements come into view."""

from collections.abc import Callable
from typing import Any

from mizzle import checks
from mizzle.browser import page
from mizzle.browser.layout import clipping_ancestors
from mizzle.browser.page import Element, Target
from mizzle.runtime.handle import Handle
from mizzle.tweening.request import MAX_ELEMENTS

Callback = Callable[[Element], object]
STEPS = 20
"""How often on the way to `amount` it looks, for an element too large to show that much."""


class InView(Handle):
    """The handle of `in_view`. It ends when it has no element left to watch."""

    def _watch(
        self,
        elements: list[Element],
        callbacks: tuple[Callback | None, Callback],
        amount: float,
        margin: float,
        once: bool,
    ) -> None:
        self._elements = {element.js_id: element for element in elements}
        self._callbacks, self._once = callbacks, once
        self._showing: set[int] = set()
        # Not quite all, since layout in fractions of a pixel may never give exactly 1.
        self._amount = amount = min(amount, 0.99)
        steps = page.ffi().to_js(sorted({amount * k / STEPS for k in range(STEPS + 1)}))
        # In a frame of another site, a margin counts only if the root is named.
        root = {"root": page.document(), "rootMargin": f"{margin}px"} if margin else {}
        self._observer = page.observer(
            self.undo, "Intersection", self._crossed, threshold=steps, **root
        )
        page.watch_nodes(self.undo, self._prune)
        self._observing = False
        self._follow_state()
        self._prune()

    def _follow_state(self) -> None:
        if self._observing == self.paused:
            self._observing = not self.paused
            self._observer.disconnect()
            for element in self._elements.values() if self._observing else ():
                self._observer.observe(element)

    def _crossed(self, entries: Any) -> None:
        for entry in entries:
            key = (element := entry.target).js_id
            if self.stopped or self.paused or key not in self._elements:
                continue
            # It leaves only when none of it shows, or a reveal that moves it would flicker.
            shows = entry.isIntersecting and (key in self._showing or self._enough(entry))
            if shows == (key in self._showing):
                continue
            self._showing ^= {key}
            if self._once and not (shows and self._callbacks[0]):
                self._drop(key)
            if callback := self._callbacks[shows]:
                self.guard(callback, element)
        if not self._elements:
            self.stop()

    def _enough(self, entry: Any) -> bool:
        """Whether `amount` of it shows, or of as much as the view has room for."""
        if entry.intersectionRatio >= self._amount - 1e-6:
            return True
        box, seen, js = entry.boundingClientRect, entry.intersectionRect, page.window()
        view = entry.rootBounds
        width, height = (view.width, view.height) if view else (js.innerWidth, js.innerHeight)
        for each in clipping_ancestors(entry.target):
            width, height = min(width, each.clientWidth), min(height, each.clientHeight)
        room = min(box.width, width) * min(box.height, height)
        # The last look before it fills the view may come up to a step early.
        slack = box.width * box.height / STEPS * (room < box.width * box.height)
        return bool(seen.width * seen.height >= self._amount * (room - slack))

    def _drop(self, key: int) -> None:
        self._observer.unobserve(self._elements.pop(key))

    def _prune(self) -> None:
        for key in [key for key, element in self._elements.items() if not element.isConnected]:
            self._drop(key)
        if not self._elements:
            self.stop()


@checks.options
def in_view(
    target: Target,
    on_enter: Callback,
    *,
    on_leave: Callback | None = None,
    amount: float = 0,
    margin: float = 0,
    once: bool | None = None,
) -> InView:
    """Call `on_enter(element)` as each match comes into view, in the page or in a scroller.

    That is the first time only, unless there is an `on_leave` or `once` is False.
    """
    leave = on_leave if on_leave is None else checks.function("on_leave", on_leave)
    callbacks = leave, checks.function("on_enter", on_enter)
    amount, margin = checks.fraction("amount", amount), checks.real("margin", margin)
    once = leave is None if once is None else checks.flag("once", once)
    elements = page.find_distinct("target", target, MAX_ELEMENTS)
    watcher = InView()
    with watcher.starting():
        if not watcher.stopped:
            watcher._watch(elements, callbacks, amount, margin, once)
    return watcher
