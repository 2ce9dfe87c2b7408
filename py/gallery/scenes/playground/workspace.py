"""The playground's elements: a toolbar, the editor's tabs, the output, the page and two dialogs."""

from gallery.page import LiveText, add
from gallery.scene import Scene
from gallery.scenes.playground.editor import LABELS
from gallery.scenes.playground.sketch import LONGEST_NAME
from gallery.scenes.playground.style import STYLE
from js import document
from mizzle.browser import Element


class Workspace:
    def __init__(self, scene: Scene) -> None:
        scene.style(STYLE)
        self._scene = scene
        self.desk = desk = add(scene.element, "div", class_="desk")
        scene.keep_clear(desk)

        tools = add(desk, "div", class_="tools")
        self.picker = add(add(tools, "div", class_="control"), "select", aria_label="Sketch")
        self.run = add(tools, "button", "Run", class_="lit", title="Ctrl+Enter, or ⌘Enter")
        self.stop = add(tools, "button", "Stop")

        bar = add(desk, "div", class_="bar")
        tabs = add(bar, "div", role="tablist", aria_label="Parts of the sketch")
        self.tabs = {part: add(tabs, "button", name, role="tab") for part, name in LABELS.items()}
        self.file = add(bar, "button", "File", aria_haspopup="dialog")
        self.share = add(bar, "button", "Share", aria_haspopup="dialog")
        self.code = add(desk, "div", class_="code", role="tabpanel", aria_label="Editor")
        self.show_tab("python")

        said = add(desk, "div", class_="said")
        self._log = add(said, "pre", role="log", aria_label="Output", tabindex=0, hidden="")
        self._output = LiveText(self._log)
        self.status = add(said, "p", role="status", tabindex=0)
        self.kept = add(said, "small")

        self.page = add(desk, "div", class_="page")
        self._cover = add(self.page, "div", class_="cover")
        self._title, self._note = add(self._cover, "h2"), add(self._cover, "p")
        self.play = add(self._cover, "button", "Play it", class_="lit", hidden="")
        self.see_code = add(self.page, "button", "See the code", class_="see-code")

        self.file_dialog = dialog = self._dialog("File")
        field = add(dialog, "label", class_="control")
        add(field, "span", "Name", class_="label")
        self.name = add(field, "input", type="text", maxlength=LONGEST_NAME, autocomplete="off")
        self.where = add(dialog, "p")
        actions = add(dialog, "div", class_="actions")
        self.download = add(actions, "button", "Download", class_="lit", autofocus="")
        self.open, self.new, self.delete = (
            add(actions, "button", name) for name in ("Open", "New", "Delete")
        )
        self.chooser = add(dialog, "input", type="file", accept=".zip,.py", hidden="")

        self.share_dialog = dialog = self._dialog("Share")
        field = add(dialog, "label", class_="control")
        add(field, "span", "Link", class_="label")
        self.link = add(field, "input", type="text", readonly="")
        self.shared = add(dialog, "p", aria_live="polite")
        field = add(dialog, "label", class_="choice")
        self.as_piece = add(field, "input", type="checkbox")
        add(field, "span", "Open as the finished piece, filling the screen")

    def _dialog(self, title: str) -> Element:
        dialog = add(self.desk, "dialog", aria_label=title)
        form = add(dialog, "form", method="dialog")
        add(form, "h2", title)
        add(form, "button", "Close")
        self._scene.listen(dialog, "keydown", lambda event: event.stopPropagation())
        return dialog

    def show_status(self, message: str, *, fault: bool = False) -> None:
        self.status.textContent = message
        self.status.classList.toggle("fault", fault)

    def show_output(self, text: str) -> None:
        self._output.set(text)
        self._log.hidden = not text
        self._log.scrollTop = self._log.scrollHeight

    def show_tab(self, chosen: str) -> None:
        for part, tab in self.tabs.items():
            tab.setAttribute("aria-selected", "true" if part == chosen else "false")

    def cover(self, title: str, note: str, *, playable: bool) -> None:
        """Stand in for the sketch's page, of which nothing shows until it runs."""
        self._title.textContent, self._note.textContent = title, note
        self._cover.hidden, self.play.hidden = False, not playable

    @property
    def covered(self) -> bool:
        return not self._cover.hidden

    def uncover(self) -> None:
        self._cover.hidden = True

    def show_as_piece(self, piece: bool) -> None:
        self.desk.classList.toggle("piece", piece)
        if not piece and document.activeElement == self.see_code:
            self.run.focus()

    def fill_picker(self, groups: dict[str, dict[str, str]], chosen: str) -> None:
        """Fill the picker with groups of options, each a label by its value."""
        self.picker.replaceChildren()
        for title, options in groups.items():
            if options:
                group = add(self.picker, "optgroup", label=title)
                for value, label in options.items():
                    add(group, "option", label, value=value)
        self.picker.value = chosen
