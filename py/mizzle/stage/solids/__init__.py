"""Bodies that are solid to each other. A page without any loads none of this."""
