"""The Device scene. It starts in scene.py."""
