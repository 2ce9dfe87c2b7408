"""The Tilt button, for scenes in which gravity matters."""

import mizzle
from gallery import page
from gallery.scene import Scene
from js import window
from mizzle.browser import Element

HANDHELD = "(pointer: coarse)"


class TiltButton:
    """Shows only on a phone or tablet. `mizzle.Tilt` is imported at the first press."""

    def __init__(self, scene: Scene, parent: Element = None) -> None:
        self.tilt: mizzle.Tilt | None = None
        self.offered = bool(window.matchMedia(HANDHELD).matches)
        self._scene = scene
        if self.offered:
            parent = parent or page.by_id("controls")
            self._button = page.add(parent, "button", "Tilt", type="button", aria_pressed="false")
            scene.listen(self._button, "click", self._toggle)

    def steer(self, effect: mizzle.Handle) -> None:
        """Include an effect that the scene has just made."""
        if self.tilt:
            self.tilt.steer(effect)

    def _toggle(self, _event: object) -> None:
        pressed = self._button.ariaPressed == "true"
        if self.tilt:
            self.tilt.stop()
        steered = [each for each in self._scene.children if each.stage]
        self.tilt = None if pressed else mizzle.Tilt(*steered)
        if self.tilt:
            self.tilt.on_state(self._show)
        else:
            self._show()

    def _show(self) -> None:
        tilt = self.tilt
        problems = [tilt.reason] if tilt and tilt.state not in ("on", "waiting") else []
        self._button.ariaPressed = "true" if tilt and not problems else "false"
        page.notify(problems, about="tilt")
