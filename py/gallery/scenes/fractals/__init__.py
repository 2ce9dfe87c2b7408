"""The Fractals scene. It starts in scene.py."""
