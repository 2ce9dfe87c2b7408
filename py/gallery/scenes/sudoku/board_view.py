"""The 81 cells on the page. Only those that change are written to."""

from collections.abc import Collection, Sequence

from gallery import page
from gallery.scenes.sudoku import Step, name
from gallery.scenes.sudoku.board import CELLS, DIGITS, UNITS
from mizzle.browser import Element

# A cell's digit, then its nine pencil marks. Classes on the cell say which show.
INSIDE = "<b></b>" + "".join(f'<i class="d{d}" aria-hidden="true">{d} </i>' for d in DIGITS)


class BoardView:
    def __init__(self, parent: Element) -> None:
        board = page.add(parent, "div", class_="board", role="grid", aria_label="Sudoku")
        self._cells, self._digits = [], []
        for members in UNITS[:9]:
            row = page.add(board, "div", role="row")
            for cell in members:
                element = page.add(row, "div", role="gridcell", tabindex=-1, data_cell=cell)
                element.innerHTML = INSIDE
                self._cells.append(element)
                self._digits.append(page.LiveText(element.firstChild))
        self._drawn: list[object] = [None] * 81
        self.chosen = 0
        self.choose(0, focus=False)

    def choose(self, cell: int, *, focus: bool = True) -> None:
        for each, on in ((self.chosen, False), (cell, True)):
            self._cells[each].tabIndex = 0 if on else -1
            self._cells[each].setAttribute("aria-selected", "true" if on else "false")
        self.chosen = cell
        if focus:
            self._cells[cell].focus()

    def draw(
        self,
        clues: str,
        grid: str,
        candidates: Sequence[tuple[int, ...]],
        wrong: Collection[int] = (),
        step: Step | None = None,
    ) -> None:
        highlights = _highlights(step) if step else {}
        for cell in CELLS:
            digit, marks = grid[cell].strip("."), candidates[cell]
            kind = "given" if clues[cell] != "." else "found" if digit else "open"
            state = (kind, digit, marks, cell in wrong, highlights.get(cell, ""))
            if state == self._drawn[cell]:
                continue
            self._drawn[cell] = state
            conflict = ["conflict"] * (cell in wrong)
            classes = [kind, *(f"m{mark}" for mark in marks), *conflict, highlights.get(cell, "")]
            content = f"{digit}, {kind}" if digit else f"could be {' '.join(map(str, marks))}"
            spoken = [name(cell), content if digit or marks else "no digit fits", *conflict]
            self._cells[cell].className = " ".join(classes)
            self._cells[cell].setAttribute("aria-label", ", ".join(spoken))
            self._digits[cell].set(digit)


def _highlights(step: Step) -> dict[int, str]:
    """The classes that pick out a step: its units, its cells, the marks it keeps and strikes."""
    highlights = {cell: "unit" for unit in step.units for cell in UNITS[unit]}
    for cell in step.cells:
        highlights[cell] = " ".join(["key", *(f"k{digit}" for digit in step.digits)])
    for cell, digit in step.struck:
        highlights[cell] += f" s{digit}"
    return highlights
