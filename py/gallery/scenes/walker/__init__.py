"""The Walker scene. It starts in scene.py."""
