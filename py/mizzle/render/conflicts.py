"""What else in the page's CSS moves an element, and how a pose gets along with it."""

import functools
import itertools
import re
from contextlib import ExitStack
from math import isfinite
from typing import Any

from mizzle.browser import page, styles
from mizzle.browser.page import Element


def camel_case(name: str) -> str:
    """A property's name as scripts spell it."""
    return name if name.startswith("--") else re.sub("-(.)", lambda dash: dash[1].upper(), name)


def css_animations(element: Element, style: str) -> list[Any]:
    """Its CSS animations of one style. An entrance is ended, so that its last frame is home."""
    style = camel_case(style)
    found = [
        each
        for each in element.getAnimations()
        if hasattr(each, "animationName")
        and any(hasattr(frame, style) for frame in each.effect.getKeyframes())
    ]
    for each in found:
        if each.playbackRate and isfinite(each.effect.getComputedTiming().endTime):
            each.finish()
    return found


def borrow_translate(undo: ExitStack, element: Element) -> list[str]:
    own = page.window().getComputedStyle(element).translate
    styles.borrow(undo, element, translate=own)
    return [*_items(own.replace("none", ""), " "), "0px", "0px"][:2]


def skip_transitions(undo: ExitStack, element: Element, style: str, turned: bool) -> bool:
    """Keep the page's transitions off one style, but not the rest. Say if one had to be ended."""
    computed = page.window().getComputedStyle(element)
    names = _items(computed.transitionProperty, ",")
    ours = [style, "translate"] if turned else [style]
    if not any(name == "all" or _longhands(name).intersection(ours) for name in names):
        return False
    running = [a for a in element.getAnimations() if getattr(a, "transitionProperty", "") in ours]
    for each in running:
        each.finish()

    def extended(times: str) -> str:
        listed = itertools.islice(itertools.cycle(_items(times, ",")), len(names))
        return ", ".join([*listed, *["0s"] * len(ours)])

    styles.borrow(
        undo,
        element,
        transition_duration=extended(computed.transitionDuration),
        transition_delay=extended(computed.transitionDelay),
        transition_property=", ".join(names + ours),
    )
    undo.callback(computed.getPropertyValue, style)  # Or it would play as the style is given back.
    return bool(running)


def shorthands(text: str, style: str) -> dict[str, tuple[str, str]]:
    """Those in a `cssText` that set a style through `var()`. They have no parts to put back."""
    inline = page.document().createElement("div").style
    inline.cssText = text
    return {
        name: (inline.getPropertyValue(name), inline.getPropertyPriority(name))
        for name in re.findall(r"([\w-]+):", text)
        if name != style and style in _longhands(name) and "var(" in inline.getPropertyValue(name)
    }


@functools.lru_cache(maxsize=256)
def _longhands(name: str) -> frozenset[str]:
    style = page.document().createElement("div").style
    style.setProperty(name, "initial")
    return frozenset(style)


def _items(text: str, separator: str) -> list[str]:
    return [each.strip() for each in re.findall(rf"(?:\(.*?\)+|[^{separator}])+", text)]
