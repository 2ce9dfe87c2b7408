"""A solid circle under the mouse and under each finger."""

from mizzle import checks
from mizzle.browser import page
from mizzle.physics import Circle
from mizzle.render.layer import Layer
from mizzle.settings import Setting, Tunable
from mizzle.stage.host import Host

FINGERS = 5
"""Rings made in advance. More fingers get more."""

ROUNDING = 2.2
"""Pixels kept clear outside the ring, since both it and the particles are drawn rounded."""


class Umbrella(Tunable):
    """Particles bounce off it, and are never drawn inside it. A `radius` of 0 puts it away."""

    radius = Setting(checks.number(0, 1000))
    bounce = Setting(checks.fraction)
    color = Setting(page.optional_color)

    def __init__(self, stage: Host, radius: float, bounce: float, color: str | None) -> None:
        self.radius, self.bounce, self.color = radius, bounce, color
        self._stage = stage
        self._pointer = stage.pointer
        self._circles: dict[int, Circle] = {}
        self._rings = Layer(stage, class_name="mizzle-pointer")
        self._rings.grow([""] * FINGERS)
        self._drawn: list[tuple[float, float]] = []
        self.changed.connect(self._changed)
        self._changed("radius")
        stage.on_draw(self._draw)

    def follow(self) -> None:
        """Move the circles to where the pointers are now."""
        stage, circles = self._stage, self._circles
        points = self._pointer.points if self.radius and stage.running else {}
        for key in circles.keys() - points.keys():
            stage.world.constraints.remove(circles.pop(key))
            stage.world.wake()
        for key, (x, y) in points.items():
            if key not in circles:
                circles[key] = Circle(x, y, self.radius + ROUNDING, bounce=self.bounce)
                stage.world.constraints.append(circles[key])
                stage.world.wake()
            elif (circles[key].x, circles[key].y) != (x, y):
                circles[key].x, circles[key].y = x, y
                stage.world.wake()

    def _draw(self) -> None:
        places = [(circle.x, circle.y) for circle in self._circles.values()]
        if places != self._drawn:
            self._drawn = places
            self._rings.grow([""] * (len(places) - len(self._rings)))
            self._rings.draw(x=[x for x, _ in places], y=[y for _, y in places])

    def _changed(self, _name: str) -> None:
        self._rings.style(z_index=2, font_size=f"{2 * self.radius}px", color=self.color)
        for circle in self._circles.values():
            circle.radius, circle.bounce = self.radius + ROUNDING, self.bounce
        self._stage.wake()
