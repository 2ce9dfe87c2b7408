"""Takes a text file from a button or a drop. It is read in the page, and sent nowhere."""

from collections.abc import Callable
from typing import Any

from gallery import page
from gallery.scene import Scene
from js import FileReader, window
from mizzle.browser import Element


def accept_files(
    scene: Scene, button: Element, use: Callable[[str, str], None], *, accept: str, max_bytes: int
) -> None:
    """Call `use(name, text)` for each file. A ValueError refuses the file, and is shown."""
    chooser = page.add(scene.element, "input", type="file", hidden="")
    # iOS greys out every file when it is asked for an extension that it does not know.
    if not window.matchMedia("(any-pointer: coarse)").matches:
        chooser.accept = accept
    reader = FileReader.new()
    scene.on_leave(reader.abort)
    name = ""

    def refuse(reason: str) -> None:
        page.notify([f"Could not open “{name}”: {reason}."])

    def read(files: Any) -> None:
        nonlocal name
        if not files.length:
            return
        reader.abort()  # The newest file wins.
        # A model often comes with its material file and textures.
        file = next((each for each in files if each.name.lower().endswith(accept)), files.item(0))
        name = file.name
        if file.size > max_bytes:
            refuse(f"it has {file.size:,} bytes, and the limit is {max_bytes / 1e6:g} MB")
        else:
            reader.readAsText(file)

    def loaded(_event: Any) -> None:
        try:
            use(name, reader.result)
        except ValueError as error:
            refuse(str(error))
        else:
            page.notify([])

    def chosen(_event: Any) -> None:
        read(chooser.files)
        chooser.value = ""  # So that the same file can be chosen again, once it is mended.

    def dragged(event: Any) -> None:
        if "Files" in list(event.dataTransfer.types):
            event.preventDefault()  # Or the browser would leave the page for the file.
            scene.element.classList.toggle("offered", event.type == "dragover")
            if event.type == "drop":
                read(event.dataTransfer.files)

    scene.listen(button, "click", lambda _: chooser.click())
    scene.listen(chooser, "change", chosen)
    scene.listen(reader, "load", loaded)
    scene.listen(reader, "error", lambda _: refuse("it is a folder, or cannot be read"))
    for kind in ("dragover", "dragleave", "drop"):
        scene.listen(window, kind, dragged)
