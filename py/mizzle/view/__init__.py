"""3D on a page."""
