"""The results that are computed from a scene's documents."""
