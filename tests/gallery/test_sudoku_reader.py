"""Puzzles as people have them."""

import json
import random
import re

import pytest

from gallery.scenes.sudoku import DEMOS, read, solve
from gallery.scenes.sudoku.reader import LONGEST
from support.server import ROOT

PUBLIC = ROOT.parent / "shared/data/sudoku/formats"
GRID, OTHER = DEMOS[:2]
ROWS = re.findall(".{9}", GRID)
NINE = "\n".join(ROWS)


def table(delimiter, blank="", edge="{}", rows=ROWS):
    lines = (delimiter.join(cell.replace(".", blank) for cell in row) for row in rows)
    return "\n".join(edge.format(line, k=k, a=" ABCDEFGHI"[k]) for k, line in enumerate(lines, 1))


def ruled(bar, rule):
    rows = [f"{bar}{bar.join(' '.join(row[k : k + 3]) for k in (0, 3, 6))}{bar}" for row in ROWS]
    return "\n".join([rule, *rows[:3], rule, *rows[3:6], rule, *rows[6:], rule])


FORMS = [
    *(form.replace(".", blank) for form in (GRID, NINE) for blank in ".0Xx_-*"),
    *(table(delimiter, blank) for delimiter in "\t,;" for blank in ("", " ", "0", '""')),
    *(joint.join(parts) for joint in (" ", ",", ", ") for parts in (ROWS, GRID)),
    *(end.join(ROWS) + end for end in ("\r\n", "\r", "\n\n", "  # 1 of 9\n", "/")),
    table(" ", "."),
    table(" | ", " ", "| {} |"),
    table("\t", "", "\t{}\t") + "\n" + "\t" * 10,
    "  1 2 3 4 5 6 7 8 9\n" + table(" ", ".", "{a} {}"),
    "\t1\t2\t3\t4\t5\t6\t7\t8\t9\n" + table("\t", "", "{k}\t{}"),
    ruled("|", "+-----+-----+-----+"),
    ruled("│", "├─────┼─────┼─────┤"),
    ruled("|", "_" * 19),
    json.dumps([[int(cell.replace(".", "0")) for cell in row] for row in ROWS]),
    "\ufeff" + NINE.replace("...", "…"),
    f"17,{GRID},{solve(GRID).grid},4.2",
    f"Puzzle 12: {' '.join(ROWS)}",
]
TITLES = [
    *("", "Grid 01", "# 123456789", f"// {OTHER}", "2027-01-02", "02.01.2027", "42"),
    *("Sudoku 123456789,,,,,,,,", "=" * 81, "-" * 30 + "Puzzle-1" + "-" * 30),
]


@pytest.mark.parametrize("title", TITLES)
def test_every_form_gives_the_same_grid_under_any_title(title):
    for form in FORMS:
        assert read(f"{title}\n{form}\n{title}") == (GRID, False), form


@pytest.mark.parametrize("first", [GRID, NINE, table("\t")])
@pytest.mark.parametrize("between", ["\n", "\n\n", "\nGrid 02\n"])
def test_of_several_puzzles_the_first_is_taken(first, between):
    for second in (OTHER, "\n".join(re.findall(".{9}", OTHER))):
        assert read(first + between + second) == (GRID, True)


def test_a_spreadsheets_empty_rows_are_rows():
    rows = ["." * 9, *ROWS[1:8], "." * 9]
    assert read(table("\t", rows=rows) + "\r\n").grid == "".join(rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no puzzle"),
        ("Dear diary", "no puzzle"),
        (f"{GRID[:80]}\n{OTHER}", "Line 1 has 80 cells"),
        (f"7 {GRID[:80]} {solve(GRID).grid}", "Line 1 has 80 cells"),
        (GRID[:40] + "q" + GRID[41:], "Line 1 has “q” for cell 41"),
        ("Title\n" + NINE[1:], "Line 2 has 8 cells"),
        (NINE[:35] + "5" + NINE[35:], "Line 4 has 10 cells"),
        (NINE[:22] + "?" + NINE[23:], "Line 3 has “\\?” for cell 3"),
        ("\n".join(ROWS[:8]), "Lines 1 to 8 hold 8 rows"),
        ("\n".join(ROWS[:8]) + "\n\n" + NINE, "17 rows"),
        ("202701021\n" + NINE, "10 rows"),
        ("NaN" + table(",")[1:], "Line 1 has “NaN” for cell 1"),
        ("|" + table(",")[1:], "Line 1 has “\\|” for cell 1"),
        ("." * (LONGEST + 1), "the limit is 250,000"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_malformed_text_says_where(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("file", "start", "end", "several"),
    [
        ("sdkpuzzle1.sdk", "2..1.5..3", "7..4.2..1", False),
        ("sdmpuzzle1.sdm", ".164.....", ".....682.", True),
        ("sspuzzle1.ss", "1.....7..", "..4.....2", False),
        ("sspuzzle2.ss", ".6.1.4.5.", ".4.5.8.7.", False),
        ("top12.ss", "..97.5..2", "8..5.61..", False),
        ("veryhard0.txt", "..58..1..", "..1..68..", False),
    ],
)
def test_other_programs_files_are_read(file, start, end, several):
    if not PUBLIC.exists():
        pytest.skip("The public puzzles are not here")
    puzzle = read((PUBLIC / file).read_text())
    assert (puzzle.grid[:9], puzzle.grid[72:], puzzle.several) == (start, end, several)


def test_damaged_text_gives_a_grid_or_a_value_error():
    dice, outcomes = random.Random(1), set()
    for _ in range(1500):
        text = list(dice.choice(FORMS))
        for _ in range(dice.randint(1, 4)):
            at = dice.randrange(len(text) + 1)
            text[at : at + dice.choice([0, 1, 1, 12])] = dice.choice(
                ["", *"19.0,\t\n |#q-٣²\ud800"]
            )
        try:
            outcomes.add(bool(re.fullmatch("[1-9.]{81}", solve("".join(text)).grid)))
        except ValueError as error:
            outcomes.add(bool(re.search("Line|row|column|box|no puzzle", str(error))) and "said")
    assert outcomes == {True, "said"}


@pytest.mark.parametrize("blank", "-*")
def test_dashes_and_stars_are_blanks_among_digits_and_rules_by_themselves(blank):
    rows = [row.replace(".", blank) for row in ROWS]
    for rule in ("-" * 9, "---+---+---", "*" * 20):
        assert solve("\n".join([*rows[:3], rule, *rows[3:6], rule, *rows[6:]])).clues == GRID
    assert solve("\n".join([*rows[:8], blank * 9])).clues == GRID[:72] + "." * 9
    assert solve("\n".join([*rows, "", OTHER])).clues == GRID
