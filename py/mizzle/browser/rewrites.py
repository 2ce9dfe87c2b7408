"""Hears the page write a `style` or `class` that we have borrowed from, as frameworks do.

An observer makes each write dearer, so it is disconnected while we write: `with unwatched:`.
"""

import json
from contextlib import ContextDecorator, ExitStack
from typing import Any, Protocol

from mizzle.browser import page, snapshots
from mizzle.browser.page import Element


class Loan(Protocol):
    """What we have put into one attribute of one of the page's elements."""

    element: Element

    def mend(self, earlier: list[str]) -> None:
        """The page has written the attribute. These are the values that its writes replaced."""

    def tidy(self, copy: Element) -> None:
        """Take our part out of a copy of the element."""


loans: dict[str, dict[int, Any]] = {"style": {}, "class": {}}
"""By attribute, and then by `js_id`."""


class _Unwatched(ContextDecorator):
    """Entering it first deals with what the page has written, so every loan is up to date."""

    def __init__(self) -> None:
        self.changed: set[int] = set()
        self._depth = 0
        self._watcher: Any = None
        self._undo = ExitStack()

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth == 1 and self._watcher and (report := self._watcher.pause()):
            self._heard(report)

    def __exit__(self, *_error: object) -> None:
        self._depth -= 1
        if self._depth:
            return
        if self.changed:
            self._update()
        if self._watcher:
            self._watcher.resume()

    def _update(self) -> None:
        changed, self.changed = self.changed, set()
        if not any(loans.values()):
            self._watcher = None
            self._undo.close()
            return
        if not self._watcher:
            heard = page.proxy(self._undo, self._heard)
            self._watcher = page.script("browser/rewrites.js").new(heard)
            snapshots.tidy(self._undo, _tidy)
        lent = {key: own[key].element for own in loans.values() for key in changed if key in own}
        elements = page.ffi().to_js(list(lent.values()))
        self._watcher.change(json.dumps([list(changed), list(lent)]), elements)

    def _heard(self, report: str) -> None:
        writes: dict[tuple[str, int], list[str]] = {}
        for key, attribute, earlier in json.loads(report):
            writes.setdefault((attribute, key), []).append(earlier or "")
        with self:
            for (attribute, key), values in writes.items():
                if loan := loans[attribute].get(key):
                    loan.mend(values)


unwatched = _Unwatched()


def watch(attribute: str, key: int, loan: Loan) -> None:
    """Call this, and `forget`, while `unwatched`."""
    loans[attribute][key] = loan
    unwatched.changed.add(key)


def forget(attribute: str, key: int) -> None:
    del loans[attribute][key]
    unwatched.changed.add(key)


def _tidy(snapshot: snapshots.Snapshot) -> None:
    with unwatched:
        for own in loans.values():
            for loan in own.values():
                if copy := snapshot.copy_of(loan.element):
                    loan.tidy(copy)
