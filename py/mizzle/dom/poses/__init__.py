"""The transform and opacity of the page's own elements: who moves them, when, and how."""
