"""The Motion scene's style sheet and panels, and plots that CSS animates."""

from collections.abc import Callable
from typing import Any

import mizzle
from gallery import page
from mizzle.browser import Element

SECONDS = 3
"""How long a bead takes to cross a panel's plot."""
SAMPLES = 120

STYLE = """
.sheet { position: absolute; inset: 0; display: grid; grid-template-rows: 1fr auto; gap: 10px;
  padding: var(--top) var(--right) 0 var(--left); overflow: hidden auto;
  border-bottom: 1px solid var(--rule); scrollbar-width: thin;
  scrollbar-color: var(--rule) transparent; user-select: none; -webkit-user-select: none }
.panels { display: grid; grid-template-columns: repeat(6, minmax(0, 1fr)); gap: 22px 24px }
.panel { display: grid; grid-template: auto minmax(104px, 1fr) auto / minmax(0, 1fr); gap: 6px }
.panel h2 { color: var(--ink); font-size: 1.125rem; font-style: italic; font-weight: normal }
.legend { display: flex; flex-wrap: wrap; gap: 0 0.9em; min-height: 1.4em; color: var(--quiet);
  font-size: 0.75rem }
.frame { position: relative; overflow: clip; border: solid var(--rule); border-width: 1px 0 }
.lamp { color: var(--lamp) } .rain { color: #8fb4f0 } .ink { color: var(--ink) }
.rose { color: #e8968c } .faint { color: #7f8fb8 }

.plot, .trace, .trace svg, .bead { position: absolute; inset: 0 }
.frame .plot { inset: 10px 4px }
.plot.ruled { border: dashed var(--rule); border-width: 1px 0 }
.trace svg { width: 100%; height: 100%; overflow: visible; fill: none; stroke: currentColor;
  stroke-width: 1.25; stroke-linejoin: round }
.trace path { vector-effect: non-scaling-stroke }
.trace.faint svg { stroke: #26335a; stroke-width: 6 }
.trace.faint .bead { display: none }

/* A bead's box is as large as its plot. It crosses at an even pace and rises by the easing. */
.bead { animation: across 3s -1.1s linear infinite, up 3s -1.1s var(--ease) infinite }
.bead::after { content: ""; position: absolute; left: -3px; bottom: -3px; width: 6px; height: 6px;
  border-radius: 50%; background: currentColor }
@keyframes across { from { translate: 0 } to { translate: 100% } }
@keyframes up { from { transform: translateY(0) } to { transform: translateY(-100%) } }

.easings { display: grid; grid-auto-flow: column; gap: 0 14px;
  margin-left: -4px; padding: 0 0 6px 4px; overflow: clip;
  grid-template: repeat(3, auto) / repeat(12, minmax(0, 1fr)) }
.easings figure { margin: 0; color: var(--quiet); font-size: 0.6875rem; white-space: nowrap }
.easings figcaption { overflow: hidden; text-overflow: ellipsis }
.easings .plot { position: relative; height: clamp(32px, 5.2vh, 80px); margin: 14px 4px 10px 0;
  border: solid #1c2849; border-width: 1px 0 }
.easings .bead { color: var(--lamp) }

.ring { position: absolute; left: calc(80% - 22px); top: 2px; width: 44px; height: 44px;
  border-radius: 50%; background: radial-gradient(circle, transparent 8px, var(--lamp) 8.5px,
  var(--lamp) 10px, transparent 10.5px) }
.lanes { display: grid; grid-template: 1fr 1fr / 100%; gap: 6px; padding: 6px 0 }
.lane { position: relative }
.rail { position: absolute; pointer-events: none }
.strip { display: flex; width: max-content; height: 100%; min-height: 44px }
.sheet .strip:focus-visible { outline: 0; color: var(--ink) }
.strip:focus-visible span { box-shadow: inset 0 -1px var(--lamp) }
.strip span { display: grid; place-items: center; margin-right: 4px;
  background: #16213f; font-size: 1.25rem; font-style: italic }

@media (max-width: 1099px) {
  .panels { grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 16px 20px }
  .easings { grid-auto-flow: row; grid-template: none / repeat(9, minmax(0, 1fr)) }
}
@media (max-width: 720px) {
  .panels { grid-template-columns: repeat(2, minmax(0, 1fr)) }
  .panel { grid-template-rows: auto 136px 1fr }
  .legend { align-content: start }
  .easings { grid-template-columns: repeat(3, minmax(0, 1fr)) }
}
"""


def panel(parent: Element, title: str, legend: dict[str, str]) -> Element:
    """Add a titled panel, and return its frame. `legend` has the words for each colour."""
    section = page.add(parent, "section", class_="panel", aria_label=title)
    page.add(section, "h2", title)
    frame = page.add(section, "div", class_="frame")
    key = page.add(section, "p", class_="legend")
    for color, words in legend.items():
        page.add(key, "span", words, class_=color)
    return frame


class Plot:
    """Curves with time running across, and 0 to 1 running up. CSS moves a bead along each."""

    def __init__(self, parent: Element) -> None:
        self._element = page.add(parent, "div", class_="plot", aria_hidden="true")
        self._traces: dict[str, Any] = {}

    def draw(self, color: str, curve: str | Callable[[float], float]) -> None:
        """Draw the curve of this colour, or draw it again."""
        ease = mizzle.easing(curve)
        if color not in self._traces:
            trace = self._traces[color] = page.add(self._element, "div", class_=f"trace {color}")
            trace.innerHTML = (
                f'<svg viewBox="0 0 {SAMPLES} 1" preserveAspectRatio="none"><path/></svg>'
                '<div class="bead"></div>'
            )
        trace = self._traces[color]
        points = " ".join(f"{k} {1 - ease(k / SAMPLES):.4f}" for k in range(SAMPLES + 1))
        trace.querySelector("path").setAttribute("d", f"M{points}")
        trace.style.setProperty("--ease", ease.css)

    def fit(self, curve: str) -> None:
        """Rule off 0 and 1, with room around them for all that this curve overshoots."""
        values = [0, 1, *map(mizzle.easing(curve), (k / SAMPLES for k in range(SAMPLES + 1)))]
        low, high = min(values), max(values)
        above, below = (0.05 + 0.9 * each / (high - low) for each in (high - 1, -low))
        self._element.classList.add("ruled")
        self._element.style.insetBlock = f"{above:.2%} {below:.2%}"

    def reveal(self) -> None:
        self._element.closest(".panel").scrollIntoView(block="nearest")
