"""The Playground scene. It starts in scene.py."""
