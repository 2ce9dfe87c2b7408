"""The Weather scene. It starts in scene.py."""
