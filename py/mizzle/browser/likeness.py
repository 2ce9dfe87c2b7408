"""Copies of an element that look like it anywhere, and that the page cannot take for it."""

import itertools
import re
from collections.abc import Callable
from contextlib import ExitStack

from mizzle import checks
from mizzle.browser import page, styles
from mizzle.browser.page import Element, Target

MOST_NODES = 200
ALIVE = "script, iframe, object, embed, audio, link, style"
"""What would run, load, sound or restyle the page again in each copy."""

IDENTITY = ("name", "form", "for", "autofocus", "autoplay", "popover")
NOT_COPIED = ("visibility", "pointer-events", "interactivity", "animation", "transition", "view-")
SIZES = re.compile("width|height")
PLACED = re.compile(
    "position|inset|top|left|right|bottom|margin|transform|perspective-o|animation|transition|"
    "visibility|inline-size|block-size"
)
REFERENCE = re.compile(r"""(^#|url\(["']?#)([^"')]+)""")

_serials = itertools.count()


def originals(name: str, value: Target) -> list[tuple[Element, Element]]:
    """Each node to copy, with the match that it stands at. A <template> gives its children."""
    found = []
    for match in page.find_all(name, value):
        nodes = [match]
        if match.localName == "template":
            nodes = list(match.content.children)
            if not nodes and (text := match.content.textContent.strip()):
                nodes = [page.document().createElement("span")]
                nodes[0].append(text)
        found += [(node, match) for node in nodes if not page.matches(node, ALIVE)]
    if not found:
        raise ValueError(
            f"{name} must have something to show, and {checks.shown(value)} has nothing"
        )
    if (nodes_in_all := sum(size(node) for node, _ in found)) > MOST_NODES:
        raise ValueError(f"{name} may hold {MOST_NODES} elements in all, not {nodes_in_all:,}")
    return found


def size(node: Element) -> int:
    return 1 + int(node.querySelectorAll("*").length)


def likeness(node: Element, place: Element, holder: Element) -> Element:
    """A copy to clone from, styled as `node` is at `place`.

    `holder` is in a stage. It keeps one more copy for the gradients and masks that clones refer to.
    """
    copy, wanted = _copy_and_looks(node, place)
    rename = _rename(copy)
    holder.append(copy)
    for element, look in zip(_family(copy), wanted, strict=True):
        styles.css(element, transition="none", animation="none")
        now = _computed(element)
        for name, value in look.items():
            if now.get(name) != value and not name.startswith(NOT_COPIED):
                page.inline_style(element).setProperty(name, rename(value), "important")
    styles.css(copy, position="relative", inset="auto", margin=0, float="none", translate="none")
    if wanted[0]["display"] == "inline":
        styles.css(copy, display="block", white_space="nowrap")
    clean = copy.cloneNode(True)
    for element in _family(clean):
        element.removeAttribute("id")
    return clean


def stamp(node: Element, place: Element, parent: Element) -> Element:
    """A live copy to clone into `parent`. What it would lose there, or with its ids, is inline."""
    copy, wanted = _copy_and_looks(node, place)
    for element in _family(copy):
        if not page.matches(element, "svg *"):
            element.removeAttribute("id")
    styles.css(
        copy, position="absolute", inset="0 auto auto 0", margin=0, transform=None, animation=None
    )
    parent.append(copy)
    for element, look in zip(_family(copy), wanted, strict=True):
        for sized in (False, True):  # A size may follow from the rest.
            now = _computed(element)
            for name, value in look.items():
                if (
                    bool(SIZES.match(name)) == sized
                    and now.get(name) != value
                    and not PLACED.match(name)
                ):
                    page.inline_style(element).setProperty(name, value)
    copy.remove()
    return copy


def _copy_and_looks(node: Element, place: Element) -> tuple[Element, list[dict[str, str]]]:
    """A copy, and the computed style of the node and of each element in it."""
    with ExitStack() as undo:
        if not (node.isConnected and node.getClientRects().length):
            node = _stand_in(undo, node, place)
        return _anonymous(node), [_computed(each) for each in _family(node)]


def _family(node: Element) -> list[Element]:
    return [node, *(each for each in node.querySelectorAll("*") if not page.closest(each, ALIVE))]


def _anonymous(node: Element) -> Element:
    """Names go before a copy meets the page: a checked radio button would uncheck its original."""
    copy = page.document().importNode(node, True)
    for element in copy.querySelectorAll(ALIVE):
        element.remove()
    for element in _family(copy):
        for attribute in IDENTITY:
            element.removeAttribute(attribute)
    return copy


def _stand_in(undo: ExitStack, node: Element, place: Element) -> Element:
    """Put what is hidden, or in a template, where the page's rules reach it. No frame shows it."""
    copy, js = _anonymous(node), page.window()
    copy.removeAttribute("hidden")
    styles.css(copy, position="absolute", animation="none")
    undo.callback(copy.remove)
    place.after(copy)
    if js.getComputedStyle(copy).display == "none":
        styles.css(copy, display="block")
    if not copy.getClientRects().length:
        page.document().body.append(copy)
    return copy


def _rename(copy: Element) -> Callable[[str], str]:
    """Give new ids to what SVG may refer to, and none to the rest. Returns the respelling."""
    family, names = _family(copy), {}
    for element in family:
        if (old := element.getAttribute("id")) and page.matches(element, "svg *"):
            element.id = names[old] = f"mizzle-part-{next(_serials)}"
        else:
            element.removeAttribute("id")

    def rename(value: str) -> str:
        return REFERENCE.sub(lambda found: found[1] + names.get(found[2], found[2]), value)

    for element in family if names else ():
        for attribute in element.attributes:
            attribute.value = rename(attribute.value)
    return rename


def _computed(element: Element) -> dict[str, str]:
    """Hundreds of values, which cross from JavaScript as two strings."""
    js = page.window()
    style = js.getComputedStyle(element)
    names = js.Array.from_(style)
    values = names.map(js.CSSStyleDeclaration.prototype.getPropertyValue, style)
    return dict(zip(names.join("\0").split("\0"), values.join("\0").split("\0"), strict=True))
