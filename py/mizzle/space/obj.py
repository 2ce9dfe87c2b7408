"""Wavefront OBJ: the `v` and `f` statements, as modelling tools write them."""

import re
from collections.abc import Callable, Iterator
from math import isnan, nan

from mizzle import checks
from mizzle.space.mesh import Mesh
from mizzle.space.steps import BATCH, Steps, between, finish, finish_slowly
from mizzle.space.vectors import Vector

MAX_CHARACTERS = 32_000_000
MAX_LINES = 1_000_000
MAX_FACES = 200_000
MAX_CORNERS = 1_000
FARTHEST = 1e100
"""Beyond this, the products of coordinates that drawing needs would overflow."""

# v, v/vt, v//vn or v/vt/vn. Only v is used, so the others need only look like numbers.
_CORNER = re.compile(r"([-+]?[0-9]{1,18})(?:/(?:[-+]?[0-9]+)?){0,2}")
_KEYWORD = re.compile(r"[a-z_]+|curv2")
_UNKNOWN = re.compile(r"[-+]?(?:nan(?:\(\w*\))?|inf(?:inity)?)", re.IGNORECASE)
_FACE_LINE = re.compile(r"\n[ \t]*+fo?[ \t]", re.IGNORECASE)
_GEOMETRY = {"v", "f", "fo"}
_UNUSED = {"vt", "vn", "g", "o", "s", "usemtl"}  # Common, so they skip the keyword check.


def load_obj(text: str) -> Mesh:
    """The mesh in an OBJ file's text: a vertex for each `v` line, and a face for each `f` line.

    A broken file raises a ValueError that names the line.
    """
    return finish(_reading(text))


@checks.options
async def open_obj(text: str, on_progress: Callable[[float], object] | None = None) -> Mesh:
    """As `load_obj`, while the page goes on running. The mesh comes ready to draw.

    `on_progress` is given how much is done, from 0 to 1.
    """
    checks.optional(checks.function)("on_progress", on_progress)

    def opening() -> Steps[Mesh]:
        mesh = yield from between(0, 0.4, _reading(text))
        yield from between(0.4, 1, mesh.preparing())
        return mesh

    return await finish_slowly(opening(), on_progress or float)


def _reading(text: str) -> Steps[Mesh]:
    if not isinstance(text, str):
        raise checks.refusal(TypeError, "text", "a string, the contents of an OBJ file", text)
    vertices: list[Vector] = []
    colors: list[Vector | None] = []
    faces: list[tuple[int, ...]] = []
    ahead: list[tuple[int, int]] = []  # Faces may come before their vertices: (line, index).

    lines = _lines(text)
    for count, (line, keyword, words) in enumerate(_statements(lines)):
        if not count % BATCH:
            yield (line - 1) / len(lines)
        try:
            if keyword == "v":
                numbers = _numbers(words)
                vertices.append((numbers[0], numbers[1], numbers[2]))
                colors.append(_color(numbers))
            elif keyword in _GEOMETRY:
                faces.append(face := _face(words, len(vertices)))
                if max(face) >= len(vertices):
                    ahead.append((line, max(face)))
            elif keyword not in _UNUSED and not _KEYWORD.fullmatch(keyword):
                raise ValueError(f"{_quote(keyword)} is not an OBJ statement such as v or f")
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from None

    for line, index in ahead:
        if index >= len(vertices):
            raise ValueError(
                f"line {line}: there is no vertex {index + 1}; the file has {len(vertices):,}"
            )
    if not vertices:
        raise ValueError("line 1 to the end: there is no v statement, so this is not an OBJ model")
    return Mesh.trusted(vertices, faces, _scaled(colors))


def _lines(text: str) -> list[str]:
    """The lines as an editor numbers them, once the text is known to be within the limits."""
    _limit(len(text), MAX_CHARACTERS, "characters")
    # Joined files have a byte-order mark each, and some writers pad the end.
    text = text.replace("\ufeff", "").rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n")
    text = text.removesuffix("\n")
    _limit(text.count("\n") + 1, MAX_LINES, "lines")
    _limit(len(_FACE_LINE.findall("\n" + text)), MAX_FACES, "faces")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"line {line}: this is binary data, or text read in the wrong encoding")
    return text.split("\n")


def _limit(count: int, most: int, things: str) -> None:
    if count > most:
        raise ValueError(f"the file has {count:,} {things}, and the limit is {most:,}")


def _statements(lines: list[str]) -> Iterator[tuple[int, str, list[str]]]:
    """Each statement's first line, keyword and other words, with continued lines joined."""
    first = 0
    held: list[str] = []
    for number, line in enumerate(lines, 1):
        code = line.partition("#")[0].rstrip()
        words = code.removesuffix("\\").split()
        # A name or a Windows path may end in a backslash, and must not swallow a vertex.
        if held and words and words[0].lower() in _GEOMETRY:
            yield first, held[0].lower(), held[1:]
            held = []
        if not held:
            first = number
        held += words
        if held and (not code.endswith("\\") or number == len(lines)):
            yield first, held[0].lower(), held[1:]
            held = []


def _numbers(words: list[str]) -> list[float]:
    numbers = [_number(word) for word in words[:3]] + [_extra(word) for word in words[3:8]]
    if len(words) not in {3, 4, 6, 7}:
        raise ValueError(
            f"a vertex has 3 numbers (x y z), or 6 with a colour, and this one has {len(words):,}"
        )
    return numbers


def _number(word: str) -> float:
    try:
        number = float(word.replace("_", "?"))  # Python alone reads 1_0 as ten.
    except ValueError:
        hint = "; write decimals with a point, and spaces between numbers" if "," in word else ""
        raise ValueError(f"{_quote(word)} is not a number{hint}") from None
    if not -FARTHEST <= number <= FARTHEST:
        raise ValueError(f"{_quote(word)} is not a number from {-FARTHEST} to {FARTHEST}")
    return number


def _extra(word: str) -> float:
    """A weight or a colour. Scanners write NaN for one that they do not know."""
    return nan if _UNKNOWN.fullmatch(word) else _number(word)


def _color(numbers: list[float]) -> Vector | None:
    """A fourth number alone is a weight, and a seventh an opacity. Neither is used."""
    return (
        (numbers[3], numbers[4], numbers[5])
        if len(numbers) >= 6 and not isnan(sum(numbers[3:6]))
        else None
    )


def _scaled(colors: list[Vector | None]) -> list[Vector | None] | None:
    """Colours from 0 to 1. Scanners write 0 to 255, and renderers overshoot 1 a little."""
    given = [max(color) for color in colors if color]
    if not given:
        return None
    full = 255 if max(given) >= 2 else 1

    def part(value: float) -> float:
        return min(max(value / full, 0.0), 1.0)

    return [color and (part(color[0]), part(color[1]), part(color[2])) for color in colors]


def _face(words: list[str], known: int) -> tuple[int, ...]:
    """Indices from 0. A negative one counts back from the last of the `known` vertices."""
    if not 3 <= len(words) <= MAX_CORNERS:
        raise ValueError(
            f"a face has from 3 to {MAX_CORNERS:,} corners, and this one has {len(words):,}"
        )
    face = []
    for word in words:
        corner = _CORNER.fullmatch(word)
        if not corner:
            raise ValueError(f"{_quote(word)} is not a corner such as 7, 7/2, 7//3 or 7/2/3")
        index = int(corner[1])
        if index == 0:
            raise ValueError("there is no vertex 0; they are counted from 1")
        if index < -known:
            raise ValueError(f"there is no vertex {index}; only {known:,} come before this line")
        face.append(index - 1 if index > 0 else known + index)
    return tuple(face)


def _quote(word: str) -> str:
    return repr(word if len(word) <= 30 else word[:29] + "…")
