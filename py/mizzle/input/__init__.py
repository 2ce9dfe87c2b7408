"""The mouse, fingers, keys and tilt."""
