"""The Wells scene. It starts in scene.py."""
