"""The sketch that is open, and where it is kept: as a draft in this browser, or in a file."""

import asyncio
import time
from contextlib import suppress

from pyodide.ffi import JsException

from gallery.scenes.playground import project, store
from gallery.scenes.playground.examples import EXAMPLES
from gallery.scenes.playground.runtime import js
from gallery.scenes.playground.sketch import Sketch
from js import URL, Blob, document, navigator, window

ONLY_HERE = "Only in this browser"
REVOKE_SECONDS = 60


class Shelf:
    sketch: Sketch

    def __init__(self) -> None:
        self.number: int | None = None
        """Of the draft, if the sketch is one."""
        self.downloaded = self.unsaved = self.persistent = False
        self._stored = Sketch("", "")
        self._asked = False

    def drafts(self) -> dict[int, store.Draft]:
        with suppress(JsException):  # Storage may be forbidden.
            return store.read_drafts(window.localStorage)
        return {}

    def take(self, sketch: Sketch, number: int | None = None, *, downloaded: bool = False) -> None:
        self.sketch = self._stored = sketch
        self.number, self.downloaded, self.unsaved = number, downloaded, False

    def save(self, sketch: Sketch, *, downloaded: bool = False) -> None:
        """An edit to an example or a link starts a new draft, so none is ever written over."""
        if self.number is None:
            taken = {*EXAMPLES, *(draft.sketch.name for draft in self.drafts().values())}
            sketch = sketch._replace(name=store.free_name(sketch.name, taken))
        self.sketch, self.downloaded = sketch, downloaded
        draft = store.Draft(time.time(), sketch, downloaded)
        try:
            number = store.save_draft(window.localStorage, self.number, self._stored, draft)
        except JsException:
            self.unsaved = True
        else:
            self.take(sketch, number, downloaded=downloaded)
            self._ask_to_persist()

    def delete(self) -> None:
        if self.number is not None:
            with suppress(JsException):
                store.delete_draft(window.localStorage, self.number, self._stored)

    def download(self) -> None:
        link = document.createElement("a")
        link.download = f"{project.folder_name(self.sketch)}.zip"
        link.href = URL.createObjectURL(
            Blob.new(js([project.pack(self.sketch)]), type="application/zip")
        )
        link.click()
        asyncio.get_event_loop().call_later(REVOKE_SECONDS, URL.revokeObjectURL, link.href)
        if self.number is not None:
            self.save(self.sketch, downloaded=True)

    def whereabouts(self) -> tuple[str, str]:
        """In a few words, and in full."""
        advice = "Download gives a project that “mizzle serve” runs, and Open takes it back."
        if self.unsaved:
            return "Not saved", f"This browser would not save the draft. {advice}"
        if self.number is None:
            return "", f"Change anything, and it is saved in this browser as a draft. {advice}"
        if self.downloaded:
            return "Downloaded", "This draft is saved in this browser, and in a file of yours."
        risk = (
            "which has agreed to keep it until you clear the site's data"
            if self.persistent
            else "which may erase it: Safari does after a week away"
        )
        return ONLY_HERE, f"This draft is only in this browser, {risk}. {advice}"

    def _ask_to_persist(self) -> None:
        """Once there is work to keep, since Firefox asks the visitor."""

        def answered(attempt: "asyncio.Future[bool]") -> None:
            self.persistent = not attempt.exception() and attempt.result()

        if not self._asked and hasattr(getattr(navigator, "storage", None), "persist"):
            self._asked = True
            navigator.storage.persist().add_done_callback(answered)
