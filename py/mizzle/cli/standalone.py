"""The library alone, as one archive of source, for a page that has its own Python."""

import zipfile
from importlib.metadata import distribution
from pathlib import Path

from mizzle.cli.errors import Refusal
from mizzle.cli.runtime import library, zipped


def is_library(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return {name.partition("/")[0] for name in archive.namelist()} == {"mizzle"}


def write_library(out: Path) -> int:
    """Write the archive, over an earlier one if need be, and return its size."""
    if out.suffix != ".zip":
        raise Refusal(f"--out must end in .zip, which is how PyScript knows to unpack it: {out}")
    if out.exists() and not is_library(out):
        raise Refusal(f"{out} is not Mizzle's library, so it was kept. Choose another --out.")
    licence = distribution("mizzle").read_text("licenses/LICENSE") or ""
    out.parent.mkdir(parents=True, exist_ok=True)
    return out.write_bytes(zipped(library() | {"mizzle/LICENSE": licence.encode()}))
