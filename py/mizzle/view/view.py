"""A 3D scene in an element of the page, in SVG or ASCII."""

from contextlib import ExitStack
from typing import Literal, Unpack

from mizzle import checks
from mizzle.browser import page, styles
from mizzle.browser.page import Target
from mizzle.region import Region, Seed, Touch
from mizzle.runtime.preference import ReducedMotion
from mizzle.settings import Setting
from mizzle.signals import F
from mizzle.space import Camera, Drawing, Grid, Mesh, Shape, paint_ascii, project, values
from mizzle.space.camera import camera_check
from mizzle.space.grid import cells_check
from mizzle.space.picture import LIGHT
from mizzle.space.shape import ShapeOptions, Shapes, gather
from mizzle.space.values import Color
from mizzle.space.vectors import Vector
from mizzle.view import screens
from mizzle.view.orbit import Orbit
from mizzle.view.screens import Layout, SvgScreen, TextScreen

Painter = Literal["svg", "ascii"]

HOME = ("target", "heading", "pitch", "distance")
shape_check = checks.instance(Shape, "a Shape, such as add() returns")


class View(Region):
    """Shows meshes or shapes, and lets the visitor turn them. It draws only when they change.

    `spin` is in degrees a second. `columns` and `rows` scale the ASCII painter's characters.
    """

    painter: Setting[Painter] = Setting(checks.choice(Painter))
    camera = Setting(camera_check)
    spin = Setting(checks.real)
    orbit = Setting(checks.flag)
    font_size = Setting(checks.number(4, 200))
    columns = Setting(checks.optional(cells_check))
    rows = Setting(checks.optional(cells_check))
    light = Setting(values.direction)
    grid: Grid | None = None
    drawing: Drawing | None = None

    @checks.options
    def __init__(
        self,
        target: Target = None,
        shapes: Shapes = (),
        *,
        painter: Painter = "svg",
        camera: Camera | None = None,
        spin: float = 0,
        orbit: bool = True,
        touch: Touch = "scroll",
        font_size: float = 12,
        columns: int | None = None,
        rows: int | None = None,
        label: str | None = None,
        light: Vector = LIGHT,
        seed: Seed = None,
        reduced_motion: ReducedMotion = "respect",
    ) -> None:
        first = gather(shapes)
        self.painter, self.spin, self.orbit, self.light = painter, spin, orbit, light
        self.font_size, self.columns, self.rows = font_size, columns, rows
        self.camera = Camera(heading=-30, pitch=25) if camera is None else camera
        checks.optional(values.text)("label", label)
        self._shapes: list[Shape] = []
        self._capture = touch == "capture"
        self._orbit: Orbit | None = None
        self._screen: SvgScreen | TextScreen | None = None
        self._painted: tuple[float, float] | None = None
        super().__init__(
            target, seed=seed, layer="behind", touch=touch, reduced_motion=reduced_motion
        )

        self._camera_undo, self._orbit_undo = ExitStack(), ExitStack()
        for undo in (self.clear, self._camera_undo.close, self._orbit_undo.close):
            self.undo.callback(undo)
        self._settle_in(label)
        self.changed.connect(self._changed)
        self._changed("camera")
        self._changed("orbit")
        self._unaimed: bool = camera is None
        with self.starting():
            self._show(first)

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return tuple(self._shapes)

    def add(self, mesh: Shape | Mesh, **options: Unpack[ShapeOptions]) -> Shape:
        """Show a shape, or a mesh with the options of a `Shape`."""
        self.check_alive()
        if isinstance(mesh, Shape) and options:
            raise TypeError("options go with a Mesh: set a Shape's attributes instead")
        shape = mesh if isinstance(mesh, Shape) else Shape(mesh, **options)
        self._show([shape])
        return shape

    def remove(self, shape: Shape) -> None:
        """Stop showing a shape, if it is shown."""
        if shape_check("shape", shape) in self._shapes:
            self._shapes.remove(shape)
            shape.changed.disconnect(self._follow)
            self.redraw()

    def clear(self) -> None:
        """Remove every shape."""
        for shape in self.shapes:
            self.remove(shape)

    def fit(self, margin: float = 1.1) -> None:
        """Move the camera to where every shape shows whole, and make that its home."""
        self.camera.fit(self._shapes, margin=margin)
        self._unaimed = False
        self._note_home()

    def home(self) -> None:
        """Put the camera back where it began, or was last fitted."""
        for name, value in self._home.items():
            setattr(self.camera, name, value)

    def locate(self, point: Vector) -> tuple[float, float] | None:
        """Where a point of the world is in the view's pixels, or None if behind the camera."""
        point = values.point("point", point)
        if self.stopped or not (self.width and self.height):
            return None
        box = self._layout(self.width, self.height)
        at = project((), self.camera, box.width, box.height).locate(point)
        return at and (box.left + at[0], box.top + at[1])

    def on_paint(self, callback: F) -> F:
        """Call `callback(grid or drawing)` before each picture is shown, to add text to it."""
        return self._on("paint", callback)

    def svg(self, background: Color | None = None, title: str | None = None) -> str:
        """What the camera sees now, by either painter, as the text of a standalone file."""
        self.check_alive()
        values.color("background", background)
        checks.optional(values.text)("title", title)
        size = self.width or 640, self.height or 480
        painted = self._paint(self._layout(*size))
        self._emit("paint", painted)
        if isinstance(painted, Grid) and isinstance(self._screen, TextScreen):
            color, bold = self._screen.pen()
            return painted.svg(background, title, color, bold=bold)
        return painted.svg(background, title)

    def save(
        self, name: str = "model.svg", background: Color | None = None, title: str | None = None
    ) -> None:
        """Have the browser download `svg()`."""
        values.text("name", name)
        js, link = page.window(), page.document().createElement("a")
        file = js.Blob.new(page.strings([self.svg(background, title)]), type="image/svg+xml")
        link.href, link.download = js.URL.createObjectURL(file), name
        link.click()
        js.setTimeout(js.URL.revokeObjectURL, 60_000, link.href)  # Safari asks first, then reads.

    def redraw(self) -> None:
        """Paint again, as when only what `on_paint` writes has changed."""
        self._painted = None
        super().redraw()

    @property
    def _busy(self) -> bool:
        return bool(self.spin or (self._orbit and any(self._orbit.speed))) or super()._busy

    def _follow(self, _name: str) -> None:
        self.redraw()

    def _step(self, seconds: float) -> None:
        if self._orbit and not (self.running and self.surface.shows):
            self._orbit.speed = (0.0, 0.0)
        if seconds and self.moving:
            if self._signals.get("paint"):
                self._painted = None
            if self._orbit:
                self._orbit.coast(seconds)
            if self.spin and not (self._orbit and self._orbit.dragging):
                self.camera.heading -= self.spin * seconds
        super()._step(seconds)

    def _write(self) -> None:
        super()._write()
        size = (self.width, self.height)
        if not self.surface.shows:
            return
        if self._painted != size:
            self._painted = size
            painted, screen = self._paint(self._layout(*size)), self._screen
            self.grid = painted if isinstance(painted, Grid) else None
            self.drawing = painted if isinstance(painted, Drawing) else None
            self._emit("paint", painted)
            if self.grid and isinstance(screen, TextScreen):
                screen.show(self.grid)
            elif self.drawing and isinstance(screen, SvgScreen):
                screen.show(self.drawing)
        elif isinstance(self._screen, SvgScreen) and not self._screen.complete:
            self._screen.go_on()
        if isinstance(self._screen, SvgScreen) and not self._screen.complete:
            super().redraw()

    def _paint(self, box: Layout) -> Grid | Drawing:
        picture = project(self._shapes, self.camera, box.width, box.height, self.light)
        as_text = self.painter == "ascii"
        return paint_ascii(picture, box.columns, box.rows) if as_text else Drawing(picture)

    def _layout(self, width: float, height: float) -> Layout:
        kind = SvgScreen if self.painter == "svg" else TextScreen
        if not isinstance(self._screen, kind):
            if self._screen:
                self._screen.remove()
            self._screen = kind(self.surface.root)
        if isinstance(self._screen, TextScreen):
            asked = self.font_size, self.columns, self.rows
            return self._screen.lay_out(width, height, *asked)
        return Layout(0, 0, 0, 0, width, height)

    def _settle_in(self, label: str | None) -> None:
        root, target = self.surface.root, self.surface.target
        root.classList.add("mizzle-view")
        styles.use_sheet(self.undo, root, screens.sheet())
        if target and label:
            role = "group" if target.childElementCount > 1 else "img"  # An image hides content.
            styles.default_attributes(self.undo, target, role=role, aria_label=label)
        if target and self.width and not self.height:  # An empty div would show nothing.
            styles.borrow(self.undo, target, min_height="min(320px, 75vw)")
            self.surface.measure()

    def _show(self, shapes: list[Shape]) -> None:
        for shape in shapes:
            if shape not in self._shapes:
                self._shapes.append(shape)
                shape.changed.connect(self._follow)
        if shapes and self._unaimed:
            self.fit()
        self.redraw()

    def _note_home(self) -> None:
        self._home = {name: getattr(self.camera, name) for name in HOME}

    def _changed(self, name: str) -> None:
        if name == "camera":
            self._unaimed = False
            self._camera_undo.close()
            self.camera.changed.connect(self._follow, self._camera_undo)
            self._note_home()
        elif name == "orbit":
            self._orbit_undo.close()
            self._orbit = None
            if self.orbit:
                camera, undo = (lambda: self.camera), self._orbit_undo
                self._orbit = Orbit(self, camera, self.home, undo, capture=self._capture)
        self.redraw()
