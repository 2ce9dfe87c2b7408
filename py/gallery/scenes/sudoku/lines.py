"""What one line of pasted text is: a whole puzzle, a row of one, words, or nothing."""

import re
from typing import Literal, NamedTuple

CELL = "A cell is a digit, or one of . 0 X _ - * for a blank."
BLANKS = str.maketrans(dict.fromkeys("0Xx_·", "."))
NOT_A_CELL = re.compile(r"[^0-9.Xx_·]")
COMMENT = re.compile(r"(?:^|(?<=[\s,;]))(?:#|//|%).*")
SEPARATOR = r"""[\s,;|!¦+\[\](){}"'`‘’“”\u2500-\u257f]"""
SEPARATORS = re.compile(SEPARATOR)
RULE = re.compile(r"[\W_]*")
ROW_LETTER = re.compile(rf"^[ |]*(?:[A-J]|r(?:ow ?)?[1-9])(?::|{SEPARATOR})", re.IGNORECASE)
ROW_NUMBER = re.compile(rf"[ |]*[1-9]{SEPARATOR}")
LONG_WORD = re.compile(r"[\w.·*?-]{41,}")


class Line(NamedTuple):
    number: int
    kind: Literal["puzzle", "row", "words", "nothing"]
    cells: str = ""
    """Digits and dots, with a space for a spreadsheet's empty cell."""
    fault: str = ""
    """For a line that looks like a row or a puzzle, and is not one: why not."""


def classify(number: int, text: str) -> list[Line]:
    """A line gives more than one result only where it holds several puzzles."""
    uncommented = COMMENT.sub("", text)
    # A one-line puzzle often shares its line with a number, a rating or its solution.
    words = [word for word in LONG_WORD.findall(uncommented) if _looks_like_cells(word)]
    if words := [word for word in words if not _is_rule(word)]:
        first, *others = (_line(number, "puzzle", word, 81) for word in words)
        return [first, *(other for other in others if "." in other.cells)]
    return [_spaced(number, uncommented)]


def _spaced(number: int, text: str) -> Line:
    body = ROW_LETTER.sub("", text)
    cells, fields = SEPARATORS.sub("", body), _fields(body)
    if len(fields) == 81:
        return _line(number, "puzzle", fields, 81)
    whole = SEPARATORS.sub("", text.rpartition(":")[2]).replace("/", "")
    if len(whole) > 40 and _looks_like_cells(whole) and not _is_rule(whole):
        return _line(number, "puzzle", whole, 81)
    if not NOT_A_CELL.search(cells):
        if len(cells) == 9:
            return _line(number, "row", cells, 9)
        if len(fields) >= 9:
            return _line(number, "row", fields, len(fields))
        if len(cells) == 10 and ROW_NUMBER.match(text):
            return _line(number, "row", cells, 10)
    if RULE.fullmatch(text):
        return Line(number, "nothing")
    written = [field.strip() for field in re.split("[\t,;]", body)]
    if len(written) == 9 and len(longest := max(written, key=len)) > 1:
        fault = f"Line {number} has “{longest[:20]}” for cell {written.index(longest) + 1}. {CELL}"
        return Line(number, "words", fault=fault)
    if len(fields) >= 9 or _looks_like_cells(cells):
        return Line(number, "words", fault=_fault(number, cells, 9, fields))
    return Line(number, "words")


def _fields(text: str) -> str:
    """The cells of a table's row, which may be empty. Nothing if the line is no such row."""
    for delimiter in "\t,;|":
        row = text.strip().removeprefix("|").removesuffix("|") if delimiter == "|" else text
        fields = [field.strip(" \"'").removesuffix(".0") for field in row.split(delimiter)]
        if len(fields) > 1 and all(len(field) <= 1 for field in fields):
            return "".join(field or " " for field in fields)
    return ""


def _is_rule(text: str) -> bool:
    return bool(RULE.fullmatch(text)) and (len(text) != 81 or bool(NOT_A_CELL.search(text)))


def _looks_like_cells(text: str) -> bool:
    """True of cells with a typo or two, and not of a title, however it is decorated."""
    letters = sum(char.isalpha() and char not in "Xx" for char in text)
    return len(NOT_A_CELL.sub("", text)) > 0.2 * len(text) and letters < 1 + len(text) / 20


def _line(number: int, kind: Literal["puzzle", "row"], cells: str, size: int) -> Line:
    return Line(number, kind, cells.translate(BLANKS), _fault(number, cells, size))


def _fault(number: int, cells: str, size: int, fields: str = "") -> str:
    cells = fields or cells
    if stray := NOT_A_CELL.search(cells.replace(" ", ".")):
        shown = f"“{stray[0]}”" if stray[0].isprintable() else ascii(stray[0])
        return f"Line {number} has {shown} for cell {stray.start() + 1}. {CELL}"
    if len(cells) != size:
        count = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
        return f"Line {number} has {count}. A row has 9, and a whole puzzle 81."
    return ""
