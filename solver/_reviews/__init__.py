"""Finding the mistakes in a recorded game."""
