"""The Invaders scene. It starts in scene.py."""
