"""Gives a stage its place among the page's layers, without changing their order."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from typing import Any

from mizzle.browser import page, styles
from mizzle.browser.layout import STAGE, has_background
from mizzle.browser.page import Element

ON_TOP = 2**31 - 1
OVERLAY = 100
"""From this z-index up, an element is taken for a menu or a dialog, and not for content."""

MOST_LOOKED_AT, NEAR_SIBLINGS = 600, 50
OURS = f"{STAGE}, {STAGE} *"
DIALOGS = "[aria-modal=true], [role=dialog], [role=alertdialog]"
BARS = "header, nav, thead, [class*=sticky], [class*=fixed], [class*=navbar]"
GROUPING = ("transform", "filter", "perspective", "clipPath", "translate", "rotate", "scale")


def z_index_over(target: Element) -> int:
    """Just over its content. What floats above that must stay above."""
    if is_stacking_context(target):
        return ON_TOP
    return 1 + max((z for z, _ in _layers(target) if z < OVERLAY), default=0)


def put_behind(undo: ExitStack, root: Element, target: Element) -> None:
    """Keep a negative z-index above the target's background, also as dialogs come and go."""
    loans, state = undo.enter_context(ExitStack()), None

    def follow(_event: object = None) -> None:
        nonlocal state
        dialogs = [
            each for each in target.querySelectorAll(DIALOGS) if each.getClientRects().length
        ]
        ours = [each for each in page.children(target) if page.matches(each, OURS)]
        lowest = min(ours, key=lambda each: int(each.style.zIndex), default=None) == root
        if state != (now := (bool(dialogs), lowest)):
            state = now
            loans.close()
            _arrange(loans, root, target, *now)

    follow()
    page.watch_nodes(undo, follow)
    page.listen(undo, page.document(), "focusin", follow)


def _arrange(loans: ExitStack, root: Element, target: Element, dialog: bool, lowest: bool) -> None:
    """A stacking context is simplest, but would trap an overlay that is inside it."""
    computed = page.window().getComputedStyle
    isolated = target
    if dialog or any(z >= OVERLAY or fixed for z, fixed in _layers(target)):
        if is_stacking_context(target):
            return
        if lowest and has_background(computed(target)):  # The stage paints it instead.
            styles.borrow(loans, target, _webkit_background_clip="text")
            styles.css(root, background="inherit", background_clip="border-box")
            loans.callback(styles.css, root, background=None)
        while (isolated := isolated.parentElement) and not is_stacking_context(isolated):
            if has_background(computed(isolated)):
                break
        if not isolated or (dialog and isolated.localName != "body"):
            return
    keep_bars_over(loans, isolated)
    styles.borrow(loans, isolated, isolation="isolate")


def is_stacking_context(element: Element) -> bool:
    style = page.window().getComputedStyle(element)
    return (
        style.position in ("fixed", "sticky")
        or (style.zIndex != "auto" and style.position != "static")
        or style.isolation == "isolate"
        or style.opacity != "1"
        or any(getattr(style, name) != "none" for name in GROUPING)
        or element.localName == "html"
    )


def keep_bars_over(undo: ExitStack, element: Element) -> None:
    """A header with no z-index covers what follows it only while that is in the plain flow."""
    computed = page.window().getComputedStyle
    if computed(element).position == "static":
        for earlier in _earlier(element):
            style = computed(earlier)
            if style.position in ("sticky", "fixed", "absolute") and style.zIndex == "auto":
                styles.borrow(undo, earlier, z_index="1")


class Bars:
    """The sticky and fixed headers that an element may scroll under."""

    def __init__(self, element: Element) -> None:
        self._element, self._found_at = element, -1.0
        self._bars: list[tuple[Element, int]] = []

    def boxes(self, under: int = ON_TOP) -> list[tuple[Element, Any]]:
        """Those with at most this z-index, each with its box. They are sought once a second."""
        js = page.window()
        if page.now() - self._found_at >= 1:
            named = islice(page.document().querySelectorAll(BARS), NEAR_SIBLINGS)
            looks = [
                (each, js.getComputedStyle(each)) for each in (*named, *_earlier(self._element))
            ]
            self._bars = [(e, _z(s)) for e, s in looks if s.position in ("sticky", "fixed")]
            self._found_at = page.now()
        boxes = [(each, each.getBoundingClientRect()) for each, z in self._bars if z <= under]
        return [
            (each, box) for each, box in boxes if box.height and box.bottom < js.innerHeight / 2
        ]


def _earlier(element: Element) -> Iterator[Element]:
    """The nearest elder siblings of an element and of its ancestors."""
    while element:
        earlier = element
        for _ in range(NEAR_SIBLINGS):
            if not (earlier := earlier.previousElementSibling):
                break
            if not page.matches(earlier, OURS):
                yield earlier
        element = element.parentElement


def _layers(target: Element) -> Iterator[tuple[int, bool]]:
    """The z-index of what is inside it, and whether each is fixed."""
    for each in islice(target.querySelectorAll(f":not({OURS})"), MOST_LOOKED_AT):
        style = page.window().getComputedStyle(each)
        yield _z(style), style.position == "fixed"
    for pseudo in ("::before", "::after"):
        yield _z(page.window().getComputedStyle(target, pseudo)), False


def _z(style: Any) -> int:
    return 0 if (z := style.zIndex) in ("auto", "") else max(0, int(float(z)))
