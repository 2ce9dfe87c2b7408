"""Picking things up with a mouse or a finger, for `draggable` and `shatter`."""
