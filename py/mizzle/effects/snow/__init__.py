"""Flakes that settle on the page."""
