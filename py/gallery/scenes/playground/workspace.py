"""The playground's layout: a toolbar, the editor's container, the output, and a little page."""

from gallery.page import add
from gallery.scene import Scene
from gallery.scenes.playground.runner import Output

STYLE = """
.desk {
  position: absolute; inset: var(--top) var(--right) 0 var(--left);
  display: grid; gap: 0 20px;
  grid-template: "tools page" auto "code page" minmax(0, 1fr) "said page" auto
    / minmax(0, 1fr) minmax(0, 1fr);
}
.desk .tools { grid-area: tools; display: flex; gap: 6px; margin-bottom: 10px; }
.desk .control { flex: 1; min-width: 0; margin-right: 8px; }
.desk .tools .run { border-color: var(--lamp); background: var(--lamp); color: var(--ground); }
.desk .code, .desk .said { border: 1px solid var(--rule); background: var(--panel); }
.desk .code, .desk pre { font: 0.875rem/1.6 ui-monospace, Menlo, Consolas, monospace; }
.desk .code { grid-area: code; overflow: hidden; -webkit-user-select: text; user-select: text; }
.desk .code:focus-within { border-color: var(--quiet); }
.desk .said { grid-area: said; border-top: 0; -webkit-user-select: text; user-select: text; }
.desk .said > * {
  max-height: 14vh; margin: 0; padding: 6px 12px; overflow: auto; outline-offset: -1px;
  font-size: 0.8125rem; white-space: pre-wrap; overflow-wrap: anywhere;
}
.desk .said p { color: var(--quiet); }
.desk .said .fault { color: #f2b0a0; }
#page {
  grid-area: page; position: relative; overflow: hidden; container-type: size;
  border: 1px solid var(--rule); background: linear-gradient(var(--ground), #16224a);
}
#page article {
  display: grid; height: 100%; gap: 7cqh; place-content: center; justify-items: center;
}
#headline {
  color: var(--ink); font-size: min(11cqw, 22cqh); font-style: italic; font-weight: normal;
  line-height: 1;
}
#page .card {
  display: flex; gap: 18px; align-items: center; padding: min(16px, 3cqh) 18px;
  border: 1px solid var(--rule); border-radius: 14px; background: var(--panel);
}
@media (pointer: coarse) { .desk .code { font-size: 1rem; line-height: 1.4; } }
@media (max-width: 720px), (max-height: 480px) {
  .desk .tools button { padding: 0 12px; }
}
@media (max-width: 720px) and (orientation: portrait) {
  .desk {
    grid-template: "page" minmax(0, 2fr) "tools" auto "code" minmax(0, 3fr) "said" auto
      / minmax(0, 1fr);
  }
  .desk .tools { margin: 8px 0; }
}
"""


class Workspace:
    def __init__(self, scene: Scene) -> None:
        scene.style(STYLE)
        workspace = add(scene.element, "div", class_="desk")
        scene.keep_clear(workspace)
        tools = add(workspace, "div", class_="tools")
        self.picker = add(add(tools, "div", class_="control"), "select", aria_label="Sketch")
        self.run = add(tools, "button", "Run", class_="run", title="Ctrl+Enter, or ⌘Enter")
        self.stop = add(tools, "button", "Stop")
        self.share = add(tools, "button", "Share")
        self.code = add(workspace, "div", class_="code")
        said = add(workspace, "div", class_="said")
        self.output = Output(add(said, "pre", role="log", aria_label="Output", tabindex=0))
        self.output.clear()
        self.status = add(said, "p", role="status", tabindex=0)
        self.page = add(workspace, "div", id="page")
        self.reset_page()

    def show_status(self, message: str, *, fault: bool = False) -> None:
        self.status.textContent = message
        self.status.classList.toggle("fault", fault)

    def reset_page(self) -> None:
        """New elements for each run, with none of the last one's listeners or styles."""
        self.page.replaceChildren()
        self.page.removeAttribute("style")
        article = add(self.page, "article")
        add(article, "h2", "Hello, weather", id="headline")
        card = add(article, "div", class_="card")
        add(card, "span", "An ordinary card")
        add(card, "button", "Go", id="go")

    def fill_picker(self, groups: dict[str, dict[str, str]], chosen: str) -> None:
        """Fill the picker with groups of options, each a label by its value."""
        self.picker.replaceChildren()
        for title, options in groups.items():
            if options:
                group = add(self.picker, "optgroup", label=title)
                for value, label in options.items():
                    add(group, "option", label, value=value)
        self.picker.value = chosen
