"""Links and drafts. Both are stored formats: every later release must open versions 1 and 2."""

import base64
import json
import re
import zlib
from contextlib import suppress
from typing import Any, NamedTuple

from gallery.scenes.playground.sketch import Sketch, tidy_name

MOST_BYTES = 100_000
DRAFT = "mizzle.draft."
DRAFT_KEY = re.compile(re.escape(DRAFT) + "([0-9]{1,15})")
DAMAGED = "This link is damaged, or was cut short. Ask for it again."
TOO_BIG = f"A link holds at most {MOST_BYTES:,} bytes of code, and this sketch has more."
MALFORMED = (ValueError, TypeError, KeyError, OverflowError, RecursionError)


class Link(NamedTuple):
    sketch: Sketch
    piece: bool = False
    """Whether it opens as the finished piece, with no editor."""


class Draft(NamedTuple):
    saved: float
    sketch: Sketch
    downloaded: bool = False
    """Whether a file has been made of it as it is now."""


def _sketch(fields: Any) -> Sketch:
    name, *parts = (str.encode(fields[key], errors="replace").decode() for key in Sketch._fields)
    return Sketch(tidy_name(name), *parts)


def to_fragment(link: Link) -> str:
    fields = link.sketch._asdict() | {"piece": link.piece}
    data = json.dumps(fields, ensure_ascii=False).encode(errors="replace")
    if len(data) > MOST_BYTES:
        raise ValueError(TOO_BIG)
    return "#v2=" + base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def from_fragment(fragment: str) -> Link | None:
    """What a link holds, or None if the fragment is not a sketch's."""
    if len(fragment) > 2 * MOST_BYTES:
        raise ValueError(TOO_BIG)
    # Not urllib's unquote, which would add 29 kB to the start of every site. A link is ASCII.
    plain = re.sub("%([0-9A-Fa-f]{2})", lambda escape: chr(int(escape[1], 16)), fragment)
    match = re.fullmatch(r"#v(\d+)(?:=(.*))?", plain, re.DOTALL)
    if not match:
        return None
    if match[1] not in {"1", "2"}:
        raise ValueError("This link needs a newer release of the playground.")
    text = _inflate(match[2])
    if match[1] == "1":
        return Link(Sketch("From a link", text))
    try:
        fields = json.loads(text)
        return Link(_sketch(fields), fields.get("piece") is True)
    except MALFORMED:
        raise ValueError(DAMAGED) from None


def _inflate(packed: str | None) -> str:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(f"{packed}=="), MOST_BYTES + 1)
        if inflater.eof and len(data) <= MOST_BYTES:
            return data.decode()
    except (ValueError, zlib.error):
        raise ValueError(DAMAGED) from None
    raise ValueError(TOO_BIG if len(data) > MOST_BYTES else DAMAGED)


def _numbers(storage: Any) -> list[int]:
    keys = (DRAFT_KEY.fullmatch(storage.key(i)) for i in range(storage.length))
    return [int(key[1]) for key in keys if key]


def _read(storage: Any, number: int) -> Draft | None:
    with suppress(*MALFORMED):
        fields = json.loads(storage.getItem(f"{DRAFT}{number}"))
        if fields["version"] == 1 and isinstance(fields["code"], str):
            return Draft(float(fields["saved"]), Sketch(f"Draft {number}", fields["code"]))
        if fields["version"] == 2:
            return Draft(float(fields["saved"]), _sketch(fields), fields["downloaded"] is True)
    return None


def _holds(storage: Any, number: int | None, sketch: Sketch) -> bool:
    stored = None if number is None else _read(storage, number)
    return stored is not None and stored.sketch == sketch


def read_drafts(storage: Any) -> dict[int, Draft]:
    """Each draft by its number, the latest first. What cannot be read is left alone."""
    found = [(draft, n) for n in _numbers(storage) if (draft := _read(storage, n))]
    return {number: draft for draft, number in sorted(found, reverse=True)}


def save_draft(storage: Any, number: int | None, before: Sketch, draft: Draft) -> int:
    """Save an edit, and return the draft's number.

    Only a draft that still holds `before` is written over, so another tab's work is safe.
    """
    if number is None or not _holds(storage, number, before):
        number = max(_numbers(storage), default=0) + 1
    fields = {"version": 2, "saved": draft.saved, "downloaded": draft.downloaded}
    storage.setItem(f"{DRAFT}{number}", json.dumps(fields | draft.sketch._asdict()))
    return number


def delete_draft(storage: Any, number: int, sketch: Sketch) -> None:
    """Unless another tab has changed it since."""
    if _holds(storage, number, sketch):
        storage.removeItem(f"{DRAFT}{number}")


def free_name(name: str, taken: set[str]) -> str:
    """`name`, with a number after it if it is taken."""
    names = (f"{name[:54].strip()} {k}" if k > 1 else name for k in range(1, len(taken) + 2))
    return next(each for each in names if each not in taken)
