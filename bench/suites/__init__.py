"""One module a suite. The first line of its docstring is its entry in `--help`."""
