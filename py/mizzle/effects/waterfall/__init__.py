"""A text that pours as a liquid."""
