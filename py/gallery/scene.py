"""What a scene's `start(scene)` is given. All that goes through it is undone at the end."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import create_proxy

from gallery import page
from js import CSSStyleSheet, ResizeObserver, document

GROUND = "#0b1226"
MIN_ROOM_HEIGHT = 72
"""Pixels. However low the window, a scene keeps this height, so it may divide by its size."""

OnChange = Callable[[str, Any], None]


class Scene:
    """One showing of a scene: an `element` that fills the viewport, and its controls' `values`."""

    def __init__(self, name: str, values: dict[str, Any]) -> None:
        self.element = page.add(page.by_id("stage"), "div", class_=f"scene scene-{name}")
        self.values = values
        self.handles: list[Any] = []
        self.describe: Callable[[], str] = str
        self.to_address: OnChange = lambda name, value: None
        self._paused = False
        self._play_asked = False
        self._on_change: list[OnChange] = []
        self._undo: list[Callable[[], object]] = [self.element.remove]

    # For scenes

    def add(self, handle: Any) -> None:
        """Let the shell pause, resume and stop an effect or a stage."""
        # A scene may add one at every click, so those that have ended are let go.
        for ended in [each for each in self.handles if each.stopped]:
            self.handles.remove(ended)
            self._undo.remove(ended.stop)
        self.handles.append(handle)
        self.on_leave(handle.stop)
        if self._play_asked:
            handle.reduced_motion = "ignore"
        if self._paused:
            handle.pause()

    def on_change(self, callback: OnChange) -> OnChange:
        """Call `callback(name, value)` when a control moves. A ValueError refuses the value."""
        self._on_change.append(callback)
        return callback

    def remember(self, name: str, value: object) -> None:
        """Set the value of a control that has no widget, and write it to the address at once."""
        self.values[name] = value
        self.to_address(name, value)

    def readout(self, describe: Callable[[], str]) -> Callable[[], str]:
        """Show what `describe()` returns, twice a second."""
        self.describe = describe
        return describe

    def frame_rate(self, stage: Any) -> str:
        """For a readout: how fast a stage or a view is drawn."""
        return f"{stage.fps:.0f} fps" if self.playing and stage.moving else "still"

    def action(self, label: str) -> Callable[[Callable[[], object]], None]:
        """A decorator that puts a button after the controls."""

        def add_button(act: Callable[[], object]) -> None:
            button = page.add(page.by_id("controls"), "button", label, type="button")
            self.listen(button, "click", lambda _: act())
            # If a click gave it the focus, the scene would get no key events.
            self.listen(button, "mousedown", lambda event: event.preventDefault())

        return add_button

    def show_control(self, name: str, *, shown: bool) -> None:
        """Hide a control that does not apply just now, or show it again."""
        widget = page.by_id("controls").querySelector(f":scope > :has([name={name}])")
        widget.hidden = not shown

    def style(self, css: str) -> None:
        """Add a style sheet for as long as the scene shows."""
        sheet = CSSStyleSheet.new()
        sheet.replaceSync(css)
        sheets = document.adoptedStyleSheets
        sheets.push(sheet)
        self.on_leave(lambda: sheets.splice(sheets.indexOf(sheet), 1))

    def room(self, gap: float = 12, **attributes: object) -> Any:
        """Add a div of the class `room`, which fills the space above the caption and controls."""
        room = page.add(self.element, "div", "", class_="room", **attributes)
        self.keep_clear(room, gap)
        return room

    def keep_clear(self, element: Any, gap: float = 12) -> None:
        """Keep a positioned element's bottom `gap` pixels above the caption and controls."""
        chrome = page.by_id("chrome")

        def fit(*_: object) -> None:
            covered = self.element.offsetHeight - chrome.offsetTop if chrome.offsetHeight else 0
            element.style.bottom = f"min({covered + gap}px, 100% - {MIN_ROOM_HEIGHT}px)"

        kept = create_proxy(fit)
        observer = ResizeObserver.new(kept)
        observer.observe(chrome)
        self.on_leave(kept.destroy)
        self.on_leave(observer.disconnect)
        fit()

    def listen(self, target: Any, kind: str, listener: page.Listener) -> None:
        self.on_leave(page.listen(target, kind, listener))

    def on_leave(self, undo: Callable[[], object]) -> None:
        self._undo.append(undo)

    @property
    def playing(self) -> bool:
        return not self._paused and not any(handle.held for handle in self._live())

    # For the shell

    def change(self, name: str, value: object) -> None:
        before, self.values[name] = self.values[name], value
        try:
            for callback in self._on_change:
                callback(name, value)
        except ValueError:
            self.values[name] = before
            raise

    def pause(self) -> None:
        self._paused = True
        for handle in self._live():
            handle.pause()

    def play(self) -> None:
        """Pressing Play is asking for motion, whatever the system's preference."""
        self._paused, self._play_asked = False, True
        for handle in self._live():
            handle.reduced_motion = "ignore"
            handle.resume()

    def leave(self) -> None:
        self.describe = str
        while self._undo:
            self._undo.pop()()
        self.handles.clear()

    def _live(self) -> list[Any]:
        return [handle for handle in self.handles if not handle.stopped]
