"""The parts that touch the page. They import anywhere, and need a browser only when called."""
