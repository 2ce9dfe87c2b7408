"""CodeMirror, from the copy that PyScript ships. It is fetched when this scene first opens."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from pyodide.ffi import create_proxy

from gallery.page import add
from gallery.scene import Scene
from gallery.scenes.playground import names
from gallery.scenes.playground.runtime import js
from js import CSSStyleSheet, Promise, RegExp, document
from mizzle.browser import Element

# CodeMirror's colours for a white page, and ours in their place.
COLORS = {"#708": "#e9c37f", "#a11": "#a9dcc0", "#164": "#f2b0a0", "#940": "#a3b1d4"}
LABELS = {"python": "Python", "html": "HTML", "css": "CSS"}
# PyScript ships no grammar for these two, so each is a few patterns, by the colour that they take.
TOKENS = {
    "html": {
        "comment": r"<!--.*?(-->|$)",
        "keyword": r"</?[\w-]+|/?>",
        "string": r'="[^"]*"',
        "typeName": r"[\w-]+(?==)",
        "content": r"\w+|.",
    },
    "css": {
        "comment": r"/\*.*?(\*/|$)",
        "keyword": r"[^\s{};][^{};]*(?=\{)",
        "typeName": r"[\w-]+(?=:)",
        "string": r'"[^"]*"',
        "number": r"#[\da-fA-F]+|-?\.?\d[\w.%]*",
        "content": r"[\w-]+|.",
    },
}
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
div.cm-editor .cm-tooltip { border: 1px solid var(--rule); background: var(--ground); }
div.cm-editor .cm-tooltip.cm-tooltip-autocomplete > ul { min-width: 11rem; font: inherit; }
div.cm-editor .cm-tooltip.cm-tooltip-autocomplete > ul > li { padding: 3px 12px; }
div.cm-editor .cm-tooltip-autocomplete ul li[aria-selected] {
  background: var(--rule); color: var(--ink);
}
div.cm-editor .cm-completionIcon { display: none; }
div.cm-editor .cm-completionMatchedText { color: var(--lamp); text-decoration: none; }
div.cm-editor .cm-tooltip.cm-completionInfo {
  box-sizing: border-box; padding: 10px 14px; line-height: 1.2; overflow-wrap: anywhere;
}
.cm-completionInfo code { color: var(--lamp); font: inherit; font-size: 0.75rem; }
.cm-completionInfo p { margin: 0 0 6px; font: 0.9375rem/1.4 var(--serif); }
.cm-completionInfo p:empty { display: none; }
"""


async def load() -> list[Any]:
    address = document.querySelector("script[type=module][src*='core.js']").src
    [pyscript] = await import_module("pyscript").js_import(address)
    parts = ("core", "state", "view", "language", "python", "commands")
    return list(await Promise.all(js([getattr(pyscript.codemirror, part) for part in parts])))


def _tokenizer(tokens: dict[str, str]) -> Callable[..., str]:
    patterns = {kind: RegExp.new(f"^(?:{pattern})", "s") for kind, pattern in tokens.items()}
    return lambda stream, _: next(kind for kind, each in patterns.items() if stream.match(each))


class Editor:
    """One view of a sketch's three parts, each with its own cursor and its own Undo."""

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
        self.part = "python"
        self._states: dict[str, Any] = {}
        self._offered: dict[str, names.Name] = {}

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
            language.syntaxHighlighting(language.HighlightStyle.define(js(colors))),
            view.darkTheme.of(True),
            view.lineWrapping,
            view.updateListener.of(proxied(self._updated)),
            self._marks.of(js([])),
        ]
        self._explain = proxied(self._help)
        completion = python.pythonLanguage.data.of(autocomplete=proxied(self._complete))
        self._languages = {"python": [python.python(), completion, language.indentUnit.of("    ")]}
        for part, tokens in TOKENS.items():
            grammar = js({"token": proxied(_tokenizer(tokens))})
            self._languages[part] = [language.StreamLanguage.define(grammar)]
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
    def text(self) -> str:
        """Of the part that shows."""
        return str(self._view.state.doc.toString())

    def open(self, texts: dict[str, str]) -> None:
        """Start afresh: Undo does not lead back into another sketch."""
        for part, label in LABELS.items():
            attributes = js({"aria-label": f"{label} code", "tabindex": "0"})
            named = self._views.EditorView.contentAttributes.of(attributes)
            extensions = js([*self._extensions, *self._languages[part], named])
            self._states[part] = self._state.EditorState.create(
                doc=texts[part], extensions=extensions
            )
        self._view.setState(self._states[self.part])

    def show(self, part: str) -> None:
        if part != self.part:
            self._states[self.part], self.part = self._view.state, part
            self._view.setState(self._states[part])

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

    def _complete(self, context: Any) -> Any:
        # CodeMirror counts in UTF-16, so Python is told the position by the text before it.
        before = context.state.sliceDoc(0, context.pos)
        typed, found = names.complete(context.state.doc.toString(), len(before))
        if not found or not (typed or context.explicit or before.endswith((".", "import "))):
            return None
        self._offered = {name.label: name for name in found}
        options = [{"label": label, "info": self._explain, "boost": 1} for label in self._offered]
        start = context.pos - len(typed)
        return js({"from": start, "options": options, "validFor": RegExp.new(r"^\w*$")})

    def _help(self, option: Any) -> Element:
        box = document.createElement("div")
        if name := self._offered.get(option.label):
            written, meaning = name.help
            sentence = add(box, "p")
            add(box, "code", written)
            for k, piece in enumerate(meaning.split("`")):
                add(sentence, "code" if k % 2 else "span", piece)
        return box

    def _updated(self, update: Any) -> None:
        if update.docChanged:
            self._on_edit()

    def _key(self, event: Any) -> None:
        event.stopPropagation()  # P and Space are letters here, and must not pause.
        if event.key not in {"Tab", "Shift"}:
            self._typing = event.key != "Escape"
