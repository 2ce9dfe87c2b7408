"""The foreign interface, with its quirks kept in one place."""

import functools
import json
import pkgutil
import traceback
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Any

from mizzle import checks

Element = Any
"""A DOM element, as Pyodide presents it."""

Target = Any
"""A selector, an element (raw, or from `pyscript.web`), or a collection of elements."""


@functools.cache
def window() -> Any:
    try:
        from js import globalThis  # A bare `import js` would accept any folder of that name.
    except ImportError:
        raise RuntimeError(
            "this needs a page: run it in a browser, under PyScript or Pyodide (try `mizzle serve`)"
        ) from None
    if not hasattr(globalThis, "Document"):
        raise RuntimeError(
            "this needs a page, and a worker has none: take `worker` off the <script> tag"
        )
    return globalThis


@functools.cache
def document() -> Any:
    return window().document


@functools.cache
def ffi() -> Any:
    window()
    import pyodide.ffi

    return pyodide.ffi


def now() -> float:
    """Seconds on the timeline that the browser plays animations by."""
    return float(document().timeline.currentTime) / 1000


def resource(name: str) -> str:
    """A text file that ships beside this module."""
    return (pkgutil.get_data("mizzle.dom", name) or b"").decode()


def strings(items: Iterable[str]) -> Any:
    """A JavaScript array. One long string crosses far faster than many short ones."""
    return window().JSON.parse(json.dumps(list(items)))


def proxy(undo: ExitStack, function: Callable[..., object]) -> Any:
    """A function that JavaScript may keep until `undo` closes."""
    kept = ffi().create_proxy(function)
    undo.callback(kept.destroy)
    return kept


def listen(
    undo: ExitStack, source: Any, events: str, handler: Callable[[Any], object], **options: bool
) -> None:
    """Hear the space-separated `events` until `undo` closes: passively, and before the page."""
    kept = proxy(undo, handler)
    options = {"passive": True, "capture": True, **options}
    for event in events.split():
        source.addEventListener(event, kept, **options)
        undo.callback(source.removeEventListener, event, kept, options["capture"])


def on_put_away(undo: ExitStack, handler: Callable[[], object]) -> None:
    """Call `handler()` as the page is hidden or left. What is held then is never heard to lift."""
    listen(undo, window(), "pagehide", lambda _: handler())
    listen(undo, document(), "visibilitychange", lambda _: document().hidden and handler())


def observer(
    undo: ExitStack, kind: str, handler: Callable[[Any], object], **options: object
) -> Any:
    """A Resize, Intersection or Mutation observer, which calls `handler(entries)`."""
    made = getattr(window(), f"{kind}Observer").new(
        proxy(undo, lambda seen, _: handler(seen)), **options
    )
    undo.callback(made.disconnect)
    return made


def find_all(name: str, target: Target) -> list[Element]:
    """The elements that an argument stands for: one at least."""
    accepts = "a CSS selector or an element"
    js = window()
    target = getattr(target, "_dom_element", target)  # pyscript.web wraps the real one.
    if isinstance(target, str):
        try:
            found = list(document().querySelectorAll(target))
        except ffi().JsException:
            raise checks.refusal(ValueError, name, accepts, target) from None
    elif isinstance(target, ffi().JsProxy) and js.Element.prototype.isPrototypeOf(target):
        if not target.isConnected:
            raise ValueError(f"{name} must be an element that is in the page; add it first")
        found = [target]
    elif isinstance(target, Iterable) and not isinstance(target, (bytes, dict)):
        found = [element for each in target for element in find_all(name, each)]
    else:
        raise checks.refusal(TypeError, name, accepts, target)
    if not found:
        quoted = checks.shown(target)
        raise ValueError(f"{name} must be {accepts}, and {quoted} matches nothing in the page")
    return found


def find_distinct(name: str, target: Target, most: int) -> list[Element]:
    """As `find_all`, with each element once."""
    found = list({element.js_id: element for element in find_all(name, target)}.values())
    if len(found) > most:
        raise ValueError(f"{name} must be at most {most:,} elements, not {len(found):,}")
    return found


def optional_targets(name: str, value: Target) -> Target:
    """The check for elements to follow: None, a selector, which is kept as one, or elements."""
    found = None if value is None else find_all(name, value)
    return value if isinstance(value, str) else found


def color(name: str, value: object) -> str:
    """The check for a colour."""
    accepts = "a CSS colour such as '#9cf'"
    if not isinstance(value, str):
        raise checks.refusal(TypeError, name, accepts, value)
    if value.strip().lower() in ("inherit", "unset"):
        return "currentcolor"
    # Colours are mixed into longer values, where a keyword or an unclosed bracket would be lost.
    supports = window().CSS.supports
    if not (supports("color", value) and supports("box-shadow", f"{value} 0 0")):
        raise checks.refusal(ValueError, name, accepts, value)
    return value


optional_color = checks.optional(color)


def report(error: BaseException) -> None:
    """Show an exception once: in the console, and to a page that listens for `mizzle:error`."""
    text = "".join(traceback.format_exception(error))
    js = window()
    js.console.error(text)
    js.dispatchEvent(js.CustomEvent.new("mizzle:error", detail=text))
