"""Ready-made effects, built only from the public parts that anyone may use."""
