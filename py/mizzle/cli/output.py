"""Write a site without deleting or overwriting anything that an earlier build did not write."""

import hashlib
import json
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from mizzle.cli import kinds
from mizzle.cli.errors import Refusal

RECORD = ".mizzle-build.json"  # the digest of each file that the last build wrote


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_plain(out: Path, name: str) -> bool:
    """Whether the name leads straight to a place in `out`, through no link and no `..`."""
    path = out / name
    return path.is_relative_to(out) and path.resolve() == path


def own_files(out: Path) -> dict[str, str]:
    """The files that an earlier build wrote and that nobody has changed since."""
    if not (out / RECORD).exists():
        if any(not path.name.startswith(".") for path in out.glob("*")):
            raise Refusal(f"{out} holds files that Mizzle did not write. Choose another --out.")
        return {}
    try:
        record = dict(json.loads((out / RECORD).read_bytes()))
    except (ValueError, TypeError) as error:
        raise Refusal(f"{out / RECORD} is damaged. Choose another --out.") from error
    return {
        name: known
        for name, known in record.items()
        if is_plain(out, name)
        and (out / name).is_file()
        and digest((out / name).read_bytes()) == known
    }


def check_room(out: Path, name: str, new_digest: str, ours: Mapping[str, str]) -> None:
    target = out / name
    blocked = not is_plain(out, name) or any(folder.is_file() for folder in target.parents)
    if target.exists() and name not in ours:
        # A file that is already right loses nothing. An interrupted build leaves such files.
        blocked = blocked or target.is_dir() or digest(target.read_bytes()) != new_digest
    if blocked:
        raise Refusal(
            f"Something that Mizzle did not write, or that was edited since, is in the way of "
            f"{target}. Move it, or choose another --out. Nothing was changed."
        )


def write_site(files: Mapping[str, Path | bytes], out: Path) -> int:
    """Write the files, and return their size. All is read and checked before anything changes."""
    ours = own_files(out)
    out.mkdir(parents=True, exist_ok=True)
    record, size = {}, 0
    with tempfile.TemporaryDirectory(prefix=".mizzle-", dir=out) as folder:
        drafts = {name: Path(folder, str(index)) for index, name in enumerate(files)}
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.read_bytes()
            record[name] = digest(data)
            check_room(out, name, record[name], ours)
            size += drafts[name].write_bytes(data)

        def save(record: Mapping[str, str]) -> None:
            Path(folder, RECORD).write_text(json.dumps(record, indent=1, sort_keys=True), "ascii")
            Path(folder, RECORD).replace(out / RECORD)

        save(record | ours)
        # Pages go last, so that none points at a file that is not there yet.
        for name in sorted(files, key=lambda name: kinds.content_type(name) == kinds.PAGE):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            drafts[name].replace(out / name)
        for name in ours.keys() - record:
            (out / name).unlink()
            with suppress(OSError):  # stops at the first folder that is not empty
                for emptied in Path(name).parents[:-1]:
                    (out / emptied).rmdir()
        save(record)
    return size
