"""A pool of elements, and the one packed buffer that carries a frame's numbers to it."""

import json
import struct
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from math import degrees
from typing import TYPE_CHECKING, Any, Protocol

from mizzle import checks
from mizzle.browser import loans, page, styles
from mizzle.browser.page import Element
from mizzle.browser.rewrites import unwatched
from mizzle.browser.surface import Surface
from mizzle.physics import Circle, Particle, Particles, World
from mizzle.physics.colliders import drawn_clear
from mizzle.physics.particles import set_check
from mizzle.render.sniffer import Path
from mizzle.signals import Signal

if TYPE_CHECKING:
    from mizzle.render.adopted import Adopted

Column = Sequence[float] | None

WRITER = "render/writer.js"
PER_CARRIER = 48
CARRY_FROM = 1200
"""With fewer elements than this, neighbours are born too far apart to move as one."""

MEASURES = 11
"""Numbers that the writer gives for each element that it measures."""

TURNS = (9, 6, 5, 4, 3, 2, 1, 0.5, 0.25, 0.125, 0.0625)


class Drawable(Protocol):
    """What a layer needs of its stage."""

    surface: Surface
    world: World
    undo: ExitStack

    @property
    def path(self) -> Path: ...
    def wake(self, _changed: str = "") -> None: ...


def turn_step(reach: float) -> float:
    """The coarsest step to which rounding moves an edge, `reach` from the centre, under a pixel.

    Few angles mean few writes, and glyphs that the browser has already drawn.
    """
    return next((step for step in TURNS if step / 2 * reach < degrees(1)), TURNS[-1])


class Layer:
    """Draws a set of particles above the stage's earlier layers: element `i` shows particle `i`.

    The elements are divs of the class `class_name`. The pool never shrinks: spares are hidden.
    """

    @checks.options
    def __init__(
        self, stage: Drawable, particles: Particles | None = None, class_name: str = "mizzle-glyph"
    ) -> None:
        self.element: Element = styles.make("mizzle-layer")
        self.texts: list[str] = []
        self.adopted: dict[int, Adopted] = {}
        self.resized = Signal()
        """Emits the indices of adopted elements that have changed size."""
        self._stage, self._particles = stage, particles
        self._sheet = page.script(WRITER).Sheet.new(self.element, class_name, PER_CARRIER)
        self._numbers = array("d")
        self._deep = False
        self._bounds: tuple[float, ...] = ()
        self._resizes: Any = None
        self._trees = [stage.surface.root.getRootNode()]
        stage.surface.root.append(self.element)

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, i: int) -> Element:
        return self._sheet.slots[i].element

    def grow(self, texts: Sequence[str], classes: Sequence[str] = ("",)) -> None:
        """Add an element for each text. They take more `classes` by turns."""
        if texts:
            self._sheet.grow(page.strings(texts), page.strings(classes))
            self.texts += texts

    def fill(self, texts: Sequence[str]) -> None:
        """Have the first elements say these texts, adding any that are missing."""
        if kept := texts[: len(self)]:
            self._sheet.retext(page.strings(kept))
            self.texts[: len(kept)] = kept
        self.grow(texts[len(self) :])

    def say(self, i: int, text: str) -> None:
        """Change what one element says."""
        if self.texts[i] != text:
            self.texts[i] = self[i].firstChild.data = text

    def style(self, **properties: object) -> None:
        """Set CSS properties for the elements to inherit, such as `font_size` and `color`."""
        styles.css(self.element, **properties)

    def cull(self, margin: float) -> None:
        """Hide the elements whose centres are further than `margin` outside the stage."""
        surface = self._stage.surface
        if self._bounds != (
            bounds := (-margin, -margin, surface.width + margin, surface.height + margin)
        ):
            self._bounds = bounds
            self._sheet.bounds = page.ffi().to_js(bounds)

    def set_palette(self, colors: Sequence[str]) -> None:
        """Set the colours that `draw` picks from by index."""
        self._sheet.palette = page.strings(colors)
        self._sheet.reset()

    @staticmethod
    def carried_together(count: int) -> int:
        """How many neighbours share their writes when `count` are drawn `together`, or 0."""
        return PER_CARRIER if count >= CARRY_FROM else 0

    @staticmethod
    def fragment(texts: Sequence[str], classes: Sequence[str], css: Sequence[str]) -> Element:
        """For scenery: a div for each text, in one fragment. Short lists of the others repeat."""
        return page.script(WRITER).batch(*map(page.strings, (texts, classes, css)))

    def adopt(self, elements: Mapping[int, Element]) -> None:
        """Show some particles by the page's own elements, and move them to where those are.

        An element goes back when its particle is removed, and takes it along if it leaves.
        """
        from mizzle.render.adopted import Adopted  # Only a page that adopts elements loads this.

        stage, particles = self._stage, set_check("particles", self._particles)
        if self._resizes is None:
            particles.removed.connect(self._release)
            stage.surface.measured.connect(self._measure)
            loans.rendered.connect(stage.surface.disturb, stage.undo)
            stage.undo.callback(self._release_all)
            self._resizes = page.observer(stage.undo, "Resize", stage.surface.disturb)
        self.grow([""] * (max(elements, default=-1) + 1 - len(self)))
        for i, element in elements.items():
            particle = Particle(particles, i)
            particle.changed.connect(stage.wake)
            self.adopted[i] = Adopted(element, particle, self._sheet, stage.surface)
            self._resizes.observe(element, box="border-box")
            if (tree := element.getRootNode()) not in self._trees:  # It needs the rules for print.
                self._trees.append(tree)
                styles.use_sheet(stage.undo, element)
        stage.surface.measure()
        fresh = [i for i in elements if i in self.adopted]
        for i, numbers in self._measurements(fresh):
            self.adopted[i].measure(numbers)
            self.adopted[i].begin()

    @checks.options
    def draw(
        self,
        reach: float = 16,
        *,
        x: Column = None,
        y: Column = None,
        angle: Column = None,
        scale: Column = None,
        scale_y: Column = None,
        opacity: Column = None,
        color: Column = None,
        together: bool = False,
    ) -> None:
        """Write this frame, for elements that `reach` so far from their centres.

        Each column has a number for every slot. `x`, `y` and `angle` are the particles' unless
        given, and NaN hides. `together` says that neighbours move alike, and can share writes.
        """
        particles, world, path = self._particles, self._stage.world, self._stage.path
        given = {"x": x, "y": y, "angle": angle, "scale": scale, "scale_y": scale_y}
        given |= {"opacity": opacity, "color": color}
        columns = {name: column for name, column in given.items() if column is not None}
        places: dict[int, tuple[float, float]] = {}
        if particles is not None:
            if x is None:
                columns |= {"x": particles.x, "y": particles.y}
                columns |= {"from_x": particles.from_x, "from_y": particles.from_y}
                circles = [each for each in world.constraints if isinstance(each, Circle)]
                places = drawn_clear(particles, circles, world.blend)
            if angle is None and particles.turns:
                columns |= {"angle": particles.angle, "from_angle": particles.from_angle}
            if self.adopted:
                self._from_home(columns, places, world.blend)
        count = self._pack(columns, places)
        if self._deep != (path.transform == "3d"):
            self._deep = not self._deep
            self._sheet.reset()
        carry = together and not path.plain and bool(self.carried_together(count))
        names, turn = " ".join(columns), turn_step(reach)
        with unwatched:
            self._sheet.write(self._numbers, names, count, world.blend, turn, self._deep, carry)

    def _from_home(
        self,
        columns: dict[str, Sequence[float]],
        places: dict[int, tuple[float, float]],
        blend: float,
    ) -> None:
        """An adopted element is translated from where it lies, in its own pixels."""
        for axis, name in enumerate("xy"):
            ends = columns[name]
            starts = columns.pop(f"from_{name}", ends)
            columns[name] = column = [
                a + (b - a) * blend for a, b in zip(starts, ends, strict=True)
            ]
            for i, place in places.items():
                column[i] = place[axis]
            for i, each in self.adopted.items():
                column[i] = (column[i] - each.home[axis]) / each.zoom
        places.clear()

    def _pack(
        self, columns: Mapping[str, Sequence[float]], places: Mapping[int, tuple[float, float]]
    ) -> int:
        numbers, count = self._numbers, len(columns["x"])
        if count > len(self):
            raise ValueError(f"the layer has {len(self)} elements for {count} slots: grow it first")
        missing = count * len(columns) + 1 - len(numbers)
        if missing > 0:
            numbers.frombytes(bytes(missing * numbers.itemsize))
        for k, (name, column) in enumerate(columns.items()):
            struct.pack_into(f"{count}d", numbers, k * count * numbers.itemsize, *column)
            if places and name in ("x", "from_x", "y", "from_y"):
                axis = name.endswith("y")
                for i, place in places.items():
                    numbers[k * count + i] = place[axis]
        return count

    def _measurements(self, indices: list[int]) -> Iterator[tuple[int, Sequence[float]]]:
        numbers = self._sheet.measure(json.dumps(indices)).to_py().tolist()
        return zip(indices, zip(*[iter(numbers)] * MEASURES, strict=True), strict=True)

    def _measure(self) -> None:
        resized = []
        for i, numbers in self._measurements([i for i, a in self.adopted.items() if not a.lent]):
            if i in self.adopted and not numbers[0] and self._particles is not None:
                self._particles.remove(i)
            elif i in self.adopted and self.adopted[i].measure(numbers):
                resized.append(i)
        if resized:
            self.resized.emit(resized)

    def _release(self, i: int) -> None:
        if each := self.adopted.pop(i, None):
            self._resizes.unobserve(each.element)
            each.undo.close()

    def _release_all(self) -> None:
        for i in list(self.adopted):
            self._release(i)
