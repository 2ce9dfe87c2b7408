"""One of the page's own elements, moved by a layer in place of one from its pool."""

from collections.abc import Callable
from contextlib import ExitStack
from math import isnan
from typing import Any

from mizzle.browser import page, styles
from mizzle.browser.page import Element
from mizzle.browser.surface import Surface
from mizzle.physics import Particle
from mizzle.render import pose


class Adopted:
    """`home` is where its centre lies if left alone. That and `size` are in the stage's pixels."""

    def __init__(self, element: Element, particle: Particle, attach: Callable[[str], Any]) -> None:
        """`attach(transform)` gives the writer's slot, which keeps what was last written."""
        self.element, self.undo = element, ExitStack()
        self.home = self.size = self._laid_out = (0.0, 0.0)
        self.zoom = 1.0
        """Stage pixels to one of the pixels in which the element is translated."""
        self._particle = particle
        style = page.window().getComputedStyle(element)
        inline = style.display == "inline" and not element.clientHeight  # An image has one.
        base, self._velocity = pose.claim(self.undo, element, particle.remove, self._drift)
        if inline:  # Padding takes no room on an inline box's line, and must take none now.
            styles.borrow(
                self.undo,
                element,
                margin_top=f"calc(0px - {style.paddingTop} - {style.borderTopWidth})",
                margin_bottom=f"calc(0px - {style.paddingBottom} - {style.borderBottomWidth})",
                text_indent="0",
            )
        self._slot = attach(base)

    def begin(self, surface: Surface) -> None:
        """Put the particle where the element is, at the speed it had unless it has its own."""
        self.measure(surface)
        left, top, right, bottom = surface.box(self.element)
        self.size = (right - left, bottom - top)
        particle, (vx, vy, spin) = self._particle, self._velocity
        particle.x, particle.y = self.home
        if (vx or vy or spin) and not (particle.vx or particle.vy or particle.spin):
            particle.vx, particle.vy, particle.spin = vx * self.zoom, vy * self.zoom, spin

    def measure(self, surface: Surface) -> bool:
        """Look again at where home is, and say whether its size has changed."""
        left, top, right, bottom = surface.box(self.element)
        if (left, top) == (right, bottom):  # It is hidden.
            return False
        self.zoom = surface.zoom(self.element.parentElement or surface.root)
        dx, dy = (each * self.zoom for each, _ in self._drift()[:2])
        self.home = ((left + right) / 2 - dx, (top + bottom) / 2 - dy)
        before, self._laid_out = self._laid_out, page.layout_size(self.element)
        if before != self._laid_out:
            self.size = (self._laid_out[0] * self.zoom, self._laid_out[1] * self.zoom)
        return before != self._laid_out

    def _drift(self) -> pose.Drift:
        slot, particle = self._slot, self._particle
        written = (0.0 if isnan(each) else each for each in (slot.x, slot.y, slot.angle))
        velocity = (particle.vx / self.zoom, particle.vy / self.zoom, particle.spin)
        return list(zip(written, velocity, strict=True))
