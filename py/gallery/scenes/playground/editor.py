"""CodeMirror, from the copy that PyScript ships. It is fetched when this scene first opens."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from pyodide.ffi import create_proxy, to_js

from gallery.scene import Scene
from js import CSSStyleSheet, Object, Promise, document
from mizzle.browser import Element

# CodeMirror's colours for a white page, and ours in their place.
COLORS = {"#708": "#e9c37f", "#a11": "#a9dcc0", "#164": "#f2b0a0", "#940": "#a3b1d4"}
STYLE = """
div.cm-editor { height: 100%; color: var(--ink); }
div.cm-editor.cm-focused { outline: none; }
div.cm-editor .cm-scroller { font: inherit; overscroll-behavior: contain; }
div.cm-editor .cm-content { padding: 10px 0; }
div.cm-editor .cm-gutters { border: 0; background: var(--panel); color: var(--quiet); }
div.cm-editor .cm-lineNumbers .cm-gutterElement { min-width: 3.5ch; }
div.cm-editor :is(.cm-activeLine, .cm-activeLineGutter) { background: none; }
div.cm-editor.cm-focused .cm-activeLine { background: #c5d7f70d; }
div.cm-editor .cm-selectionBackground { background: var(--rule) !important; }
div.cm-editor .cm-cursor { border-left: 2px solid var(--lamp); }
div.cm-editor .cm-line.fault { background: #f2806a33; box-shadow: inset 2px 0 #f2b0a0; }
"""


def js(value: object) -> Any:
    return to_js(value, dict_converter=Object.fromEntries)


async def load() -> list[Any]:
    address = document.querySelector("script[type=module][src*='core.js']").src
    [pyscript] = await import_module("pyscript").js_import(address)
    parts = ("core", "state", "view", "language", "python", "commands")
    return list(await Promise.all(js([getattr(pyscript.codemirror, part) for part in parts])))


class Editor:
    """Lives in a shadow root, where a sketch's selectors do not reach and its styles stay."""

    def __init__(
        self,
        scene: Scene,
        host: Element,
        modules: list[Any],
        on_edit: Callable[[], object],
        on_run: Callable[[], object],
    ) -> None:
        core, self._state, self._views, language, python, commands = modules
        view = core.EditorView
        self._on_edit = on_edit
        self._marks = self._state.Compartment.new()
        self._typing = False

        def proxied(function: Callable[..., object]) -> Any:
            proxy = create_proxy(function)
            scene.on_leave(proxy.destroy)
            return proxy

        def run(*_: object) -> bool:
            on_run()
            return True

        def indent(command: Any) -> Any:
            # Someone who is only tabbing through the page goes straight on.
            return proxied(lambda target, *_: self._typing and command(target))

        keys = [
            {"key": "Mod-Enter", "run": proxied(run)},
            {
                "key": "Tab",
                "run": indent(commands.indentMore),
                "shift": indent(commands.indentLess),
            },
        ]
        colors = [
            {"tag": spec.tag, "color": COLORS.get(spec.color, "#c5d7f7")}
            for spec in language.defaultHighlightStyle.specs
            if hasattr(spec, "color")
        ]
        self._extensions = [
            self._views.keymap.of(js(keys)),
            core.basicSetup,
            python.python(),
            language.indentUnit.of("    "),
            language.syntaxHighlighting(language.HighlightStyle.define(js(colors))),
            view.darkTheme.of(True),
            view.lineWrapping,
            view.contentAttributes.of(js({"aria-label": "Python code", "tabindex": "0"})),
            view.updateListener.of(proxied(self._updated)),
            self._marks.of(js([])),
        ]
        root = host.attachShadow(mode="open")
        self._view = view.new(parent=root, root=root)
        sheet = CSSStyleSheet.new()
        sheet.replaceSync(STYLE)
        root.adoptedStyleSheets.push(sheet)
        scene.on_leave(self._view.destroy)
        scene.listen(host, "keydown", self._key)
        scene.listen(host, "click", lambda _: setattr(self, "_typing", True))
        scene.listen(host, "focusout", lambda _: setattr(self, "_typing", False))

    @property
    def code(self) -> str:
        return str(self._view.state.doc.toString())

    def open(self, code: str) -> None:
        """Start afresh: Undo does not lead back into another sketch."""
        state = self._state.EditorState.create(doc=code, extensions=js(self._extensions))
        self._view.setState(state)

    def mark(self, line: int | None) -> None:
        """Point at one line, or at none."""
        view, decoration, text = (
            self._views.EditorView,
            self._views.Decoration,
            self._view.state.doc,
        )
        marks, effects = js([]), []
        if line:
            start = getattr(text.line(min(line, text.lines)), "from")
            fault = decoration.line(js({"class": "fault"})).range(start)
            marks = view.decorations.of(decoration.set(fault))
            effects.append(view.scrollIntoView(start, y="center"))
        self._view.dispatch(effects=js([self._marks.reconfigure(marks), *effects]))

    def _updated(self, update: Any) -> None:
        if update.docChanged:
            self._on_edit()

    def _key(self, event: Any) -> None:
        event.stopPropagation()  # P and Space are letters here, and must not pause.
        if event.key not in {"Tab", "Shift"}:
            self._typing = event.key != "Escape"
