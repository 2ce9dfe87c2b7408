"""`python -m mizzle` is the `mizzle` command."""

from mizzle.cli import main

main(prog_name="mizzle")
