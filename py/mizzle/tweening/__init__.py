"""Moving the page's own elements by curves, springs and hands."""
