"""From a key in the Sudoku grid to the frame that shows it solved again."""

from statistics import median

import click

from bench.lab import Lab
from bench.race import Unit, race

# Starts the clock at the top of a frame, and stops it once that frame has been painted.
EDITS = """async keys => {
  const times = [];
  for (const [cell, key] of keys) {
    document.querySelector(`[data-cell="${cell}"]`).click();
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const start = performance.now(), channel = new MessageChannel();
    document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    await new Promise(done => { channel.port1.onmessage = done; channel.port2.postMessage(0) });
    times.push(performance.now() - start);
  }
  return times;
}"""
CLUES = """[...document.querySelectorAll('.given')]
  .map(cell => [cell.dataset.cell, cell.firstChild.textContent])"""


def run(lab: Lab) -> None:
    with lab.chromium.open(lab.gallery(scene="sudoku")) as page:
        page.click("#pause")  # So that the demo's puzzle arrives whole.
        page.click("[name=demo]")
        clues = page.evaluate(CLUES)

        def edit_time(afresh: bool) -> float:
            if afresh:
                page.click("[name=clear]")
            retyped = [edit for cell, digit in clues for edit in ((cell, "Delete"), (cell, digit))]
            times = page.evaluate(EDITS, clues if afresh else retyped)
            if page.inner_text(".verdict h2") != "Solved":
                raise click.ClickException("The edits did not end in a solved puzzle.")
            return float(median(times))

        rows = {"each clue erased and retyped": False, "typed into an empty grid": True}
        title = "Sudoku, an edit solved and drawn"
        race(lab, title, rows, edit_time, Unit("ms", 1), lab.chromium.name)
