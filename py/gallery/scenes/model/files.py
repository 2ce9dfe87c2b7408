"""Takes a text file from a button or a drop. It is read in the page, and sent nowhere."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from gallery import page
from gallery.scene import Scene
from js import FileReader, window
from mizzle.browser import Element


def accept_files(
    scene: Scene,
    button: Element,
    use: Callable[[str, str], Awaitable[None]],
    *,
    accept: str,
    max_bytes: int,
) -> None:
    """Await `use(name, text)` for each file. A ValueError refuses the file, and is shown."""
    chooser = page.add(scene.element, "input", type="file", hidden="")
    # iOS greys out every file when it is asked for an extension that it does not know.
    if not window.matchMedia("(any-pointer: coarse)").matches:
        chooser.accept = accept
    reader = FileReader.new()
    name = ""
    using: asyncio.Future[None] | None = None

    def give_up() -> None:
        reader.abort()
        if using:
            using.cancel()

    def refuse(reason: str) -> None:
        page.notify([f"Could not open “{name}”: {reason}."])

    def read(files: Any) -> None:
        nonlocal name
        if not files.length:
            return
        give_up()  # The newest file wins.
        # A model often comes with its material file and textures.
        file = next((each for each in files if each.name.lower().endswith(accept)), files.item(0))
        name = file.name
        if file.size > max_bytes:
            refuse(f"it has {file.size:,} bytes, and the limit is {max_bytes / 1e6:g} MB")
        else:
            reader.readAsText(file)

    async def use_or_refuse(text: str) -> None:
        page.notify([])
        try:
            await use(name, text)
        except ValueError as error:
            refuse(str(error))

    def loaded(_event: Any) -> None:
        nonlocal using
        using = asyncio.ensure_future(use_or_refuse(reader.result))

    def chosen(_event: Any) -> None:
        read(chooser.files)
        chooser.value = ""  # So that the same file can be chosen again, once it is mended.

    def dragged(event: Any) -> None:
        if "Files" in list(event.dataTransfer.types):
            event.preventDefault()  # Or the browser would leave the page for the file.
            scene.element.classList.toggle("offered", event.type == "dragover")
            if event.type == "drop":
                read(event.dataTransfer.files)

    scene.on_leave(give_up)
    scene.listen(button, "click", lambda _: chooser.click())
    scene.listen(chooser, "change", chosen)
    scene.listen(reader, "load", loaded)
    scene.listen(reader, "error", lambda _: refuse("it is a folder, or cannot be read"))
    for kind in ("dragover", "dragleave", "drop"):
        scene.listen(window, kind, dragged)
