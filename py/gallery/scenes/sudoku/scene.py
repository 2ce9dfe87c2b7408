"""Sudoku: every edit makes a new grid of clues, which is solved afresh and drawn."""

from itertools import cycle
from typing import Any

import mizzle
from gallery import page
from gallery.controls import Control
from gallery.scene import Scene
from gallery.scenes.sudoku import DEMOS, EMPTY, attempt, read
from gallery.scenes.sudoku.panel import Panel
from js import window
from mizzle import ARROWS

CLUES_A_SECOND = 7
BLANKS = set("0.xX_-*")


class GridParameter(Control):
    """The clues, as the address holds them."""

    accepts = "81 cells, each a digit or a dot"

    def parse(self, raw: str) -> str:
        return read(raw).grid


CONTROLS = [GridParameter("grid", EMPTY, shown=False)]


class Editor:
    """The clues, with undo and redo."""

    def __init__(self, scene: Scene, panel: Panel) -> None:
        self.scene, self.panel = scene, panel
        self.undo_stack: list[str] = []
        self.redo_stack: list[str] = []
        self.demos = cycle(DEMOS)
        self.typed = 0.0
        self.clock = mizzle.Region(scene.element)  # Its frames type the demo in.
        self.clues: str = scene.values["grid"]
        panel.show(attempt(self.clues), can_undo=False)

    def show(self, clues: str) -> None:
        self.clock.off(self.type_demo)
        self.clues = clues
        self.panel.show(attempt(clues), can_undo=bool(self.undo_stack))
        self.scene.remember("grid", clues)

    def edit(self, clues: str) -> None:
        if clues != self.clues:
            self.undo_stack.append(self.clues)
            self.redo_stack.clear()
            page.notify([])
        self.show(clues)

    def write(self, clue: str) -> None:
        cell = self.panel.board.chosen
        self.edit(self.clues[:cell] + clue + self.clues[cell + 1 :])

    def type(self, clue: str) -> None:
        """Write, and move on in reading order."""
        self.write(clue)
        self.panel.choose(min(self.panel.board.chosen + 1, 80))

    def backspace(self) -> None:
        """Erase the chosen clue or, where there is none, step back and erase that one."""
        if self.clues[cell := self.panel.board.chosen] == ".":
            self.panel.board.choose(max(cell - 1, 0))
        self.write(".")

    def move_in_history(self, source: list[str], other: list[str]) -> None:
        if source:
            other.append(self.clues)
            page.notify([])
            self.show(source.pop())

    def undo(self) -> None:
        self.move_in_history(self.undo_stack, self.redo_stack)

    def redo(self) -> None:
        self.move_in_history(self.redo_stack, self.undo_stack)

    def paste(self, text: str) -> None:
        try:
            puzzle = read(text)
        except ValueError as error:
            self.panel.ask_for_text(text, str(error))
        else:
            self.panel.dialog.close()
            self.edit(puzzle.grid)
            if puzzle.several:
                page.notify(["That text holds several puzzles. This is the first."])

    def demo(self) -> None:
        """Load a puzzle at once, then animate its clues being typed in."""
        self.edit(next(self.demos))
        if self.scene.playing:
            self.typed = 0
            self.clock.on_frame(self.type_demo)
            self.type_demo(0)

    def type_demo(self, seconds: float) -> None:
        self.typed += seconds * CLUES_A_SECOND
        cells = [cell for cell, clue in enumerate(self.clues) if clue != "."]
        if self.typed >= len(cells) - 1:
            self.show(self.clues)
            return
        cell = cells[int(self.typed)]
        so_far = self.clues[: cell + 1].ljust(81, ".")
        if so_far != self.panel.solution.clues:
            self.panel.show(attempt(so_far), can_undo=True)

    def explain(self) -> None:
        explaining = self.panel.explaining
        self.show(self.clues)
        if not explaining:
            self.panel.explain(0)

    def next_step(self) -> None:
        if self.panel.step < len(self.panel.solution.steps):
            self.panel.explain(self.panel.step + 1)
        else:
            self.explain()
            self.panel.choose(self.panel.board.chosen)


def start(scene: Scene) -> None:
    panel = Panel(scene)
    editor = Editor(scene, panel)
    tools = {
        "explain": editor.explain,
        "undo": editor.undo,
        "paste": panel.ask_for_text,
        "demo": editor.demo,
        "clear": lambda: editor.edit(EMPTY),
        "read": lambda: editor.paste(panel.field.value),
        "cancel": panel.dialog.close,
        "back": lambda: panel.explain(panel.step - 1),
        "next": editor.next_step,
    }

    def on_click(event: Any) -> None:
        if cell := event.target.closest("[data-cell]"):
            panel.choose(int(cell.dataset.cell))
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
        elif key in ARROWS and event.target != panel.slider:
            (row, column), (across, down) = divmod(panel.board.chosen, 9), ARROWS[key]
            panel.choose((row + down) % 9 * 9 + (column + across) % 9)
        elif key in BLANKS or key in set("123456789"):
            editor.type("." if key in BLANKS else key)
        elif key == "Backspace":
            editor.backspace()
        elif key == "Delete":
            editor.write(".")
        elif key == "Escape" and panel.explaining:
            editor.explain()
        else:
            return
        event.preventDefault()

    def on_paste(event: Any) -> None:
        if not event.target.closest("dialog"):
            event.preventDefault()
            editor.paste(event.clipboardData.getData("text/plain"))

    scene.listen(scene.element, "click", on_click)
    scene.listen(panel.slider, "input", lambda _: panel.explain(int(panel.slider.value)))
    scene.listen(window, "keydown", on_key)
    scene.listen(window, "paste", on_paste)
