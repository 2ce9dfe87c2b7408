"""Physics for real DOM elements, in Python, in the browser."""
