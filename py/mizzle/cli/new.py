"""A first project, copied from a template."""

import os
from contextlib import ExitStack
from pathlib import Path

from mizzle.cli.errors import Refusal

TEMPLATES = Path(__file__).with_name("templates")
"""Each folder is a template. The files beside them go into every project that lacks its own."""

DEFAULT = "rain"
SUFFIX = ".txt"
"""It keeps a template's file from passing for a module or a page of Mizzle's own."""


def template_names() -> list[str]:
    return sorted(page.parent.name for page in TEMPLATES.glob(f"*/index.html{SUFFIX}"))


def write_project(folder: Path, template: str = DEFAULT) -> list[str]:
    """Write all of the files, or none. Gives their names."""
    sources = [*TEMPLATES.glob(f"*{SUFFIX}"), *(TEMPLATES / template).glob(f"*{SUFFIX}")]
    files = dict(sorted({source.stem: source for source in sources}.items()))
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise Refusal(
            f"{folder} already has {', '.join(taken)}, so nothing was written. "
            "Choose another folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as undo:
        for name, source in files.items():
            with (folder / name).open("xb") as file:
                undo.callback((folder / name).unlink)
                file.write(source.read_bytes())
        undo.pop_all()
    return list(files)
