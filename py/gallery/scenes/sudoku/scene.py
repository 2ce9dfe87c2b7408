"""Sudoku: every edit makes a new grid of clues, which is solved afresh and drawn."""

from itertools import cycle
from typing import Any

import mizzle
from gallery import page
from gallery.arrows import ARROWS
from gallery.controls import Control
from gallery.scene import Scene
from gallery.scenes.sudoku import DEMOS, EMPTY, attempt, read
from gallery.scenes.sudoku.panel import Desk
from js import window

CLUES_A_SECOND = 7
ERASERS = {"Backspace", "Delete", "0", ".", "x", "X", "_"}


class Grid(Control):
    """The clues, as the address holds them."""

    accepts = "81 cells, each a digit or a dot"

    def parse(self, spelling: str) -> str:
        return read(spelling).grid


CONTROLS = [Grid("grid", EMPTY, shown=False)]


class Editor:
    """The clues, their past and their future."""

    def __init__(self, scene: Scene, desk: Desk) -> None:
        self.scene, self.desk = scene, desk
        self.past: list[str] = []
        self.future: list[str] = []
        self.demos = cycle(DEMOS)
        self.typed = 0.0
        self.stage = mizzle.Stage(scene.element)  # The demo's clock.
        scene.add(self.stage)
        self.clues: str = scene.values["grid"]
        desk.show(attempt(self.clues), can_undo=False)

    def show(self, clues: str) -> None:
        self.stage.off(self.type_on)
        self.clues = clues
        self.desk.show(attempt(clues), can_undo=bool(self.past))
        self.scene.remember("grid", clues)

    def edit(self, clues: str) -> None:
        if clues != self.clues:
            self.past.append(self.clues)
            self.future.clear()
            page.notify([])
        self.show(clues)

    def write(self, clue: str) -> None:
        cell = self.desk.board.chosen
        self.edit(self.clues[:cell] + clue + self.clues[cell + 1 :])

    def travel(self, source: list[str], other: list[str]) -> None:
        if source:
            other.append(self.clues)
            page.notify([])
            self.show(source.pop())

    def undo(self) -> None:
        self.travel(self.past, self.future)

    def redo(self) -> None:
        self.travel(self.future, self.past)

    def paste(self, text: str) -> None:
        try:
            puzzle = read(text)
        except ValueError as error:
            self.desk.ask_for_text(text, str(error))
        else:
            self.desk.dialog.close()
            self.edit(puzzle.grid)
            if puzzle.several:
                page.notify(["That text holds several puzzles. This is the first."])

    def demo(self) -> None:
        """The puzzle is the visitor's at once. Only its arrival, clue by clue, is for show."""
        self.edit(next(self.demos))
        if self.scene.playing:
            self.typed = 0
            self.stage.on_frame(self.type_on)
            self.type_on(0)

    def type_on(self, seconds: float) -> None:
        self.typed += seconds * CLUES_A_SECOND
        cells = [cell for cell, clue in enumerate(self.clues) if clue != "."]
        if self.typed >= len(cells) - 1:
            self.show(self.clues)
            return
        cell = cells[int(self.typed)]
        so_far = self.clues[: cell + 1].ljust(81, ".")
        if so_far != self.desk.solution.clues:
            self.desk.show(attempt(so_far), can_undo=True)

    def explain(self) -> None:
        explaining = self.desk.explaining
        self.show(self.clues)
        if not explaining:
            self.desk.explain(0)


def start(scene: Scene) -> None:
    desk = Desk(scene)
    editor = Editor(scene, desk)
    tools = {
        "explain": editor.explain,
        "undo": editor.undo,
        "paste": desk.ask_for_text,
        "demo": editor.demo,
        "clear": lambda: editor.edit(EMPTY),
        "read": lambda: editor.paste(desk.field.value),
        "cancel": desk.dialog.close,
        "back": lambda: desk.explain(desk.step - 1),
        "next": lambda: desk.explain(desk.step + 1),
    }

    def on_click(event: Any) -> None:
        if cell := event.target.closest("[data-cell]"):
            desk.choose(int(cell.dataset.cell))
        elif button := event.target.closest("button"):
            if button.name == "clue":
                editor.write(button.value)
            else:
                tools[button.name]()

    def on_key(event: Any) -> None:
        key = getattr(event, "key", "")  # Autofill sends keydown events that have no key.
        if event.altKey or event.target.closest("dialog"):
            return
        if event.ctrlKey or event.metaKey:
            if key.lower() not in {"z", "y"}:
                return
            (editor.redo if event.shiftKey or key.lower() == "y" else editor.undo)()
        elif key in ARROWS and event.target != desk.slider:
            (row, column), (across, down) = divmod(desk.board.chosen, 9), ARROWS[key]
            desk.choose((row + down) % 9 * 9 + (column + across) % 9)
        elif key in ERASERS or key in set("123456789"):
            editor.write("." if key in ERASERS else key)
        elif key == "Escape" and desk.explaining:
            editor.explain()
        else:
            return
        event.preventDefault()

    def on_paste(event: Any) -> None:
        if not event.target.closest("dialog"):
            event.preventDefault()
            editor.paste(event.clipboardData.getData("text/plain"))

    scene.listen(scene.element, "click", on_click)
    scene.listen(desk.slider, "input", lambda _: desk.explain(int(desk.slider.value)))
    scene.listen(window, "keydown", on_key)
    scene.listen(window, "paste", on_paste)
