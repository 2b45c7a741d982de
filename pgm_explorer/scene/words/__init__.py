"""What follows from a scene's documents."""
