"""Finds what shows of a page, and turns it into pieces for `shatter`."""
