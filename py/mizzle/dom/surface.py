"""A stage's root element and its geometry, measured only when an observer says it is stale."""

import gc
from collections.abc import Callable
from typing import Any

from mizzle import checks
from mizzle.dom import page, styles
from mizzle.dom.loop import Actor
from mizzle.dom.mount import mount
from mizzle.dom.page import Element


class _Litter:
    """Stopped stages are cycles, which Python is slow to free: it cannot see the nodes in them."""

    MOST = 16
    count = 0

    @classmethod
    def drop(cls) -> None:
        cls.count += 1

    @classmethod
    def sweep(cls) -> None:
        if cls.count >= cls.MOST and gc.isenabled():
            cls.count = 0
            gc.collect()


class Surface:
    """Covers `target`'s padding box, or the viewport. Stops its owner if it leaves the page."""

    def __init__(self, owner: Actor, target: Element | None, z_index: int) -> None:
        _Litter.sweep()
        owner.undo.callback(_Litter.drop)
        self._owner = owner
        self.target = target
        self.width = self.height = 0.0
        self.on_screen = True
        self.stale = True
        self.adrift = False
        """Whether to measure the stage alone in the next frame."""
        self.on_measure: list[Callable[[], object]] = []
        """Called in a frame's read phase, whenever things on the page may have moved."""
        self._left = self._top = 0.0
        self._scale_x = self._scale_y = 1.0
        self._shift = (0.0, 0.0)

        self.root = styles.make("mizzle-stage")
        for name, value in (("aria-hidden", "true"), ("inert", ""), ("translate", "no")):
            self.root.setAttribute(name, value)
        mount(owner.undo, self.root, target, z_index)
        computed = page.window().getComputedStyle
        if any(computed(self.root, each).content != "none" for each in ("::before", "::after")):
            self.root.classList.add("mizzle-bare")
        self.measure()
        self._watch()

    @property
    def shows(self) -> bool:
        return self.on_screen and self.width > 0 and self.height > 0

    def zoom(self, element: Element) -> float:
        """How many of the stage's pixels make one of an element's."""
        seen = element.getBoundingClientRect().width
        return _scale(seen, getattr(element, "offsetWidth", 0)) / self._scale_x

    def locate(self, client_x: float, client_y: float) -> tuple[float, float]:
        """A point of the viewport in the stage's own pixels, as last measured."""
        return (client_x - self._left) / self._scale_x, (client_y - self._top) / self._scale_y

    def box(self, element: Element) -> tuple[float, float, float, float]:
        """An element's left, top, right and bottom in the stage's own pixels."""
        box = element.getBoundingClientRect()
        return (*self.locate(box.left, box.top), *self.locate(box.right, box.bottom))

    def read(self) -> None:
        stale, adrift, self.stale, self.adrift = self.stale, self.adrift, False, False
        if stale or adrift:
            self.measure()
        if stale:
            for listener in tuple(self.on_measure):
                listener()

    def measure(self) -> None:
        box = self.root.getBoundingClientRect()
        if self.target is None:
            self._left, self._top = box.left, box.top
            self.width, self.height = box.width, box.height
        else:
            self._cover(self.target, box)

    def _cover(self, target: Element, own: Any) -> None:
        box, outer_width, outer_height = (
            target.getBoundingClientRect(),
            target.offsetWidth,
            target.offsetHeight,
        )
        size = (target.clientWidth or outer_width, target.clientHeight or outer_height)
        if size != (self.width, self.height):
            self.width, self.height = size
            styles.css(self.root, width=f"{self.width}px", height=f"{self.height}px")
            own = self.root.getBoundingClientRect()
        self._scale_x = _scale(box.width, outer_width)
        self._scale_y = _scale(box.height, outer_height)
        self._left = box.left + target.clientLeft * self._scale_x
        self._top = box.top + target.clientTop * self._scale_y
        off_x, off_y = self.locate(own.left, own.top)
        if self.width and self.height and abs(off_x) + abs(off_y) > 0.1:
            self._shift = x, y = (self._shift[0] - off_x, self._shift[1] - off_y)
            styles.css(self.root, translate=f"{x:.2f}px {y:.2f}px")

    def _watch(self) -> None:
        undo, document = self._owner.undo, page.document()
        resizes = page.observer(undo, "Resize", self.disturb)
        resizes.observe(self.root)
        if self.target is not None:
            resizes.observe(self.target)
            resizes.observe(document.documentElement)
            page.observer(undo, "Intersection", self._crossed).observe(self.target)
        changes = page.observer(undo, "Mutation", self.disturb)
        for tree in (document, self.root.getRootNode()):
            changes.observe(tree, childList=True, subtree=True)
        page.listen(undo, page.window(), "scroll", self._scrolled)

    def disturb(self, _cause: object = None) -> None:
        """Have things measured again in the next frame."""
        if not self.root.isConnected:
            self._owner.stop()
            return
        self.stale = True
        if self.on_screen:
            self._owner.remeasure()

    def _scrolled(self, event: Any) -> None:
        self.stale = True
        if self.on_measure or event.target == self.target:
            self.disturb(event)

    def _crossed(self, entries: Any) -> None:
        self.on_screen = entries[-1].isIntersecting
        self.stale = True
        self._owner.remeasure()


def _scale(seen: float, laid_out: float) -> float:
    """Laid-out sizes are rounded, so a difference under a pixel is no scale."""
    return seen / laid_out if seen and laid_out and abs(seen - laid_out) >= 1 else 1.0


def check_opaque(root: Element, background: str) -> None:
    styles.css(root, caret_color=background)
    seen = page.window().getComputedStyle(root).caretColor
    styles.css(root, caret_color=None)
    if seen.startswith("rgba") or "/" in seen:
        raise checks.refusal(ValueError, "background", "an opaque colour", background)
