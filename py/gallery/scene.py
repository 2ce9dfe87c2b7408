"""What a scene's `start(scene)` is given. All that goes through it is undone at the end."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import mizzle
from gallery import page
from gallery.focus import focus_scene
from mizzle import browser
from mizzle.browser import Element

GROUND = "#0b1226"
MIN_ROOM_HEIGHT = 72
"""Pixels. However low the window, a scene keeps this height, so it may divide by its size."""

OnChange = Callable[[str, Any], None]


class Scene(mizzle.Scope):
    """One showing of a scene: an `element` that fills the viewport, and its controls' `values`.

    As a scope, it owns every effect that starts while it shows.
    """

    def __init__(self, name: str, values: dict[str, Any]) -> None:
        super().__init__()
        self.element = page.add(page.by_id("stage"), "div", class_=f"scene scene-{name}")
        self.on_leave(self.element.remove)
        self.values = values
        self.describe: Callable[[], str] = str
        self.on_leave(lambda: self.readout(str))
        self.to_address: OnChange = lambda name, value: None
        self._control_moved = mizzle.Signal()

    # For scenes

    def add(self, handle: mizzle.Handle) -> None:
        """Take over an effect that started before the scene, or in a scope of its own."""
        self.own(handle)

    def on_change(self, callback: OnChange) -> OnChange:
        """Call `callback(name, value)` when a control moves. A ValueError refuses the value."""
        return self._control_moved.connect(callback, self.undo)

    def remember(self, name: str, value: object) -> None:
        """Set the value of a control that has no widget, and write it to the address at once."""
        self.values[name] = value
        self.to_address(name, value)

    def readout(self, describe: Callable[[], str]) -> Callable[[], str]:
        """Show what `describe()` returns, twice a second."""
        self.describe = describe
        return describe

    def frame_rate(self, region: mizzle.Region) -> str:
        """For a readout: how fast a stage or a view is drawn."""
        return f"{region.fps:.0f} fps" if self.playing and region.moving else "still"

    def action(self, label: str) -> Callable[[Callable[[], object]], None]:
        """A decorator that puts a button after the controls."""

        def add_button(act: Callable[[], object]) -> None:
            button = page.add(page.by_id("controls"), "button", label, type="button")
            self.listen(button, "click", lambda _: act())

        return add_button

    def show_control(self, name: str, *, shown: bool) -> None:
        """Hide a control that does not apply just now, or show it again."""
        widget = page.by_id("controls").querySelector(f":scope > :has([name={name}])")
        widget.hidden = not shown

    def cover(self, dialog: Element) -> None:
        """Open a dialog. The scene waits until it closes, and then has the keys again."""
        undo = ExitStack()
        self.on_leave(undo.close)
        if not self.paused:
            self.pause()
            undo.callback(self.resume)
        undo.callback(page.listen(dialog, "close", lambda _: None if dialog.open else undo.close()))
        if not dialog.open:
            focus_scene()  # The browser gives the focus back to where it was.
            dialog.showModal()

    def style(self, css: str) -> None:
        """Add a style sheet for as long as the scene shows."""
        browser.use_sheet(self.undo, self.element, browser.new_sheet(css))

    def room(self, gap: float = 12, **attributes: object) -> Element:
        """Add a div of the class `room`, which fills the space above the caption and controls."""
        room = page.add(self.element, "div", "", class_="room", **attributes)
        self.keep_clear(room, gap)
        return room

    def keep_clear(self, element: Element, gap: float = 12) -> None:
        """Keep a positioned element's bottom `gap` pixels above the caption and controls."""
        chrome = page.by_id("chrome")

        def fit(*_: object) -> None:
            covered = self.element.offsetHeight - chrome.offsetTop if chrome.offsetHeight else 0
            element.style.bottom = f"min({covered + gap}px, 100% - {MIN_ROOM_HEIGHT}px)"

        browser.observer(self.undo, "Resize", fit).observe(chrome)
        fit()

    def listen(self, target: Any, kind: str, listener: page.Listener) -> None:
        self.on_leave(page.listen(target, kind, listener))

    def on_leave(self, undo: Callable[[], object]) -> None:
        self.undo.callback(undo)

    @property
    def playing(self) -> bool:
        return self.running

    # For the shell

    def change(self, name: str, value: object) -> None:
        before, self.values[name] = self.values[name], value
        try:
            self._control_moved.emit(name, value)
        except ValueError:
            self.values[name] = before
            raise

    def play(self) -> None:
        """Pressing Play is asking for motion, whatever the system's preference."""
        self.reduced_motion = "ignore"
        self.resume()
