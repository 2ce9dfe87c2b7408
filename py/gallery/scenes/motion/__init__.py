"""The Motion scene. It starts in scene.py."""
