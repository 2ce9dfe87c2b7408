"""A burst of paper, text or clones."""
