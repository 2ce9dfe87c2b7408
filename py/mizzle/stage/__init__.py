"""A region with physics in it."""
