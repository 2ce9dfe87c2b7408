"""The checks that this package shares. Clocks and scroll offsets may be far larger than a page."""

from mizzle import checks

finite = checks.number(-1e15, 1e15)
extent = checks.number(0, 1e15)
positive = checks.number(1e-9, 1e15)
