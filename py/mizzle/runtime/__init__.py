"""The tree of handles, and the frame loop that serves them."""
