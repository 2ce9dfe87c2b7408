"""A first project: a page that rains."""

import os
from contextlib import ExitStack
from pathlib import Path

from mizzle.cli.errors import Refusal

STARTER = Path(__file__).with_name("starter")
FILES = ("index.html", "main.py", "pyscript.toml")


def write_project(folder: Path) -> None:
    """Write all of the files, or none."""
    if taken := [name for name in FILES if os.path.lexists(folder / name)]:
        raise Refusal(
            f"{folder} already has {', '.join(taken)}, so nothing was written. "
            "Choose another folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as undo:
        for name in FILES:
            with (folder / name).open("xb") as file:
                undo.callback((folder / name).unlink)
                # The suffix keeps a template from passing for a module or a page of Mizzle's own.
                file.write((STARTER / f"{name}.txt").read_bytes())
        undo.pop_all()
