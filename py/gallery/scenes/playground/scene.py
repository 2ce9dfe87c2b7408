"""Playground: edit a sketch's Python, HTML and CSS, and run it in a page of its own."""

import asyncio
from functools import partial
from typing import Any

from pyodide.ffi import JsException

from gallery.controls import Control
from gallery.scene import Scene
from gallery.scenes.playground import editor, project, store
from gallery.scenes.playground.console import MAX_OUTPUT
from gallery.scenes.playground.examples import EXAMPLES
from gallery.scenes.playground.frame import Frame
from gallery.scenes.playground.shelf import ONLY_HERE, Shelf
from gallery.scenes.playground.sketch import Sketch, tidy_name
from gallery.scenes.playground.workspace import Workspace
from js import document, history, location, navigator, window

CONTROLS: list[Control] = []
LINK = "link"
RUNNING = "Running. Escape, then Tab, leaves the editor."
FROM_A_LINK = "This sketch came in a link. It runs when you say so, in a page of its own."
BLANK = Sketch("Untitled", "import mizzle\n\n")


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
        self.scene, self.workspace, self.shelf = scene, workspace, Shelf()
        self.editor = editor.Editor(scene, workspace.code, modules, self.edited, self.run)
        self.frame = Frame(workspace.page, self.hear)
        self.linked: Sketch | None = None
        clicks = [
            (workspace.run, self.play),
            (workspace.play, self.play),
            (workspace.stop, self.stop),
            (workspace.file, self.open_file_dialog),
            (workspace.download, self.download),
            (workspace.open, workspace.chooser.click),
            (workspace.new, lambda: self.keep(BLANK, "A new draft.")),
            (workspace.delete, self.delete),
            (workspace.share, self.share),
            (workspace.as_piece, self.share),
            (workspace.link, workspace.link.select),
            (workspace.see_code, lambda: workspace.show_as_piece(False)),
            *((tab, partial(self.show_part, part)) for part, tab in workspace.tabs.items()),
        ]
        for element, act in clicks:
            scene.listen(element, "click", partial(lambda act, _: act(), act))
        scene.listen(workspace.picker, "change", lambda _: self.pick(workspace.picker.value))
        scene.listen(workspace.name, "input", lambda _: self.rename())
        scene.listen(workspace.chooser, "change", lambda _: self.choose_file())
        scene.listen(window, "hashchange", lambda _: self.follow_link())

        first = self.open_latest()
        if not self.follow_link() and first in EXAMPLES:
            self.run()  # Only our own examples run without a press of Run.

    # Running

    def run(self) -> None:
        if self.scene.paused:
            self.scene.play()
        self.editor.mark(None)
        self.workspace.show_output("")
        self.workspace.show_status("Starting…")
        self.frame.run(self.shelf.sketch)

    def play(self) -> None:
        self.run()
        self.frame.focus()  # A game wants the keys.

    def stop(self) -> None:
        self.frame.halt()
        if self.workspace.covered:
            self.cover()
        self.workspace.show_status("Stopped.")

    def cover(self) -> None:
        note = FROM_A_LINK if self.shelf.sketch is self.linked else ""
        self.workspace.cover(self.shelf.sketch.name, note, playable=True)

    def hear(self, kind: str, text: str, line: int) -> None:
        workspace = self.workspace
        if kind == "output":
            workspace.show_output(text[-MAX_OUTPUT:])
        elif kind == "error":
            self.show_error(text[:MAX_OUTPUT], line)
        elif kind == "loading":
            workspace.cover(self.shelf.sketch.name, "Starting Python…", playable=False)
        elif kind == "gone":
            self.cover()
        elif kind == "running":
            workspace.uncover()
            by_touch = window.matchMedia("(pointer: coarse)").matches
            workspace.show_status("Running." if by_touch else RUNNING)
        else:
            workspace.show_status(text[:MAX_OUTPUT])

    def show_error(self, message: str, line: int = 0) -> None:
        self.workspace.show_status(f"Line {line}: {message}" if line else message, fault=True)
        if line > 0:
            self.show_part("python")
            self.editor.mark(line)

    # Editing

    def show_part(self, part: str) -> None:
        self.editor.mark(None)
        self.editor.show(part)
        self.workspace.show_tab(part)

    def edited(self) -> None:
        self.editor.mark(None)
        self.save(self.shelf.sketch._replace(**{self.editor.part: self.editor.text}))
        if self.editor.part == "css":
            self.frame.restyle(self.shelf.sketch.css)

    def rename(self) -> None:
        self.save(self.shelf.sketch._replace(name=tidy_name(self.workspace.name.value)))

    def save(self, sketch: Sketch, *, downloaded: bool = False) -> None:
        def listing() -> object:
            return shelf.number, shelf.sketch.name, shelf.downloaded, shelf.unsaved

        shelf = self.shelf
        before = listing()
        shelf.save(sketch, downloaded=downloaded)
        self.set_fragment("")
        if shelf.unsaved:
            self.show_error("This browser would not save the draft. Download it, under File.")
        if listing() != before:
            self.show_shelf()

    # Examples and drafts

    def show_shelf(self, chosen: str = "") -> None:
        shelf, workspace = self.shelf, self.workspace
        drafts = shelf.drafts().items()
        groups = {
            "Shared with you": {LINK: self.linked.name} if self.linked else {},
            ONLY_HERE: {str(n): each.sketch.name for n, each in drafts if not each.downloaded},
            "Downloaded": {str(n): each.sketch.name for n, each in drafts if each.downloaded},
            "Examples": {name: name for name in EXAMPLES},
        }
        workspace.fill_picker(groups, chosen or str(shelf.number or workspace.picker.value))
        workspace.kept.textContent, workspace.where.textContent = shelf.whereabouts()
        workspace.delete.disabled = shelf.number is None
        if workspace.covered and not workspace.play.hidden:
            self.cover()

    def show(self, message: str, chosen: str = "") -> None:
        """Put the shelf's sketch in the editor, in place of whatever was running."""
        self.frame.halt()
        self.editor.open(self.shelf.sketch._asdict())
        self.show_part("python")
        self.cover()
        self.workspace.show_output("")
        self.workspace.show_status(message)
        self.show_shelf(chosen)

    def open(self, choice: str) -> None:
        if choice == LINK and self.linked:
            self.shelf.take(self.linked)
            self.show("This code came in a link. Press Run to start it.", choice)
        elif choice in EXAMPLES:
            self.shelf.take(EXAMPLES[choice])
            self.show("Press Run to start it.", choice)
        elif draft := self.shelf.drafts().get(int(choice)):
            self.shelf.take(draft.sketch, int(choice), downloaded=draft.downloaded)
            self.show("Your draft. Press Run to start it.", choice)
        else:
            self.open_latest()
            self.show_error("That draft has been deleted, in another tab.")

    def open_latest(self) -> str:
        choice = str(next(iter(self.shelf.drafts()), next(iter(EXAMPLES))))
        self.open(choice)
        return choice

    def pick(self, choice: str) -> None:
        self.open(choice)
        self.set_fragment("")
        if choice in EXAMPLES:
            self.run()

    # Files

    def open_file_dialog(self) -> None:
        self.workspace.name.value = self.shelf.sketch.name
        self.show_shelf()
        self.workspace.file_dialog.showModal()

    def keep(self, sketch: Sketch, message: str, *, downloaded: bool = False) -> None:
        """Make a new draft of it, and open that."""
        self.workspace.file_dialog.close()
        self.shelf.take(sketch)
        self.save(sketch, downloaded=downloaded)
        self.show(message)

    def delete(self) -> None:
        name = self.shelf.sketch.name
        if window.confirm(f"Delete “{name}” from this browser?"):
            self.workspace.file_dialog.close()
            self.shelf.delete()
            self.set_fragment("")
            self.open_latest()
            self.workspace.show_status(f"“{name}” is deleted.")

    def download(self) -> None:
        self.shelf.download()
        self.workspace.file_dialog.close()
        self.show_shelf()
        self.workspace.show_status("Unzip it, and run “mizzle serve” in its folder.")

    def choose_file(self) -> None:
        if file := self.workspace.chooser.files.item(0):
            self.scene.on_leave(asyncio.ensure_future(self.open_file(file)).cancel)
        self.workspace.chooser.value = ""  # So that the same file can be chosen again.

    async def open_file(self, file: Any) -> None:
        try:
            project.check_size(file.size)
            sketch, others = project.unpack(file.name, (await file.arrayBuffer()).to_bytes())
        except (ValueError, JsException) as error:
            self.workspace.file_dialog.close()
            self.show_error(f"{file.name} was not opened. {error}")
            return
        listed = ", ".join(others[:5]) + (", …" if others[5:] else "")
        without = f", without {listed}" if others else ""
        self.keep(sketch, f"Opened{without}. Press Run to start it.", downloaded=True)

    # Links

    def follow_link(self) -> bool:
        """Show the address's sketch, and return whether it had one."""
        try:
            link = store.from_fragment(location.hash)
        except ValueError as error:
            self.workspace.show_as_piece(False)
            self.show_error(str(error))
            return True
        self.workspace.show_as_piece(bool(link and link.piece))
        if link:
            self.linked = link.sketch
            self.open(LINK)
        return link is not None

    def set_fragment(self, fragment: str) -> None:
        if location.hash != fragment:
            history.replaceState(None, "", location.pathname + location.search + fragment)

    def share(self) -> None:
        workspace = self.workspace
        try:
            link = store.Link(self.shelf.sketch, workspace.as_piece.checked)
            self.set_fragment(store.to_fragment(link))
        except ValueError as error:
            self.show_error(f"{error} Download it instead, under File.")
            return

        def say(first: str) -> None:
            workspace.shared.textContent = (
                f"{first} It holds the whole sketch, which waits for a press before it runs."
            )

        def copied(attempt: "asyncio.Future[None]") -> None:
            if not attempt.exception():
                say("The link is copied.")

        workspace.link.value = document.URL
        say("Copy this link.")
        if hasattr(navigator, "clipboard"):  # Plain HTTP has none.
            navigator.clipboard.writeText(document.URL).add_done_callback(copied)
        if not workspace.share_dialog.open:
            workspace.share_dialog.showModal()
