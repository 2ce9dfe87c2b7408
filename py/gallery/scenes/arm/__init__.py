"""The Arm scene. It starts in scene.py."""
