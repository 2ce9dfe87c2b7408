"""Physics for real DOM elements, in Python, in the browser.

Names load on first use, so a page pays only for the effects that it calls. This file keeps to
what MicroPython can read, in order to tell its users what they need.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mizzle.dom.bodies import Body as Body
    from mizzle.dom.handle import Handle as Handle
    from mizzle.dom.later import load as load
    from mizzle.dom.playback import Playback as Playback
    from mizzle.dom.scope import Scope as Scope
    from mizzle.dom.stage import Stage as Stage
    from mizzle.browser.text import LETTERS as LETTERS
    from mizzle.dom.tilt import Tilt as Tilt
    from mizzle.view.view import View as View
    from mizzle.effects.animate import animate as animate
    from mizzle.effects.cloud import cloud as cloud
    from mizzle.effects.confetti import confetti as confetti
    from mizzle.effects.draggable import draggable as draggable
    from mizzle.effects.rain import rain as rain
    from mizzle.effects.shatter import shatter as shatter
    from mizzle.effects.snow import snow as snow
    from mizzle.effects.waterfall import waterfall as waterfall
    from mizzle.motion.easings import easing as easing
    from mizzle.motion.springs import Spring as Spring

_HOMES = {
    "Body": "dom.bodies",
    "Handle": "dom.handle",
    "LETTERS": "dom.text",
    "Spring": "motion.springs",
    "Playback": "dom.playback",
    "Scope": "dom.scope",
    "Stage": "dom.stage",
    "Tilt": "dom.tilt",
    "View": "dom.view.view",
    "animate": "effects.animate",
    "cloud": "effects.cloud",
    "confetti": "effects.confetti",
    "easing": "motion.easings",
    "draggable": "effects.draggable",
    "load": "dom.later",
    "rain": "effects.rain",
    "shatter": "effects.shatter",
    "snow": "effects.snow",
    "waterfall": "effects.waterfall",
}
__all__ = sorted(_HOMES)  # noqa: PLE0605


def __dir__() -> "list[str]":
    return __all__


def _load(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'mizzle' has no attribute '{name}'")
    if sys.implementation.name == "micropython":
        raise RuntimeError(
            f'mizzle.{name} needs Pyodide, not MicroPython: use <script type="py">, not "mpy"'
        )
    return getattr(__import__("mizzle." + _HOMES[name], None, None, [name]), name)


if not TYPE_CHECKING:  # Or a misspelt name would pass a type check.
    __getattr__ = _load
