"""Links and drafts. Both are stored formats: every later release must open version 1."""

import base64
import json
import re
import zlib
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

MOST_BYTES = 100_000
DRAFT = "mizzle.draft."
DRAFT_KEY = re.compile(re.escape(DRAFT) + "([0-9]{1,15})")
DAMAGED = "This link is damaged, or was cut short. Ask for it again."
TOO_BIG = f"A link holds at most {MOST_BYTES:,} bytes of code, and this sketch has more."


def to_fragment(code: str) -> str:
    data = code.encode(errors="replace")
    if len(data) > MOST_BYTES:
        raise ValueError(TOO_BIG)
    return "#v1=" + base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def from_fragment(fragment: str) -> str | None:
    """The code in a link, or None if the fragment is not a sketch's."""
    if len(fragment) > 2 * MOST_BYTES:
        raise ValueError(TOO_BIG)
    match = re.fullmatch(r"#v(\d+)(?:=(.*))?", unquote(fragment), re.DOTALL)
    if not match:
        return None
    if match[1] != "1":
        raise ValueError("This link needs a newer release of the playground.")
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(f"{match[2]}=="), MOST_BYTES + 1)
        if inflater.eof and len(data) <= MOST_BYTES:
            return data.decode()
    except (ValueError, zlib.error):
        raise ValueError(DAMAGED) from None
    raise ValueError(TOO_BIG if len(data) > MOST_BYTES else DAMAGED)


def _numbers(storage: Any) -> list[int]:
    keys = (DRAFT_KEY.fullmatch(storage.key(i)) for i in range(storage.length))
    return [int(key[1]) for key in keys if key]


def _read(storage: Any, number: int) -> tuple[float, str] | None:
    with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
        draft = json.loads(storage.getItem(f"{DRAFT}{number}"))
        if draft["version"] == 1 and isinstance(draft["code"], str):
            return float(draft["saved"]), draft["code"]
    return None


def read_drafts(storage: Any) -> dict[int, str]:
    """The code of each draft by its number, the latest first. What cannot be read is left alone."""
    found = [(draft, n) for n in _numbers(storage) if (draft := _read(storage, n))]
    return {number: code for (_, code), number in sorted(found, reverse=True)}


def save_draft(storage: Any, number: int | None, before: str, code: str, now: float) -> int | None:
    """Save an edit, and return the draft's number. An empty draft is deleted.

    Only a draft that still holds `before` is written over, so another tab's work is safe.
    """
    stored = None if number is None else _read(storage, number)
    if not stored or stored[1] != before:
        number = max(_numbers(storage), default=0) + 1
    if not code:
        storage.removeItem(f"{DRAFT}{number}")
        return None
    storage.setItem(f"{DRAFT}{number}", json.dumps({"version": 1, "saved": now, "code": code}))
    return number
