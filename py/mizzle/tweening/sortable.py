"""Lists and grids whose rows can be put in order, by the pointer or by keys."""

import functools
import json
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from mizzle import checks
from mizzle.browser import page, snapshots, styles
from mizzle.browser.page import Element, Target
from mizzle.input.keys import ARROWS, is_shortcut
from mizzle.input.tracker import FIELDS, tracker
from mizzle.motion.timing import Curve
from mizzle.runtime.handle import Handle
from mizzle.runtime.preference import ReducedMotion
from mizzle.settings import Setting
from mizzle.tweening.flip import SPRING
from mizzle.tweening.hold import Hold
from mizzle.tweening.request import Ease, read_curve

MAX_LISTS, LONGEST_NAME = 200, 80
HINT = "Use the arrow keys to reorder."
RULES = """
:where([data-mizzle-grip]) {
  cursor: grab; -webkit-user-select: none; user-select: none; -webkit-touch-callout: none }
:where([data-mizzle-grip=handle]) { touch-action: none }
:where([data-held][data-mizzle-grip], [data-held] [data-mizzle-grip]) { cursor: grabbing }
"""


class Order(list[Element]):
    """What `on_sort` is given: the rows in their new order, of which `row` has moved."""

    def __init__(self, rows: list[Element], row: Element, old_index: int, new_index: int) -> None:
        super().__init__(rows)
        self.row, self.old_index, self.new_index = row, old_index, new_index


def describe(row: Element, position: int, count: int) -> str:
    name = " ".join((row.ariaLabel or row.innerText).split())
    return f"{name[:LONGEST_NAME]}, position {position} of {count}"


@checks.options
def sortable(
    target: Target,
    *,
    handle: str | None = None,
    on_sort: Callable[[Order], object] | None = None,
    ease: Ease = SPRING,
    hint: str = HINT,
    announce: Callable[[Element, int, int], str] = describe,
    reduced_motion: ReducedMotion = "respect",
) -> "Sortable":
    """Let the children of every match be reordered, by their `handle` if one is given."""
    lists = page.find_distinct("target", target, MAX_LISTS)
    curve, hint = read_curve(ease, None, 0, False), checks.instance(str, "a string")("hint", hint)
    if handle is not None:
        page.count("handle", checks.instance(str, "a CSS selector")("handle", handle))
    sort = Sortable(reduced_motion=reduced_motion)
    with sort.starting(lists):
        sort.on_sort, sort.announce = on_sort, announce
        sort._begin(lists, handle, hint, curve)
    return sort


@functools.cache
def _sheet() -> Any:
    return styles.new_sheet(RULES)


class Sortable(Handle):
    """The handle of `sortable`. While it is paused, nothing can be moved."""

    on_sort: Setting[Any] = Setting(checks.optional(checks.function))
    announce: Setting[Any] = Setting(checks.function)

    @property
    def grabbed(self) -> bool:
        """Whether a row is held."""
        return self._hold is not None and self._hold.lifted

    def _begin(self, lists: list[Element], handle: str | None, hint: str, curve: Curve) -> None:
        self._curve, self._has_handle = curve, handle is not None
        self._hold: Hold | None = None
        self._voices: dict[int, Element] = {}
        undo = self.undo
        tracker.use(undo)
        marks = {"data-mizzle-grip": "handle" if handle else "row", "tabindex": "0"}
        marks |= {"aria-description": hint} if hint else {}
        make = page.script("tweening/rows.js").new
        self._lists = [make(each, handle, json.dumps(marks)) for each in lists]
        for rows in self._lists:
            undo.callback(rows.release)
            self._equip(rows)
        grips = sum(rows.equip() for rows in self._lists)
        if not grips and any(each.childElementCount for each in lists):
            raise checks.refusal(ValueError, "handle", "something inside the rows", handle)
        page.watch_nodes(undo, self._prune)
        page.listen(undo, page.window(), "keydown", self._escape, passive=False)

    def _equip(self, rows: Any) -> None:
        undo, holder = self.undo, rows.list
        styles.use_sheet(undo, holder, _sheet())
        self._voices[rows.js_id] = _live_region(undo, holder)
        page.watch_nodes(undo, rows.equip, holder)
        snapshots.tidy(undo, functools.partial(_unmark, rows))
        for event, hear in (("pointerdown", self._press), ("keydown", self._key)):
            heard = functools.partial(self.guard, hear, rows)
            page.listen(undo, holder, event, heard, capture=False, passive=False)
        page.listen(undo, holder, "focusout", lambda _: self.guard(self._blur))
        # Refusing the move, and not the touch itself, lets a finger scroll until it has rested.
        page.listen(undo, holder, "touchmove", tracker.refuse, passive=False)

    def _prune(self) -> None:
        if not any(rows.list.isConnected for rows in self._lists):
            self.stop()

    def _take(self, rows: Any, row: Element) -> Hold:
        hold = self._hold = Hold(self, rows, row, self._curve)
        hold.ended.connect(functools.partial(self._dropped, rows, hold))
        return hold

    def _press(self, rows: Any, event: Any) -> None:
        press = tracker.presses.get(event.pointerId)
        if not press or press.claimed or press.in_field or self.paused:
            return
        self._blur()
        if not self._hold and (found := rows.gripped(event)):
            row, grip = found
            self._take(rows, row).press(press, grip, wait=press.touch and not self._has_handle)

    def _key(self, rows: Any, event: Any) -> None:
        """An arrow is a whole move, unless Space has picked the row up."""
        key, hold, found = event.key, self._hold, rows.gripped(event)
        shortcut = is_shortcut(event)
        if not found or self.paused or event.defaultPrevented or shortcut:
            return
        row, grip = found
        if event.composedPath()[0] != grip or grip.matches(FIELDS) or (hold and hold.by_pointer):
            return
        if hold and key in (" ", "Enter"):
            event.preventDefault()
            if not event.repeat:
                hold.drop()
        elif key == " " and (self._has_handle or not grip.matches("button, input, summary")):
            event.preventDefault()
            if not event.repeat:
                (hold := self._take(rows, row)).lift()
                self._say(rows, hold)
        elif key in (*ARROWS, "Home", "End"):
            carried, hold = hold is not None, hold or self._take(rows, row)
            if not carried:
                hold.lift()
            ends = {"Home": 0, "End": hold.count - 1}
            index = ends[key] if key in ends else hold.places.beside(hold.index, *ARROWS[key])
            if index is not None:
                event.preventDefault()
                hold.move(index)
            if not carried:
                hold.drop()
            elif index is not None:
                self._say(rows, hold)

    def _escape(self, event: Any) -> None:
        if self._hold and self._hold.lifted and event.key == "Escape":
            event.preventDefault()  # Or it would also close a dialog around the list.
            self.guard(functools.partial(self._hold.drop, cancelled=True))

    def _blur(self) -> None:
        if self._hold and not self._hold.by_pointer:
            self._hold.drop()

    def _dropped(self, rows: Any, hold: Hold, old: int | None) -> None:
        self._hold = None
        if old is not None:
            self._say(rows, hold)
            if (new := hold.child_index) != old and self.on_sort and not self.stopped:
                self.guard(self.on_sort, Order(list(rows.list.children), hold.row, old, new))

    def _say(self, rows: Any, hold: Hold) -> None:
        text = self.guard(self.announce, hold.row, hold.index + 1, hold.count)
        self._voices[rows.js_id].textContent = "" if text is None else str(text)

    def _follow_state(self) -> None:
        if self.paused and (hold := getattr(self, "_hold", None)):
            hold.stop()


def _unmark(rows: Any, snapshot: snapshots.Snapshot) -> None:
    for grip, names in rows.lent.entries():
        if copy := snapshot.copy_of(grip):
            for name in names:
                copy.removeAttribute(name)


def _live_region(undo: ExitStack, holder: Element) -> Element:
    """It is there from the start, or its first words would not be read."""
    voice = styles.make(
        "", all="initial", position="fixed", top=0, left=0, width="1px", height="1px"
    )
    styles.css(voice, overflow="hidden", clip_path="inset(50%)", white_space="nowrap")
    voice.setAttribute("role", "status")
    voice.setAttribute("aria-live", "assertive")
    # All that is outside a modal dialog is silent.
    (holder.closest("dialog") or page.document().body).append(voice)
    undo.callback(voice.remove)
    snapshots.leave_out(undo, voice)
    return voice
