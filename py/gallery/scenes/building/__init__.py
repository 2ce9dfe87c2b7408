"""The Building scene. It starts in scene.py."""
