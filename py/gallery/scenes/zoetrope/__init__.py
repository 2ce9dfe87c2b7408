"""The Zoetrope scene. It starts in scene.py."""
