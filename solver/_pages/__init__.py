"""Web pages that step through a game."""
