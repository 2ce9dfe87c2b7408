"""A page's own words or elements, fallen in a heap."""
