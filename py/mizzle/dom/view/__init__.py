"""`View`, which shows in the page what the painters of `mizzle.space` return."""
