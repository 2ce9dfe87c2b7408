"""The kinds of invader, and each wave's formation and difficulty."""

from typing import NamedTuple


class Kind(NamedTuple):
    name: str
    points: int
    armour: int
    """The hits that it takes."""
    reach: float
    """Half its width."""


JELLY = Kind("jelly", 10, 1, 1.45)
SWIFT = Kind("swift", 20, 1, 1.45)
HAIL = Kind("hail", 30, 2, 1.45)
STORM = Kind("storm", 300, 20, 4.2)
COMET = Kind("comet", 100, 1, 1.7)
LETTERS = {"j": JELLY, "s": SWIFT, "h": HAIL, "S": STORM}

# A title, and the rows from back to front.
FORMATIONS = [
    ("Drizzle", "jjjjj jjjjj .jjj."),
    ("Swifts", "s.s.s jsjsj jjjjj"),
    ("Hail", "sjjjs jhjhj h.h.h"),
    ("Squall", "sssss hsjsh .hjh."),
    ("Thunderhead", "..S.. s...s .h.h."),
]
COLUMN_GAP, ROW_GAP, BACK_ROW = 3.6, 5.5, 34


class Wave:
    """The formations come round again, faster each time. Speeds are in units a second."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.title, rows = FORMATIONS[(number - 1) % len(FORMATIONS)]
        self.places = [
            (LETTERS[letter], (column - 2) * COLUMN_GAP, BACK_ROW - row * ROW_GAP)
            for row, letters in enumerate(rows.split())
            for column, letter in enumerate(letters)
            if letter in LETTERS
        ]
        self.march = min(1.3 + 0.2 * number, 4.5)
        self.descent = 0.45 + 0.05 * number
        self.bomb_speed = min(10 + 0.8 * number, 24)
        self.bomb_gap = 0.25 + 1.3 * 0.85**number
        self.dive_gap = 1 + 3 * 0.87**number
        self.aimed_share = min(0.15 + 0.06 * number, 0.6)
