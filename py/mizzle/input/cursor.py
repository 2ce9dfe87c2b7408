"""A point that the arrow keys carry."""

from collections.abc import Callable

from mizzle import checks
from mizzle.browser.page import Element
from mizzle.browser.surface import Surface
from mizzle.input.keys import ARROWS
from mizzle.signals import F, Signal

STRIDE = 24
"""Pixels for each press of an arrow key."""

_key_check = checks.instance(str, "the name of a key, such as 'ArrowUp'")


class Cursor:
    """The keyboard's pointer, at `x`, `y`. It starts in the middle, and is `shown` once moved."""

    def __init__(
        self, surface: Surface, call: Callable[..., object], element: Element, stride: float
    ) -> None:
        self.x, self.y, self._shown = surface.width / 2, surface.height / 2, False
        self._surface, self._element, self._stride = surface, element, stride
        self._moved, self._hidden = Signal(call), Signal(call)
        self._draw()

    @property
    def shown(self) -> bool:
        """Whether its element shows. An arrow sets it, and Escape clears it."""
        return self._shown

    @shown.setter
    def shown(self, shown: bool) -> None:
        self._shown = checks.flag("shown", shown)
        self._draw()

    def on_move(self, callback: F) -> F:
        """Call `callback(x, y, dx, dy)` when an arrow key carries it."""
        return self._moved.connect(checks.function("on_move's callback", callback))

    def on_hide(self, callback: F) -> F:
        """Call `callback()` when Escape is pressed."""
        return self._hidden.connect(checks.function("on_hide's callback", callback))

    def place(self, x: float, y: float) -> None:
        """Put it somewhere, with no callback."""
        self.x, self.y = checks.real("x", x), checks.real("y", y)
        self._draw()

    def steer(self, key: str) -> bool:
        """Follow a key, and say whether it was an arrow."""
        if _key_check("key", key) == "Escape":
            self.shown = False
            self._hidden.emit()
        elif key in ARROWS:
            (across, down), x, y, self._shown = ARROWS[key], self.x, self.y, True
            self.place(
                min(max(x + across * self._stride, 0), self._surface.width),
                min(max(y + down * self._stride, 0), self._surface.height),
            )
            self._moved.emit(self.x, self.y, self.x - x, self.y - y)
        return key in ARROWS

    def rescale(self, old_width: float, old_height: float) -> None:
        """Keep its place in a region that has changed size."""
        across = self.x / old_width if old_width else 0.5
        down = self.y / old_height if old_height else 0.5
        self.place(across * self._surface.width, down * self._surface.height)

    def _draw(self) -> None:
        if self._element is not None:
            self._element.hidden = not self.shown
            self._element.style.translate = f"{self.x}px {self.y}px"
