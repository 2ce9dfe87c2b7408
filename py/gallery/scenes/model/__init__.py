"""The Model scene. It starts in scene.py."""
