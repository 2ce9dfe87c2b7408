"""Playground: edit Python beside a little page, and run it."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException

from gallery.controls import Control
from gallery.scene import Scene
from gallery.scenes.playground import editor, store
from gallery.scenes.playground.examples import EXAMPLES
from gallery.scenes.playground.runner import Runner
from gallery.scenes.playground.workspace import Workspace
from js import document, history, location, navigator, window

CONTROLS: list[Control] = []
LINK = "link"
SHARED = "The link is in the address bar."
RUNNING = "Running. Ctrl+Enter runs it again; Escape, then Tab, leaves the editor."


def start(scene: Scene) -> None:
    workspace = Workspace(scene)
    workspace.show_status("Fetching the editor…")

    async def load_editor() -> None:
        try:
            modules = await editor.load()
        except JsException:
            workspace.show_status(
                "The editor could not be downloaded. Check your connection, then reload."
            )
        else:
            Playground(scene, workspace, modules)

    scene.on_leave(asyncio.ensure_future(load_editor()).cancel)


class Playground:
    def __init__(self, scene: Scene, workspace: Workspace, modules: list[Any]) -> None:
        self.scene, self.workspace = scene, workspace
        self.editor = editor.Editor(scene, workspace.code, modules, self.save, self.run)
        self.runner = Runner(workspace.page, workspace.output, self.show_error)
        self.linked: str | None = None
        self.draft: int | None = None
        self.saved = ""
        scene.on_leave(self.runner.stop)
        scene.listen(workspace.run, "click", lambda _: self.run())
        scene.listen(workspace.stop, "click", lambda _: self.stop("Stopped."))
        scene.listen(workspace.share, "click", lambda _: self.share())
        scene.listen(workspace.picker, "change", lambda _: self.pick(workspace.picker.value))
        scene.listen(window, "hashchange", lambda _: self.follow_link())

        latest = next(iter(self.drafts()), None)
        self.open(next(iter(EXAMPLES)) if latest is None else str(latest))
        if not self.follow_link() and latest is None:
            self.run()  # Only our own examples run without a press of Run.

    # Running

    def run(self) -> None:
        self.stop("Running." if window.matchMedia("(pointer: coarse)").matches else RUNNING)
        if self.runner.scope.paused:
            self.scene.play()
        self.runner.run(self.editor.code)

    def stop(self, message: str) -> None:
        self.runner.stop()
        self.workspace.reset_page()
        self.editor.mark(None)
        self.workspace.show_status(message)

    def show_error(self, message: str, line: int | None = None) -> None:
        self.workspace.show_status(f"Line {line}: {message}" if line else message, fault=True)
        self.editor.mark(line)

    # Examples and drafts

    def drafts(self) -> dict[int, str]:
        with suppress(JsException):  # Storage may be forbidden.
            return store.read_drafts(window.localStorage)
        return {}

    def fill_picker(self, chosen: str) -> None:
        groups = {
            "Shared with you": {} if self.linked is None else {LINK: "From the link"},
            "Your drafts": {str(number): f"Draft {number}" for number in self.drafts()},
            "Examples": {name: name for name in EXAMPLES},
        }
        self.workspace.fill_picker(groups, chosen)

    def open(self, choice: str) -> None:
        self.draft = int(choice) if choice.isdigit() else None
        if self.draft is not None:
            code, message = self.drafts().get(self.draft, ""), "Your draft. Press Run to start it."
        elif choice == LINK:
            code = self.linked or ""
            message = "This code came in a link. Read it before you press Run."
        else:
            code, message = EXAMPLES[choice], "Press Run to start it."
        self.saved = code
        self.editor.open(code)
        self.stop(message)
        self.workspace.output.clear()
        self.fill_picker(choice)

    def pick(self, choice: str) -> None:
        self.open(choice)
        self.set_fragment("")
        if choice in EXAMPLES:
            self.run()

    def save(self) -> None:
        """An edit to an example or a link starts a new draft, so none is ever written over."""
        self.editor.mark(None)
        code, before = self.editor.code, self.draft
        try:
            self.draft = store.save_draft(
                window.localStorage, before, self.saved, code, time.time()
            )
        except JsException:
            self.show_error(
                "This browser would not save the draft. Press Share to keep it as a link."
            )
            return
        self.saved = code
        self.set_fragment("")
        if self.draft != before:
            self.fill_picker(str(self.draft))

    # Links

    def follow_link(self) -> bool:
        """Show the address's sketch, and return whether it had one."""
        try:
            code = store.from_fragment(location.hash)
        except ValueError as error:
            self.show_error(str(error))
            return True
        if code is not None:
            self.linked = code
            self.open(LINK)
        return code is not None

    def set_fragment(self, fragment: str) -> None:
        if location.hash != fragment:
            history.replaceState(None, "", location.pathname + location.search + fragment)

    def share(self) -> None:
        try:
            self.set_fragment(store.to_fragment(self.editor.code))
        except ValueError as error:
            self.show_error(str(error))
            return
        self.workspace.show_status(SHARED)

        def copied(attempt: "asyncio.Future[None]") -> None:
            if not attempt.exception() and self.workspace.status.textContent == SHARED:
                self.workspace.show_status("The link is copied, and is in the address bar.")

        if hasattr(navigator, "clipboard"):  # Plain HTTP has none.
            navigator.clipboard.writeText(document.URL).add_done_callback(copied)
