"""Lines on a stage, drawn as one SVG path."""

from collections.abc import Callable

from mizzle import checks
from mizzle.browser import page, styles
from mizzle.physics import Links, Particles, World
from mizzle.settings import Setting, Tunable
from mizzle.stage.host import Host


class Threads(Tunable):
    """Lines of `color`, `width` pixels wide, beneath all else on the stage. Width 0 hides them."""

    color = Setting(page.optional_color)
    width = Setting(checks.number(0, 100))

    def __init__(
        self, stage: Host, shape: Callable[[], str], color: str | None, width: float
    ) -> None:
        self.color, self.width = color, width
        self._stage, self._shape, self._drawn = stage, shape, ""
        picture, self._path = styles.make_svg("svg"), styles.make_svg("path")
        styles.css(picture, all="unset", position="absolute", inset=0, width="100%", height="100%")
        # Not `all`, which would take the path's shape with it.
        styles.css(self._path, display="inline", fill="none", transform="none", opacity=1)
        styles.css(self._path, stroke_dasharray="none", transition="none")
        styles.css(self._path, stroke_linecap="round", stroke_linejoin="round")
        picture.append(self._path)
        self._layer = layer = styles.make("mizzle-layer mizzle-threads")
        layer.append(picture)
        stage.surface.root.prepend(layer)
        self.changed.connect(self._changed)
        self._changed("color")
        stage.on_draw(self._draw)

    def remove(self) -> None:
        """Take it off the stage."""
        self._layer.remove()
        self._stage.off(self._draw)

    def _draw(self) -> None:
        shape = self._shape() if self.width else ""
        if shape != self._drawn:
            self._drawn = shape
            self._path.setAttribute("d", shape)

    def _changed(self, _name: str) -> None:
        styles.css(self._path, stroke=self.color or "currentcolor", stroke_width=f"{self.width}px")
        self._stage.redraw()


class LinkPath:
    """The shape of a set's links."""

    def __init__(self, world: World, particles: Particles, links: Links) -> None:
        self._world, self._particles, self._links = world, particles, links
        self._route, self._route_for = "", -1

    def __call__(self) -> str:
        links, particles, blend = self._links, self._particles, self._world.blend
        if self._route_for != links.version:
            # Links that follow on from each other make one line, which halves the numbers.
            parts, end = [], None
            for link in links.all:
                parts.append(f" {{{link.b}}}" if link.a == end else f"M{{{link.a}}} {{{link.b}}}")
                end = link.b
            self._route, self._route_for = "".join(parts), links.version
        ends = zip(particles.from_x, particles.x, particles.from_y, particles.y, strict=True)
        points = [
            f"{x0 + (x - x0) * blend:.1f},{y0 + (y - y0) * blend:.1f}" for x0, x, y0, y in ends
        ]
        return self._route.format(*points)
