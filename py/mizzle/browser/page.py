"""The foreign interface, with its quirks kept in one place."""

import asyncio
import functools
import json
import pkgutil
import traceback
from collections.abc import Callable, Iterable, Sized
from contextlib import ExitStack
from typing import Any

from mizzle import checks

Element = Any
"""A DOM element, as Pyodide presents it."""

Target = Any
"""A selector, an element (raw, or from `pyscript.web`), or a collection of elements."""


A_TARGET = "a CSS selector or an element"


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


def resource(path: str) -> str:
    """A text file of the library."""
    return (pkgutil.get_data("mizzle", path) or b"").decode()


@functools.cache
def script(path: str) -> Any:
    """What a JavaScript file of the library returns. The file is the body of a function."""
    return window().Function(resource(path))()


def awaited_as_result() -> bool:
    """Whether it is JavaScript that awaits, as it does with the value of a script's last line."""
    task = repr(asyncio.current_task())
    return "_wrap_awaitable" in task and "FutureDoneCallback" in task


class Shared:
    """Listeners that many may use. They are added for the first user, and go with the last."""

    _users = 0

    def open(self, undo: ExitStack) -> None:
        raise NotImplementedError

    def use(self, until: ExitStack) -> None:
        if not self._users:
            self._undo = ExitStack()
            self.open(self._undo)
        self._users += 1
        until.callback(self._leave)

    def _leave(self) -> None:
        self._users -= 1
        if not self._users:
            self._undo.close()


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


def on_leaving(undo: ExitStack, handler: Callable[[], object]) -> None:
    """Call `handler()` on a blur, or as the page is hidden. No keyup or pointerup will follow."""
    listen(undo, window(), "pagehide", lambda _: handler())
    listen(undo, window(), "blur", lambda _: handler(), capture=False)
    listen(undo, document(), "visibilitychange", lambda _: document().hidden and handler())


def observer(
    undo: ExitStack, kind: str, handler: Callable[[Any], object], **options: object
) -> Any:
    """A Resize, Intersection or Mutation observer, which calls `handler(entries)`."""
    made = getattr(window(), f"{kind}Observer").new(
        proxy(undo, lambda seen, _: handler(seen)), **options
    )
    if kind == "Intersection":  # WebKit and Firefox still deliver what was queued at a disconnect.
        undo.callback(made.takeRecords)
    undo.callback(made.disconnect)
    return made


def watch_nodes(undo: ExitStack, handler: Callable[[], object], tree: Any = None) -> None:
    """Call `handler()` after nodes enter or leave the document, or another tree."""
    watcher = observer(undo, "Mutation", lambda _: handler())
    watcher.observe(tree or document(), childList=True, subtree=True)


def is_a(value: object, kind: str) -> bool:
    """JavaScript's `instanceof`, for a class such as "Element"."""
    prototype = getattr(window(), kind).prototype
    return isinstance(value, ffi().JsProxy) and bool(prototype.isPrototypeOf(value))


@functools.cache
def _method(name: str) -> Any:
    """A form's fields hide its own members of the same names, so these come from the prototype."""
    return getattr(window().Element.prototype, name)


def matches(element: Element, selector: str) -> bool:
    return bool(_method("matches").call(element, selector))


def closest(element: Element, selector: str) -> Element:
    return _method("closest").call(element, selector)


def contains(element: Element, other: Element) -> bool:
    return bool(_method("contains").call(element, other))


def children(element: Element) -> Any:
    return window().Reflect.get(window().Element.prototype, "children", element)


class Fonts:
    """Says when a web font has arrived. Safari has no event for that, so `check()` now and then."""

    def __init__(self, undo: ExitStack, on_load: Callable[[], object]) -> None:
        self._fonts, self._on_load = document().fonts, on_load
        self._known, self._waiting = self._fonts.size, False
        listen(undo, self._fonts, "loadingdone", self._loaded)
        undo.callback(setattr, self, "_on_load", bool)
        self.check()

    def check(self) -> None:
        if self._known != self._fonts.size or (
            self._fonts.status == "loading" and not self._waiting
        ):
            self._known, self._waiting = self._fonts.size, True
            asyncio.ensure_future(self._fonts.ready).add_done_callback(self._loaded)

    def _loaded(self, _cause: object) -> None:
        self._waiting = False
        self._on_load()


def inline_style(element: Element) -> Any:
    """An element's `style`, also if it is a form with a field of that name."""
    return script("browser/inline.js")(element)


def set_attribute(element: Element, name: str, value: str | None) -> None:
    """None removes it. Chromium would bring back an empty `style` that was not set first."""
    if value is not None or name == "style":
        element.setAttribute(name, value or "")
    if value is None:
        element.removeAttribute(name)


def attribute(element: Element, name: str) -> str | None:
    return element.getAttribute(name) if element.hasAttribute(name) else None


def is_empty(target: Target) -> bool:
    """Whether a target is a list of no elements. A <form> has a length, and is not a list."""
    target = getattr(target, "_dom_element", target)
    is_list = isinstance(target, Sized) and not isinstance(target, (str, bytes, dict))
    return is_list and not len(target) and not is_a(target, "Element")


def find_all(name: str, target: Target) -> list[Element]:
    """The elements that an argument stands for. A selector must match something."""
    target = getattr(target, "_dom_element", target)  # pyscript.web wraps the real one.
    if isinstance(target, str):
        if not (found := list(_select(name, target, A_TARGET))):
            quoted = checks.shown(target)
            raise ValueError(f"{name} must be {A_TARGET}, and {quoted} matches nothing in the page")
        return found
    if is_a(target, "Element"):
        if not target.isConnected:
            raise ValueError(f"{name} must be an element that is in the page; add it first")
        return [target]
    if isinstance(target, Iterable) and not isinstance(target, (bytes, dict)):
        return [element for each in target for element in find_all(name, each)]
    raise checks.refusal(TypeError, name, A_TARGET, target)


def count(name: str, selector: str) -> int:
    """How many elements match a selector, which may be none."""
    return int(_select(name, selector, "a CSS selector").length)


def _select(name: str, selector: str, accepts: str) -> Any:
    try:
        return document().querySelectorAll(selector)
    except ffi().JsException:
        raise checks.refusal(ValueError, name, accepts, selector) from None


def find_one(name: str, target: Target) -> Element:
    """The first element that an argument stands for."""
    if not (found := find_all(name, target)):
        raise checks.refusal(ValueError, name, A_TARGET, target)
    return found[0]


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


def layout_size(element: Element) -> tuple[float, float]:
    """An element's size before any transform. An <svg> has only the inner one."""
    if hasattr(element, "offsetWidth"):
        return element.offsetWidth, element.offsetHeight
    return element.clientWidth, element.clientHeight
