"""The gallery: one page, one Python start-up, and a module for each scene."""
