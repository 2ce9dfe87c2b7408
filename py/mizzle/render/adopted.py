"""One of the page's own elements, moved by a layer in place of one from its pool."""

from collections.abc import Sequence
from contextlib import ExitStack
from math import isnan
from typing import Any

from mizzle.browser import frames, page, styles
from mizzle.browser.page import Element
from mizzle.browser.surface import Surface
from mizzle.physics import Particle
from mizzle.physics.outlines import Outline
from mizzle.render import outline, pose

lenders: dict[int, "Adopted"] = {}
"""Those that stay bodies while `draggable` has them, by their element's `js_id`."""


class Adopted:
    """`home` is where its centre lies if left alone. That and `size` are in the stage's pixels."""

    def __init__(self, element: Element, particle: Particle, sheet: Any, surface: Surface) -> None:
        self.element, self.undo = element, ExitStack()
        self.home = self.size = self._laid_out = (0.0, 0.0)
        self.zoom = 1.0
        """Stage pixels to one of the pixels in which the element is translated."""
        self.lent = False
        self._particle, self._sheet, self._surface = particle, sheet, surface
        self._index = particle.index
        self._claim = self.undo.enter_context(ExitStack())
        self._take()

    @property
    def outline(self) -> Outline:
        """Its shape, as its style has it now."""
        found = outline.of_style(self._style, *self._laid_out, self.zoom * self._scale)
        return found._replace(tilt=self._tilt)

    def begin(self) -> None:
        """Put the particle where the element is, at the speed it had unless it has its own."""
        particle, (vx, vy, spin) = self._particle, self._velocity
        particle.x, particle.y = self.home
        if (vx or vy or spin) and not (particle.vx or particle.vy or particle.spin):
            particle.vx, particle.vy, particle.spin = vx * self.zoom, vy * self.zoom, spin

    def measure(self, numbers: Sequence[float]) -> bool:
        """Take in what the writer has measured, and say whether its size has changed."""
        _, left, top, right, bottom, width, height, seen, laid_out, dx, dy = numbers
        if self.lent or (left, top) == (right, bottom):  # It is hidden.
            return False
        self.zoom = zoom = self._surface.zoom(seen, laid_out)
        x, y = self._surface.locate((left + right) / 2, (top + bottom) / 2)
        self.home = (x - dx * zoom, y - dy * zoom)
        before, self._laid_out = self._laid_out, (width, height)
        self.size = (width * zoom * self._scale, height * zoom * self._scale)
        return before != self._laid_out

    def lend(self) -> None:
        """Let the next one who wants its transform have it, and keep the particle meanwhile."""
        if not self.lent:
            self.lent, self._was_pinned = True, self._particle.pinned
            self._particle.pinned, self._particle.spin = True, 0

    def follow(self) -> None:
        """While it is lent, bring the particle to where the element is."""
        if not self._particle.removed:
            self._surface.measure()
            left, top, right, bottom = self._surface.box(self.element)
            self._particle.x, self._particle.y = (left + right) / 2, (top + bottom) / 2

    def take_back(self, vx: float, vy: float) -> None:
        """End the loan, once the borrower has put the element home."""
        if not (particle := self._particle).removed:
            self.lent = False
            self._take()
            particle.pinned = self._was_pinned
            particle.vx, particle.vy = vx * self.zoom, vy * self.zoom
            self._surface.disturb()

    def _take(self) -> None:
        element, undo = self.element, self._claim
        self._style = style = page.window().getComputedStyle(element)
        inline = style.display == "inline" and not element.clientHeight  # An image has one.
        outer = frames.rotate_and_scale(style)
        base, self._velocity = pose.claim(undo, element, self._let_go, self._drift)
        # These two apply outside `transform`, and would turn and stretch its way.
        if outer:
            base = f" {' '.join(outer.values())}{base}"
            styles.borrow(undo, element, **dict.fromkeys(outer, "none"))
        if inline:  # Padding takes no room on an inline box's line, and must take none now.
            styles.borrow(
                undo,
                element,
                margin_top=f"calc(0px - {style.paddingTop} - {style.borderTopWidth})",
                margin_bottom=f"calc(0px - {style.paddingBottom} - {style.borderBottomWidth})",
                text_indent="0",
            )
        styles.print_with(undo, element, transform=base.strip())
        own = frames.parsed(base)
        self._tilt, self._scale = own.angle, own.scales[0]
        self._slot = self._sheet.adopt(self._index, element, page.inline_style(element), base)
        undo.callback(self._sheet.release, self._index)

    def _let_go(self) -> None:
        if self.lent:
            self._claim.close()
        else:
            self._particle.remove()

    def _drift(self) -> pose.Drift:
        slot, particle = self._slot, self._particle
        written = (0.0 if isnan(each) else each for each in (slot.x, slot.y, slot.angle))
        velocity = (particle.vx / self.zoom, particle.vy / self.zoom, particle.spin)
        return list(zip(written, velocity, strict=True))
