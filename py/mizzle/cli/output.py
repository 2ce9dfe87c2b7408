"""Write a site without deleting or overwriting anything that an earlier build did not write.

Files are drafted first, and the drafts' digests are put beside them before any is moved into
place. So the next build knows every file of one that was killed.
"""

import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from mizzle.cli import kinds
from mizzle.cli.errors import Refusal
from mizzle.cli.runtime import RESERVED

RECORD = ".mizzle-build.json"  # the digest of each file that the last build wrote
EARLIER = f"{RESERVED}/earlier.txt"  # files that are only there for pages left open
NO_JEKYLL = ".nojekyll"  # Without it, GitHub Pages leaves out names that start with an underscore.
DRAFTS = re.compile(r"\.mizzle-\w{8}")


def digest(content: Path | bytes) -> str:
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    with content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_plain(out: Path, name: str) -> bool:
    """Whether the name leads straight to a place in `out`, through no link and no `..`."""
    path = out / name
    return path.is_relative_to(out) and path.resolve() == path


def abandoned_drafts(out: Path) -> list[Path]:
    folders = (path for path in out.glob(".mizzle-*") if DRAFTS.fullmatch(path.name))
    return [
        folder
        for folder in folders
        if folder.is_dir()
        and not folder.is_symlink()
        and all(path.name.isdigit() or path.name == RECORD for path in folder.iterdir())
    ]


def recorded(out: Path, drafts: list[Path]) -> set[tuple[str, str]]:
    """Each name that an earlier build wrote, or was about to, with the digest."""
    if not (out / RECORD).exists():
        if any(not path.name.startswith(".") for path in out.glob("*")):
            raise Refusal(f"{out} holds files that Mizzle did not write. Choose another --out.")
        return set()
    try:
        known = set(json.loads((out / RECORD).read_bytes()).items())
    except (ValueError, TypeError, AttributeError) as error:
        raise Refusal(f"{out / RECORD} is damaged. Choose another --out.") from error
    for folder in drafts:
        with suppress(FileNotFoundError, ValueError):  # It was killed before it moved anything.
            known |= json.loads((folder / RECORD).read_bytes()).items()
    return {(name, each) for name, each in known if is_plain(out, name)}


def still_wanted(out: Path, files: Mapping[str, object], ours: Mapping[str, str]) -> set[str]:
    """The last different build's runtime files, which a page that is still open may ask for."""
    old = {name for name in ours.keys() - files.keys() if name.startswith(f"{RESERVED}/")}
    older = set((out / EARLIER).read_text("utf-8").splitlines()) if EARLIER in ours else set()
    return (old - older - {EARLIER}) or (old & older)


def check_room(out: Path, name: str, new_digest: str, ours: Mapping[str, str]) -> None:
    def is_ours(path: Path) -> bool:
        """By identity, since a disk may be blind to a change of case."""
        if path.is_dir():
            return all(map(is_ours, path.iterdir()))
        folded = path.relative_to(out).as_posix().casefold()
        return any(each.casefold() == folded and path.samefile(out / each) for each in ours)

    target = out / name
    if name in ours or (target.is_file() and is_plain(out, name) and digest(target) == new_digest):
        return  # A file that is already right loses nothing.
    in_the_way = [path for path in (target, *target.parents) if path.is_file()]
    in_the_way += [target] if target.is_dir() else []
    if not (is_plain(out, name) and all(map(is_ours, in_the_way))):
        raise Refusal(
            f"Something that Mizzle did not write, or that was edited since, is in the way of "
            f"{target}. Move it, or choose another --out. Nothing was changed."
        )


def write_site(files: Mapping[str, Path | bytes], out: Path) -> int:
    """Write the files, and return their size. All is read and checked before anything changes."""
    abandoned = abandoned_drafts(out)
    known = recorded(out, abandoned)
    found = {name: digest(out / name) for name, _ in known if (out / name).is_file()}
    ours = dict(found.items() & known)
    files = dict(files)
    if NO_JEKYLL in ours or not (out / NO_JEKYLL).exists():
        files[NO_JEKYLL] = out / NO_JEKYLL if NO_JEKYLL in ours else b""
    if kept := still_wanted(out, files, ours):
        files |= {name: out / name for name in kept} | {EARLIER: "\n".join(sorted(kept)).encode()}

    out.mkdir(parents=True, exist_ok=True)
    with ExitStack() as undo:
        folder = Path(tempfile.mkdtemp(prefix=".mizzle-", dir=out))
        undo.callback(shutil.rmtree, folder)
        record, drafts = {}, {}
        for number, (name, content) in enumerate(files.items(), 1):
            if name in ours and digest(content) == ours[name]:
                record[name] = ours[name]
                continue
            drafts[name] = draft = folder / str(number)
            if isinstance(content, bytes):
                draft.write_bytes(content)
            else:
                shutil.copyfile(content, draft)
            record[name] = digest(draft)
            check_room(out, name, record[name], ours)

        def save(record: Mapping[str, str], place: Path) -> None:
            (folder / "0").write_text(json.dumps(record, indent=1, sort_keys=True), "ascii")
            (folder / "0").replace(place / RECORD)

        save(dict(known) | ours, out)
        save(record, folder)
        undo.pop_all()  # From here on, an interrupted build must leave its digests behind.
    for leftover in abandoned:
        shutil.rmtree(leftover)
    # Old files go first: on a disk that is blind to case, a new one may have the same place.
    for name in {name for name, _ in known} - record.keys():
        if name in ours:
            (out / name).unlink()
        for emptied in Path(name).parents[:-1]:
            with suppress(OSError):
                (out / emptied).rmdir()
    # Pages go last, so that none points at a file that is not there yet.
    for name in sorted(drafts, key=kinds.is_page):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        drafts[name].replace(out / name)
    save(record, out)
    shutil.rmtree(folder)
    return sum((out / name).stat().st_size for name in record)
