"""Drawing: layers of pooled elements, and the transforms of the page's own."""
