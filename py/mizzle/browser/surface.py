"""A region's root element and its geometry, measured only when an observer says it is stale."""

from contextlib import ExitStack
from typing import Any

from mizzle import checks
from mizzle.browser import page, styles
from mizzle.browser.frames import Linear, linear
from mizzle.browser.mount import mount
from mizzle.browser.page import Element
from mizzle.browser.stacking import ON_TOP, Bars
from mizzle.signals import Signal


class Surface:
    """The `root` element of a region, which covers `target`'s padding box, or the viewport."""

    def __init__(self, undo: ExitStack, target: Element | None, z_index: int) -> None:
        self.target = target
        self.width = self.height = 0.0
        self.on_screen = self.stale = True
        self.may_have_moved = False
        """Whether to measure the surface alone in the next frame."""
        self.disturbed = Signal()
        """Emits when it wants a frame in which to measure."""
        self.measured = Signal()
        """Emits in a frame's read phase, whenever things on the page may have moved."""
        self._left = self._top = 0.0
        self.inward = Linear()
        """From a step on the screen to one in its own pixels."""
        self._shift = (0.0, 0.0)

        self.root = styles.make("mizzle-stage")
        for name, value in (("aria-hidden", "true"), ("inert", ""), ("translate", "no")):
            self.root.setAttribute(name, value)
        mount(undo, self.root, target, z_index)
        self._z_index, self._cut = int(self.root.style.zIndex), 0.0
        self._bars = Bars(target) if target and 0 < self._z_index < ON_TOP else None
        computed = page.window().getComputedStyle
        if any(computed(self.root, each).content != "none" for each in ("::before", "::after")):
            self.root.classList.add("mizzle-bare")
        self.measure()
        self._watch(undo)

    @property
    def shows(self) -> bool:
        return self.on_screen and self.width > 0 and self.height > 0

    def zoom(self, seen: float, laid_out: float) -> float:
        """The region's pixels to one of an element's, from its width on screen and as laid out."""
        return 1.0 if self.inward.turns else _scale(seen, laid_out) * self.inward.a

    def locate(self, client_x: float, client_y: float) -> tuple[float, float]:
        """A point of the viewport in the region's own pixels, as last measured."""
        return self.inward(client_x - self._left, client_y - self._top)

    def box(self, element: Element) -> tuple[float, float, float, float]:
        """An element's left, top, right and bottom in the region's own pixels."""
        box = element.getBoundingClientRect()
        (x0, y0), (x1, y1) = self.locate(box.left, box.top), self.locate(box.right, box.bottom)
        if not self.inward.turns:
            return x0, y0, x1, y1
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        seen = box.width, box.height
        width, height = self.inward.inverse.unbound(*seen) or seen
        return x - width / 2, y - height / 2, x + width / 2, y + height / 2

    def read(self) -> None:
        if self.stale or self.may_have_moved:
            self.measure()
        stale, self.stale, self.may_have_moved = self.stale, False, False
        if stale:
            self.measured.emit()

    def measure(self) -> None:
        box = self.root.getBoundingClientRect()
        if self.target is None:
            self._left, self._top = box.left, box.top
            self.width, self.height = box.width, box.height
        else:
            self._cover(self.target, box)

    def _cover(self, target: Element, own: Any) -> None:
        box = target.getBoundingClientRect()
        outer_width, outer_height = target.offsetWidth, target.offsetHeight
        size = (target.clientWidth or outer_width, target.clientHeight or outer_height)
        if size != (self.width, self.height):
            self.width, self.height = size
            styles.css(self.root, width=f"{self.width}px", height=f"{self.height}px")
            own = self.root.getBoundingClientRect()
        outward = Linear(_scale(box.width, outer_width), 0, 0, _scale(box.height, outer_height))
        left, top = target.clientLeft * outward.a, target.clientTop * outward.d
        if outward != Linear() and (whole := linear(target)).turns:
            outward = whole
            left, top = outward(
                target.clientLeft - outer_width / 2, target.clientTop - outer_height / 2
            )
            left, top = left + box.width / 2, top + box.height / 2
        self.inward, self._left, self._top = outward.inverse, box.left + left, box.top + top
        x, y = self.locate(own.left + own.width / 2, own.top + own.height / 2)
        off_x, off_y = x - self.width / 2, y - self.height / 2
        if self.width and self.height and abs(off_x) + abs(off_y) > 0.1:
            self._shift = x, y = (self._shift[0] - off_x, self._shift[1] - off_y)
            styles.css(self.root, translate=f"{x:.2f}px {y:.2f}px")
        if self._bars:
            self._clip_under(self._bars, box)

    def _clip_under(self, bars: Bars, box: Any) -> None:
        """A header whose z-index is no higher must still cover it."""
        wide = [bar for _, bar in bars.boxes(self._z_index) if bar.width > box.width / 2]
        cut = max([0, *(self.locate(box.left, bar.bottom)[1] for bar in wide)])
        if cut != self._cut:
            self._cut = cut
            styles.css(self.root, clip_path=f"inset({cut:.1f}px 0 0)" if cut else None)

    def _watch(self, undo: ExitStack) -> None:
        resizes = page.observer(undo, "Resize", self.disturb)
        resizes.observe(self.root)
        if self.target is not None:
            resizes.observe(self.target)
            resizes.observe(page.document().documentElement)
            page.observer(undo, "Intersection", self._crossed).observe(self.target)
        page.watch_nodes(undo, self.disturb)
        if (tree := self.root.getRootNode()) != page.document():
            page.watch_nodes(undo, self.disturb, tree)
        page.listen(undo, page.window(), "scroll", self._scrolled)

    def disturb(self, _cause: object = None) -> None:
        """Have things measured again in the next frame."""
        self.stale = True
        if self.on_screen or not self.root.isConnected:
            self.disturbed.emit()

    def _scrolled(self, event: Any) -> None:
        self.stale = True
        if (
            self.measured
            or (self._bars and self._bars.boxes(self._z_index))
            or event.target == self.target
        ):
            self.disturb(event)

    def _crossed(self, entries: Any) -> None:
        self.on_screen = entries[-1].isIntersecting
        self.stale = True
        self.disturbed.emit()


def _scale(seen: float, laid_out: float) -> float:
    """Laid-out sizes are rounded, so a difference under a pixel is no scale."""
    return seen / laid_out if seen and laid_out and abs(seen - laid_out) >= 1 else 1.0


def check_opaque(root: Element, background: str) -> None:
    styles.css(root, caret_color=background)
    seen = page.window().getComputedStyle(root).caretColor
    styles.css(root, caret_color=None)
    if seen.startswith("rgba") or "/" in seen:
        raise checks.refusal(ValueError, "background", "an opaque colour", background)
