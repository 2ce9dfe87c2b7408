"""Ready-made effects, built from the public parts of `mizzle.dom` and `mizzle.physics`."""
