"""3D: a field of cubes, models in both painters and against Zdog, loading, and a still view."""

from math import cos, sin, tau

import click

from bench.lab import Lab
from bench.probes import PRODUCED_RATE
from bench.race import FPS, MILLISECONDS, race
from tests.support.server import ROOT

SUZANNE = ROOT.parent / "shared/data/obj/suzanne.obj"

SHOW = "([text, painter]) => show(text, painter)"
LOAD = """async ([text, painter]) => {
  const start = performance.now();
  show(text, painter);
  await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""
DRAWN = """() => document.querySelectorAll('path, polygon:not([points=""])').length
  || document.querySelector('#view').textContent.replace(/\\s/g, '').length"""
ASKED = """async () => {
  const ask = requestAnimationFrame;
  let count = 0;
  window.requestAnimationFrame = callback => (count++, ask(callback));
  await new Promise(done => setTimeout(done, 2000));
  return count;
}"""

Entry = tuple[str, str, object]
"""A page, the script that starts it, and the script's argument."""


def torus(around: int, across: int) -> str:
    """An OBJ file of `around` × `across` four-sided faces."""
    lines, steps = [], [(i, j) for i in range(around) for j in range(across)]
    for i, j in steps:
        u, v = tau * i / around, tau * j / across
        reach = 2 + cos(v)
        lines.append(f"v {reach * cos(u):.6f} {reach * sin(u):.6f} {sin(v):.6f}")
    for i, j in steps:
        corners = ((i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1))
        lines.append("f " + " ".join(str(a % around * across + b % across + 1) for a, b in corners))
    return "\n".join(lines)


def run(lab: Lab) -> None:
    ours, zdog, browser = lab.project("space"), lab.peer("space"), lab.chromium.name

    def frame_rate(entry: Entry) -> float:
        url, script, argument = entry
        with lab.chromium.open(url) as page:
            page.evaluate(script, argument)
            page.evaluate(PRODUCED_RATE, 1.5)
            if (drawn := page.evaluate(DRAWN)) < 100:
                raise click.ClickException(f"Not the same work: only {drawn} things show at {url}")
            return lab.chromium.watch(page, settle=0, seconds=3)

    def load_time(painter: str) -> float:
        with lab.chromium.open(ours) as page:
            return float(page.evaluate(LOAD, [large, painter]))

    field = {row: (ours, "wire => field(wire)", row == "wire") for row in ("wire", "shaded")}
    race(lab, "100 cubes on a 160 × 60 grid", field, frame_rate, FPS, browser)

    large = torus(125, 64)
    small = ("A torus, 600 faces", torus(30, 20))
    if SUZANNE.exists():
        small = ("Suzanne", SUZANNE.read_text("utf-8"))
    for title, text in (small, ("A torus, 8,000 faces", large)):
        entries = {
            "svg": (ours, SHOW, [text, "svg"]),
            "ascii": (ours, SHOW, [text, "ascii"]),
            "zdog": (zdog, SHOW, [text, "svg"]),
        }
        race(lab, f"{title}, turning", entries, frame_rate, FPS, browser)

    title = "From the text of 8,000 faces to their first frame"
    race(lab, title, {"svg": "svg", "ascii": "ascii"}, load_time, MILLISECONDS, browser)

    with lab.chromium.open(ours) as page:
        page.evaluate("text => show(text, 'svg', 0)", small[1])
        page.evaluate(PRODUCED_RATE, 0.5)
        click.echo(f"A still view asked for {page.evaluate(ASKED)} frames in two seconds.\n")
