"""A sketch, and the page that one starts with."""

from typing import NamedTuple

LONGEST_NAME = 60
HEAD = """\
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
"""

# Sketches of version 1 have no page of their own, and rely on #page, #headline, .card and #go.
HTML = """\
<main id="page">
  <h1 id="headline">Hello, weather</h1>
  <div class="card">
    <span>An ordinary card</span>
    <button id="go">Go</button>
  </div>
</main>
"""
GROUND = """\
body {
  display: flex;
  flex-direction: column;
  height: 100vh;
  margin: 0;
  background: linear-gradient(#0b1226, #16224a) fixed;
  color: #f3eee2;
  font: 1rem/1.4 "Iowan Old Style", Palatino, P052, Georgia, serif;
  text-align: center;
}

#page {
  position: relative;
  display: grid;
  flex: 1;
  gap: 7vh;
  place-content: center;
  justify-items: center;
}

h1 {
  margin: 0;
  font-size: min(11vw, 22vh);
  font-style: italic;
  font-weight: normal;
  line-height: 1;
}

button {
  padding: 11px 20px;
  border: 1px solid #35436b;
  border-radius: 22px;
  background: #0b1226;
  color: inherit;
  font: inherit;
  cursor: pointer;
}

/* What display() shows */
script-py > :last-child { margin-bottom: 5vh; }
"""
CSS = f"""\
{GROUND}
.card {{
  display: flex;
  gap: 18px;
  align-items: center;
  padding: min(16px, 3vh) 18px;
  border: 1px solid #35436b;
  border-radius: 14px;
  background: #101933;
}}
"""


class Sketch(NamedTuple):
    name: str
    python: str
    html: str = HTML
    css: str = CSS


def tidy_name(name: str) -> str:
    """One short line, which is never empty."""
    shown = "".join(letter if letter.isprintable() else " " for letter in name)
    return " ".join(shown.split())[:LONGEST_NAME] or "Untitled"
