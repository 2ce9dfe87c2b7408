"""Puts a stage's root element into the page, without moving anything that is there."""

from contextlib import ExitStack

from mizzle.browser import page, snapshots, stacking, styles
from mizzle.browser.page import Element

CHILDLESS = "audio, br, canvas, embed, hr, iframe, img, input, select, svg, svg *, textarea, video"


def mount(undo: ExitStack, root: Element, target: Element | None, z_index: int) -> None:
    """Cover `target`, or the viewport for None, until `undo` closes."""
    if target is not None and page.matches(target, CHILDLESS):
        raise ValueError(
            f"target must be an element that can hold others, not <{target.localName}>: "
            "use the element around it"
        )
    if target is not None and not hasattr(target, "offsetWidth"):  # MathML, or other XML.
        raise ValueError(f"target must be an HTML element, not <{target.localName}>")
    host = page.document().body if target is None else target
    styles.use_sheet(undo, host)
    styles.css(root, z_index=z_index)
    undo.callback(root.remove)
    snapshots.leave_out(undo, root)
    if target is not None:
        styles.css(root, width=0, height=0, border_radius="inherit")
        if z_index > 0:
            styles.css(root, z_index=stacking.z_index_over(target))
        _insert_over(undo, root, target)
        if z_index < 0:
            stacking.put_behind(undo, root, target)
        return
    styles.css(root, position="fixed", width="100%", height="100%")
    if z_index < 0:
        styles.borrow(undo, host, isolation="isolate")
    _insert(root, host, _places(host))
    if z_index > 0 and hasattr(root, "showPopover"):  # The top layer is above open dialogs.
        root.popover = "manual"
        root.showPopover()


def _insert_over(undo: ExitStack, root: Element, target: Element) -> None:
    if page.window().getComputedStyle(target).position == "static":
        # Positioning the target would move whatever is positioned inside it. A first child with
        # no offsets of its own follows the target just as well.
        styles.css(root, inset="auto")
        if not _scrolls_apart(target) and _insert(root, target, [target.firstChild]):
            return
        root.remove()
        styles.css(root, inset=None)
        stacking.keep_bars_over(undo, target)
        styles.borrow(undo, target, position="relative")
    _insert(root, target, _places(target))


def _places(host: Element) -> list[Element]:
    """Nodes to insert before: last, first, then second."""
    first = host.firstElementChild
    return [None, host.firstChild, first.nextSibling if first else None]


def _insert(root: Element, host: Element, places: list[Element]) -> bool:
    """Use the first place that upsets no rule such as `:last-child`. Say if there was one."""
    ends = [each for each in (host, host.firstElementChild, host.lastElementChild) if each]
    before = _boxes(ends)
    for place in places:
        host.insertBefore(root, place)
        if _boxes(ends) == before:
            return True
    return False


def _boxes(elements: list[Element]) -> list[tuple[float, ...]]:
    boxes = [element.getBoundingClientRect() for element in elements]
    return [(box.x, box.y, box.width, box.height) for box in boxes]


def _scrolls_apart(element: Element) -> bool:
    """Whether an unpositioned ancestor scrolls or clips it, which a positioned child escapes."""
    while (element := element.parentElement) and element != page.document().body:
        style = page.window().getComputedStyle(element)
        if style.position != "static":
            return False
        if style.overflow != "visible":
            return True
    return False
