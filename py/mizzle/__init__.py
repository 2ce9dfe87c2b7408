"""Physics for real DOM elements, in Python, in the browser.

Names load on first use, so a page pays only for the effects that it calls. This file keeps to
what MicroPython can read, in order to tell its users what they need.
"""

import sys

TYPE_CHECKING = not sys.version  # False, but written so that no editor skips what follows.
if TYPE_CHECKING:
    from mizzle.browser.later import load as load
    from mizzle.browser.text import LETTERS as LETTERS
    from mizzle.effects.cloud import Cloud as Cloud
    from mizzle.effects.cloud import cloud as cloud
    from mizzle.effects.confetti.confetti import Confetti as Confetti
    from mizzle.effects.confetti.confetti import confetti as confetti
    from mizzle.effects.pile import Pile as Pile
    from mizzle.effects.pile import pile as pile
    from mizzle.effects.rain import Rain as Rain
    from mizzle.effects.rain import rain as rain
    from mizzle.effects.shatter.shatter import Shatter as Shatter
    from mizzle.effects.shatter.shatter import shatter as shatter
    from mizzle.effects.snow.snow import Snow as Snow
    from mizzle.effects.snow.snow import snow as snow
    from mizzle.effects.waterfall.waterfall import Waterfall as Waterfall
    from mizzle.effects.waterfall.waterfall import waterfall as waterfall
    from mizzle.input.cursor import Cursor as Cursor
    from mizzle.input.gesture import Gesture as Gesture
    from mizzle.input.keys import ARROWS as ARROWS
    from mizzle.input.tilt import Tilt as Tilt
    from mizzle.motion.easings import easing as easing
    from mizzle.motion.springs import Spring as Spring
    from mizzle.region import Depth as Depth
    from mizzle.region import Region as Region
    from mizzle.region import Touch as Touch
    from mizzle.render.layer import Layer as Layer
    from mizzle.render.sniffer import Transform as Transform
    from mizzle.render.sniffer import has_3d as has_3d
    from mizzle.runtime.handle import Handle as Handle
    from mizzle.runtime.preference import ReducedMotion as ReducedMotion
    from mizzle.runtime.scope import Scope as Scope
    from mizzle.settings import Setting as Setting
    from mizzle.signals import Signal as Signal
    from mizzle.stage.bodies import Body as Body
    from mizzle.stage.hands import Hands as Hands
    from mizzle.stage.impacts import Contact as Contact
    from mizzle.stage.impacts import Hit as Hit
    from mizzle.stage.impacts import Wall as Wall
    from mizzle.stage.obstacles import Obstacle as Obstacle
    from mizzle.stage.obstacles import Obstacles as Obstacles
    from mizzle.stage.solids.contacts import Contacts as Contacts
    from mizzle.stage.solids.grab import Grab as Grab
    from mizzle.stage.solids.joints import Joint as Joint
    from mizzle.stage.stage import Stage as Stage
    from mizzle.stage.swarm import Swarm as Swarm
    from mizzle.tweening.animate import animate as animate
    from mizzle.tweening.animation import Animation as Animation
    from mizzle.tweening.card import Card as Card
    from mizzle.tweening.draggable import Draggable as Draggable
    from mizzle.tweening.draggable import draggable as draggable
    from mizzle.tweening.flip import Flip as Flip
    from mizzle.tweening.flip import flip as flip
    from mizzle.tweening.in_view import InView as InView
    from mizzle.tweening.in_view import in_view as in_view
    from mizzle.tweening.playback import Playback as Playback
    from mizzle.tweening.sortable import Order as Order
    from mizzle.tweening.sortable import Sortable as Sortable
    from mizzle.tweening.sortable import sortable as sortable
    from mizzle.tweening.split import Split as Split
    from mizzle.tweening.split import split as split
    from mizzle.tweening.timeline import Timeline as Timeline
    from mizzle.tweening.tween import Tween as Tween
    from mizzle.tweening.tween import tween as tween
    from mizzle.view.view import View as View

_HOMES = {
    "Pile": "effects.pile",
    "pile": "effects.pile",
    "Contact": "stage.impacts",
    "Hit": "stage.impacts",
    "Wall": "stage.impacts",
    "Obstacle": "stage.obstacles",
    "Contacts": "stage.solids.contacts",
    "Grab": "stage.solids.grab",
    "Joint": "stage.solids.joints",
    "load": "browser.later",
    "LETTERS": "browser.text",
    "Cloud": "effects.cloud",
    "cloud": "effects.cloud",
    "Confetti": "effects.confetti.confetti",
    "confetti": "effects.confetti.confetti",
    "Rain": "effects.rain",
    "rain": "effects.rain",
    "Shatter": "effects.shatter.shatter",
    "shatter": "effects.shatter.shatter",
    "Snow": "effects.snow.snow",
    "snow": "effects.snow.snow",
    "Waterfall": "effects.waterfall.waterfall",
    "waterfall": "effects.waterfall.waterfall",
    "Cursor": "input.cursor",
    "Gesture": "input.gesture",
    "ARROWS": "input.keys",
    "Tilt": "input.tilt",
    "easing": "motion.easings",
    "Spring": "motion.springs",
    "Depth": "region",
    "Region": "region",
    "Touch": "region",
    "Layer": "render.layer",
    "Transform": "render.sniffer",
    "has_3d": "render.sniffer",
    "Handle": "runtime.handle",
    "ReducedMotion": "runtime.preference",
    "Scope": "runtime.scope",
    "Setting": "settings",
    "Signal": "signals",
    "Body": "stage.bodies",
    "Hands": "stage.hands",
    "Obstacles": "stage.obstacles",
    "Stage": "stage.stage",
    "Swarm": "stage.swarm",
    "animate": "tweening.animate",
    "Animation": "tweening.animation",
    "Card": "tweening.card",
    "Draggable": "tweening.draggable",
    "draggable": "tweening.draggable",
    "Flip": "tweening.flip",
    "flip": "tweening.flip",
    "Playback": "tweening.playback",
    "InView": "tweening.in_view",
    "in_view": "tweening.in_view",
    "Timeline": "tweening.timeline",
    "Tween": "tweening.tween",
    "tween": "tweening.tween",
    "Order": "tweening.sortable",
    "Sortable": "tweening.sortable",
    "sortable": "tweening.sortable",
    "Split": "tweening.split",
    "split": "tweening.split",
    "View": "view.view",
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
