"""The board and its controls: the status, progress, the number pad, the tools and the paste box."""

from gallery import page
from gallery.scene import Scene
from gallery.scenes.sudoku import EMPTY, Board, Solution
from gallery.scenes.sudoku.board_view import BoardView
from gallery.scenes.sudoku.style import STYLE
from mizzle.browser import Element


class Panel:
    solution: Solution

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        scene.style(STYLE)
        self.element = page.add(scene.element, "div", class_="desk")
        scene.keep_clear(self.element, gap=8)
        self.board = BoardView(page.add(self.element, "div", class_="mat"))
        side = page.add(self.element, "div", class_="side")
        status = page.add(side, "div", class_="verdict", role="status")
        self._heading = page.LiveText(page.add(status, "h2"))
        self._count = page.LiveText(page.add(status, "span", class_="label"))
        self._bar = page.add(status, "progress", max=81, aria_label="Cells filled")
        self._sentence = page.LiveText(page.add(status, "p"))

        pad = page.add(side, "div", class_="pad", role="group", aria_label="Number pad")
        for digit in "123456789":
            _button(pad, digit, "clue", value=digit)
        _button(pad, "Erase", "clue", value=".")
        steps = page.add(side, "div", class_="steps")
        self.slider = page.add(
            page.add(steps, "label", class_="control"), "input", type="range", aria_label="Step"
        )
        self._back = _button(steps, "Back", "back")
        self._next = _button(steps, "Next", "next")
        tools = page.add(side, "div", class_="tools")
        self._tools = {
            label: _button(tools, label, label.lower())
            for label in ("Explain", "Undo", "Paste", "Demo", "Clear")
        }
        self.explaining, self.step = False, 0

        self.dialog = page.add(scene.element, "dialog", aria_label="Paste a puzzle")
        page.add(self.dialog, "h2", "Paste a puzzle")
        page.add(self.dialog, "p", "One line or nine, with . 0 X _ - or * for a blank.")
        self.field = page.add(
            self.dialog, "textarea", rows=11, spellcheck="false", aria_label="The puzzle's text"
        )
        self._fault = page.LiveText(page.add(self.dialog, "p", class_="fault", role="alert"))
        _button(self.dialog, "Cancel", "cancel")
        _button(self.dialog, "Solve", "read")

    def show(self, solution: Solution, *, can_undo: bool) -> None:
        self.solution, self.explaining = solution, False
        wrong = self._draw_solution()
        filled = 81 - solution.grid.count(".")
        self._show_status(*verdict(solution), f"{filled} of 81", filled)
        self.element.dataset.state = "wrong" if wrong else "solved" if solution.solved else "open"
        self._tools["Explain"].disabled = not solution.steps
        self._tools["Undo"].disabled = not can_undo
        self._tools["Clear"].disabled = solution.clues == EMPTY

    def explain(self, index: int) -> None:
        """Show the board before a step, with that step picked out. After the last, the verdict."""
        clues, steps = self.solution.clues, self.solution.steps
        if not (steps and 0 <= index <= len(steps)):
            return
        self.explaining, self.step = True, index
        board, step = Board(clues, steps[:index]), steps[index] if index < len(steps) else None
        if step:
            self.board.draw(clues, board.grid, board.candidates, step=step)
            words = step.strategy.capitalize(), step.explanation
        else:
            self._draw_solution()
            words = verdict(self.solution)
        count = f"Step {index + 1} of {len(steps)}" if step else "The end"
        self._show_status(*words, count, 81 - board.grid.count("."))
        self.element.dataset.state = "explaining"
        self.slider.max, self.slider.value = len(steps), index
        self.slider.setAttribute("aria-valuetext", count)
        # A button that is disabled would drop the focus.
        self._back.setAttribute("aria-disabled", "false" if index else "true")
        self._next.textContent = "Next" if step else "Done"

    def choose(self, cell: int) -> None:
        """Select a cell. During an explanation, go to the step that filled it."""
        self.board.choose(cell)
        for index, step in enumerate(self.solution.steps if self.explaining else []):
            if step.cells == (cell,):
                self.explain(index)

    def ask_for_text(self, text: str = "", fault: str = "") -> None:
        self.field.value = text
        self._fault.set(fault)
        if not self.dialog.open:
            self._scene.cover(self.dialog)

    def _draw_solution(self) -> tuple[int, ...]:
        """Returns the cells that are in conflict."""
        solution = self.solution
        wrong = solution.contradiction.cells if solution.contradiction else ()
        self.board.draw(solution.clues, solution.grid, solution.candidates, wrong)
        return wrong

    def _show_status(self, heading: str, sentence: str, count: str, filled: int) -> None:
        self._heading.set(heading)
        self._sentence.set(sentence)
        self._count.set(count)
        self._bar.value = filled
        self._tools["Explain"].setAttribute("aria-pressed", str(self.explaining).lower())


def verdict(solution: Solution) -> tuple[str, str]:
    """A heading and a sentence."""
    if solution.contradiction:
        return "No solution", str(solution.contradiction)
    if solution.clues == EMPTY:
        return (
            "An empty grid",
            "Choose a cell and give it a digit, paste a puzzle, or try the demo.",
        )
    if solution.solved:
        clues, steps = 81 - solution.clues.count("."), len(solution.steps)
        if not steps:
            return "Solved", "Every cell is given, and none clashes."
        return "Solved", f"From {clues} clues in {page.plural(steps, 'step')}, with no guess."
    if solution.unique is False:
        return "More clues needed", "These fit more than one solution, and it never guesses."
    return "Out of strategies", "Singles, pairs and triples go no further, and it never guesses."


def _button(parent: Element, label: str, name: str, **attributes: object) -> Element:
    return page.add(parent, "button", label, type="button", name=name, **attributes)
