"""The page around the scenes: the menu, the address, the controls, the readout and pausing."""

import asyncio
import sys
from traceback import format_exc
from types import ModuleType
from typing import Any

from pyodide.ffi import create_proxy

import mizzle
from gallery import page, widgets
from gallery.address import Address
from gallery.controls import Control, error_message, read_query
from gallery.focus import focus_scene, keep_keys_with_scene
from gallery.page import by_id, clear_notices, listen, notify
from gallery.scene import Scene
from gallery.scenes import SCENES, WORK_PAUSED, module_of, scene_parameter
from js import CustomEvent, console, document, history, window

# The same two limits as in css/page.css.
PHONE = "(max-width: 720px), (max-height: 480px)"
REFRESH_MILLISECONDS = 500
TYPED_INTO = "input[type=text], textarea, select, [contenteditable], dialog"
PRESSED_BY_SPACE = "button, summary, input[type=checkbox]"


def wanted_scene() -> str:
    """The scene that the address names."""
    chosen, _ = read_query([scene_parameter()], Address().query)
    return str(chosen["scene"])


def wanted_module() -> str:
    return module_of(wanted_scene())


def show_loading(title: str | None) -> None:
    by_id("stage").setAttribute("aria-busy", "true" if title else "false")
    by_id("busy").textContent = f"Loading {title}…" if title else ""


def announce_error() -> None:
    """The traceback goes to the console and to listeners, and not to visitors."""
    console.error(format_exc())
    window.dispatchEvent(CustomEvent.new("mizzle:error", detail=format_exc()))


class Shell:
    scene: Scene
    address: Address

    def __init__(self) -> None:
        self.phone = bool(window.matchMedia(PHONE).matches)
        self.readout = page.LiveText(by_id("readout"))
        self.pause_button = by_id("pause")
        self.pause_label = page.LiveText(self.pause_button)
        self.left_at: dict[str, str] = {}
        """The query with which each scene was last left."""
        self.fetching: asyncio.Future[None] | None = None

    def start(self) -> None:
        self.fetching = asyncio.ensure_future(self.fetch_first_scene())

    async def fetch_first_scene(self) -> None:
        try:
            while not (module := sys.modules.get(wanted_module())):  # Back may change it.
                await mizzle.load(wanted_module())
            self.fetching = None
            self.open(module)
        except Exception:
            announce_error()  # The loading screen is still up, and shows the failure.

    def open(self, module: ModuleType) -> None:
        listen(window, "mizzle:error", lambda _: self.report())
        self.show_scene(module)
        self.fold(self.phone)
        by_id("chrome").hidden = False

        listen(window, "popstate", self.on_history)
        listen(window, "keydown", self.on_key)
        listen(window.visualViewport, "resize", self.on_zoom)
        keep_keys_with_scene()
        listen(self.pause_button, "click", lambda _: self.on_pause_button())
        listen(by_id("fold"), "click", lambda _: self.fold(not by_id("controls").hidden))
        listen(by_id("controls"), "change", lambda _: self.address.save())
        listen(by_id("dismiss"), "click", lambda _: self.dismiss())
        listen(by_id("open-menu"), "click", lambda _: self.open_menu())
        listen(by_id("open-source"), "click", lambda _: self.open_source())
        listen(by_id("menu"), "click", self.on_menu_click)
        window.setInterval(create_proxy(self.refresh), REFRESH_MILLISECONDS)

    # Scenes

    def show_scene(self, module: ModuleType) -> None:
        """Start the scene that the address names."""
        self.address = Address()
        chosen, errors = read_query([scene_parameter()], self.address.query)
        self.name = chosen["scene"]
        title, sentence = SCENES[self.name]
        document.title = f"{title} · Mizzle"
        by_id("title").textContent = title
        by_id("sentence").textContent = sentence
        by_id("controls").replaceChildren()

        clear_notices()
        notify(errors, about="scene")
        values: dict[str, Any] = {}
        for control in module.CONTROLS:
            value, errors = read_query([control], self.address.query, phone=self.phone)
            values |= value
            notify(errors, about=control.name)
        self.scene = Scene(self.name, values)
        controls = {control.name: control for control in module.CONTROLS}
        self.scene.to_address = lambda name, value: self.remember(controls[name], value)
        for control in module.CONTROLS:
            if control.shown:
                widgets.draw(control, self.scene, self.on_control, phone=self.phone)
        module.start(self.scene)

        by_id("open-source").hidden = self.name == "playground"
        by_id("fold").hidden = not by_id("controls").childElementCount
        if not self.scene.children:  # Otherwise the library sets this, at its first frame.
            document.documentElement.dataset.mizzle = "running"
        if by_id("menu").open:  # It was opened while this scene was on its way.
            self.open_menu()
        elif document.activeElement in (document.body, by_id("stage")) and by_id(
            "stage"
        ).querySelector("[data-keys]"):
            focus_scene(focusVisible=False)
        self.refresh()

    def on_history(self, _event: object) -> None:
        by_id("menu").close()
        if self.address.reclaim():  # A change of fragment alone does not restart the scene.
            self.stop_fetching()
        else:
            self.change_scene()

    def change_scene(self) -> None:
        """Follow the address. The old scene plays on while a new one's files are on their way."""
        self.stop_fetching()
        if module := sys.modules.get(wanted_module()):
            self.replace_scene(module)
        else:
            self.fetching = asyncio.ensure_future(self.fetch_scene())
            show_loading(SCENES[wanted_scene()][0])

    def stop_fetching(self) -> None:
        if self.fetching:
            self.fetching.cancel()
        self.fetching = None
        show_loading(None)
        notify([], about="loading")

    async def fetch_scene(self) -> None:
        try:
            await mizzle.load(wanted_module())
        except Exception as error:
            show_loading(None)
            notify(["That scene could not be loaded."], str(error), about="loading")
        else:
            self.fetching = None
            self.change_scene()

    def replace_scene(self, module: ModuleType) -> None:
        self.left_at[self.name] = self.query_of(self.name)
        try:
            self.scene.stop()
            self.show_scene(module)
        except Exception:
            self.scene.stop()
            announce_error()

    def report(self) -> None:
        notify(["This scene stopped on an error. Reload, or choose another scene."], about="error")

    def dismiss(self) -> None:
        clear_notices()
        focus_scene()

    def refresh(self) -> None:
        if not document.querySelector("dialog[open]"):  # A covered scene waits, but is not paused.
            playing = self.scene.playing
            self.pause_label.set("Pause" if playing else "Play")
            self.pause_button.classList.toggle("waiting", not playing)
            by_id("chrome").classList.toggle("waiting", not (playing or self.name in WORK_PAUSED))
        self.pause_button.hidden = not self.scene.children
        self.readout.set(self.scene.describe())
        self.address.save()

    def open_source(self) -> None:
        from gallery.source import show_source  # Imported late, to keep start-up short.

        show_source(self.name, self.scene)

    # The menu

    def open_menu(self) -> None:
        contents = by_id("scenes")
        contents.replaceChildren()
        for name, (title, sentence) in SCENES.items():
            link = page.add(page.add(contents, "li"), "a", href=f"?scene={name}", data_scene=name)
            page.add(link, "i", title)
            page.add(link, "span", sentence)
            if name == self.name:
                link.setAttribute("aria-current", "page")
                link.autofocus = True
        self.scene.cover(by_id("menu"))

    def query_of(self, name: str) -> str:
        """The query that opens a scene as the visitor left it."""
        if name == self.name:
            return self.address.search_for(name, self.scene.values)
        return self.left_at.get(name, f"?scene={name}")

    def on_menu_click(self, event: Any) -> None:
        menu, link = by_id("menu"), event.target.closest("a")
        if event.target == menu:  # A click on the backdrop.
            menu.close()
        elif link and not (event.ctrlKey or event.metaKey or event.shiftKey or event.altKey):
            event.preventDefault()
            menu.close()
            if self.address.changed or not link.hasAttribute("aria-current"):
                self.address.save()
                history.pushState(None, "", self.query_of(link.dataset.scene))
                self.change_scene()

    # Controls

    def fold(self, folded: bool) -> None:
        by_id("controls").hidden = folded
        by_id("fold").setAttribute("aria-expanded", "false" if folded else "true")

    def on_control(self, control: Control, raw: str | None) -> None:
        try:
            value = control.default(self.phone) if raw is None else control.parse(raw)
        except ValueError:
            return notify([error_message(control, raw or "")], about=control.name)
        try:
            self.scene.change(control.name, value)
        except ValueError as error:
            return notify([str(error)], about=control.name)
        return self.set_parameter(control, None if raw is None else value)

    def set_parameter(self, control: Control, value: object) -> None:
        left_out = value is None or control.is_usual(value)
        self.address.set(control.name, None if left_out else control.format(value))
        notify([], about=control.name)

    def remember(self, control: Control, value: object) -> None:
        self.set_parameter(control, value)
        self.address.save()

    def toggle_pause(self) -> None:
        if self.scene.playing:
            self.scene.pause()
        else:
            self.scene.play()
        self.refresh()

    def on_pause_button(self) -> None:
        self.toggle_pause()
        if self.scene.playing:
            focus_scene()

    def on_zoom(self, _event: object) -> None:
        by_id("stage").classList.toggle("zoomed", window.visualViewport.scale > 1.01)

    def on_key(self, event: Any) -> None:
        # Autofill sends keydown events that have no key.
        key = getattr(event, "key", "").lower()
        if key not in {"p", " "} or event.repeat or event.defaultPrevented:
            return
        if event.ctrlKey or event.metaKey or event.altKey or event.target.closest(TYPED_INTO):
            return
        if key == "p" or not event.target.closest(PRESSED_BY_SPACE):
            event.preventDefault()  # Or Space would scroll as well.
            self.toggle_pause()
