"""Each fractal's frame rate as it follows a circling pointer, at its default and highest order."""

import click

from bench.lab import Lab
from bench.race import FPS, race

# The fractal, its default and highest orders, and how many segments each of those draws.
FRACTALS = {
    "tree": {8: 4 * 511, 9: 4 * 1023},
    "koch": {4: 768, 5: 3072},
    "carpet": {4: 4 * 585, 5: 4 * 4681},
    "h-tree": {8: 511, 9: 1023},
    "cantor": {6: 4 * 127},
}

# Moves the pointer in every frame, and counts the frames in which the figure has changed.
CIRCLE = """() => {
  let before;
  const frame = (now) => {
    const [clientX, clientY] = [640 + 400 * Math.cos(now / 400), 280 + 200 * Math.sin(now / 400)];
    const svg = document.querySelector('.scene svg');
    svg.dispatchEvent(new PointerEvent('pointermove', {clientX, clientY, bubbles: true}));
    const drawn = svg.children[2].getAttribute('d');
    tally.frames++;
    tally.changed += drawn !== before;
    before = drawn;
    requestAnimationFrame(frame);
  };
  window.tally = {frames: 0, changed: 0};
  requestAnimationFrame(frame);
}"""
SHOW = """query => {
  history.pushState(null, '', query);
  dispatchEvent(new PopStateEvent('popstate'));
  tally = {frames: 0, changed: 0};
}"""
SEGMENTS = r"""[...document.querySelectorAll('.scene path')].map(path => path.getAttribute('d'))
  .join('').replace(/M[^l]+/g, '').match(/-?\d+ -?\d+|z/g).length"""


def run(lab: Lab) -> None:
    chromium = lab.chromium
    with chromium.open(lab.gallery(scene="fractals")) as page:
        page.evaluate(CIRCLE)
        page.wait_for_timeout(1500)  # For the loading screen to fade.

        def frame_rate(entry: tuple[str, int]) -> float:
            name, order = entry
            query = f"?scene=fractals&fractal={name}&{name.replace('-', '_')}_order={order}"
            page.evaluate(SHOW, query)
            rate = chromium.watch(page, settle=0.7)
            tally, segments = page.evaluate("tally"), page.evaluate(SEGMENTS)
            if segments < FRACTALS[name][order] or tally["changed"] < 0.9 * tally["frames"]:
                raise click.ClickException(f"{query} drew {segments} segments, with {tally}")
            return rate

        rows = {f"{name}-{order}": (name, order) for name in FRACTALS for order in FRACTALS[name]}
        race(lab, "Fractals under a moving pointer, by order", rows, frame_rate, FPS, chromium.name)
