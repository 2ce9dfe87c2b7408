"""Shows a scene's own Python, from the files that are running."""

import io
import keyword
import tokenize
from contextlib import ExitStack
from pathlib import Path

from gallery import page
from gallery.scene import Scene
from gallery.scenes import module_of
from js import document
from mizzle.browser import Element

HERE = Path(__file__).parent


def files_of(name: str) -> list[Path]:
    """The scene's module, then the rest of its folder."""
    main = HERE.parent / f"{module_of(name).replace('.', '/')}.py"
    others = HERE.glob(f"scenes/{name}/[!_]*.py")
    return [main, *sorted(path for path in others if path != main)]


def kind_of(token: tokenize.TokenInfo) -> str:
    name = tokenize.tok_name[token.type].lower()
    if keyword.iskeyword(token.string) and name == "name":
        return "keyword"
    return "string" if "string" in name else name if name in {"comment", "number"} else ""


def highlight(into: Element, code: str) -> None:
    starts = [0]
    for line in code.split("\n"):
        starts.append(starts[-1] + len(line) + 1)
    into.replaceChildren()
    done = 0
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if kind := kind_of(token):
            start, end = (starts[row - 1] + column for row, column in (token.start, token.end))
            into.append(code[done:start])
            page.add(into, "span", code[start:end], class_=kind)
            done = end
    into.append(code[done:])
    into.scrollTo(0, 0)


def show_source(name: str, scene: Scene) -> None:
    undo = ExitStack()
    dialog = page.add(document.body, "dialog", id="source", aria_label="Python source")
    undo.callback(dialog.remove)
    form = page.add(dialog, "form", method="dialog")
    picker = page.add(page.add(form, "div", class_="control"), "select", aria_label="File")
    page.add(form, "button", "Close")
    listing = page.add(dialog, "pre", tabindex=0, role="region", aria_label="Code", autofocus="")
    files = files_of(name)
    for path in files:
        page.add(picker, "option", path.relative_to(HERE).as_posix())

    def show(_event: object = None) -> None:
        highlight(listing, files[picker.selectedIndex].read_text(encoding="utf-8"))

    undo.callback(page.listen(picker, "change", show))
    undo.callback(page.listen(dialog, "close", lambda _: undo.close()))
    scene.on_leave(undo.close)
    show()
    scene.cover(dialog)
